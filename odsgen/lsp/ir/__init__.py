"""What the server answers about IR."""
