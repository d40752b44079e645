"""The logic dialect."""
