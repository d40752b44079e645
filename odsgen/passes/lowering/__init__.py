"""The lowerings above the llvm dialect: of shape, linalg, and the compound ops of arith and memref."""
