"""The lowerings to the llvm dialect, and the pass that removes the casts between them."""
