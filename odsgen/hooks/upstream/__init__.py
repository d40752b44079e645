"""The syntax that MLIR's own dialects have in C++, for the overlays that `odsgen import` lays beside them."""
