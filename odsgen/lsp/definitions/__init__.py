"""What the server answers about definitions."""
