"""The closed table of what the core form can compute, and of when each entry has a value."""

from __future__ import annotations

from odsgen.compiler import frozen
from odsgen.compiler.model.sorts import Kind


class Domain(frozen.Choice):
    """When a primitive has a value. `lower/` tests that with guards, so no reader of the core form has to."""

    ALWAYS = "always"
    ANSWERED = "if it answers: it may give nothing, which only running it tells"
    PRESENT = "if its operand is not nothing"
    INSTANCE = "if its operand is of the class"
    SHAPED = "if the type is shaped"
    RANKED = "if the type is shaped and has a rank"
    HAS_RANK = "if the shape is not that of an unranked type"
    STATIC = "if no size is dynamic"
    NOT_EMPTY = "if the list has an item"
    INSIDE = "if the list has an item at that position"
    DIVISOR = "if the divisor is not zero"
    NOT_NEGATIVE = "if the count is not negative"
    REPEATABLE = "if the count is neither negative nor over the limit"
    SHORT_RANGE = "if the length is not over the limit"


LONGEST_LIST = 1 << 24
FLOAT_MODULE = "odsgen.ir.support.floats"  # Has each of the `NUMERIC` primitives for floats, under its own name.

Kinds = frozenset[Kind]


def _either(*kinds: Kind) -> Kinds:
    return frozenset(kinds)


_ANY = frozenset(Kind)
_BOOL, _INT, _STR, _TYPE, _FLOAT = map(_either, (Kind.BOOL, Kind.INT, Kind.STR, Kind.TYPE, Kind.FLOAT))
_LIST, _SHAPE = _either(Kind.LIST, Kind.SHAPE), _either(Kind.SHAPE)
_NUMBER, _BITS = _INT | _FLOAT, _either(Kind.INT, Kind.ENUM)
_MADE = _either(Kind.TYPE, Kind.ATTRIBUTE)


@frozen.entity
class Signature:
    operands: tuple[Kinds, ...] | None  # None if their number varies.
    result: Kinds
    domain: Domain = Domain.ALWAYS
    takes_nothing: bool = False  # Whether an operand may be nothing.


