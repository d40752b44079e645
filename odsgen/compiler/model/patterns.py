"""Patterns: a tree of ops to find, conditions, and a tree of ops to build.

A pattern's variables are parts, so that an expression reads them as it reads an op's operands and attributes.
"""

from __future__ import annotations

import enum
from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, TypeAlias

from odsgen.compiler.diagnostics import Span
from odsgen.compiler.model.expressions import Arity, Expr, Hook, Part, Role

if TYPE_CHECKING:
    from odsgen.compiler.model.definitions import Builder, Op


@dataclass(frozen=True)
class Anything:
    """`_`."""


@dataclass(frozen=True)
class Absent:
    """An optional operand that the pattern leaves out."""


@dataclass(frozen=True)
class Capture:
    """`$x`: the first binds the variable, and later ones must find the same."""

    variable: Part


@dataclass(frozen=True)
class Fixed:
    """An attribute that must be what is written; `condition` says so of `variable`."""

    variable: Part
    condition: Expr
    written: str


@dataclass(frozen=True)
class Number:
    """An operand that is this constant, or a splat of it."""

    value: int | float
    written: str  # Tells the zeros apart.


class Reading(enum.Enum):
    """What is taken from a constant operand. Each value is the word for it in a pattern."""

    ATTRIBUTE = "constant"
    INTEGER = "int"
    FLOAT = "float"


@dataclass(frozen=True)
class Constant:
    reading: Reading
    inner: Matcher


@dataclass(frozen=True)
class Items:
    """A variadic part with just so many items."""

    items: tuple[Matcher, ...]


@dataclass(frozen=True)
class Named:
    """`inner as $x`."""

    inner: Matcher
    capture: Capture


@dataclass(frozen=True)
class Producer:
    """An op. In the place of a list of values, it gives them all."""

    op: Op
    arguments: tuple[tuple[Part, Matcher], ...]
    result: int | None = None  # Which of several results the operand is.

    @property
    def swappable(self) -> tuple[Part, ...]:
        """The two operands, if it matters to try them in the other order too."""
        operands, given = self.op.of_role(Role.OPERAND), dict(self.arguments)
        is_binary = [part.arity for part in operands] == [Arity.ONE, Arity.ONE] and self.op.has_trait("Commutative")
        return operands if is_binary and given[operands[0]] != given[operands[1]] else ()


Matcher: TypeAlias = Anything | Absent | Capture | Fixed | Number | Constant | Items | Named | Producer


@dataclass(frozen=True)
class Given:
    """An expression over the variables."""

    value: Expr
    written: str = ""


@dataclass(frozen=True)
class ReplacedType:
    """The type of a result of the op that is replaced; without an index, the types of all."""

    index: int | None


@dataclass(frozen=True)
class TypeOf:
    value: Replacement


@dataclass(frozen=True)
class Materialized:
    """A number or attribute that a constant op makes into a value."""

    value: Expr
    type: Replacement
    written: str


@dataclass(frozen=True, eq=False)
class Built:
    """A new op, which stands for all its results. It may stand in several places, and is built once."""

    op: Op
    builder: Builder | None
    arguments: tuple[tuple[Part, Replacement], ...]


@dataclass(frozen=True)
class Picked:
    source: Built
    index: int


@dataclass(frozen=True)
class Listed:
    """Values one after another; an item that is itself several is spliced."""

    items: tuple[Replacement, ...]


Replacement: TypeAlias = Given | ReplacedType | TypeOf | Materialized | Built | Picked | Listed


@dataclass(frozen=True, eq=False)
class Pattern:
    name: str
    summary: str
    description: str
    source: str  # `match` and `replace` as they were written.
    match: Producer
    conditions: tuple[Expr, ...]
    replacement: Listed
    benefit: int
    span: Span


@dataclass(frozen=True, eq=False)
class Rewrites:
    """All that a dialect gives to canonicalization."""

    constants: tuple[Op, ...] = ()
    folds: tuple[tuple[Op, Hook], ...] = ()
    canonicalizers: tuple[tuple[Op, Hook], ...] = ()
    patterns: tuple[Pattern, ...] = ()  # In the order in which those of one benefit are tried.


def walk_matcher(matcher: Matcher) -> Iterator[Matcher]:
    yield matcher
    children: tuple[Matcher, ...] = ()
    match matcher:
        case Producer(arguments=arguments):
            children = tuple(child for _, child in arguments)
        case Items(items):
            children = items
        case Named(inner, capture):
            children = (inner, capture)
        case Constant(inner=inner):
            children = (inner,)
    for child in children:
        yield from walk_matcher(child)


def walk_replacement(replacement: Replacement) -> Iterator[Replacement]:
    yield replacement
    children: tuple[Replacement, ...] = ()
    match replacement:
        case Built(arguments=arguments):
            children = tuple(child for _, child in arguments)
        case Listed(items):
            children = items
        case Picked(source=only) | Materialized(type=only):
            children = (only,)
    for child in children:
        yield from walk_replacement(child)


def expressions_in(replacement: Replacement) -> Iterator[Expr]:
    return (each.value for each in walk_replacement(replacement) if isinstance(each, Given | Materialized))
