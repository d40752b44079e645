"""The builtin types and attributes. Nothing is imported here, so that start-up pays only for what it uses."""
