"""What a page is made of. All text in it is Markdown."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from odsgen.compiler.emit.markdown import text


@dataclass
class Entry:
    """An op, a type or the like, under a heading of its own."""

    name: str
    summary: str
    blocks: list[str] = field(default_factory=list)
    anchor: str = ""

    def add(self, *blocks: str) -> None:
        self.blocks += filter(None, blocks)


@dataclass
class Section:
    title: str
    entries: list[Entry] = field(default_factory=list)
    table: str = ""


def assign_anchors(sections: Iterable[Section]) -> None:
    """As GitHub makes them from headings."""
    seen: list[str] = []
    for section in sections:
        seen.append(section.title.lower())
        for entry in section.entries:
            slug = re.sub(r"[^\w -]", "", entry.name.lower()).replace(" ", "-")
            entry.anchor = f"{slug}-{seen.count(slug)}" if slug in seen else slug
            seen.append(slug)


def table(head: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    """Without its empty columns; nothing if there is no row."""
    rows = list(rows)
    used = [at for at in range(len(head)) if any(row[at] for row in rows)]
    lines = ([text.cell(row[at]) for at in used] for row in (head, ["---"] * len(head), *rows))
    return "\n".join(f"| {' | '.join(cells)} |" for cells in lines) if rows else ""


def bullets(title: str, items: Iterable[str]) -> str:
    lines = "\n".join(f"- {item}" for item in items)
    return lines and f"{title}:\n\n{lines}"


def labelled(title: str, items: Iterable[str]) -> str:
    line = ", ".join(items)
    return line and f"{title}: {line}."
