"""The types of dialects that are stored as numbers, with the parameters that the prover tries for them."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import islice, product
from typing import Any

from odsgen import ir
from odsgen.compiler.model.definitions import TypeDef
from odsgen.compiler.model.expressions import Part
from odsgen.compiler.model.meanings import STORED_AS_NUMBER
from odsgen.compiler.model.python_names import parameter_name
from odsgen.compiler.model.sorts import Kind
from odsgen.evaluation.evaluator import Evaluator
from odsgen.evaluation.pools import Pools
from odsgen.ir.builtin.integers import integer_width
from odsgen.ir.builtin.stored_numbers import stored_type
from odsgen.ir.support.rules import try_make

NUMBERS = (8, 4, 0, 1, 2, 3, 7, 16, 32)
MOST_OF_A_CLASS = 64
_MOST_ATTEMPTS = 20_000
_WIDEST = 64


def own_types(evaluator: Evaluator, scalars: Sequence[ir.Type]) -> list[ir.Type]:
    """Of the dialects at hand."""
    found: list[ir.Type] = []
    for definition in evaluator.catalog.definitions_with(STORED_AS_NUMBER):
        usual = Pools(evaluator).instances(definition.cls)
        valid = list(dict.fromkeys(filter(_is_tried, [*_made(evaluator, definition, scalars, usual), *usual])))
        count = min(len(valid), MOST_OF_A_CLASS)
        found += (valid[at * len(valid) // count] for at in range(count))  # Spread, so that each parameter varies.
    return found


def _made(evaluator: Evaluator, definition: TypeDef, scalars: Sequence[ir.Type], usual: list[Any]) -> Iterator[Any]:
    def choices(part: Part) -> list[Any]:
        own: Sequence[Any] = ()
        if part.sort.kind is Kind.INT:
            own = NUMBERS
        elif part.sort.kind is Kind.TYPE:
            own = [each for each in scalars if not part.constraint or evaluator.accepts(part.constraint, each)]
        elif part.sort.enum:
            own = [evaluator.catalog.python_class(part.sort.enum)(value) for _, value in part.sort.enum.cases]
        elif part.sort.kind is Kind.BOOL:
            own = False, True
        return list(dict.fromkeys([*own, *(getattr(each, parameter_name(part.name)) for each in usual)]))

    get = evaluator.catalog.python_class(definition.cls).get
    names = [parameter_name(part.name) for part in definition.parameters]
    for row in islice(product(*map(choices, definition.parameters)), _MOST_ATTEMPTS):
        yield try_make(get, **{name: value for name, value in zip(names, row, strict=True) if value is not None})


def _is_tried(type: ir.Type | None) -> bool:
    if type is None or (number := stored_type(type)) is type:
        return False
    return isinstance(number, ir.FloatType) or 0 < integer_width(number) <= _WIDEST
