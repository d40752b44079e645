"""Reads definition files into declarations that know their positions."""
