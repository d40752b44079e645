"""The hand-written parts of the vector dialect."""
