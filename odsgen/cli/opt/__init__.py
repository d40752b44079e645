"""`odsgen opt`. What a plain run needs is imported at every start, so it must stay quick to import."""
