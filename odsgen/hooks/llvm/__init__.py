"""The hand-written syntax and functions of the llvm dialect."""
