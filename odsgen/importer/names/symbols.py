"""From the names of C++ classes to the types, attributes, enums and ops that stand for them here."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import TypeVar

from odsgen.compiler.load import declarations as decl
from odsgen.compiler.resolve.constraints.parts import WRAPPERS
from odsgen.compiler.resolve.namespace import Entry, Namespace
from odsgen.importer.names import catalog
from odsgen.importer.names.families import Families
from odsgen.importer.tablegen.records import Dump, Record

T = TypeVar("T")

# MLIR's classes that the prelude has under another name, or as a constraint.
_BUILTIN = {
    "TypedAttrInterface": "TypedAttr",
    "LocationAttr": "Location",
    "MemRefLayoutAttrInterface": "LayoutAttr",
    "DenseIntElementsAttr": "DenseElementsAttr",
    "DenseFPElementsAttr": "DenseElementsAttr",
    "DenseIntOrFPElementsAttr": "DenseElementsAttr",
    "DenseStringElementsAttr": "DenseElementsAttr",
    "FixedVectorType": "AnyFixedVectorOfAnyRank",
    "ScalableVectorType": "AnyScalableVectorOfAnyRank",
    "BFloat16Type": "BF16",
    "FloatTF32Type": "TF32",
}
_WITHOUT_DIALECT = ("Interface", "Pattern", "PassBase")
_LANGUAGE_WORDS = ("AllOf", "List", "Shape", "Values", "Types", "Attributes", "DefaultValued", *WRAPPERS)


@dataclass(eq=False)
class Symbol:
    """A class of types or attributes. `home` is builtin, own, bundled or absent."""

    constraint: str
    kind: str
    home: str
    full_name: str = ""  # With its sigil and dialect.
    record: Record | None = None
    fields: dict[str, tuple[str, str]] = field(default_factory=dict)  # By `folded` name: its name here, and its kind.
    hidden_fields: dict[str, tuple[str, str]] = field(default_factory=dict)  # The record's, if it is kept as text.
    is_wider: bool = False  # Whether the constraint accepts more than the C++ class.

    @property
    def hides_shape(self) -> bool:
        traits = self.record.links("traits") if self.record and self.home != "builtin" else []
        return any(re.search("ShapedType|TensorLike|BufferLike", trait.text("cppInterfaceName")) for trait in traits)


def folded(name: str) -> str:
    """What `valueType`, `value_type` and `ValueType` have in common."""
    return name.replace("_", "").lower()


def camel_case(text: str) -> str:
    return "".join(word[0].upper() + word[1:] for word in re.findall(r"[A-Za-z0-9]+", text))


def qualified(name: str) -> str:
    """A C++ name in the form that is compared."""
    return re.sub(r"^(::)?(mlir(::|$))?", "", re.sub(r"\s", "", name))


class Symbols:
    """The names of one dialect. Those of classes are given out first, so that they stay as they are in C++."""

    def __init__(self, dialect: Record, dumps: Sequence[Dump], others: Sequence[Dump]) -> None:
        """The files of `others` are those of other dialects, in which names are only looked up."""
        self.dialect = dialect.text("name")
        self.namespace = qualified(dialect.text("cppNamespace"))
        self.dumps = [*dumps, *others]
        self._records: dict[tuple[str, ...], list[Record]] = {}
        given = (each for dump in dumps for cls in _WITHOUT_DIALECT for each in dump.all(cls) if each.is_in_main_file)
        self._given = set(map(_identity, given))
        # Each op's name is that of a function in the generated module.
        self._op_names = {op.text("opName") for op in self.records("Op") if op.dialect_name == self.dialect}
        defined = [each for each in self.records("Op", "AttrOrTypeDef") if each.dialect_name == self.dialect]
        self._files = {each.place[0] for each in (dialect, *defined)} - {""}
        self.taken: set[str] = set()
        self.has_unknown_classes = False
        self.families = Families(self)
        self._enums = {_cpp_name(r, r.text("className")): r for r in self.records("EnumInfo", "EnumAttrInfo")}
        self._enum_attributes = {
            _cpp_name(r, r.text("specializedAttrClassName")): r
            for r in self._enums.values()
            if r.number("genSpecializedAttr")
        }
        self._ops = {_cpp_name(record, op_class(record)): record for record in self.records("Op")}
        self._definitions = {_definition_name(record): record for record in self.records("AttrOrTypeDef")}
        self.interface_kinds = {
            record.text("cppInterfaceName"): "type" if record.is_a("TypeInterface") else "attribute"
            for record in self.records("TypeInterface", "AttrInterface")
        }
        self._symbols = {
            name: self._own(record)
            for name, record in self._definitions.items()
            if record.dialect_name == self.dialect and record.text("mnemonic")
        }

    def records(self, *classes: str) -> list[Record]:
        """Of all files; one that several of them include counts once."""
        if classes not in self._records:
            found: dict[object, Record] = {}
            for record in (record for dump in self.dumps for cls in classes for record in dump.all(cls)):
                found.setdefault(_identity(record), record)
            self._records[classes] = list(found.values())
        return self._records[classes]

    def own(self, kind: str) -> list[Symbol]:
        return [symbol for symbol in self._symbols.values() if symbol.home == "own" and symbol.kind == kind]

    def own_enums(self) -> Iterator[Record]:
        for name, record in self._enums.items():
            if name.rpartition("::")[0] == self.namespace or record.place[0] in self._files:
                yield record

    def is_own(self, record: Record) -> bool:
        """For a record that names no dialect: whether its file or its C++ namespace is this dialect's."""
        namespace = qualified(record.text("cppNamespace"))
        is_in_namespace = bool(namespace) and namespace == self.namespace
        return is_in_namespace or _identity(record) in self._given or record.place[0] in self._files

    def fresh(self, wanted: str) -> str:
        """A name for a class or constraint that hides no other."""
        name = wanted[:1].upper() + wanted[1:]
        is_in_use = catalog.is_constraint(name) or name in _LANGUAGE_WORDS or name in self._op_names
        if is_in_use or not re.fullmatch(r"[A-Z]\w*", name):
            name = camel_case(f"{self.dialect} {name}")
        unique, number = name, 1
        while unique in self.taken:
            number += 1
            unique = f"{name}_{number}"
        self.taken.add(unique)
        return unique

    def of_definition(self, record: Record) -> Symbol | None:
        name = _definition_name(record)
        if record.dialect_name == "builtin":
            return _builtin(record.text("cppClassName"))
        if name not in self._symbols and record.text("mnemonic"):
            self._symbols[name] = _bundled(self.other_dialect(record.dialect_name), "", record) or _absent(record)
        return self._symbols.get(name)

    def of_class(self, cpp_name: str) -> Symbol | None:
        """As `known_class`, for one that IR will hold: if it has no record, the dialect has more than the files say."""
        self.has_unknown_classes |= self.is_unrecorded(cpp_name)
        return self.known_class(cpp_name)

    def known_class(self, cpp_name: str) -> Symbol | None:
        """As C++ would find it from inside the dialect's namespace."""
        if record := self.find(self._definitions, cpp_name):
            return self.of_definition(record)
        if self.enum_in(cpp_name):
            return Symbol("IntegerAttr", "attribute", "builtin", is_wider=True)
        namespace, _, word = qualified(cpp_name).rpartition("::")
        return _bundled(self.other_dialect(namespace.lower()), word, None) if namespace else _builtin(word)

    def is_unrecorded(self, cpp_name: str) -> bool:
        """Whether it is a class of the dialect's types or attributes that only C++ defines."""
        namespace, _, word = qualified(cpp_name).rpartition("::")
        is_own = namespace == self.namespace and word.endswith(("Type", "Attr")) and word not in self.interface_kinds
        return is_own and not (self.known_class(cpp_name) or self.find(self.families.bases, cpp_name))

    def is_interface(self, cpp_name: str) -> bool:
        return cpp_name.rpartition("::")[2].strip() in self.interface_kinds

    def enum(self, cpp_name: str) -> Record | None:
        return self.find(self._enums, cpp_name)

    def enum_in(self, cpp_name: str) -> Record | None:
        """The enum that ODS made this class of attributes for."""
        return self.find(self._enum_attributes, cpp_name)

    def op_name(self, cpp_name: str) -> str | None:
        if record := self.find(self._ops, cpp_name):
            is_own = record.dialect_name == self.dialect
            return record.text("opName") if is_own else f"{record.dialect_name}.{record.text('opName')}"
        namespace, _, word = qualified(cpp_name).rpartition("::")
        space = catalog.bundled(namespace.lower() or "builtin")
        for name, entry in space.ops.own.items() if space else ():
            if space and word == (entry.decl.class_.value if entry.decl.class_ else f"{camel_case(name)}Op"):
                return f"{space.name}.{name}"
        return None

    def has_op(self, mnemonic: str) -> bool:
        return mnemonic in self._op_names

    def other_dialect(self, name: str) -> Namespace | None:
        return None if name == self.dialect else catalog.bundled(name)

    def find(self, table: dict[str, T], cpp_name: str) -> T | None:
        """In a table by `qualified` names."""
        name, scopes = qualified(cpp_name), self.namespace.split("::")
        is_absolute = bool(re.match(r"\s*(::|mlir::)", cpp_name))
        inner = [] if is_absolute else ["::".join([*scopes[:depth], name]) for depth in range(len(scopes), 0, -1)]
        return next((table[candidate] for candidate in (*inner, name) if candidate in table), None)

    def _own(self, record: Record) -> Symbol:
        # A dialect that takes the place of a bundled one keeps the names by which others refer to it.
        twin = _bundled(catalog.bundled(self.dialect), "", record)
        name = twin.constraint.partition(".")[2] if twin else record.text("cppClassName")
        return Symbol(self.fresh(name), _kind(record), "own", _full_name(record), record)


