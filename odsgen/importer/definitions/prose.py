"""Summaries and descriptions, freed from the indentation of the TableGen file."""

from __future__ import annotations

import textwrap

from odsgen.importer.document.nodes import Node
from odsgen.importer.tablegen.records import Record


def add_prose(definition: Node, record: Record) -> None:
    definition.put("summary", record.summary)
    description = dedented(record.raw_text("description"))
    if not description.startswith("Enum cases:"):  # ODS makes that one from the cases.
        definition.put("description", description)


def dedented(text: str) -> str:
    # The first line starts after the opening bracket, so its indentation says nothing.
    first, _, rest = "\n".join(line.rstrip() for line in text.expandtabs(4).split("\n")).partition("\n")
    return f"{first.strip()}\n{textwrap.dedent(rest)}".strip("\n")
