"""The model held to real IR, for `examples`, `diff` and `prove`: its generated classes, and the value of any term."""
