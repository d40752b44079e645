"""Lets `lit` run the RUN lines of the .mlir files here. `odsgen` and `FileCheck` must be on the PATH."""
# ruff: noqa: F821

import os

import lit.formats

config.name = "logic"
config.suffixes = [".mlir"]
config.test_format = lit.formats.ShTest()
config.environment.update({name: os.environ[name] for name in ("PYTHONPATH", "XDG_CACHE_HOME") if name in os.environ})
