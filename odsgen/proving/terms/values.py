"""Attributes, SSA values and optional things whose content is not known; and comparing or choosing any of them."""

from __future__ import annotations

import enum
from collections.abc import Mapping, Sequence
from typing import Any

import z3

from odsgen import ir
from odsgen.ir.builtin.attributes import float_format
from odsgen.ir.builtin.integers import integer_width, wrap
from odsgen.ir.builtin.stored_numbers import stored_type
from odsgen.proving.terms import integers, reals, truths
from odsgen.proving.terms.integers import Integer, Number
from odsgen.proving.terms.reals import Real
from odsgen.proving.terms.truths import Truth, UnsupportedError, all_of


class Maybe:
    """The value where `is_there` holds, and else nothing. What is sure to be nothing is None."""

    def __init__(self, is_there: Truth, value: Any) -> None:
        self.is_there, self.value = is_there, value


class Record:
    """An attribute of a known class. `arguments` are what the class's `get` takes."""

    def __init__(self, cls: Any, arguments: Sequence[Any], fields: Mapping[str, Any]) -> None:
        self.cls, self.arguments, self.fields = cls, arguments, fields


class Case:
    """Among a record's arguments: the case of an enum that has this number."""

    def __init__(self, cls: Any, number: Any) -> None:
        self.cls, self.number = cls, number


class Opaque:
    """An attribute that the prover can only hand on."""

    def __init__(self, name: str) -> None:
        self.name = name


class Branches:
    """One of two things that no single term can stand for, such as floats of two formats. Each use goes both ways."""

    def __init__(self, test: Truth, then: Any, otherwise: Any) -> None:
        self.test, self.then, self.otherwise = test, then, otherwise


class Node:
    """An SSA value. Its `element` is what it holds, or each of its elements; nothing stands for poison."""

    def __init__(self, type: Any = None, element: Any = None, *, is_constant: Truth = False) -> None:
        self.type, self.element, self.is_constant = type, element, is_constant
        self.has_uses: Truth = True
        self.choice: tuple[Truth, Node, Node] | None = None  # If it is one of two others.


_OPEN = (Integer, Real, z3.BoolRef, Maybe, Record, Opaque, Branches, Node)


def is_open(value: object) -> bool:
    """Whether it is anything but a plain value, on which rules can be run as they are."""
    return any(map(is_open, value)) if isinstance(value, tuple) else isinstance(value, _OPEN)


def is_there(value: object) -> Truth:
    return value.is_there if isinstance(value, Maybe) else value is not None


def taken(value: Any) -> Any:
    return value.value if isinstance(value, Maybe) else value


def only_if(condition: Truth, value: Any) -> Any:
    condition = all_of([condition, is_there(value)])
    return taken(value) if condition is True else None if condition is False else Maybe(condition, taken(value))


def as_integer(value: Any) -> Number:
    if isinstance(value, z3.BoolRef):
        return integers.chosen(value, 1, 0)
    return value if isinstance(value, Integer) else int(value.value if isinstance(value, enum.Enum) else value)


def element_type(type: ir.Type) -> ir.Type:
    """Of the numbers that a value holds."""
    return stored_type(type.element_type if isinstance(type, ir.ShapedType) else type)


def held(number: Any, type: ir.Type) -> Any:
    """As a value of that scalar type holds it."""
    if isinstance(number, Branches):
        return chosen(number.test, held(number.then, type), held(number.otherwise, type))
    if not isinstance(number, (Integer, int, z3.BoolRef, *[Real, float] * isinstance(type, ir.FloatType))):
        raise UnsupportedError("it has a constant that is not a number of its type")
    if isinstance(type, ir.FloatType):
        number = number if isinstance(number, Real | float) else as_integer(number)
        return reals.rounded(number, float_format(type)) if is_open(number) else ir.FloatAttr.get(type, number).value
    return integers.wrapped(as_integer(number), integer_width(type), is_signed=wrap(-1, type) < 0)


def any_number(type: ir.Type) -> Any:
    if isinstance(type, ir.FloatType):
        return reals.of_bits(z3.FreshConst(z3.BitVecSort(type.width)), float_format(type))
    return integers.of_bits(z3.FreshConst(z3.BitVecSort(integer_width(type))), is_signed=wrap(-1, type) < 0)


def number_attribute(type: ir.Type, number: Any) -> Record:
    value = held(number, type)
    if isinstance(type, ir.FloatType):
        bits = integers.of_bits(reals.met([value])[0].bits, is_signed=False)
        return Record(ir.FloatAttr, (type, value), {"type": type, "value": value, "bits": bits})
    read = {
        word: integers.wrapped(value, integer_width(type), is_signed=word == "signed")
        for word in ("signed", "unsigned")
    }
    is_truth = type is ir.IntegerType.get(1)
    cls, arguments = (ir.BoolAttr, (value,)) if is_truth else (ir.IntegerAttr, (type, value))
    return Record(cls, arguments, {"type": type, "value": value, **read})


