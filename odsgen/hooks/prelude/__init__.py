"""What the prelude declares in Python. Users' generated modules import it, so nothing declared may move."""
