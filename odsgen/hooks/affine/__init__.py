"""The hand-written half of the affine dialect."""
