"""One-shot bufferization: an analysis that decides which writes need a copy, then a rewrite to memrefs."""