def _bundled(space: Namespace | None, class_name: str, record: Record | None) -> Symbol | None:
    """By the record's mnemonic; without a record, by the name of the class."""
    for name, entry in space.constraints.own.items() if space else ():
        if isinstance(entry.decl, decl.TypeDecl):
            symbol = _of_entry(entry, entry.decl, record)
            by_name = folded(class_name) in (folded(name), folded(entry.space.name + name))
            if symbol.full_name == _full_name(record) if record else by_name:
                return symbol
    return None


def op_class(record: Record) -> str:
    prefix, underscore, rest = record.name.partition("_")
    return rest if underscore and prefix else record.name


def _identity(record: Record) -> tuple[object, ...]:
    return record.place, record.text("opName"), record.text("className"), record.is_anonymous or record.name


def _cpp_name(record: Record, word: str) -> str:
    return qualified(f"{record.text('cppNamespace')}::{word}")


def _definition_name(record: Record) -> str:
    dialect = record.link("dialect")
    return _cpp_name(dialect or record, record.text("cppClassName"))


def _kind(record: Record) -> str:
    return "type" if record.is_a("TypeDef") else "attribute"


def _full_name(record: Record) -> str:
    return f"{'!' if record.is_a('TypeDef') else '#'}{record.dialect_name}.{record.text('mnemonic')}"


