"""Which trait a name stands for. A dialect's own trait is not the prelude's, whatever it is called."""

from __future__ import annotations

from odsgen.compiler.load.declarations import Decl
from odsgen.compiler.resolve.namespace import Entry, Namespace


def plain_name(trait: Entry[Decl]) -> str:
    """Its name without its dialect, unless that would be the name of another in the prelude."""
    stock = trait.space.core.traits.own.get(trait.name.value, trait)
    return trait.name.value if stock is trait else full_name(trait)


def full_name(trait: Entry[Decl]) -> str:
    return f"{trait.space.name}.{trait.name.value}" if trait.space.prelude else trait.name.value


def means_stock(written: str, stock: str, space: Namespace) -> bool:
    """Whether what is written in `space` names that trait of the prelude."""
    return space.traits.find(written) is space.core.traits.own[stock]
