"""The Python back end: decides what each class and function says, and fills `templates/python/` with it."""

from odsgen.compiler.emit.python.names import module_name
from odsgen.compiler.emit.python.render import render_module

__all__ = ["module_name", "render_module"]
