"""The lowerings of the memref ops, by topic."""
