"""The definitions of ops, types and attributes, each with the class that was generated from it."""

from __future__ import annotations

import importlib
from collections.abc import Callable, Iterable, Iterator, Mapping
from pathlib import Path
from types import ModuleType
from typing import Any

from odsgen import ir
from odsgen.compiler import resources
from odsgen.compiler.compilation import Compilation, compile_definitions
from odsgen.compiler.diagnostics import Report
from odsgen.compiler.model.definitions import Dialect, Op, TypeDef
from odsgen.compiler.model.expressions import Hook, InterfaceName
from odsgen.compiler.model.python_names import module_name, python_name
from odsgen.compiler.model.sorts import Class, Enum
from odsgen.compiler.resolve.installed import installed_package
from odsgen.compiler.resolve.workspace import definition_in
from odsgen.ir.context import BUNDLED_PACKAGE
from odsgen.ir.support import import_beside
from odsgen.loading.loader import load_compiled


class Catalog:
    """A bundled or installed dialect is compiled when an example first needs one of its ops, types or attributes."""

    def __init__(self, dialects: Iterable[Dialect], modules: Mapping[str, ModuleType], context: ir.Context) -> None:
        self.context = context
        self._modules = dict(modules)
        self._dialects: dict[str, Dialect | None] = {dialect.name: dialect for dialect in dialects}
        self._hooks: dict[Hook, Callable[..., Any]] = {}

    def dialect(self, name: str) -> Dialect | None:
        if name not in self._dialects:
            path = definition_in(_home_of(name)[1], name) if name.isidentifier() else None
            found = compile_definitions([path], Report()).dialects if path else ()
            self._dialects[name] = found[0] if found else None
        return self._dialects[name]

    def siblings(self, op: Op) -> tuple[Op, ...]:
        """All ops of its dialect."""
        dialect = self.dialect(op.name.partition(".")[0])
        return dialect.ops if dialect else ()

    def with_traits(self, traits: Iterable[str]) -> Iterator[Op]:
        """The ops of any dialect that have one of the traits."""
        for name in self.context.available_dialects():
            loaded = self.context.dialect(name)
            names = [key for key, cls in loaded.ops.items() if not cls.traits.isdisjoint(traits)] if loaded else []
            yield from filter(None, map(self.op, names))

    def op(self, name: str) -> Op | None:
        dialect = self.dialect(name.partition(".")[0]) if "." in name else None
        return next((op for op in dialect.ops if op.name == name), None) if dialect else None

    def definition(self, cls: Class) -> TypeDef | None:
        dialect = self.dialect(cls.dialect) if cls.dialect else None
        definitions = (*dialect.types, *dialect.attributes) if dialect else ()
        return next((each for each in definitions if each.cls.name == cls.name), None)

    def definitions_with(self, trait: str) -> list[TypeDef]:
        """The types and attributes with the trait or interface of that full name, among the dialects at hand."""
        self.dialect(trait.partition(".")[0])
        known = (
            each for dialect in self._dialects.values() if dialect for each in (*dialect.types, *dialect.attributes)
        )
        return [each for each in known if any(use.full_name == trait for use in each.traits)]

    def python_class(self, cls: Class | Enum | InterfaceName) -> Any:
        return getattr(self.module(cls.dialect), python_name(cls.name)) if cls.dialect else getattr(ir, cls.name)

    def module(self, dialect: str) -> ModuleType:
        if dialect not in self._modules:
            package, _ = _home_of(dialect)
            self._modules[dialect] = importlib.import_module(f"{package}.{module_name(dialect)}")
        return self._modules[dialect]

    def hook(self, hook: Hook) -> Callable[..., Any]:
        if hook not in self._hooks:
            self._hooks[hook] = getattr(self._hook_module(hook.module), hook.function)
        return self._hooks[hook]

    def _hook_module(self, name: str) -> ModuleType:
        """It may lie beside any of the definitions."""
        for module in self._modules.values():
            try:
                found: ModuleType = import_beside(vars(module), name)
            except ModuleNotFoundError:
                continue
            return found
        return importlib.import_module(name)


def load_catalog(compilation: Compilation) -> Catalog:
    """With a context of its own."""
    context = ir.Context()
    return Catalog((*compilation.dialects, *compilation.imported), load_compiled(compilation, context), context)


def _home_of(dialect: str) -> tuple[str, list[Path]]:
    """The package that holds its module, and the folders that may hold its definition."""
    installed = None if definition_in([resources.DEFS], dialect) else installed_package(dialect)
    return installed or (BUNDLED_PACKAGE, [resources.DEFS])