class Primitive(frozen.Choice):
    """A comment that starts with "detail" says what `Apply.detail` holds.

    Where `core.is_on_floats`, a primitive works as docs/rules.md says under "Floats".
    """

    # What may be nothing.
    PRESENT = Signature((_ANY,), _BOOL, takes_nothing=True)
    VALUE = Signature((_ANY,), _ANY, Domain.PRESENT, takes_nothing=True)
    LISTED = Signature((_ANY,), _LIST, takes_nothing=True)  # A list of one item, or of none.
    COMPLETE = Signature((_LIST,), _LIST, Domain.ANSWERED)  # The list, unless an item of it is nothing.

    # Tests.
    NOT = Signature((_BOOL,), _BOOL)
    EQUAL = Signature((_ANY, _ANY), _BOOL, takes_nothing=True)  # Nothing equals only nothing.
    LESS = Signature((_NUMBER, _NUMBER), _BOOL)
    AT_MOST = Signature((_NUMBER, _NUMBER), _BOOL)
    GREATER = Signature((_NUMBER, _NUMBER), _BOOL)
    AT_LEAST = Signature((_NUMBER, _NUMBER), _BOOL)
    IN_LIST = Signature((_ANY, _LIST), _BOOL)
    IN_TEXT = Signature((_STR, _STR), _BOOL)
    IN_BITS = Signature((_BITS, _BITS), _BOOL)
    SAME = Signature((_LIST,), _BOOL)
    DISTINCT = Signature((_LIST,), _BOOL)
    COMPATIBLE = Signature((_LIST,), _BOOL)
    IS_REPEAT = Signature((_LIST, _ANY, _INT), _BOOL, Domain.NOT_NEGATIVE)  # Equal to a `REPEAT` that is never built.
    IS_INSTANCE = Signature((_MADE,), _BOOL)  # detail: the class
    IMPLEMENTS = Signature((_MADE | {Kind.OP},), _BOOL)  # detail: the interface, or a trait's full name
    SATISFIES = Signature((_ANY,), _BOOL)  # detail: the constraint
    IS_SHAPED = Signature((_TYPE,), _BOOL)
    IS_RANKED = Signature((_TYPE,), _BOOL)
    HAS_RANK = Signature((_SHAPE,), _BOOL)

    # Numbers and text.
    ADD = Signature((_NUMBER, _NUMBER), _NUMBER)
    SUBTRACT = Signature((_NUMBER, _NUMBER), _NUMBER)
    MULTIPLY = Signature((_NUMBER, _NUMBER), _NUMBER)
    DIVIDE = Signature((_NUMBER, _NUMBER), _FLOAT, Domain.DIVISOR)
    FLOOR_DIVIDE = Signature((_INT, _INT), _INT, Domain.DIVISOR)
    REMAINDER = Signature((_NUMBER, _NUMBER), _NUMBER, Domain.DIVISOR)  # With the divisor's sign.
    BIT_AND = Signature((_BITS, _BITS), _BITS)
    BIT_OR = Signature((_BITS, _BITS), _BITS)
    TEXT = Signature((_ANY,), _STR)
    JOIN_TEXTS = Signature((_STR, _STR), _STR)

    # Lists.
    LIST = Signature(None, _LIST)
    JOIN_LISTS = Signature(None, _LIST)
    COUNT = Signature((_LIST,), _INT)
    ITEM = Signature((_LIST, _INT), _ANY, Domain.INSIDE)
    ITEM_FROM_END = Signature((_LIST, _INT), _ANY, Domain.INSIDE)  # At a negative literal.
    SLICE = Signature((_LIST, _INT, _INT), _LIST)  # As in Python, like the next.
    SLICE_TO_END = Signature((_LIST, _INT), _LIST)
    REPEAT = Signature((_ANY, _INT), _LIST, Domain.REPEATABLE)
    RANGE = Signature((_INT, _INT), _LIST, Domain.SHORT_RANGE)
    REVERSED = Signature((_LIST,), _LIST)
    SORTED = Signature((_LIST,), _LIST)
    FLATTEN = Signature((_LIST,), _LIST)
    SUM = Signature((_LIST,), _NUMBER)
    PRODUCT = Signature((_LIST,), _NUMBER)
    MIN = Signature((_LIST,), _NUMBER, Domain.NOT_EMPTY)
    MAX = Signature((_LIST,), _NUMBER, Domain.NOT_EMPTY)

    # The IR.
    TYPE = Signature((_either(Kind.VALUE, Kind.LIST),), _TYPE | _LIST)  # Of a list, item by item at any depth.
    SHAPE = Signature((_TYPE,), _SHAPE, Domain.SHAPED)
    DIMENSIONS = Signature((_TYPE,), _LIST, Domain.RANKED)
    SIZES = Signature((_SHAPE,), _LIST, Domain.HAS_RANK)
    ELEMENT_TYPE = Signature((_TYPE,), _TYPE)
    ELEMENT_COUNT = Signature((_LIST,), _INT, Domain.STATIC)
    ARGUMENTS = Signature((_either(Kind.REGION),), _LIST)
    LOOKUP = Signature((_either(Kind.ATTRIBUTE),), _either(Kind.OP), Domain.ANSWERED)
    AS_INSTANCE = Signature((_MADE,), _MADE, Domain.INSTANCE)  # detail: the class
    FIELD = Signature((_ANY,), _ANY, Domain.ANSWERED)  # detail: its name, which may be a path
    MAKE = Signature(None, _MADE, Domain.ANSWERED, takes_nothing=True)  # detail: the class
    CALL = Signature(None, _ANY, Domain.ANSWERED)  # detail: the function
    CALL_HOOK = Signature(None, _ANY, Domain.ANSWERED)  # detail: the hook
    CALL_METHOD = Signature(None, _ANY, Domain.ANSWERED)  # Of its first operand. detail: the method

    def __init__(self, signature: Signature) -> None:
        self.signature = signature


# Those that compute with the numbers that they are given, or compare them.
NUMERIC = frozenset(
    [
        *(Primitive.EQUAL, Primitive.LESS, Primitive.AT_MOST, Primitive.GREATER, Primitive.AT_LEAST),
        *(Primitive.IN_LIST, Primitive.SAME, Primitive.DISTINCT, Primitive.IS_REPEAT),
        *(Primitive.ADD, Primitive.SUBTRACT, Primitive.MULTIPLY, Primitive.DIVIDE, Primitive.REMAINDER),
        *(Primitive.SORTED, Primitive.SUM, Primitive.PRODUCT, Primitive.MIN, Primitive.MAX),
    ]
)
