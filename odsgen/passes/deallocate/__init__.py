"""Frees buffers: `--buffer-deallocation-pipeline` and `--convert-bufferization-to-memref`."""
