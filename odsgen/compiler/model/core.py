"""The core form of expressions: bindings, guards and primitives. `lower/` makes it.

A term has no unknown. Truth has two values, and a primitive is applied only after the guards that its domain asks for.
A term that is `optional` may give *nothing*; it stands only where a binding or a primitive's signature allows that.
A reader evaluates steps in order and stops at the first guard that fails.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import TypeAlias, TypeVar

from odsgen.compiler import frozen
from odsgen.compiler.model.definitions import Rule
from odsgen.compiler.model.expressions import (
    Constraint,
    Function,
    Hook,
    InterfaceName,
    Literal,
    Local,
    MethodName,
    Part,
    This,
    in_call_order,
)
from odsgen.compiler.model.primitives import NUMERIC, Domain, Primitive
from odsgen.compiler.model.sorts import BOOL, Class, Kind, Sort

T = TypeVar("T")


@frozen.value
class Nothing:
    """In the place of an optional parameter that is left out."""

    sort: Sort


@frozen.tree
class Read:
    """A part. Where the op is still to be made, `types` asks for the types of an operand or result."""

    part: Part
    sort: Sort
    types: bool = False


@frozen.tree
class Apply:
    primitive: Primitive
    operands: tuple[Term, ...]
    sort: Sort
    detail: Class | Constraint | Function | Hook | InterfaceName | MethodName | str | None = None
    optional: bool = False  # Only ever true in `Domain.ANSWERED`.


@frozen.value
class Let:
    """Binds a variable for the steps after it, and for their result."""

    variable: Local
    value: Term


@frozen.value
class Guard:
    test: Term
    domain: Domain | None = None  # None if the definition itself states the test.


Step: TypeAlias = Let | Guard


@frozen.tree
class All:
    """Whether every guard passes."""

    steps: tuple[Step, ...]
    sort: Sort = BOOL


@frozen.tree
class Either:
    """Whether an option is true. An option is evaluated only if those before it are false, and may rely on that."""

    options: tuple[Term, ...]
    sort: Sort = BOOL


@frozen.tree
class Block:
    """The result if every guard passes; otherwise nothing."""

    steps: tuple[Step, ...]
    result: Term

    @property
    def sort(self) -> Sort:
        return self.result.sort


@frozen.value
class Choose:
    test: Term
    then: Term
    otherwise: Term
    sort: Sort


@frozen.value
class Rounds:
    """Variables that go through lists of one length side by side. The lists hold no bindings."""

    variables: tuple[Local, ...]
    lists: tuple[Term, ...]


@frozen.tree
class Each:
    """Whether the test is true in every round, or in some."""

    every: bool
    rounds: Rounds
    test: Term
    sort: Sort = BOOL


@frozen.tree
class Collect:
    """The item of each round in which `keep` is true. If the item is optional, `Primitive.COMPLETE` takes this."""

    rounds: Rounds
    keep: Term | None
    item: Term
    sort: Sort


Term: TypeAlias = Literal | Local | This | Nothing | Read | Apply | All | Either | Block | Choose | Each | Collect


@frozen.entity
class Check:
    """A rule, which is broken if a guard fails. What it binds and shows stays so for the checks after it.

    With `rounds`, the `setup` comes first, and the rule is broken without its own message if a guard of that fails.
    The rest is then repeated for each round, and only the `setup` stays.
    """

    rule: Rule
    setup: tuple[Step, ...]
    rounds: Rounds | None
    shared: tuple[Let, ...]  # Bound for the steps, the message and the place alike.
    steps: tuple[Step, ...]
    message: tuple[str | Term, ...]
    at: Term | None


def is_optional(term: Term) -> bool:
    """Whether it may give nothing."""
    match term:
        case Apply() | Local():
            return term.optional
        case Read(part):
            return part.may_be_absent
        case Block(steps, result):
            return any(isinstance(step, Guard) for step in steps) or is_optional(result)
        case Choose(_, then, otherwise):
            return is_optional(then) or is_optional(otherwise)
    return isinstance(term, Nothing)


def is_on_floats(applied: Apply) -> bool:
    """Whether it computes or compares in a float format. An operand may be an integer even if its sort is float."""
    return applied.primitive in NUMERIC and Kind.FLOAT in [each.sort.leaf.kind for each in applied.operands]


def given_count(applied: Apply) -> int:
    """How many operands it has, less the parameters that are left out at the end."""
    return max((at + 1 for at, operand in enumerate(applied.operands) if not isinstance(operand, Nothing)), default=0)


def passed_to_get(applied: Apply, operands: Sequence[T], parameters: Sequence[Part]) -> Sequence[T]:
    """The operands of a `MAKE` follow a dialect's `parameters`, but `get` has the optional ones last."""
    ordered = in_call_order(parameters)
    if ordered == list(parameters):
        return operands[: given_count(applied)]
    return [operands[parameters.index(part)] for part in ordered]


def term_of(step: Step) -> Term:
    return step.value if isinstance(step, Let) else step.test


def children(term: Term) -> tuple[Term, ...]:
    match term:
        case Apply():
            return term.operands
        case All():
            return tuple(map(term_of, term.steps))
        case Either():
            return term.options
        case Block():
            return (*map(term_of, term.steps), term.result)
        case Choose():
            return term.test, term.then, term.otherwise
        case Each():
            return (*term.rounds.lists, term.test)
        case Collect():
            return (*term.rounds.lists, *([term.keep] if term.keep else []), term.item)
    return ()


def walk(term: Term) -> list[Term]:
    """It and all inside it, each before its children."""
    found, pending = [], [term]
    while pending:
        found.append(current := pending.pop())
        pending += children(current)[::-1]
    return found


def has_bindings(term: Term) -> bool:
    return any(isinstance(step, Let) for inner in walk(term) if isinstance(inner, All | Block) for step in inner.steps)
