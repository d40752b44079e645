"""The checks that follow from an op's declared parts, in MLIR's words."""

from __future__ import annotations

from functools import cache

from odsgen.ir.builtin.attributes import DenseArrayAttr
from odsgen.ir.builtin.types import IntegerType

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Mapping, Sequence
    from typing import Any

    from odsgen.ir.diagnostics.errors import VerificationError
    from odsgen.ir.structure.blocks import Block, Region
    from odsgen.ir.structure.operation import Operation
    from odsgen.ir.structure.values import Value

# For each kind: the message when none is wanted, one, a number, and at least a number.
_COUNT_MESSAGES = {
    "regions": ("requires zero regions", "requires one region", "expected {} regions", "expected {} or more regions"),
    "results": ("requires zero results", "requires one result", "expected {} results", "expected {} or more results"),
    "successors": (
        "requires 0 successors but found {1}",
        "requires 1 successor but found {1}",
        "requires {} successors but found {}",
        "requires at least {} successors but found {}",
    ),
    "operands": (
        "requires zero operands",
        "requires a single operand",
        "expected {} operands, but found {}",
        "expected {} or more operands, but found {}",
    ),
}


class Constraint:
    __slots__ = ("accepts", "cls", "is_class", "summary")

    def __init__(self, summary: str, accepts: Callable[[Any], bool], cls: str, is_class: bool) -> None:
        self.summary = summary
        self.accepts = accepts
        self.cls = cls
        self.is_class = is_class

    def can_store(self, attribute: object) -> bool:
        """Whether the attribute is of the class that MLIR would keep it in, valid or not."""
        if self.accepts(attribute) or not (self.cls or self.is_class):
            return True
        return any(base.__name__ == self.cls for base in type(attribute).__mro__)


def constraint(
    summary: str, *, remember: bool = True, cls: str = "", is_class: bool = False
) -> Callable[[Callable[[Any], bool]], Constraint]:
    """Makes a predicate a constraint. Types and attributes never change, so its verdicts on them are remembered.

    For an attribute, `cls` names its class; `is_class` says that in MLIR the constraint is a class of its own.
    """
    return lambda predicate: Constraint(summary, cache(predicate) if remember else predicate, cls, is_class)


def on_demand(make: Callable[[], Mapping[str, object]]) -> Any:
    """For a table of a class, so that importing its module makes no attribute."""
    return staticmethod(make)


def check_counts(
    op: Operation,
    *,
    operands: int = 0,
    results: int = 0,
    regions: int = 0,
    successors: int = 0,
    or_more: tuple[str, ...] = (),
) -> None:
    if (have := len(op.regions)) != regions and (have < regions or "regions" not in or_more):
        raise _wrong_count(op, "regions", regions, have, or_more)
    if (have := len(op.results)) != results and (have < results or "results" not in or_more):
        raise _wrong_count(op, "results", results, have, or_more)
    if (have := len(op._successors)) != successors and (have < successors or "successors" not in or_more):
        raise _wrong_count(op, "successors", successors, have, or_more)
    if (have := len(op._operands)) != operands and (have < operands or "operands" not in or_more):
        raise _wrong_count(op, "operands", operands, have, or_more)


def _wrong_count(op: Operation, kind: str, wanted: int, found: int, or_more: tuple[str, ...]) -> VerificationError:
    return op.error(_COUNT_MESSAGES[kind][3 if kind in or_more else min(wanted, 2)].format(wanted, found))


def check_sizes(op: Operation, attribute: str, noun: str, count: int, arities: str | None = None) -> None:
    """That `attribute` holds sizes that add up to `count`, and if `arities` is given, one for each."""
    if fault := _sizes_fault(op._attributes.entries.get(attribute), attribute, noun, count, arities):
        raise op.error(fault)


@cache
def _sizes_fault(sizes: object, attribute: str, noun: str, count: int, arities: str | None) -> str | None:
    if not (isinstance(sizes, DenseArrayAttr) and sizes.element_type is IntegerType.get(32)):
        return f"requires dense i32 array attribute '{attribute}'"
    values = sizes.values
    if arities is not None and len(values) != len(arities):
        return f"'{attribute}' attribute must have {len(arities)} elements, but got {len(values)}"
    if values and min(values) < 0:
        return f"'{attribute}' attribute cannot have negative elements"
    if sum(values) != count:
        total = f"the total size ({sum(values)}) specified in attribute '{attribute}'"
        return f"{noun} count ({count}) does not match with {total}"
    for index, arity in enumerate(arities or ""):
        if arity == "1" and values[index] != 1:
            return f"{noun} group starting at #{sum(values[:index])} requires 1 element, but found {values[index]}"
    return None


def require_attributes(op: Operation, *names: str) -> None:
    for name in names:
        if name not in op._attributes.entries:
            raise op.error(f"requires attribute '{name}'")


def check_attributes(op: Operation) -> None:
    if entries := op._attributes.entries:
        constraints = op._known_constraints or op._constraints()
        for name in constraints:
            if name in entries and not constraints[name].accepts(entries[name]):
                raise op.error(f"attribute '{name}' failed to satisfy constraint: {constraints[name].summary}")


def wrong_type(op: Operation, noun: str, index: int, constraint: Constraint, prefix: str = "") -> VerificationError:
    values = op._operands if noun == "operand" else op.results
    return op.error(
        f"{noun} #{index % len(values)} must be {prefix}{constraint.summary}, but got '{values[index]._type}'"
    )


def check_group(
    op: Operation,
    noun: str,
    start: int,
    values: Sequence[Value],
    constraint: Constraint | None,
    *,
    optional: bool = False,
) -> None:
    """The types of a variadic or optional operand or result, whose first value is number `start`."""
    if optional and len(values) > 1:
        raise op.error(f"{noun} group starting at #{start} requires 0 or 1 element, but found {len(values)}")
    if constraint is not None:
        for value in values:
            if not constraint.accepts(value._type):
                raise wrong_type(op, noun, start + values.index(value), constraint, "" if optional else "variadic of ")


def check_regions(op: Operation, name: str, regions: Iterable[Region], constraint: Constraint) -> None:
    for region in regions:
        if not constraint.accepts(region):
            index = op.regions.index(region)
            raise op.error(f"region #{index} ('{name}') failed to verify constraint: {constraint.summary}")


def check_successors(op: Operation, name: str, blocks: Iterable[Block], constraint: Constraint) -> None:
    for block in blocks:
        if not constraint.accepts(block):
            index = op._successors.index(block)
            raise op.error(f"successor #{index} ('{name}') failed to verify constraint: {constraint.summary}")


def check_parameter(name: str, value: object, constraint: Constraint) -> None:
    """A parameter of a type or attribute, or each item of it."""
    if isinstance(value, tuple):
        for item in value:
            check_parameter(name, item, constraint)
    elif value is not None and not constraint.accepts(value):
        raise ValueError(f"failed to verify '{name}': {constraint.summary}")


def parsed_parameter(name: str, value: object, constraint: Constraint) -> Any:
    check_parameter(name, value, constraint)
    return value
