"""Dialects, and the contexts that find and hold them."""

from __future__ import annotations

import sys
from contextvars import ContextVar

from odsgen import exiting
from odsgen.ir.entry_points import EntryPointError, installed_entry_points
from odsgen.ir.parts import LazyClasses

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Mapping
    from importlib.metadata import EntryPoint
    from typing import Any, Self

    from odsgen.ir.analysis.symbols import SymbolTables
    from odsgen.ir.interned import Attribute, DialectAttribute, DialectType, Type
    from odsgen.ir.structure.operation import Operation

    AttributeCheck = Callable[[Operation, str, Attribute, SymbolTables], None]
    _Snapshot = tuple[dict[str, "Dialect | None"], dict[str, Callable[[], "Dialect"]]]

BUNDLED_PACKAGE = "odsgen_dialects"
ENTRY_POINT_GROUP = "odsgen.dialects"

UPSTREAM_DIALECTS = """acc affine amdgpu amx arith arm_neon arm_sme arm_sve async bufferization builtin cf complex dlti
    emitc func gpu index irdl linalg llvm math memref ml_program mpi nvgpu nvvm omp pdl pdl_interp ptr quant rocdl scf
    shape shard smt sparse_tensor spirv tensor tosa transform ub vector wasmssa x86vector xegpu xevm"""


class Dialect:
    """The classes of one dialect. A generated module has its own as `DIALECT`."""

    def __init__(
        self,
        name: str,
        *,
        module: str = "",
        ops: Iterable[type[Operation]] | LazyClasses = (),
        types: Iterable[type[DialectType]] | LazyClasses = (),
        attributes: Iterable[type[DialectAttribute]] | LazyClasses = (),
        partial: bool = False,
        opaque: bool = False,
        unknown_ops: bool = False,
        rewrites: Callable[[], object] | None = None,
        meanings: Callable[[], object] | None = None,
        runners: Callable[[], object] | None = None,
        check_signature_attribute: Callable[[str, Attribute, Type], str | None] | None = None,
        only_on_arguments: Iterable[str] = (),
        discardable_attributes: Mapping[str, AttributeCheck] | None = None,
    ) -> None:
        self.name = name
        self.module = module
        self.ops: Mapping[str, type[Operation]] = _by_key(ops, "name")
        self.types: Mapping[str, type[DialectType]] = _by_key(types, "mnemonic")
        self.attributes: Mapping[str, type[DialectAttribute]] = _by_key(attributes, "mnemonic")
        self.partial = partial
        self.opaque = opaque
        self._takes_unknown_ops = unknown_ops
        self.rewrites = rewrites  # Gives the folds and patterns, which load only when a pass asks.
        self._meanings = meanings  # By op class, like the next: what it computes.
        self._runners = runners
        for op in () if isinstance(ops, LazyClasses) else self.ops.values():
            op._dialect = self
        self.check_signature_attribute = check_signature_attribute
        self._only_on_arguments = frozenset(only_on_arguments)
        self._discardable_attributes = discardable_attributes or {}  # By the name after the dot, or "*".

    def __repr__(self) -> str:
        return f"<dialect {self.name}>"


def _by_key(classes: Iterable[Any], key: str) -> Mapping[str, Any]:
    return classes if isinstance(classes, LazyClasses) else {getattr(cls, key): cls for cls in classes}


