"""The values of the core form, with z3's terms for those that are not known."""
