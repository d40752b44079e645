"""The hand-written halves of the bundled dialects and of the prelude."""