class Context:
    """The dialects that IR text can use. Bundled and installed ones load on first use.

    Inside `with`, it is the current one; outside, a default context is.
    """

    def __init__(self, *, allow_unregistered_dialects: bool = False) -> None:
        self.allow_unregistered_dialects = allow_unregistered_dialects
        self._dialects: dict[str, Dialect | None] = {}
        self._loaders: dict[str, Callable[[], Dialect]] = {}
        self._failed: set[str] = set()  # The dialects whose loaders have raised.
        self._spellings: dict[tuple[object, ...], str] = {}  # of what is kept as text, by its tokens
        self._entry_points: dict[str, EntryPoint] | None = None

    @staticmethod
    def current() -> Context:
        return _entered.get()[-1]

    def __repr__(self) -> str:
        return f"<context with {', '.join(name for name, loaded in self._dialects.items() if loaded) or 'no dialect'}>"

    def __enter__(self) -> Self:
        _entered.set((*_entered.get(), self))
        return self

    def __exit__(self, *_: object) -> None:
        _entered.set(_entered.get()[:-1])

    def register(self, dialect: Dialect) -> None:
        """Make `dialect` the one of its name. A bundled dialect never displaces another."""
        is_taken = dialect.name in self._loaders or self._dialects.get(dialect.name) is not None
        if not (is_taken and dialect.module.startswith(BUNDLED_PACKAGE + ".")):
            self._failed.discard(dialect.name)
            self._dialects[dialect.name] = dialect

    def add_loader(self, name: str, load: Callable[[], Dialect]) -> None:
        """Have `load` supply the dialect `name` when it is first used."""
        self._dialects.pop(name, None)
        self._failed.discard(name)
        self._loaders[name] = load

    def dialect(self, name: str) -> Dialect | None:
        """The dialect of that name, loading it if need be."""
        if name not in self._dialects:
            self._dialects[name] = self._load(name)
        return self._dialects[name]

    def op_class(self, name: str) -> type[Operation] | None:
        """The class of the op with that full name."""
        dialect = self.dialect(name.partition(".")[0])
        return dialect.ops.get(name) if dialect else None

    def available_dialects(self) -> list[str]:
        from pkgutil import iter_modules  # Slow to import.

        bundled = [each.name for each in iter_modules(__import__(BUNDLED_PACKAGE).__path__) if each.name[0] != "_"]
        loaded = [name for name, dialect in self._dialects.items() if dialect]
        return sorted({*bundled, *loaded, *self._loaders, *self._installed()} - {"prelude"})

    def unregistered_advice(self, kind: str, full_name: str) -> str:
        """Why an op, type or attribute that is not defined is refused, and what to do."""
        name = full_name.lstrip("!#").partition(".")[0].partition("<")[0]
        supply = "give its definition with --defs"
        if self.dialect(name):
            problem = f"{kind} '{full_name}' is not in the part of dialect '{name}' that is defined"
        elif name in UPSTREAM_DIALECTS.split():
            problem = f"{kind} '{full_name}' belongs to MLIR's '{name}' dialect, which odsgen does not bundle"
            supply = f"run 'odsgen import {name} -o defs' and pass --defs defs"
        else:
            problem = f"{kind} '{full_name}' belongs to an unregistered dialect, '{name}'"
        cure = "write it in generic form and pass" if kind == "op" else "keep it as text with"
        return f"{problem}; {supply}, or {cure} --allow-unregistered-dialect"

    def _overlay_advice(self, op: str, missing: str) -> str:
        """How an op gets a custom form. `missing` is what its dormant format lacks, if it has one."""
        problem = f"its format lacks {missing}" if missing else "its definition has no 'format'"
        overlay = f"a file with 'amends: {op.partition('.')[0]}' among the definitions"
        return f"{problem}; write the op in generic form, or supply that in an overlay: {overlay}"

    def _given(self) -> list[Dialect | None]:
        """All that are loaded or have a loader. One that failed to load has been reported, and is left out."""
        return [self.dialect(name) for name in (*self._dialects, *self._loaders) if name not in self._failed]

    def _snapshot(self) -> _Snapshot:
        return dict(self._dialects), dict(self._loaders)

    def _restore(self, snapshot: _Snapshot) -> None:
        self._dialects, self._loaders = snapshot

    def _load(self, name: str) -> Dialect | None:
        if name in self._loaders:
            self._failed.add(name)
            dialect = self._loaders[name]()
            self._failed.discard(name)
            return dialect
        if name.isidentifier() and name[0] != "_" and (module := _bundled_module(name)):
            return getattr(module, "DIALECT", None)
        if name in self._installed():
            return _installed_dialect(self._installed()[name])
        return None

    def _installed(self) -> dict[str, EntryPoint]:
        if self._entry_points is None:
            self._entry_points = installed_entry_points(ENTRY_POINT_GROUP)
        return self._entry_points


def _installed_dialect(entry: EntryPoint) -> Dialect:
    exiting.note_user_code()
    try:
        target = entry.load()
    except Exception as error:
        raise EntryPointError(entry, f"{type(error).__name__}: {error}") from error
    dialect = getattr(target, "DIALECT", target)
    if not isinstance(dialect, Dialect):
        raise EntryPointError(entry, f"'{entry.value}' is not a module that odsgen generated")
    return dialect


def _bundled_module(name: str) -> object:
    full_name = f"{BUNDLED_PACKAGE}.{name}"
    try:
        __import__(full_name)
    except ModuleNotFoundError as error:
        if error.name != full_name:
            raise
    return sys.modules.get(full_name)


_DEFAULT_STACK = (Context(),)
_entered: ContextVar[tuple[Context, ...]] = ContextVar("odsgen.contexts", default=_DEFAULT_STACK)
