"""Runs the modules that were compiled from definitions, and gives them their hook modules and one another."""

from __future__ import annotations

import os
import sys
from types import ModuleType

from odsgen import exiting, ir
from odsgen.cache import Cache
from odsgen.loading.index import is_bundled

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from odsgen.loading.compiling import Compiled
    from odsgen.loading.hook_modules import HookImporter


class DialectModules:
    """Owns its modules: they are not in `sys.modules`, so another context can have others of the same names."""

    def __init__(self, context: ir.Context) -> None:
        self.names: list[str] = []  # Of the dialects that it can give.
        self._context = context
        self._cache = Cache()
        self._compiled: dict[str, Compiled] = {}
        self._modules: dict[str, ModuleType] = {}
        self._hooks: HookImporter | None = None

    def dialect_module(self, name: str) -> ModuleType:
        """A subclass puts the dialect's code in `_compiled`, and has `_module` run it."""
        raise NotImplementedError

    def _load_later(self, name: str) -> Callable[[], ir.Dialect]:
        return lambda: self.dialect_module(name).DIALECT

    def _module_name(self, dialect: str) -> str | None:
        return next((name for name, compiled in self._compiled.items() if compiled[0] == dialect), None)

    def _module(self, name: str) -> ModuleType:
        """The generated module of that name. It is known from the start, for circular imports, unless it fails."""
        if name in self._modules:
            return self._modules[name]
        _, code, hook_files = self._compiled[name]
        module = self._modules[name] = ModuleType(name)
        vars(module)["__odsgen_import__"] = lambda wanted: self._import_beside(wanted, name, hook_files)
        if is_bundled(name):
            from odsgen.loading.shadowing import Shadow  # It is seldom needed, and slow to import.

            module.__package__ = Shadow(module, self._cache).name
        # An ordinary package that the hooks import may import the dialect in turn.
        is_lent = name not in sys.stdlib_module_names and sys.modules.setdefault(name, module) is module
        try:
            with self._context:
                exec(code, vars(module))
        except BaseException:
            del self._modules[name]
            raise
        finally:
            if is_lent:
                sys.modules.pop(name, None)
        return module

    def _import_beside(self, wanted: str, owner: str, hook_files: list[str]) -> ModuleType:
        """What gives a generated module its sibling dialects and its hook modules."""
        if wanted in self._compiled:
            return self._module(wanted)
        stem = os.sep + wanted.replace(".", os.sep)
        for path in hook_files:
            if path.endswith((f"{stem}.py", f"{stem}{os.sep}__init__.py")):
                return self._hook_importer().load(wanted, path, owner)
        exiting.note_user_code()
        __import__(wanted)
        return sys.modules[wanted]

    def _hook_importer(self) -> HookImporter:
        from odsgen.loading.hook_modules import HookImporter  # Most dialects have no hooks.

        def find(name: str) -> ModuleType:
            return self._module(name) if name in self._compiled else self.dialect_module(name)

        self._hooks = self._hooks or HookImporter({*self.names, *self._compiled}, find, self._cache)
        return self._hooks
