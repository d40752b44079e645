"""Constraints, and the parts and parameters that are declared with them."""
