"""The C++ classes that stand for several types or attributes: base classes, and interfaces."""

from __future__ import annotations

import re
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

from odsgen.importer.names import catalog
from odsgen.importer.tablegen.records import Record

if TYPE_CHECKING:
    from odsgen.importer.names.symbols import Symbols

_OWNERS = {"TypeInterface": "type", "AttrInterface": "attribute", "OpInterface": "op"}
_OPAQUE = {"type": "OpaqueType", "attribute": "OpaqueAttr"}


@dataclass(frozen=True)
class Family:
    """Of a base class, `members` are what may derive from it; of an `interface`, the dialect's own that lack it."""

    kind: str
    members: tuple[str, ...]
    is_wider: bool  # Whether it may take in more than the C++ class does.
    interface: str = ""


def interface_key(record: Record) -> str:
    """Its C++ name, which the records that only declare its methods have too."""
    return re.sub(r"^(::)?(mlir::)?", "", f"{record.text('cppNamespace')}::{record.text('cppInterfaceName')}")


def owner_kind(interface: Record) -> str:
    return next((kind for cls, kind in _OWNERS.items() if interface.is_a(cls)), "")


def interfaces_of(traits: list[Record]) -> list[Record]:
    """Those among the traits, with their bases and those in lists of traits."""
    nested = (trait.links("baseInterfaces") + trait.links("traits") for trait in traits)
    return [
        *(trait for trait in traits if trait.is_a("Interface")),
        *(i for each in nested for i in interfaces_of(each)),
    ]


class Families:
    def __init__(self, symbols: Symbols) -> None:
        self.symbols = symbols
        self.interface_names: dict[str, str] = {}  # By `interface_key`, as far as they have been asked for.
        self._found: dict[str, Family | None] = {}

    @cached_property
    def interfaces(self) -> dict[str, Record]:
        """Those that a definition declares if it needs them. MLIR's general ones have a meaning that it would lack."""
        records = (each for each in self.symbols.records("Interface") if not each.is_a("DeclareInterfaceMethods"))
        return {interface_key(each): each for each in records if owner_kind(each) and not self._is_general(each)}

    def _is_general(self, record: Record) -> bool:
        """Whether an interface is of MLIR itself, or of a bundled dialect."""
        namespace = re.sub(r"^(::)?(mlir(::|$))?", "", record.text("cppNamespace"))
        is_of_mlir = not namespace or self.symbols.other_dialect(namespace.lower())
        return bool(is_of_mlir) and not self.symbols.is_own(record)

    def interface_name(self, record: Record) -> str:
        if (key := interface_key(record)) not in self.interface_names:
            self.interface_names[key] = self.fresh_trait(record.text("cppInterfaceName"))
        return self.interface_names[key]

    def fresh_trait(self, name: str) -> str:
        """A name that hides no trait of the prelude."""
        return self.symbols.fresh(self.symbols.dialect + name if name in catalog.prelude().traits.own else name)

    def find(self, cpp_name: str) -> Family | None:
        if cpp_name not in self._found:
            is_single = self.symbols.known_class(cpp_name) is not None
            self._found[cpp_name] = None if is_single else self._of_base(cpp_name) or self._of_interface(cpp_name)
        return self._found[cpp_name]

    @cached_property
    def bases(self) -> dict[str, list[Record]]:
        """The records by the C++ class that they name as their base, if that is not one of MLIR's."""
        found: dict[str, list[Record]] = {}
        for record in self.symbols.records("AttrOrTypeDef"):
            base, dialect = record.text("cppBaseClassName").removeprefix("::"), record.link("dialect")
            if dialect and "::" not in base and base not in ("Type", "Attribute"):
                base = f"{dialect.text('cppNamespace')}::{base}"
            base = re.sub(r"^(::)?(mlir::)?", "", base)
            if base not in ("", "Type", "Attribute") and record.dialect_name != "builtin":
                found.setdefault(base, []).append(record)
        return found

    def _of_base(self, cpp_name: str) -> Family | None:
        """A class with another base of the dialect may derive from this one in C++, and so may one with no record."""
        derived = self.symbols.find(self.bases, cpp_name)
        if not derived:
            return None
        kind, homes = "type" if derived[0].is_a("TypeDef") else "attribute", {each.dialect_name for each in derived}
        perhaps = [
            record
            for records in self.bases.values()
            for record in records
            if records is not derived and record.dialect_name in homes and record.is_a("TypeDef") == (kind == "type")
        ]
        symbols = [self.symbols.of_definition(record) for record in (*derived, *perhaps)]
        has_unknown = None in symbols or (self.symbols.dialect in homes and self._names_unrecorded_class(kind))
        members = [symbol.constraint for symbol in symbols if symbol] + [_OPAQUE[kind]] * has_unknown
        if len(members) == 1 and (only := symbols[0]):  # A format would leave out the name of a single class.
            members = [f'{"TypeNamed" if kind == "type" else "AttrNamed"}<"{only.full_name}">']
        return Family(kind, tuple(members), is_wider=bool(perhaps) or has_unknown)

    def _names_unrecorded_class(self, kind: str) -> bool:
        tests = (record.text("predExpr") for record in self.symbols.records("CPred"))
        names = {name for test in tests for name in re.findall(r"isa<([\w:\s]+)>", test)}
        return any(name.endswith("Type") == (kind == "type") and self.symbols.is_unrecorded(name) for name in names)

    def _of_interface(self, cpp_name: str) -> Family | None:
        """C++ can attach it to anything. If some of the dialect's own have it, builtin ones are taken to lack it."""
        record = self.symbols.find(self.interfaces, cpp_name)
        if record is None or (kind := owner_kind(record)) == "op" or not self.symbols.is_own(record):
            return None

        def has_it(owner: Record | None) -> bool:
            return interface_key(record) in map(interface_key, interfaces_of(owner.links("traits") if owner else []))

        own = self.symbols.own(kind)
        lacking = tuple(symbol.constraint for symbol in own if not has_it(symbol.record))
        builtin = (each for each in self.symbols.records("AttrOrTypeDef") if each.dialect_name == "builtin")
        if len(lacking) == len(own) or any(map(has_it, builtin)):
            return None
        return Family(kind, lacking, is_wider=True, interface=self.interface_name(record))
