"""The pairs of a variadic operand and an attribute that together hold one list of values and numbers."""

from __future__ import annotations

from odsgen.compiler.model import formats as fm
from odsgen.compiler.model.definitions import Op
from odsgen.compiler.model.expressions import Arity, Part, Role
from odsgen.compiler.model.sorts import INT

# Of the prelude. The first two arguments of each are such a pair.
_TRAIT = "MixedIndexList"
_DIRECTIVES = ("DynamicIndexList", "DelimitedIndexList")


def mixed_lists(op: Op) -> dict[Part, Part]:
    """For each such operand, its attribute."""
    by_name = {part.name: part for part in op.parts}
    pairs = [
        [by_name.get(name.removeprefix("$")) for name in use.arguments[:2]]
        for use in op.traits
        if use.full_name == _TRAIT
    ]
    pairs += [
        [fm.part_of(argument) for argument in element.arguments[:2]]
        for element in fm.flattened(op.format.elements if op.format else ())
        if isinstance(element, fm.Custom)
        and element.directive.name in _DIRECTIVES
        and element.directive.parse.is_bundled
    ]
    return {values: numbers for values, numbers in pairs if values and numbers and _is_pair(values, numbers)}


def _is_pair(values: Part, numbers: Part) -> bool:
    takes_integers = numbers.conversion is not None and numbers.conversion.parameters[0].sort.item == INT
    kinds = values.role, values.arity, numbers.role, numbers.arity
    return takes_integers and kinds == (Role.OPERAND, Arity.VARIADIC, Role.ATTRIBUTE, Arity.ONE)
