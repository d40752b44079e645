"""Reads the textual form of the IR. Nothing is imported here, so that start-up pays only for what it uses."""
