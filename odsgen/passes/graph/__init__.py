"""Pictures of the IR."""
