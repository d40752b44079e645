"""What can have an interface. Its methods wait, so that they can name it."""

from __future__ import annotations

from odsgen.compiler.diagnostics import did_you_mean
from odsgen.compiler.diagnostics.mistake import Mistake
from odsgen.compiler.load import declarations as decl
from odsgen.compiler.model.expressions import InterfaceName
from odsgen.compiler.model.sorts import ATTRIBUTE, OP, TYPE, Kind, Sort
from odsgen.compiler.resolve.namespace import Entry

_OWNERS = {"ops": OP, "types": TYPE, "attributes": ATTRIBUTE}


def interface_name(entry: Entry[decl.Decl]) -> InterfaceName:
    def resolve() -> InterfaceName:
        assert isinstance(entry.decl, decl.InterfaceDecl)
        written = entry.decl.for_
        if written and written.value not in _OWNERS:
            advice = did_you_mean(written.value, _OWNERS) or f"write one of {', '.join(_OWNERS)}"
            raise Mistake("unknown-name", written.span, f"an interface cannot be for '{written.value}'", help=advice)
        return InterfaceName(entry.name.value, entry.space.name, _OWNERS[written.value].kind if written else Kind.OP)

    return entry.space.once(("interface name", entry.decl), entry.name, resolve)


def owner_sort(kind: Kind) -> Sort:
    return next(sort for sort in _OWNERS.values() if sort.kind is kind)
