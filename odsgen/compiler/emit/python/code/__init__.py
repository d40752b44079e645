"""Python code as a tree, and its one printer. Nothing here knows of definitions."""
