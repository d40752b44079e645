"""Gives a context the dialects of some definitions, compiling and running each when it is first wanted."""

from __future__ import annotations

import os
import sys
from types import ModuleType

from odsgen import exiting, ir
from odsgen.cache import Cache
from odsgen.loading.errors import DefinitionError
from odsgen.loading.index import Index, is_bundled

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable

    from odsgen.loading.compiling import Compiled
    from odsgen.loading.hook_modules import HookImporter

    Paths = Iterable[str | os.PathLike[str]] | str | os.PathLike[str]


def load_definitions(
    paths: Paths, context: ir.Context | None = None, *, include_dirs: Paths = (), templates: Paths = ()
) -> dict[str, ModuleType]:
    """Compile definition files, or folders of them, and register their dialects in the context, or the current one.

    Returns the module of each by dialect name, those that they import by path included. Raises `DefinitionError` for
    mistakes in them, and `OSError` for a path that cannot be read. The context is then as it was.
    `templates` are folders to look in before the stock templates; a mistake in one is a `DefinitionError` too.
    """
    context = context or ir.Context.current()
    before = context._snapshot()
    try:
        loader = _Loader(paths, context, include_dirs, templates)
        return {name: loader.dialect_module(name) for name in loader.names}
    except BaseException:
        context._restore(before)
        raise


def add_definitions(
    paths: Paths, context: ir.Context | None = None, *, include_dirs: Paths = (), templates: Paths = ()
) -> None:
    """Like `load_definitions`, but a dialect is compiled only when IR uses it, and its mistakes are raised then."""
    _Loader(paths, context, include_dirs, templates)


class _Loader:
    """Owns its modules: they are not in `sys.modules`, so another context can have others of the same names."""

    def __init__(self, paths: Paths, context: ir.Context | None, include_dirs: Paths, templates: Paths) -> None:
        self._templates = _strings(templates)
        self._context = context or ir.Context.current()
        self._cache = Cache()
        self._index = Index(_strings(paths), _strings(include_dirs), self._cache)
        self._compiled: dict[str, Compiled] = {}
        self._modules: dict[str, ModuleType] = {}
        self._hooks: HookImporter | None = None
        self.names = [*self._index.asked, *self._index.imported]
        for file in self._index.nameless:
            self._compile([file])  # The compiler says best what is wrong with it.
        for name in self.names:
            self._context.add_loader(name, self._load_later(name))
        if exiting.is_own_process and (amended := self._index.amended_bundled()):
            from odsgen.loading.shadowing import StandIns  # It is seldom needed, and slow to import.

            sys.meta_path.insert(0, StandIns(amended, self.dialect_module))

    def dialect_module(self, name: str) -> ModuleType:
        if self._module_name(name) is None:
            self._compile(self._index.files_to_compile(name))
        module_name = self._module_name(name)
        if module_name is None:
            raise DefinitionError(f"{self._index.files_to_compile(name)[0]}: error: it does not define '{name}'")
        return self._module(module_name)

    def _load_later(self, name: str) -> Callable[[], ir.Dialect]:
        return lambda: self.dialect_module(name).DIALECT

    def _module_name(self, dialect: str) -> str | None:
        return next((name for name, compiled in self._compiled.items() if compiled[0] == dialect), None)

    def _compile(self, files: list[str]) -> None:
        include_dirs = self._index.include_dirs
        # The import path is in the key because hook modules are looked for there.
        key = [[os.path.abspath(path) for path in paths] for paths in (files, include_dirs, self._templates, sys.path)]
        modules = self._cache.get(key)
        if modules is None:
            from odsgen.loading.compiling import compile_modules

            modules, inputs = compile_modules(files, include_dirs, self._templates)
            if inputs is not None:
                self._cache.put(key, modules, inputs)
        self._compiled = modules | self._compiled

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


def _strings(paths: Paths) -> list[str]:
    return [os.fspath(paths)] if isinstance(paths, str | os.PathLike) else [os.fspath(path) for path in paths]
