"""Tries old IR under both versions."""

from __future__ import annotations

from dataclasses import dataclass
from itertools import zip_longest

from odsgen import ir
from odsgen.changes.versions import Version


@dataclass(frozen=True)
class Break:
    example: str
    outcome: str


def tried(text: str, old: Version, new: Version) -> Break | None:
    """What goes wrong when the IR is stored in custom or in generic form. None too if it was never valid."""
    for lenient in False, True:
        try:
            # By way of the custom form, which may leave out a default, so that both forms are of one module.
            custom = _stored(old.read(text, allows_unregistered=lenient), old, generic=False)
            module = old.read(custom, allows_unregistered=lenient)
        except Exception:  # A hook may fail on IR that no one has thought of.
            continue
        return _compared(module, old, new, lenient=lenient)
    return None


def _compared(module: ir.Operation, old: Version, new: Version, *, lenient: bool) -> Break | None:
    custom, generic = (_stored(module, old, generic=generic) for generic in (False, True))
    modules = []
    for text in custom, generic:
        try:
            modules.append(new.read(text, allows_unregistered=lenient))
        except ir.Error as error:
            return Break(text, f"is now refused ({error.diagnostics[0].message})")
    from_custom, from_generic = (_stored(each, new, generic=True) for each in modules)
    # The two forms part when the text means something else. A property can also turn into a discardable attribute.
    if from_custom != generic and (from_custom != from_generic or _loses_a_property(module, modules[0])):
        pairs = zip_longest(generic.splitlines(), from_custom.splitlines(), fillvalue="")
        was, now = next((was, now) for was, now in pairs if was != now)
        return Break(custom, f"is now read as '{now.strip()}', and was '{was.strip()}'")
    return None


def _stored(module: ir.Operation, version: Version, *, generic: bool) -> str:
    with version.catalog.context:
        return ir.to_text(module, generic=generic, local_scope=True).rstrip() + "\n"


def _loses_a_property(before: ir.Operation, after: ir.Operation) -> bool:
    pairs = zip(before.walk(), after.walk(), strict=False)
    return any((old._property_names - new._property_names) & old.attributes.keys() for old, new in pairs)
