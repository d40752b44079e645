"""A context with the workspace's dialects as they are in the editor, which runs only the hooks that are allowed."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator
from contextlib import suppress
from importlib.metadata import EntryPoint
from importlib.util import find_spec
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any
from weakref import WeakKeyDictionary

from odsgen import files, ir
from odsgen.compiler import frozen
from odsgen.compiler.diagnostics import Note
from odsgen.compiler.model.definitions import Dialect
from odsgen.compiler.model.python_names import module_name
from odsgen.compiler.resolve.dialects import visible_spaces
from odsgen.compiler.resolve.namespace import Namespace
from odsgen.compiler.resources import DEFS
from odsgen.loading.compiling import module_code
from odsgen.loading.errors import DefinitionError
from odsgen.loading.modules import DialectModules
from odsgen.lsp.workspace.analysis import Analyses, Analysis
from odsgen.lsp.workspace.catalog import Catalog, Unit
from odsgen.lsp.workspace.texts import Unsaved
from odsgen.lsp.workspace.trust import Trust

_CHECKS = ("_verify", "_verify_regions", "_verify_symbols")
_CODE: WeakKeyDictionary[Dialect, CodeType] = WeakKeyDictionary()


class Unavailable(Exception):
    """Some IR cannot be read or checked, for want of the dialect that this names or of its hooks."""


@frozen.entity
class Lack:
    """Why a dialect is not fully there."""

    code: str
    message: str
    notes: tuple[Note, ...] = ()
    folder: Path | None = None  # The one to allow.


@frozen.entity
class Surroundings:
    """The workspace at one moment, as a piece of work sees it."""

    catalog: Catalog
    unsaved: Unsaved
    trust: Trust
    analyses: Analyses
    is_outdated: Callable[[], bool]


class _Context(ir.Context):
    """A package that is installed from a workspace, for editing, is that workspace's code."""

    def __init__(self, trust: Trust, *, allow_unregistered: bool) -> None:
        super().__init__(allow_unregistered_dialects=allow_unregistered)
        self._trust = trust

    def _installed(self) -> dict[str, EntryPoint]:
        return {name: point for name, point in super()._installed().items() if self._may_import(point.module)}

    def _may_import(self, module: str) -> bool:
        spec = find_spec(module.partition(".")[0])
        homes = [Path(each) for each in (spec.origin, *(spec.submodule_search_locations or ())) if each] if spec else []
        return not any(self._trust.folder_to_allow(home) in self._trust.workspace for home in homes)


