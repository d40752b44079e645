"""The Python back end: decides what each class and function says, and fills `templates/python/` with it."""

from odsgen.compiler.emit.python.render import render_module as render_module
from odsgen.compiler.emit.python.render import render_modules as render_modules
from odsgen.compiler.model.python_names import module_name as module_name
