"""Gives a context the dialects of some definitions, compiling and running each when it is first wanted."""

from __future__ import annotations

import os
import sys
from types import ModuleType

from odsgen import exiting, ir
from odsgen.loading.errors import DefinitionError
from odsgen.loading.index import Index
from odsgen.loading.modules import DialectModules

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    from odsgen.compiler.compilation import Compilation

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


def load_compiled(compilation: Compilation, context: ir.Context) -> dict[str, ModuleType]:
    """Like `load_definitions`, for what has been compiled already. A bundled dialect keeps the module that it has."""
    from odsgen.compiler.emit.templating import STOCK
    from odsgen.loading.compiling import modules_of

    dialects = (*compilation.dialects, *compilation.imported)
    own = [dialect for dialect in dialects if dialect.overlays or dialect.name not in dialect.bundled_imports]
    paths = [dialect.path for dialect in own if dialect.name not in dialect.bundled_imports]
    loader = _Loader([*paths, *(overlay for dialect in own for overlay in dialect.overlays)], context, (), ())
    loader._compiled |= modules_of(own, compilation.files, STOCK)
    return {name: loader.dialect_module(name) for name in loader.names}


class _Loader(DialectModules):
    def __init__(self, paths: Paths, context: ir.Context | None, include_dirs: Paths, templates: Paths) -> None:
        super().__init__(context or ir.Context.current())
        self._templates = _strings(templates)
        self._index = Index(_strings(paths), _strings(include_dirs), self._cache)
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

    def _compile(self, files: list[str]) -> None:
        include_dirs = self._index.include_dirs
        # The import path is in the key because hook modules are looked for there.
        key = [[os.path.abspath(path) for path in paths] for paths in (files, include_dirs, self._templates, sys.path)]
        modules = self._cache.get(key)
        if modules is None:
            from odsgen.loading.compiling import compile_modules

            modules, inputs = compile_modules(files, include_dirs, self._templates)
            self._cache.put(key, modules, inputs)
        self._compiled = modules | self._compiled


def _strings(paths: Paths) -> list[str]:
    return [os.fspath(paths)] if isinstance(paths, str | os.PathLike) else [os.fspath(path) for path in paths]
