"""Compile YAML op definitions into typed Python op classes that read and write the same text as MLIR."""

__version__ = "0.2.0"
