"""The language server, for definitions and for IR."""
