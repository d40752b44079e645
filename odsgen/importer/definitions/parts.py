"""An op's operands, attributes, properties, results, regions and successors."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass

from odsgen.importer.cpp.parser import OpaqueError, brief
from odsgen.importer.cpp.terms import KEYWORDS, Term
from odsgen.importer.definitions.constraints import ANYTHING, Classes, Constraints, kind_of, unwrapped
from odsgen.importer.definitions.defaults import attribute_default, enum_of
from odsgen.importer.definitions.properties import read_property
from odsgen.importer.document.nodes import Lost, Node
from odsgen.importer.tablegen.records import Record

ROLES = ("operand", "attribute", "result", "region", "successor")
_FIELDS = {"arguments": "operand", "results": "result", "regions": "region", "successors": "successor"}
_WORDS = KEYWORDS | {"operands", "results", "regions", "successors", "parent"}
_NO_CLASSES = Classes(None, ())


@dataclass
class Part:
    name: str
    role: str
    node: Node
    term: Term  # What its getter gives.
    classes: Classes = _NO_CLASSES
    is_named: bool = True
    effects: tuple[Record, ...] = ()
    directive: str | None = ""  # That a format must write it with; None if only C++ can.

    @property
    def is_single(self) -> bool:
        return not (self.term.is_optional or self.term.kind.endswith("s"))

    @property
    def is_required(self) -> bool:
        """Whether the constructor needs it."""
        declared = self.node.entries["is"] if isinstance(self.node.value, dict) else self.node
        return not re.match(r"Optional(Attr)?<|DefaultValued\w*<|UnitAttr$", str(declared.value))

    @property
    def word(self) -> str:
        """As the argument of a trait."""
        return f"${self.name}" if self.name in _WORDS or not self.name[0].isalpha() else self.name


def read_parts(op: Record, constraints: Constraints) -> list[Part]:
    """In the order of the record. Those without a name get one."""
    listed = list(_listed(op))
    taken, parts = {name for _, _, name in listed}, []
    for at, (role, given, written) in enumerate(listed):
        name = written or _made_up(role, [other for other, _, _ in listed], at, taken)
        record = (given.link("constraint") or given) if given.is_a("OpVariable") else given
        if record.is_a("Property"):
            made, directive = read_property(record, constraints)
            part = Part(name, role, made, Term(f"${name}", "unknown"), directive=directive)
        elif role == "attribute":
            part = _attribute(name, record, constraints)
        else:
            part = _value(name, role, record, constraints)
        part.is_named, part.effects = bool(written), tuple(given.links("decorators"))
        if given is not record and given.summary:
            part.node = Node({"is": part.node, "summary": Node(given.summary)})
        parts.append(part)
    return parts


def _listed(op: Record) -> Iterator[tuple[str, Record, str]]:
    for field, role in _FIELDS.items():
        for given, name in op.dag(field):
            if isinstance(given, Record) and not given.is_a("DerivedAttr"):
                record = given.link("constraint") or given
                is_attribute = role == "operand" and not record.is_a("TypeConstraint")
                yield "attribute" if is_attribute else role, given, name


def _made_up(role: str, roles: list[str], at: int, taken: set[str]) -> str:
    name = role if roles.count(role) == 1 else f"{role}_{roles[:at].count(role)}"
    while name in taken:
        name += "_"
    return name


def _value(name: str, role: str, record: Record, constraints: Constraints) -> Part:
    """An operand, result, region or successor."""
    wrapper, inner = "{}", record
    if record.is_a("VariadicOfVariadic"):
        wrapper = f"VariadicOfVariadic<{{}}, {record.text('segmentAttrName')}>"
    elif record.is_a("Variadic", "VariadicRegion", "VariadicSuccessor"):
        wrapper = "Variadic<{}>"
        inner = record if record.is_a("Variadic") else _plain_twin(record)
    elif record.is_a("Optional"):
        wrapper = "Optional<{}>"
    made = Node(wrapper.format(constraints.text(inner)), fallback=Node(wrapper.format(ANYTHING[kind_of(record)])))
    classes = constraints.classes(record) if role in ("operand", "result") else _NO_CLASSES
    kind = ("value" if role in ("operand", "result") else role) + "s" * wrapper.startswith("Variadic")
    term = Term(
        f"${name}", kind, symbol=classes.declared, is_optional=record.is_a("Optional"), hides_shape=classes.hides_shape
    )
    return Part(name, role, made, term, classes)


def _plain_twin(variadic: Record) -> Record:
    """The region or successor that a variadic one was made from."""
    cls = "Region" if variadic.is_a("Region") else "Successor"
    twins = (each for each in variadic.dump.all(cls) if each.link("predicate") is variadic.link("predicate"))
    return next((each for each in twins if not each.is_a(f"Variadic{cls}")), variadic)


def _attribute(name: str, record: Record, constraints: Constraints) -> Part:
    text, classes = constraints.text(record), constraints.classes(record)
    if record.text("storageType").endswith("::UnitAttr"):
        return Part(name, "attribute", Node("UnitAttr"), Term(f"${name}", "bool"))
    code, is_optional = record.text("defaultValue"), bool(record.number("isOptional"))
    wrapper = "OptionalAttr<{}>" if is_optional or code else "{}"
    made = Node(wrapper.format(text), fallback=Node(wrapper.format("AnyAttr")))
    if code:
        try:
            if classes.declared and classes.declared.home == "absent":
                raise OpaqueError
            default = attribute_default(record, constraints.symbols)
            made = Node(f"DefaultValued{'Optional' * is_optional}Attr<{text}, {default}>", fallback=made)
        except OpaqueError:
            made.lose(Lost.DEFAULT, brief(code))
    kind = "enum" if enum_of(record, constraints.symbols) else _returned_kind(unwrapped(record).text("returnType"))
    term = Term(f"${name}", kind, symbol=classes.declared, is_optional=is_optional and not code)
    return Part(name, "attribute", made, term, classes)


def _returned_kind(cpp_type: str) -> str:
    kinds = {
        r"bool": "bool",
        r"u?int\d+_t|.*APInt": "int",
        r".*StringRef": "str",
        r".*ArrayRef<\w*int\w*>": "ints",
        r".*Type": "type",
    }
    return next((kind for pattern, kind in kinds.items() if re.fullmatch(pattern, cpp_type)), "attribute")
