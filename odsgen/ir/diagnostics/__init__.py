"""Errors, and the places in IR text or in Python that they point at."""
