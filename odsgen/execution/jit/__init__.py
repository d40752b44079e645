"""Compiles a module to machine code in this process, and calls it. It needs the extra `run`."""

try:
    import llvmlite  # noqa: F401
    import numpy  # noqa: F401
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(f"compiling needs {error.name}: pip install 'odsgen[run]'", name=error.name) from None
