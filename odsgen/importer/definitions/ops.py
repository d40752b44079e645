"""One op, from its record."""

from __future__ import annotations

from collections.abc import Sequence

from odsgen.importer.definitions import exported, formats, prose
from odsgen.importer.definitions.builders import Builders, Slot
from odsgen.importer.definitions.constraints import Constraints
from odsgen.importer.definitions.declarations import Declarations
from odsgen.importer.definitions.parts import ROLES, Part, read_parts
from odsgen.importer.definitions.traits import OpTraits, lose_extra_code
from odsgen.importer.document.nodes import Lost, Node, node
from odsgen.importer.names.symbols import camel_case, op_class
from odsgen.importer.tablegen.records import Record

_MIXINS = ("Op", "Arguments", "Results")


def define_op(record: Record, constraints: Constraints, declarations: Declarations) -> Node:
    op = Node({}, origin=tuple(cls for cls in record.classes if cls not in _MIXINS))
    prose.add_prose(op, record)
    usual = f"{camel_case(record.text('opName'))}Op"
    is_usable = not record.is_anonymous and op_class(record) not in constraints.symbols.taken
    name = constraints.symbols.fresh(op_class(record) if is_usable else usual)
    op.put("class", name != usual and name)
    parts = read_parts(record, constraints)
    for role in ROLES:
        op.put(f"{role}s", {part.name: part.node for part in parts if part.role == role})
    traits = OpTraits(op, record, parts, constraints, declarations)
    traits.add_all()
    _add_format(op, record, parts)
    if exported.is_exported(record):
        exported.merge_source(op, record)
        return op
    _add_result_names(op, parts, has_own_names="OpAsmOpInterface" in traits.names)
    _add_argument_order(op, parts)
    op.put("methods", declarations.answers(record, traits.idioms))
    Builders(record, _layouts(parts), constraints.enums).add_to(op)
    _mark_cpp(op, record)
    return op


def _add_format(op: Node, record: Record, parts: Sequence[Part]) -> None:
    if "format" in exported.source_of(record).entries:
        return
    if written := record.text("assemblyFormat"):
        formats.put_format(op, written, record.dialect_name, {part.name: part for part in parts})
    elif record.number("hasCustomAssemblyFormat"):
        op.lose(Lost.FORMAT, "its parser and printer are C++")


def _add_result_names(op: Node, parts: Sequence[Part], *, has_own_names: bool) -> None:
    """Several results print with their declared names, unless they have none or C++ chooses them."""
    results = [part for part in parts if part.role == "result"]
    named = {part.name: part.name for part in results if part.is_named and not has_own_names}
    if len(results) > 1 and len(named) < len(results):
        op.entries["result_names"] = node(named)


def _add_argument_order(op: Node, parts: Sequence[Part]) -> None:
    """The constructor takes its arguments in the record's order, which may have attributes before operands."""
    needed = [part for part in parts if part.role in ("operand", "attribute") and part.is_required]
    while needed and needed[-1].role == "attribute":
        needed.pop()
    while needed and needed[-1].role == "operand":
        needed.pop()
    op.put("argument_order", [part.name for part in needed])


def _layouts(parts: Sequence[Part]) -> list[list[Slot]]:
    """ODS's builders take the type of each result, or none, or a list of all; then the rest in the record's order."""

    def slot(part: Part) -> Slot:
        kind = part.term.kind.replace("value", "type") if part.role == "result" else part.term.kind
        return Slot(part.name, kind, not part.is_required, holds_attribute=part.role == "attribute")

    results = [slot(part) for part in parts if part.role == "result"]
    rest = [slot(part) for part in parts if part.role not in ("result", "region")]
    return [[*results, *rest], rest, [Slot("", "types"), *rest]]


def _mark_cpp(op: Node, record: Record) -> None:
    for field, where in ("hasVerifier", "written in C++"), ("hasRegionVerifier", "of its regions, written in C++"):
        if record.number(field):
            op.lose(Lost.VERIFIER, where)
    if any(map(record.number, ("hasFolder", "hasCanonicalizer", "hasCanonicalizeMethod"))):
        op.lose(Lost.REWRITE, "written in C++")
    lose_extra_code(op, record)
    if derived := record.fields_of_class("DerivedAttr"):
        op.lose(Lost.METHODS, f"its derived attributes: {', '.join(derived)}")
