"""A dialect as a `.td` file, with the header and source file that turn its generated code into a library."""

from __future__ import annotations

from pathlib import Path

from odsgen.compiler.emit.exported import Exported
from odsgen.compiler.emit.tablegen import constraints, enums, ops, text, types
from odsgen.compiler.emit.tablegen.unit import Record, Unit
from odsgen.compiler.emit.templating import render
from odsgen.compiler.emit.written import as_list, as_map
from odsgen.compiler.model.definitions import Dialect
from odsgen.limits import deep_recursion

_QUOTED_SECTIONS = (
    "imports",
    "partial",
    "opaque",
    "constants",
    "signature_attributes",
    "traits",
    "interfaces",
    "patterns",
)


def export_tablegen(dialect: Dialect) -> Exported:
    unit = Unit(dialect)
    with deep_recursion():
        _define_dialect(unit)
        for enum in dialect.enums:
            enums.enum_reference(unit, enum)
        for definition in (*dialect.types, *dialect.attributes):
            types.define_type(unit, definition)
        for constraint in dialect.constraints:
            constraints.constraint_reference(unit, constraint)
        for op in dialect.ops:
            ops.define_op(unit, op)
    values: dict[str, object] = {
        "dialect": dialect,
        "unit": unit,
        "guard": f"{text.identifier(dialect.name).upper()}_DIALECT",
    }
    ods = render("tablegen/dialect.td.jinja", **values)
    imported = dialect.bundled_imports | {Path(name).stem for name in as_list(unit.written.sections.get("imports"))}
    named = (name for name in sorted(imported - {dialect.name}) if f"{text.namespace(name)}::" in ods)
    values["others"] = {name: f"{text.namespace(name)}::{text.record_prefix(name)}Dialect" for name in named}
    files = {
        f"{dialect.name}.td": ods,
        f"{dialect.name}.h": render("tablegen/dialect.h.jinja", identifier=text.identifier, **values),
        f"{dialect.name}.cpp": render("tablegen/dialect.cpp.jinja", **values),
    }
    return Exported(files, tuple(unit.losses))


def _define_dialect(unit: Unit) -> None:
    dialect, sections = unit.dialect, unit.written.sections
    record = Record(unit.record_name("Dialect"), "Dialect")
    record.lets |= {"name": text.string(dialect.name), "cppNamespace": text.string(unit.namespace)}
    record.document(dialect.summary, dialect.description)
    if dialect.types:
        record.lets["useDefaultTypePrinterParser"] = "1"
    if dialect.attributes:
        record.lets["useDefaultAttributePrinterParser"] = "1"
    for pattern in dialect.rewrites.patterns:
        unit.lose(record, dialect.name, f"the pattern {pattern.name} is left out", pattern.span)
    for kind, hooks in ("folds", dialect.rewrites.folds), ("canonicalizers", dialect.rewrites.canonicalizers):
        if names := ", ".join(op.mnemonic for op, _ in hooks):
            unit.lose(record, dialect.name, f"the {kind} of {names} are left out", dialect.span)
    for interface in dialect.interfaces:
        unit.lose(record, dialect.name, f"the interface {interface.name} is left out", interface.span)
    for rule in dialect.signature_attributes:
        unit.lose(record, dialect.name, f"the rule on {rule.name} in signatures is left out", dialect.span)
    declared = {
        "constraints": {n: c for n, c in as_map(sections.get("constraints")).items() if as_map(c).get("parameters")},
        "functions": {n: f for n, f in as_map(sections.get("functions")).items() if "is" in as_map(f)},
    }
    quoted = {key: sections.get(key) for key in _QUOTED_SECTIONS} | declared
    record.keep_source({key: value for key, value in quoted.items() if value})
    unit.add(record)
