"""The hand-written half of the linalg dialect."""
