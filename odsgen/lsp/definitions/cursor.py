"""Where the cursor is in YAML that is still being written. Only the text before it is read."""

from __future__ import annotations

import re
from contextlib import suppress
from dataclasses import dataclass

import yaml

from odsgen.compiler import frozen
from odsgen.compiler.load.composer import MOST_DEPTH
from odsgen.compiler.load.yaml_reader import LOADER
from odsgen.lsp.definitions.slots import ROOT, Slot

_MARK = "odsgen_cursor_mark"


@frozen.entity
class Cursor:
    slot: Slot  # Of the scalar; for a key, of its map.
    before: str  # The scalar's value up to the cursor.
    is_key: bool
    earlier_keys: tuple[str, ...] = ()


@dataclass
class _Open:
    slot: Slot
    keys: list[str] | None  # None for a list.
    wants_key: bool = True

    @property
    def next_slot(self) -> Slot:
        return self.slot.item() if self.keys is None else self.slot.under(self.keys[-1] if self.keys else "")


def cursor_at(text: str, offset: int) -> Cursor | None:
    """None in a comment, and where the text makes no sense."""
    whole = text[:offset].encode(errors="replace").decode()
    for head in whole, _without_siblings(whole):
        for ending in "", ":", '"', "'":
            with suppress(yaml.YAMLError):
                return _follow(f"{head}{_MARK}{ending}", starts_line=bool(re.search(r"(?m)^ *\w*\Z", head[-200:])))
    return None


def _without_siblings(head: str) -> str:
    """The last line and those that it stands under. It gets past a mistake further up."""
    kept: list[str] = []
    least = len(head) + 1
    for line in reversed(head.split("\n")):
        indent = len(line) - len(line.lstrip(" "))
        if not kept or (indent < least and line.strip() and not line.lstrip().startswith("#")):
            kept.append(line)
            least = indent
    return "\n".join(reversed(kept))


def _follow(text: str, *, starts_line: bool) -> Cursor | None:
    stack: list[_Open] = []
    for event in yaml.parse(text, LOADER):
        inside = stack[-1] if stack else None
        if isinstance(event, yaml.CollectionEndEvent):
            stack.pop()
        if not isinstance(event, yaml.NodeEvent):
            continue
        value = event.value if isinstance(event, yaml.ScalarEvent) else ""
        before, is_here, _ = value.partition(_MARK)
        if inside and inside.keys is not None and inside.wants_key:
            if is_here:
                return Cursor(inside.slot, before, True, tuple(inside.keys))
            inside.keys.append(value)
        slot = inside.next_slot if inside else ROOT
        if is_here:  # A word that is alone on its line may become the first key of a map.
            takes_keys = bool(slot.known_keys) or slot.holds_names
            return Cursor(slot, before, starts_line and takes_keys and " " not in before)
        if inside:
            inside.wants_key = not inside.wants_key
        if isinstance(event, yaml.CollectionStartEvent):
            if len(stack) > MOST_DEPTH:
                return None
            stack.append(_Open(slot, [] if isinstance(event, yaml.MappingStartEvent) else None))
    return None
