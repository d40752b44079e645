"""The bundled dialects, one module each, as `make generate` writes them from defs/."""
