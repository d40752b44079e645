"""All that needs Jinja itself, which is slow to import."""