class Dialects(DialectModules):
    """For the IR of one folder. While a definition has errors, its last version without any is used."""

    def __init__(self, user: Path, around: Surroundings, *, allow_unregistered: bool) -> None:
        self.context = _Context(around.trust, allow_unregistered=allow_unregistered)
        super().__init__(self.context)
        self.lacks: dict[str, Lack] = {}
        self._user = user
        self._around = around
        self._units = _units(user, around)
        self._used: dict[Unit, Analysis | None] = {}
        self._withheld: dict[str, Dialect] = {}  # By module.
        self.names = list(self._units)
        for name in self.names:
            self.context.add_loader(name, self._load_later(name))

    def serves(self, around: Surroundings) -> bool:
        """Whether it is right for the workspace as it is now. If so, it goes on with that."""
        is_alike = around.trust == self._around.trust and _units(self._user, around) == self._units
        self._around = around
        return is_alike and all(self._sound(unit) is used for unit, used in self._used.items())

    def dialect_module(self, name: str) -> ModuleType:
        if name in self.lacks and self.lacks[name].code == "broken-dialect":
            raise Unavailable(name)
        if self._module_name(name) is None:
            self._compile(name)
        try:
            return self._module(self._module_name(name) or name)
        except (DefinitionError, ImportError, SystemExit) as error:
            cause = str(error).partition("\n")[0]
            self.lacks[name] = Lack("broken-dialect", f"dialect '{name}' cannot be loaded: {cause}")
            raise Unavailable(name) from error

    def _sound(self, unit: Unit) -> Analysis | None:
        around = self._around
        with suppress(OSError):
            around.analyses.get(unit, around.unsaved, around.is_outdated)
        return around.analyses.latest_sound(unit)

    def _compile(self, name: str) -> None:
        unit, around = self._units[name], self._around
        analysis = self._used[unit] = self._sound(unit)
        if analysis is None or not any(dialect.name == name for dialect in analysis.dialects):
            broken = around.analyses.current(unit, around.unsaved)
            errors = [each for each in broken.findings if each.severity == "error"] if broken else []
            notes = tuple(Note(each.span, each.message) for each in errors[:1])
            self.lacks[name] = Lack(
                "broken-dialect", f"dialect '{name}' is not checked: its definition has errors", notes
            )
            raise Unavailable(name)
        for dialect in analysis.dialects:
            space = analysis.workspace.spaces[dialect.path.resolve()]
            if space and module_name(dialect.name) not in self._compiled:
                self._add(dialect, space)

    def _add(self, dialect: Dialect, space: Namespace) -> None:
        from odsgen.compiler.emit.python import render_module  # Only IR in a workspace's dialect needs Jinja.

        name, trust = dialect.name, self._around.trust
        sources = {module: each for one in (space, *visible_spaces(space)) for module, each in one.hook_sources.items()}
        foreign = [module for module in sources if not module.startswith("odsgen.hooks.")]
        # A definition can name any function of any module, so it is the definition that must be trusted too.
        homes = [*(Path(file.span.file.path) for file in space.files), *(sources[each].path for each in foreign)]
        if folder := next(filter(None, map(trust.folder_to_allow, homes)), None) if foreign else None:
            message = f"the hooks of dialect '{name}' are not run, so some of its IR is not checked"
            self.lacks[name] = Lack("hooks-not-allowed", message, folder=folder)
            if any(module.startswith("odsgen.") for module in foreign):  # The module would import those by itself.
                raise Unavailable(name)
            self._withheld[module_name(name)] = dialect
        if dialect not in _CODE:
            _CODE[dialect] = module_code(render_module(dialect), name)
        self._compiled[module_name(name)] = name, _CODE[dialect], [os.path.abspath(s.path) for s in sources.values()]

    def _module(self, name: str) -> ModuleType:
        is_new = name not in self._modules
        module = super()._module(name)
        for cls in module.DIALECT.ops.values() if is_new and name in self._withheld else ():
            for check in _CHECKS:
                setattr(cls, check, _as_far_as_it_goes(getattr(cls, check)))
        return module

    def _import_beside(self, wanted: str, owner: str, hook_files: list[str]) -> ModuleType:
        if wanted in self._compiled:
            return self._module(wanted)
        if owner in self._withheld:
            return _StandIn(wanted, self._withheld[owner])
        return super()._import_beside(wanted, owner, hook_files)


def _units(user: Path, around: Surroundings) -> dict[str, Unit]:
    """A bundled dialect that is as it was generated needs no compiling."""
    catalog = around.catalog
    edited = {
        catalog.unit_of(path)[0] for path in around.unsaved if path.is_relative_to(DEFS) and _differs(path, around)
    }
    units = {name: unit for name in catalog.dialects if (unit := catalog.unit_named(name, user))}
    return {name: unit for name, unit in units.items() if unit[0].parent != DEFS or unit[1:] or unit[0] in edited}


def _differs(path: Path, around: Surroundings) -> bool:
    return not path.is_file() or files.decode(path.read_bytes()) != around.unsaved[path]


class _StandIn(ModuleType):
    """For a hook module that may not run. Its verifiers find nothing, and its other functions give up."""

    def __init__(self, name: str, dialect: Dialect) -> None:
        super().__init__(name)
        self.__dialect = dialect.name
        self.__verifiers = set(_verifiers(dialect))

    def __getattr__(self, function: str) -> Callable[..., None]:
        if function.startswith("__"):
            raise AttributeError(function)

        def call(*_: object, **__: object) -> None:
            if function not in self.__verifiers:
                raise Unavailable(self.__dialect)

        return call


def _verifiers(dialect: Dialect) -> Iterator[str]:
    for definition in dialect.definitions:
        yield from (hook.function for kind, hook in definition.hooks.items() if kind.startswith("verify"))
    yield from (each.hook.function for each in dialect.discardable_attributes if each.hook)


def _as_far_as_it_goes(check: Callable[..., None]) -> Callable[..., None]:
    def checked(*arguments: Any) -> None:
        with suppress(Unavailable):
            check(*arguments)

    return checked
