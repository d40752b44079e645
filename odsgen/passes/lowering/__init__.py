"""The lowerings above the llvm dialect: of shape, linalg and scf, and of the compound ops of arith and memref."""
