"""A dialect's reference page."""

from __future__ import annotations

from odsgen.compiler.emit.exported import Exported
from odsgen.compiler.emit.markdown import definitions, text
from odsgen.compiler.emit.markdown.declarations import declared_sections
from odsgen.compiler.emit.markdown.page import Section, assign_anchors
from odsgen.compiler.emit.templating import render
from odsgen.compiler.emit.written import Written
from odsgen.compiler.model.definitions import Dialect


def export_markdown(dialect: Dialect) -> Exported:
    written = Written(dialect)
    every = [
        Section("Ops", [definitions.op_entry(op, written) for op in sorted(dialect.ops, key=lambda op: op.name)]),
        Section("Types", [definitions.type_entry(each, written) for each in dialect.types]),
        Section("Attributes", [definitions.type_entry(each, written) for each in dialect.attributes]),
        Section("Enums", [definitions.enum_entry(enum) for enum in dialect.enums]),
        *declared_sections(dialect, written),
    ]
    sections = [section for section in every if section.entries or section.table]
    assign_anchors(sections)
    page = render("markdown/dialect.md.jinja", dialect=dialect, sections=sections, text=text)
    return Exported({f"{dialect.name}.md": page})
