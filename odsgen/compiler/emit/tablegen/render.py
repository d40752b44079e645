"""A dialect as a `.td` file, with the header and source file that turn its generated code into a library."""

from __future__ import annotations

from dataclasses import dataclass, replace
from pathlib import Path

from odsgen.compiler.emit.exported import Exported
from odsgen.compiler.emit.tablegen import constraints, discardable, enums, interfaces, ops, text, traits, types
from odsgen.compiler.emit.tablegen.patterns.records import define_rewrites
from odsgen.compiler.emit.tablegen.unit import Record, Unit
from odsgen.compiler.emit.templating import render
from odsgen.compiler.model.definitions import Dialect
from odsgen.compiler.model.sorts import Kind
from odsgen.compiler.model.written import as_list, as_map
from odsgen.limits import deep_recursion

_QUOTED_SECTIONS = (
    "imports",
    "partial",
    "opaque",
    "unknown_ops",
    "constants",
    "signature_attributes",
    "discardable_attributes",
    "traits",
    "interfaces",
    "resources",
    "patterns",
    "passes",
)
_GENERATORS = {Kind.ATTRIBUTE: "attr", Kind.TYPE: "type", Kind.OP: "op"}


@dataclass(frozen=True)
class _Dispatcher:
    """The methods of the dialect that find the class for a type, or for an attribute."""

    handle: str
    noun: str  # As MLIR's message has it.
    type_parameter: str = ""
    type_argument: str = ""
    has_definitions: bool = False
    with_generic_form: tuple[str, ...] = ()


_DISPATCHERS = _Dispatcher("Type", " type"), _Dispatcher("Attribute", "attribute", ", ::mlir::Type type", ", type")


def export_tablegen(dialect: Dialect) -> Exported:
    unit = Unit(dialect)
    with deep_recursion():
        record = _define_dialect(unit)
        for enum in dialect.enums:
            enums.enum_reference(unit, enum)
        for interface in dialect.interfaces:
            interfaces.define_interface(unit, interface)
        for definition in (*dialect.types, *dialect.attributes):
            types.define_type(unit, definition)
        for constraint in dialect.constraints:
            constraints.constraint_reference(unit, constraint)
        for op in dialect.ops:
            ops.define_op(unit, op)
        attribute_checks = discardable.attribute_checks(unit, record)
        rewriters = define_rewrites(unit, record)
    dispatched = [kind for each in _DISPATCHERS if (kind := _dispatch(unit, record, each))]
    unit.add(record, first=True)
    guard = f"{text.identifier(dialect.name).upper()}_DIALECT"
    ods = render("tablegen/dialect.td.jinja", dialect=dialect, records=unit.records, guard=guard, rewriters=rewriters)
    values = {
        "dialect": dialect,
        "guard": guard,
        "namespace": unit.namespace.removeprefix("::"),
        "dialect_class": f"{unit.prefix}Dialect",
        "support": _support(unit, ods + attribute_checks, has_patterns=bool(rewriters)),
        "has_syntax": bool(unit.support),
        "enum_tables": unit.enum_tables,
        "dispatched": dispatched,
        "others": _dialects_named_in(ods + attribute_checks, unit),
        "attribute_checks": attribute_checks,
        "rewriters": rewriters,
        "interface_generators": [
            name for kind, name in _GENERATORS.items() if kind in {i.kind for i in dialect.interfaces}
        ],
        "markers": [text.identifier(name) for name in as_map(unit.written.sections.get("traits"))],
        "resources": {text.identifier(each.name): text.cpp_string(each.full_name) for each in dialect.resources},
        "allows_unknown_types": dialect.partial or dialect.opaque,
        # Types come first in the header, and may have attributes as parameters.
        "declared_early": [text.identifier(each.cls.name) for each in dialect.attributes if dialect.types],
    }
    library = {
        f"{dialect.name}.{suffix}": render(f"tablegen/dialect.{suffix}.jinja", **values) for suffix in ("h", "cpp")
    }
    return Exported({f"{dialect.name}.td": ods, **library}, tuple(unit.losses))


def _support(unit: Unit, code: str, *, has_patterns: bool) -> list[str]:
    """The templates under `support/` that the header needs, each after those that it builds on."""
    syntax = ["text", "values", *sorted(unit.support)] if unit.support else []
    return ["rules", *syntax, *["patterns"] * has_patterns] if syntax or has_patterns or "::odsgen::" in code else []


def _dispatch(unit: Unit, record: Record, dispatcher: _Dispatcher) -> _Dispatcher | None:
    """ODS's own knows neither the generic form nor what to do with a name that the dialect does not define."""
    dialect, handle = unit.dialect, dispatcher.handle
    definitions = dialect.types if handle == "Type" else dialect.attributes
    own = tuple(text.identifier(each.cls.name) for each in definitions if each.cls in unit.own_syntax)
    if not (own or dialect.partial or dialect.opaque):
        record.lets |= {f"useDefault{handle}PrinterParser": "1"} if definitions else {}
        return None
    unit.support.add("types")
    record.declarations += [
        f"::mlir::{handle} parse{handle}(::mlir::DialectAsmParser &parser{dispatcher.type_parameter}) const override;",
        f"void print{handle}(::mlir::{handle} printed, ::mlir::DialectAsmPrinter &printer) const override;",
    ]
    return replace(dispatcher, has_definitions=bool(definitions), with_generic_form=own)


def _dialects_named_in(ods: str, unit: Unit) -> dict[str, str]:
    """The imported dialects whose C++ the records need, each with its class."""
    dialect = unit.dialect
    imported = dialect.bundled_imports | {Path(name).stem for name in as_list(unit.written.sections.get("imports"))}
    named = (name for name in sorted(imported - {dialect.name}) if f"{text.namespace(name)}::" in ods)
    return {name: f"{text.namespace(name)}::{text.record_prefix(name)}Dialect" for name in named}


def _define_dialect(unit: Unit) -> Record:
    dialect, sections = unit.dialect, unit.written.sections
    record = Record(unit.record_name("Dialect"), "Dialect")
    record.lets |= {"name": text.string(dialect.name), "cppNamespace": text.string(unit.namespace)}
    record.document(dialect.summary, dialect.description)
    record.lets |= {} if traits.has_properties(dialect) else {"usePropertiesForAttributes": "0"}
    rewrites = dialect.rewrites
    for kind, listed in {
        "folds": [op for op, _ in rewrites.folds],
        "canonicalizers": [op for op, _ in rewrites.canonicalizers],
        "meanings ('computes' and its conditions) and generated folds": [op for op in dialect.ops if op.meaning],
        "run hooks": [op for op, _ in rewrites.runners],
    }.items():
        if names := ", ".join(op.mnemonic for op in listed):
            unit.lose(record, dialect.name, f"the {kind} of {names} are left out", dialect.span)
    for rule in dialect.signature_attributes:
        unit.lose(record, dialect.name, f"the rule on {rule.name} in signatures is left out", dialect.span)
    declared = {
        "constraints": {n: c for n, c in as_map(sections.get("constraints")).items() if as_map(c).get("parameters")},
        "functions": {n: f for n, f in as_map(sections.get("functions")).items() if "is" in as_map(f)},
    }
    quoted = {key: sections.get(key) for key in _QUOTED_SECTIONS} | declared
    record.keep_source({key: value for key, value in quoted.items() if value})
    return record
