"""The hand-written half of the dlti dialect."""
