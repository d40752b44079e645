"""Lets a changed copy of a bundled dialect keep the bundled hooks.

Those import their dialect from `odsgen_dialects`, and would build and test for its classes, not the copy's. So they are
run once more, with an `__import__` that gives them the copy. Everyone else still gets the bundled modules.
"""

from __future__ import annotations

import builtins
from importlib import import_module
from importlib.util import find_spec, module_from_spec
from types import ModuleType

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping, Sequence

_DIALECTS, _HOOKS = "odsgen_dialects", "odsgen.hooks"


class Shadow:
    """Takes over the imports of `module`, a generated module that has yet to run."""

    def __init__(self, module: ModuleType) -> None:
        self._modules = {f"{_DIALECTS}.{module.__name__}": module}
        self._builtins = vars(builtins) | {"__import__": self._import}
        vars(module)["__builtins__"] = self._builtins

    def _import(
        self,
        name: str,
        globals: Mapping[str, object] | None = None,
        locals: Mapping[str, object] | None = None,
        fromlist: Sequence[str] | None = (),
        level: int = 0,
    ) -> ModuleType:
        if level or not f"{name}.".startswith((f"{_DIALECTS}.", f"{_HOOKS}.")):
            return __import__(name, globals, locals, fromlist or (), level)
        return self.module(name if fromlist else name.partition(".")[0])

    def module(self, name: str) -> ModuleType:
        """As the copy and its hooks see it."""
        if name in self._modules:
            return self._modules[name]
        # The packages above the dialect and the hooks are run again too, as the way to them is by attribute.
        is_run_again = name in ("odsgen", _DIALECTS) or f"{name}.".startswith(f"{_HOOKS}.")
        spec = find_spec(name) if is_run_again else None
        if spec is None or spec.loader is None:
            return import_module(name)
        module = self._modules[name] = module_from_spec(spec)
        vars(module)["__builtins__"] = self._builtins
        if spec.submodule_search_locations:
            vars(module)["__getattr__"] = lambda child: self.module(f"{name}.{child}")
        spec.loader.exec_module(module)
        return module
