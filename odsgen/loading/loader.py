"""Gives a context the dialects of some definitions, compiling and running each when it is first wanted."""

from __future__ import annotations

import os
import sys
from types import ModuleType

from odsgen import ir
from odsgen.cache import Cache
from odsgen.loading.errors import DefinitionError
from odsgen.loading.hook_modules import HookImporter, run_module
from odsgen.loading.index import Index, is_bundled

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable

    from odsgen.loading.compiling import Compiled

    Paths = Iterable[str | os.PathLike[str]] | str | os.PathLike[str]


def load_definitions(
    paths: Paths, context: ir.Context | None = None, *, include_dirs: Paths = ()
) -> dict[str, ModuleType]:
    """Compile definition files, or folders of them, and register their dialects in the context, or the current one.

    Returns the module of each by dialect name, those that they import by path included. Raises `DefinitionError` for
    mistakes in them, and `OSError` for a path that cannot be read.
    """
    loader = _Loader(paths, context, include_dirs)
    return {name: loader.dialect_module(name) for name in loader.names}


def add_definitions(paths: Paths, context: ir.Context | None = None, *, include_dirs: Paths = ()) -> None:
    """Like `load_definitions`, but a dialect is compiled only when IR uses it, and its mistakes are raised then."""
    _Loader(paths, context, include_dirs)


class _Loader:
    """Owns its modules: they are not in `sys.modules`, so another context can have others of the same names."""

    def __init__(self, paths: Paths, context: ir.Context | None, include_dirs: Paths) -> None:
        self._context = context or ir.Context.current()
        self._cache = Cache()
        self._index = Index(_strings(paths), _strings(include_dirs), self._cache)
        self._compiled: dict[str, Compiled] = {}
        self._modules: dict[str, ModuleType] = {}
        self._hooks = HookImporter(self._module)
        self.names = [*self._index.asked, *self._index.imported]
        for file in self._index.nameless:
            self._compile([file])  # The compiler says best what is wrong with it.
        for name in self.names:
            self._context.add_loader(name, self._load_later(name))

    def dialect_module(self, name: str) -> ModuleType:
        if self._module_name(name) is None:
            self._compile(self._index.files_to_compile(name))
        module = self._module(self._module_name(name) or "")
        if module is None:
            raise DefinitionError(f"{self._index.files_to_compile(name)[0]}: error: it does not define '{name}'")
        return module

    def _load_later(self, name: str) -> Callable[[], ir.Dialect]:
        return lambda: self.dialect_module(name).DIALECT

    def _module_name(self, dialect: str) -> str | None:
        return next((name for name, compiled in self._compiled.items() if compiled[0] == dialect), None)

    def _compile(self, files: list[str]) -> None:
        include_dirs = self._index.include_dirs
        # The import path is in the key because hook modules are looked for there.
        key = [[os.path.abspath(path) for path in paths] for paths in (files, include_dirs, sys.path)]
        modules = self._cache.get(key)
        if modules is None:
            from odsgen.loading.compiling import compile_modules

            modules, inputs = compile_modules(files, include_dirs)
            if inputs is not None:
                self._cache.put(key, modules, inputs)
        self._compiled = modules | self._compiled

    def _module(self, name: str) -> ModuleType | None:
        """The generated module of that name, run if it has not been; None if there is none."""
        if name in self._compiled and name not in self._modules:
            _, code, hook_files = self._compiled[name]
            module = ModuleType(name)
            vars(module)["__odsgen_import__"] = self._importer(module, hook_files)
            with self._context:
                run_module(module, code, self._modules, name)
        return self._modules.get(name)

    def _importer(self, module: ModuleType, hook_files: list[str]) -> Callable[[str], ModuleType]:
        """What gives a generated module its sibling dialects and its hook modules, by name."""
        import_own: Callable[[str], ModuleType] = _import
        if is_bundled(module.__name__):
            from odsgen.loading.shadowing import Shadow  # It is seldom needed, and slow to import.

            import_own = Shadow(module).module

        def import_beside(wanted: str) -> ModuleType:
            if wanted.startswith("odsgen."):
                return import_own(wanted)
            if sibling := self._module(wanted):
                return sibling
            stem = os.sep + wanted.replace(".", os.sep)
            found = [path for path in hook_files if path.endswith((f"{stem}.py", f"{stem}{os.sep}__init__.py"))]
            return self._hooks.load(wanted, found[0], module.__name__) if found else _import(wanted)

        return import_beside


def _import(name: str) -> ModuleType:
    __import__(name)
    return sys.modules[name]


def _strings(paths: Paths) -> list[str]:
    return [os.fspath(paths)] if isinstance(paths, str | os.PathLike) else [os.fspath(path) for path in paths]
