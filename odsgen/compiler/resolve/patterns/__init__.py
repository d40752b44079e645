"""Patterns, and the hooks for folding and canonicalization."""
