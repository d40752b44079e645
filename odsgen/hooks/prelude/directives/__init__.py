"""The format directives that the prelude declares."""
