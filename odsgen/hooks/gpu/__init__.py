"""The hand-written half of the gpu dialect."""