def _builtin(word: str) -> Symbol | None:
    name = _BUILTIN.get(word) or re.sub(r"^Float(\d\w*)Type$", r"F\1", word)
    is_class = catalog.is_native(name) or name != word or re.fullmatch(r"Dense\w+ArrayAttr|FlatSymbolRefAttr", name)
    constraint = catalog.stock_constraint(name) if is_class else None
    if constraint is None:
        return None
    is_wider = name == "DenseElementsAttr" and word != name  # It stands for its C++ subclasses too.
    return Symbol(name, constraint.sort.kind.value, "builtin", is_wider=is_wider)


def _absent(record: Record) -> Symbol:
    has_parameters = any(record.dag("parameters"))
    stock = "AttrNamed" if record.is_a("AttrDef") else "TypeNamed" if has_parameters else "PlainTypeNamed"
    return Symbol(f'{stock}<"{_full_name(record)}">', _kind(record), "absent", _full_name(record), record)


def _of_entry(entry: Entry[decl.Documented], declared: decl.TypeDecl, record: Record | None) -> Symbol:
    space, is_type = entry.space, entry.section == "types"
    full_name = f"{'!' if is_type else '#'}{space.name}.{space.mnemonics[declared].value}"
    fields = {folded(name.value): (name.value, "unknown") for name, _ in declared.parameters}
    return Symbol(
        f"{space.name}.{entry.name.value}", "type" if is_type else "attribute", "bundled", full_name, record, fields
    )
