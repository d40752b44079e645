"""Passes, the registry that finds them, and the manager that runs them."""
