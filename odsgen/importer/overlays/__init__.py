"""The overlays that an import can lay beside its file: one that odsgen ships, and the start of the user's own."""
