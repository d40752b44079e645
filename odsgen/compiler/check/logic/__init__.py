"""Decides whether conditions can hold together. It errs only one way: what it calls impossible is impossible."""
