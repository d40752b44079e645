"""A dialect's reference page."""

from __future__ import annotations

from odsgen.compiler.emit.exported import Exported
from odsgen.compiler.emit.markdown import definitions, text
from odsgen.compiler.emit.markdown.declarations import declared_sections
from odsgen.compiler.emit.markdown.page import Section, assign_anchors
from odsgen.compiler.emit.templating import render
from odsgen.compiler.model.definitions import Dialect


def export_markdown(dialect: Dialect) -> Exported:
    written = dialect.quote()
    every = [
        Section("Ops", [definitions.op_entry(op, written) for op in sorted(dialect.ops, key=lambda op: op.name)]),
        Section("Types", [definitions.type_entry(each, written) for each in dialect.types]),
        Section("Attributes", [definitions.type_entry(each, written) for each in dialect.attributes]),
        Section("Enums", [definitions.enum_entry(enum) for enum in dialect.enums]),
        *declared_sections(dialect, written),
    ]
    sections = [section for section in every if section.entries or section.table]
    assign_anchors(sections)
    introduction = _introduction(dialect, sections)
    page = render(
        "markdown/dialect.md.jinja", name=text.code(dialect.name), introduction=introduction, sections=sections
    )
    return Exported({f"{dialect.name}.md": page})


def _introduction(dialect: Dialect, sections: list[Section]) -> list[str]:
    blocks = [text.inline(dialect.summary), text.prose(dialect.description)]
    if dialect.partial:
        blocks.append("Only a part of the dialect is defined. The rest counts as unregistered.")
    if len(sections) > 1:
        blocks.append(" · ".join(f"[{section.title}](#{section.title.lower()})" for section in sections))
    return [block for block in blocks if block]
