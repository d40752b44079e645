"""Patterns: a tree of ops to find, conditions, and a tree of ops to build.

A pattern's variables are parts, so that an expression reads them as it reads an op's operands and attributes.
"""

from __future__ import annotations

import enum
from collections.abc import Iterator
from typing import TYPE_CHECKING, TypeAlias

from odsgen.compiler import frozen
from odsgen.compiler.diagnostics import Span
from odsgen.compiler.model.expressions import Arity, Expr, Hook, Literal, Part, Role

if TYPE_CHECKING:
    from odsgen.compiler.model.definitions import Builder, Op


@frozen.value
class Anything:
    """`_`."""


@frozen.value
class Absent:
    """An optional operand that the pattern leaves out."""


@frozen.value
class Capture:
    """`$x`: the first binds the variable, and later ones must find the same."""

    variable: Part


@frozen.value
class Fixed:
    """An attribute that must be what is written; `condition` says so of `variable`."""

    variable: Part
    condition: Expr
    written: str


@frozen.value
class Number:
    """An operand that is this constant, or a splat of it."""

    value: Literal


class Reading(enum.Enum):
    """What is taken from a constant operand. Each value is the word for it in a pattern."""

    ATTRIBUTE = "constant"
    INTEGER = "int"
    FLOAT = "float"


@frozen.value
class Constant:
    reading: Reading
    inner: Matcher


@frozen.value
class Items:
    """A variadic part with just so many items."""

    items: tuple[Matcher, ...]


@frozen.value
class Named:
    """`inner as $x`."""

    inner: Matcher
    capture: Capture


@frozen.value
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


@frozen.value
class Given:
    """An expression over the variables."""

    value: Expr
    written: str = ""


@frozen.value
class ReplacedType:
    """The type of a result of the op that is replaced; without an index, the types of all."""

    index: int | None


@frozen.value
class TypeOf:
    value: Replacement


@frozen.value
class Materialized:
    """A number or attribute that a constant op makes into a value."""

    value: Expr
    type: Replacement
    written: str


@frozen.entity
class Built:
    """A new op, which stands for all its results. It may stand in several places, and is built once."""

    op: Op
    builder: Builder | None
    arguments: tuple[tuple[Part, Replacement], ...]


@frozen.value
class Picked:
    source: Built
    index: int


@frozen.value
class Listed:
    """Values one after another; an item that is itself several is spliced."""

    items: tuple[Replacement, ...]


Replacement: TypeAlias = Given | ReplacedType | TypeOf | Materialized | Built | Picked | Listed


@frozen.entity
class Pattern:
    name: str
    summary: str
    description: str
    source: str  # `match` and `replace` as they were written.
    match: Producer
    conditions: tuple[Expr, ...]
    written_conditions: tuple[str, ...]  # Each as it was written, or its message.
    replacement: Listed
    benefit: int
    span: Span


@frozen.entity
class Pass:
    name: str
    summary: str
    description: str
    anchor: str | None  # The full name of the op that it runs on.
    patterns: tuple[Pattern, ...]
    span: Span


@frozen.entity
class Rewrites:
    """All that a dialect gives to canonicalization, its passes, and the hooks that run its ops."""

    constants: tuple[Op, ...] = ()
    folds: tuple[tuple[Op, Hook], ...] = ()
    canonicalizers: tuple[tuple[Op, Hook], ...] = ()
    runners: tuple[tuple[Op, Hook], ...] = ()
    patterns: tuple[Pattern, ...] = ()  # In the order in which those of one benefit are tried.
    passes: tuple[Pass, ...] = ()

    @property
    def all_patterns(self) -> tuple[Pattern, ...]:
        """With those that only passes have, each once."""
        return tuple(dict.fromkeys([*self.patterns, *(pattern for each in self.passes for pattern in each.patterns)]))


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
