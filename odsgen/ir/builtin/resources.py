"""Named blobs that attributes refer to, and the `{-# ... #-}` section that holds them."""

from __future__ import annotations

from odsgen.ir.writer.spelling import keyword_or_string

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping


class Resource:
    """The data of a `dense_resource` attribute; `None` where a file names it but leaves it out."""

    __slots__ = ("alignment", "data", "name")

    def __init__(self, name: str, data: bytes | None = None, alignment: int = 8) -> None:
        self.name = name
        self.data = data
        self.alignment = alignment

    def __repr__(self) -> str:
        return f"<Resource {self.name}>"


def spell_blob(data: bytes, alignment: int) -> str:
    return f'"0x{alignment.to_bytes(4, "little").hex().upper()}{data.hex().upper()}"'


def spell_resource_section(names: Mapping[Resource, str], external: Mapping[str, Mapping[str, str]]) -> str:
    """The section with a blank line before it; empty if it would hold nothing."""
    blobs = {name: spell_blob(each.data, each.alignment) for each, name in names.items() if each.data is not None}
    sections = []
    for title, owners in ("dialect_resources", {"builtin": blobs}), ("external_resources", external):
        groups = [_spell_group(owner, entries) for owner, entries in owners.items() if entries]
        if groups:
            sections.append(f"  {title}: {{\n" + ",\n".join(groups) + "\n  }")
    return "\n{-#\n" + ",\n".join(sections) + "\n#-}\n" if sections else ""


def _spell_group(owner: str, entries: Mapping[str, str]) -> str:
    lines = [f"      {keyword_or_string(key)}: {literal}" for key, literal in entries.items()]
    return f"    {owner}: {{\n" + ",\n".join(lines) + "\n    }"
