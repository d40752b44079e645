"""Patterns as declarative rewrite rules, and the passes that apply them."""
