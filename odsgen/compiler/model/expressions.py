"""Typed expressions, with the constraints and parts that they refer to.

Traits, functions and parameters are expanded, and every conversion is explicit. An expression may have
no value (`rank` of an unranked type); truth is three-valued, and only what is known to be true holds.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from typing import Any, TypeAlias

from odsgen.compiler import frozen
from odsgen.compiler.diagnostics import Span
from odsgen.compiler.model.sorts import BOOL, OP, Class, Enum, Kind, Sort

DYNAMIC = -(2**63)


@frozen.value
class Hook:
    """A hand-written Python function."""

    module: str
    function: str
    told: tuple[
        str, ...
    ] = ()  # Of "outputs" and "kinds", what a directive asks for. Its parser then returns a sequence.
    is_local: bool = False  # Declared to depend on types and attributes alone.

    @property
    def is_bundled(self) -> bool:
        return self.module.startswith("odsgen.")


@frozen.value
class InterfaceName:
    name: str
    dialect: str
    kind: Kind  # Of what can have it: an op, a type or an attribute.


@frozen.value
class MethodName:
    interface: InterfaceName
    name: str
    parameters: tuple[Sort, ...]


@frozen.entity
class Function:
    """A function with typed parameters, which stays a function in what is generated."""

    name: str
    summary: str
    parameters: tuple[Local, ...]
    body: Expr  # If it is a condition, it is false unless it is known to be true.
    is_conversion: bool = False  # If so, a value that it cannot convert is the caller's error.


@frozen.entity
class Constraint:
    """A condition on a type, attribute, region or block."""

    name: str  # As it would be written, with its arguments.
    summary: str
    sort: Sort  # What is known of everything that satisfies it.
    subject: Local
    predicate: Expr
    exact: Expr | None = None  # The only thing that satisfies it, if there is one.
    value_type: Expr | None = None  # An attribute's type or element type, if fixed; a format then leaves it out.
    conversion: Function | None = None  # From a plain value, such as an `int`, to the attribute.
    enum: Enum | None = None  # For an integer attribute that stands for an enum.
    syntax: str | None = None
    span: Span | None = None  # Of its name, if it is declared without parameters.
    usual: Expr | None = None  # The type to assume where none is written, though it is not the only one.
    item: Constraint | None = None  # For an array attribute: on its elements, if they have a conversion.

    @property
    def names_a_class(self) -> bool:
        """Whether syntax can rely on the class. As in ODS, it cannot for a union, even of one class's members."""
        narrows = any(
            isinstance(test, InstanceOf)
            or (isinstance(test, Satisfies) and test.subject is self.subject and test.constraint.names_a_class)
            for test in conjuncts(self.predicate)
        )
        return bool(self.sort.cls and self.sort.cls.base and (self.exact or narrows))


class Role(frozen.Choice):
    OPERAND = "operand"
    ATTRIBUTE = "attribute"
    RESULT = "result"
    REGION = "region"
    SUCCESSOR = "successor"
    PARAMETER = "parameter"  # Of a type, attribute, builder or method.


class Arity(frozen.Choice):
    ONE = "1"
    OPTIONAL = "?"
    VARIADIC = "*"
    NESTED = "#"  # A variadic of variadics.


@frozen.entity
class Part:
    """Something that `$name` stands for."""

    name: str
    role: Role
    arity: Arity
    sort: Sort  # Of `$name`: a list for a variadic, a truth value for a unit attribute.
    constraint: Constraint | None  # On each item; a plain parameter has none.
    span: Span
    summary: str = ""
    default: Expr | None = None
    conversion: Function | None = None  # For an attribute: how it is made from a plain value.
    stores_default: bool = True  # Whether an attribute that is left out is stored with its default.
    sizes_attribute: str | None = None  # For a nested variadic: the attribute with the groups' sizes.

    @property
    def is_unit(self) -> bool:
        return self.role is Role.ATTRIBUTE and self.sort == BOOL

    @property
    def may_be_absent(self) -> bool:
        """Whether `$name` can be without a value."""
        return self.arity is Arity.OPTIONAL and self.default is None and not self.is_unit

    @property
    def may_be_empty(self) -> bool:
        """Whether an op may have nothing there: no item, no attribute, or a region without a block."""
        return self.arity is not Arity.ONE or self.role is Role.REGION

    @property
    def is_list(self) -> bool:
        return self.arity in (Arity.VARIADIC, Arity.NESTED)


def in_call_order(parts: Iterable[Part]) -> list[Part]:
    """As in any Python signature, what is optional comes last."""
    return sorted(parts, key=lambda part: part.arity is Arity.OPTIONAL)


@frozen.value
class Literal:
    value: int | float | str | bool  # An enum's is its number.
    sort: Sort
    digits: str = ""  # A float's. They tell -0.0 from 0.0, and there may be more of them than `value` holds.

    @property
    def is_long(self) -> bool:
        """Whether it is a float that says more than a double can."""
        return bool(self.digits) and self.digits != repr(self.value)


@frozen.value
class PartRef:
    part: Part

    @property
    def sort(self) -> Sort:
        return self.part.sort


@frozen.entity
class Local:
    """The subject of a constraint, the variable of a comprehension, or a binding of the core form."""

    name: str
    sort: Sort
    optional: bool = False  # In the core form: whether it may hold nothing.
    type: Local | None = None  # For an element of an operand or result: the variable that holds its type.


@frozen.value
class This:
    """The op that a rule is about, or the type or attribute that answers a method."""

    sort: Sort = OP


