"""What a page is made of. All text in it is Markdown."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from odsgen.compiler.emit.markdown import text

_SEEN_AT_A_GLANCE = 3


@dataclass
class Entry:
    """An op, a type or the like, under a heading of its own."""

    name: str
    summary: str
    blocks: list[str] = field(default_factory=list)
    anchor: str = ""

    @property
    def heading(self) -> str:
        return text.code(self.name)

    def add(self, *blocks: str) -> None:
        self.blocks += filter(None, blocks)


@dataclass
class Section:
    title: str
    entries: list[Entry] = field(default_factory=list)
    table: str = ""

    @property
    def index(self) -> list[tuple[str, str]]:
        """The cells of a table of its entries, if they are too many to see at a glance."""
        entries = self.entries if len(self.entries) > _SEEN_AT_A_GLANCE else []
        return [(f"[{text.cell(entry.heading)}](#{entry.anchor})", text.cell(entry.summary)) for entry in entries]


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