def field_of(subject: Any, name: str) -> Any:
    if isinstance(subject, Record) and name in subject.fields:
        return subject.fields[name]
    if isinstance(subject, Node) and name == "has_uses":
        return subject.has_uses
    what = f"attribute '{subject.name}'" if isinstance(subject, Opaque) else f"'.{name}'"
    raise UnsupportedError(f"it depends on {what}, of which the prover knows nothing")


def equal(first: Any, second: Any, *, is_identity: bool = False) -> Truth:
    """With `is_identity`, floats must have the same bits. SSA values are not compared here."""
    if first is second and not isinstance(taken(first), Real | float | tuple):
        return True
    if first is None or second is None or isinstance(first, Maybe) or isinstance(second, Maybe):
        inner = True if first is None or second is None else equal(taken(first), taken(second), is_identity=is_identity)
        return truths.chosen(is_there(first), all_of([is_there(second), inner]), truths.negated(is_there(second)))
    if isinstance(first, tuple):
        pairs = zip(first, second, strict=False)
        return len(first) == len(second) and all_of(equal(a, b, is_identity=is_identity) for a, b in pairs)
    if isinstance(first, Record) or isinstance(second, Record):
        return _equal_attributes(*((first, second) if isinstance(first, Record) else (second, first)))
    if isinstance(first, Real | float) or isinstance(second, Real | float):
        a, b = reals.met((first, second))
        return a.bits == b.bits if is_identity else z3.fpEQ(a.term, b.term)
    if isinstance(first, z3.BoolRef) or isinstance(second, z3.BoolRef):
        return truths.same(first, second)
    if isinstance(first, Integer | int | enum.Enum) and isinstance(second, Integer | int | enum.Enum):
        return integers.equal(as_integer(first), as_integer(second))
    if is_open(first) or is_open(second):
        raise UnsupportedError("it compares attributes of which the prover knows nothing")
    return bool(first == second)


def _equal_attributes(record: Record, other: Any) -> Truth:
    if isinstance(other, Opaque):
        field_of(other, "")
    if record.cls is not (other.cls if isinstance(other, Record) else other.__class__):
        return False
    theirs = other.fields if isinstance(other, Record) else {name: getattr(other, name) for name in record.fields}
    return all_of(equal(value, theirs[name], is_identity=True) for name, value in record.fields.items())


def chosen(test: Truth, then: Any, otherwise: Any) -> Any:
    if isinstance(test, bool) or then is otherwise:
        return then if test is True else otherwise
    if then is None or otherwise is None or isinstance(then, Maybe) or isinstance(otherwise, Maybe):
        inner = (
            taken(otherwise)
            if then is None
            else taken(then)
            if otherwise is None
            else chosen(test, taken(then), taken(otherwise))
        )
        return only_if(truths.chosen(test, is_there(then), is_there(otherwise)), inner)
    match then, otherwise:
        case Real() | float(), Real() | float() if (format := reals.format_of(then)) and format is reals.format_of(
            otherwise
        ):
            return reals.chosen(test, then, otherwise)
        case bool() | z3.BoolRef(), bool() | z3.BoolRef():
            return truths.chosen(test, then, otherwise)
        case int() | Integer() | enum.Enum(), int() | Integer() | enum.Enum():
            return integers.chosen(test, as_integer(then), as_integer(otherwise))
        case tuple(), tuple() if len(then) == len(otherwise):
            return tuple(chosen(test, a, b) for a, b in zip(then, otherwise, strict=True))
        case Node(), Node() if then.type is otherwise.type:
            node = Node(then.type, is_constant=truths.chosen(test, then.is_constant, otherwise.is_constant))
            node.choice = test, then, otherwise
            return node
    return Branches(test, then, otherwise)


def branching(value: Any) -> Branches | None:
    """The first choice in it, with all of the value on each side."""
    if isinstance(value, Maybe) and (inner := branching(value.value)):
        return Branches(inner.test, Maybe(value.is_there, inner.then), Maybe(value.is_there, inner.otherwise))
    for at, item in enumerate(value) if isinstance(value, tuple) else ():
        if inner := branching(item):
            return Branches(
                inner.test, *((*value[:at], each, *value[at + 1 :]) for each in (inner.then, inner.otherwise))
            )
    return value if isinstance(value, Branches) else None


def element_of(node: Node) -> Any:
    return chosen(node.choice[0], *map(element_of, node.choice[1:])) if node.choice else node.element


def value_in(model: Any, value: Any) -> Any:
    """What the model makes of it. An enum's case may come as its number."""
    match value:
        case z3.BoolRef():
            return z3.is_true(model.eval(value, model_completion=True))
        case Integer():
            return integers.value_in(model, value)
        case Real():
            return reals.value_in(model, value)
        case Maybe():
            return value_in(model, value.value) if value_in(model, value.is_there) else None
        case Record():
            return value.cls.get(*value_in(model, tuple(value.arguments)))
        case tuple():
            return tuple(value_in(model, each) for each in value)
        case Case():
            return None if (number := value_in(model, value.number)) is None else value.cls(number)
        case Opaque():
            return field_of(value, "")
    return value
