"""An op as the layers that it is made of: its bases, and then its own keys."""

from __future__ import annotations

from odsgen.compiler.diagnostics.mistake import Mistake
from odsgen.compiler.load.declarations import OpDecl
from odsgen.compiler.resolve.chains import once_in_chain
from odsgen.compiler.resolve.namespace import Entry

Layer = Entry[OpDecl]


def layers_of(entry: Layer) -> tuple[Layer, ...]:
    """The bases of an op or base, most basic first, and then itself."""

    def resolve() -> tuple[Layer, ...]:
        if given := next((name for name in entry.decl.extends if "<" in name.value), None):
            advice = "let each op declare what differs, or give the parameters to a trait or constraint"
            raise Mistake("argument-count", given.span, "a base takes no arguments", help=advice)
        bases = [entry.space.bases.named(name) for name in entry.decl.extends]
        return (*dict.fromkeys(layer for base in bases for layer in layers_of(base)), entry)

    return once_in_chain("layers", entry, resolve)
