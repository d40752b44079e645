"""An op as the layers that it is made of: its bases, and then its own keys."""

from __future__ import annotations

from odsgen.compiler.diagnostics.mistake import Mistake
from odsgen.compiler.load.declarations import OpDecl, PartDecl
from odsgen.compiler.load.nodes import Text
from odsgen.compiler.model.expressions import Part, Role
from odsgen.compiler.resolve.chains import once_in_chain
from odsgen.compiler.resolve.definitions import parts
from odsgen.compiler.resolve.namespace import Entry, Namespace
from odsgen.compiler.resolve.scope import Scope

Layer = Entry[OpDecl]


def layers_of(entry: Layer) -> tuple[Layer, ...]:
    """The bases of an op or base, most basic first, and then itself."""

    def resolve() -> tuple[Layer, ...]:
        if given := next((name for name in entry.decl.extends if "<" in name.value), None):
            advice = "let each op declare what differs, or give the parameters to a trait or constraint"
            raise Mistake("argument-count", given.span, "a base takes no arguments", help=advice)
        bases = [entry.space.bases.get(name.value, name.span) for name in entry.decl.extends]
        return (*dict.fromkeys(layer for base in bases for layer in layers_of(base)), entry)

    return once_in_chain("layers", entry, resolve)


def attributes_of(entry: Layer) -> list[Part]:
    """For rules of other ops, which cannot wait for the whole op: its own rules may name those."""
    declared = {
        key.value: (key, part, layer.space) for layer in layers_of(entry) for key, part in layer.decl.attributes
    }
    return [shared_part(name, part, Role.ATTRIBUTE, space) for name, part, space in declared.values()]


def shared_part(name: Text, declared: PartDecl, role: Role, space: Namespace) -> Part:
    """The ops of one base share it."""
    return space.cached(declared, lambda: parts.resolve_part(name, declared, role, Scope(space)))