@frozen.value
class Splice:
    """A list whose items stand in another list."""

    items: Expr


@frozen.value
class ListOf:
    items: tuple[Expr | Splice, ...]
    sort: Sort


@frozen.value
class Call:
    """A function or arithmetic operator of the language. `resolve/expressions/functions.py` lists them."""

    function: str
    arguments: tuple[Expr, ...]
    sort: Sort


@frozen.value
class Invoke:
    function: Function
    arguments: tuple[Expr, ...]
    sort: Sort


@frozen.value
class HookCall:
    hook: Hook
    arguments: tuple[Expr, ...]
    sort: Sort
    optional: bool


@frozen.value
class MethodCall:
    """It has no value if the first argument lacks the interface, or gives no answer."""

    method: MethodName
    arguments: tuple[Expr, ...]
    sort: Sort


@frozen.value
class Field:
    subject: Expr
    name: str  # May be a path, `a.b`.
    sort: Sort
    optional: bool = False


@frozen.value
class Make:
    """A type or attribute from its parameters; None stands for an optional one that is left out."""

    cls: Class
    arguments: tuple[Expr | None, ...]
    sort: Sort


@frozen.value
class Cast:
    """The subject if it is of the class of `sort`; otherwise no value."""

    subject: Expr
    sort: Sort


@frozen.value
class InstanceOf:
    subject: Expr
    cls: Class
    sort: Sort = BOOL


@frozen.value
class Implements:
    """Whether it has an interface; or, for a type or attribute, the trait of that full name."""

    subject: Expr
    trait: InterfaceName | str
    sort: Sort = BOOL


@frozen.value
class Satisfies:
    subject: Expr
    constraint: Constraint
    sort: Sort = BOOL


@frozen.value
class Compare:
    operator: str  # One of == != < <= > >= in
    left: Expr
    right: Expr
    sort: Sort = BOOL


@frozen.value
class Not:
    operand: Expr
    sort: Sort = BOOL


@frozen.value
class And:
    operands: tuple[Expr, ...]
    sort: Sort = BOOL


@frozen.value
class Or:
    operands: tuple[Expr, ...]
    sort: Sort = BOOL


@frozen.value
class UnlessAbsent:
    """True if any of the optional parts is absent; otherwise `operand`."""

    parts: tuple[Part, ...]
    operand: Expr
    sort: Sort = BOOL


@frozen.value
class If:
    condition: Expr
    then: Expr
    otherwise: Expr
    sort: Sort


@frozen.value
class Loop:
    """`for a, b in zip(xs, ys) if condition`. Lists of unequal length give no value."""

    variables: tuple[Local, ...]
    lists: tuple[Expr, ...]
    condition: Expr | None = None


@frozen.value
class Comprehension:
    item: Expr
    loop: Loop
    sort: Sort


@frozen.value
class Quantifier:
    every: bool  # `all` or `any`.
    body: Expr
    loop: Loop
    sort: Sort = BOOL


Expr: TypeAlias = (
    Literal
    | PartRef
    | Local
    | This
    | ListOf
    | Call
    | Invoke
    | HookCall
    | MethodCall
    | Field
    | Make
    | Cast
    | InstanceOf
    | Implements
    | Satisfies
    | Compare
    | Not
    | And
    | Or
    | UnlessAbsent
    | If
    | Comprehension
    | Quantifier
)

TRUE, FALSE = Literal(True, BOOL), Literal(False, BOOL)


def _of_loop(loop: Loop, body: Expr) -> tuple[Expr, ...]:
    return (*loop.lists, *([loop.condition] if loop.condition else []), body)


_LEAVES = frozenset([Literal, PartRef, Local, This])
# A table, because `match` tries the classes one by one and every analysis walks every rule.
_CHILDREN: dict[type, Callable[[Any], tuple[Expr, ...]]] = {
    **dict.fromkeys(_LEAVES, lambda _: ()),
    **dict.fromkeys((Call, Invoke, HookCall, MethodCall), lambda call: call.arguments),
    **dict.fromkeys((And, Or), lambda joined: joined.operands),
    **dict.fromkeys((Field, Cast, InstanceOf, Implements, Satisfies), lambda test: (test.subject,)),
    **dict.fromkeys((Not, UnlessAbsent), lambda test: (test.operand,)),
    ListOf: lambda listed: tuple(item.items if isinstance(item, Splice) else item for item in listed.items),
    Make: lambda made: tuple(argument for argument in made.arguments if argument is not None),
    Compare: lambda compare: (compare.left, compare.right),
    If: lambda choice: (choice.condition, choice.then, choice.otherwise),
    Comprehension: lambda built: _of_loop(built.loop, built.item),
    Quantifier: lambda quantifier: _of_loop(quantifier.loop, quantifier.body),
}


def children(expr: Expr) -> tuple[Expr, ...]:
    return _CHILDREN[type(expr)](expr)


def walk(expr: Expr) -> list[Expr]:
    """It and all inside it, each before its children."""
    found, pending = [], [expr]
    while pending:
        found.append(current := pending.pop())
        if type(current) not in _LEAVES:
            pending += _CHILDREN[type(current)](current)[::-1]
    return found


def parts_in(expr: Expr) -> tuple[Part, ...]:
    """The parts that `expr` names, each once, in order."""
    return tuple({inner.part: None for inner in walk(expr) if type(inner) is PartRef})


def conjuncts(expr: Expr) -> Iterator[Expr]:
    """What must each be true for `expr` to be."""
    if isinstance(expr, And):
        for operand in expr.operands:
            yield from conjuncts(operand)
    else:
        yield expr
