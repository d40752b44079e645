"""Printing of IR."""
