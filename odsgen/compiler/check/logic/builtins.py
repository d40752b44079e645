"""What is true of the runtime's types and attributes, as formulas."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from functools import lru_cache

from odsgen.compiler.check.logic import formulas as f
from odsgen.compiler.check.logic import numbers
from odsgen.compiler.check.logic.formulas import ClassPath, Constant, Formula, Instance, Term, both, either, member
from odsgen.compiler.model.expressions import DYNAMIC, Hook
from odsgen.compiler.model.scalar_types import FLOAT_NAMES, USUAL_FLOATS, WIDEST_INTEGER
from odsgen.compiler.model.sorts import Class

_INTEGER, _INDEX, _FLOAT, _COMPLEX = (("Type", f"{name}Type") for name in ("Integer", "Index", "Float", "Complex"))
SHAPED = ("Type", "ShapedType")
_TENSOR = (*SHAPED, "TensorType")
_UNRANKED = (*_TENSOR, "UnrankedTensorType"), (*SHAPED, "BaseMemRefType", "UnrankedMemRefType")
BIT_WIDTH = Hook("odsgen.hooks.prelude.functions", "bit_width")
HAVE_COMPATIBLE_SHAPES = Hook("odsgen.hooks.prelude.functions", "have_compatible_shapes")
SIGNEDNESS_FIELDS = {"is_signless": "signless", "is_signed": "signed", "is_unsigned": "unsigned"}

# The leading parameters of each constructor that can be read back as they were given.
FIELDS = {
    "IntegerType": ("width", "signedness"),
    "FloatType": ("name",),
    "ComplexType": ("element_type",),
    "TupleType": ("types",),
    "FunctionType": ("inputs", "results"),
    "RankedTensorType": ("shape", "element_type"),
    "VectorType": ("shape", "element_type"),
    "MemRefType": ("shape", "element_type"),
    "UnrankedTensorType": ("element_type",),
    "UnrankedMemRefType": ("element_type",),
    "IntegerAttr": ("type", "value"),
    "BoolAttr": ("value",),
    "FloatAttr": ("type", "value"),
    "StringAttr": ("value",),
    "TypeAttr": ("value",),
    "ArrayAttr": ("elements",),
    "SymbolRefAttr": ("root",),
    "DenseArrayAttr": ("element_type", "values"),
}


@lru_cache(maxsize=256)
def path_of(cls: Class) -> ClassPath:
    return (*(path_of(cls.base) if cls.base else ()), f"{cls.dialect}.{cls.name}" if cls.dialect else cls.name)


def derived_fields(name: str, fields: Mapping[str, Term]) -> dict[str, Term]:
    """What else is known of something that is made from these parameters."""
    written = fields.get("name")
    width = re.match(r"b?f(\d+)", str(written.value)) if isinstance(written, Constant) else None
    return {"width": Constant(int(width[1]))} if name == "FloatType" and width else {}


def requirements(name: str, fields: Mapping[str, Term]) -> Iterator[tuple[str, Formula]]:
    """What a constructor asks of its parameters, in words and as a formula."""
    match name:
        case "IntegerType":
            yield f"its width must be from 0 to {WIDEST_INTEGER}", _between(fields["width"], 0, WIDEST_INTEGER)
            if isinstance(signedness := fields.get("signedness"), Constant):
                words = SIGNEDNESS_FIELDS.values()
                yield f"its signedness must be one of {', '.join(words)}", f.decided(signedness.value in words)
        case "FloatType" if isinstance(written := fields["name"], Constant):
            yield f"there is no float type '{written.value}'", f.decided(written.value in FLOAT_NAMES)
        case "ComplexType":
            yield "its elements must be integers or floats", _is_one_of(fields["element_type"], _INTEGER, _FLOAT)
        case "VectorType":
            yield "its sizes must be positive", _sizes(fields["shape"], 1)
            yield "its elements must be scalars", _is_none_of(fields["element_type"], SHAPED, _COMPLEX)
        case "RankedTensorType" | "MemRefType":
            yield "its sizes must be dynamic or not negative", _sizes(fields["shape"], 0, DYNAMIC)
            yield "its elements cannot be tensors", possible_element(fields["element_type"])
        case "IntegerAttr":
            yield "its type must be an integer type or index", _is_one_of(fields["type"], _INTEGER, _INDEX)
        case "FloatAttr":
            yield "its type must be a float type", _is_one_of(fields["type"], _FLOAT)


def expectations(name: str, fields: Mapping[str, Term]) -> Iterator[tuple[str, Formula]]:
    """What it takes for an attribute to hold the integers that it is given, which otherwise wrap around."""
    if name == "IntegerAttr":
        yield "the value must fit in its type", _fits(fields["value"], fields["type"])
    elif name == "DenseArrayAttr":
        values = f.listed_items(fields["values"]) or []
        yield "each value must fit in its type", f.all_of(_fits(value, fields["element_type"]) for value in values)


def held_numbers(name: str, fields: Mapping[str, Term], *, wrapping: bool) -> dict[str, Term]:
    """The fields that do not read back as they were given."""

    def held(number: Term, type: Term) -> Term:
        is_integer = isinstance(type, f.Made) and type.cls in (_INTEGER, _INDEX)
        if not wrapping and (is_integer or name == "IntegerAttr"):
            return number
        match number, member(type, "name"), _integer_layout(type):
            case Constant(int(value)), _, (width, signedness):
                is_signed = signedness == "signed" or (signedness == "signless" and width != 1)
                return numbers.wrapped(value, width, is_signed=is_signed)
            case _, Constant(str(format)), _ if format in USUAL_FLOATS and (rounded := numbers.real(number, format)):
                return rounded
        return f.Unknown(("held", number, type))

    if name == "DenseArrayAttr":
        type = fields["element_type"]
        pieces = f.pieces_of(fields["values"])
        items = (f.Run(p.count, held(p.first, type)) if isinstance(p, f.Run) else held(p, type) for p in pieces)
        return {"values": f.Items(tuple(items))}
    return {"value": held(fields["value"], fields["type"])} if name in ("IntegerAttr", "FloatAttr") else {}


def _integer_layout(type: Term) -> tuple[int, str] | None:
    """The width and signedness of a constant integer type."""
    match member(type, "width"), member(type, "signedness"):
        case Constant(int(width)), Constant(str(signedness)) if 0 <= width <= WIDEST_INTEGER:
            return width, signedness
    return (64, "signless") if isinstance(type, f.Made) and type.cls == _INDEX else None


def _between(number: Term, low: int, high: int) -> Formula:
    return both(f.at_most(Constant(low), number), f.at_most(number, Constant(high)))


def _is_one_of(subject: Term, *classes: ClassPath) -> Formula:
    return f.any_of(instance(subject, cls) for cls in classes)


def _is_none_of(subject: Term, *classes: ClassPath) -> Formula:
    return f.all_of(instance(subject, cls, holds=False) for cls in classes)


def instance(subject: Term, cls: ClassPath, *, holds: bool = True) -> Formula:
    if isinstance(subject, f.Made) and len(subject.cls) >= len(cls):
        return f.decided((subject.cls[: len(cls)] == cls) == holds)
    return Instance(subject, cls, holds)


def _sizes(shape: Term, least: int, exception: int | None = None) -> Formula:
    sizes = [size.value for size in f.pieces_of(shape) if isinstance(size, Constant)]
    return f.decided(all(size == exception or size >= least for size in sizes if isinstance(size, int)))


def _fits(value: Term, type: Term) -> Formula:
    match value, _integer_layout(type):
        case Constant(int(number)), (width, signedness) if isinstance(member(type, "width"), Constant):
            span = 1 << width
            low = 0 if signedness == "unsigned" else -(span // 2)
            return f.decided(low <= number < (span // 2 if signedness == "signed" else span))
    return f.ALWAYS


def element_type(type: Term) -> tuple[Term, Formula]:
    """The type of its elements or, for a scalar, itself; and what ties that to the type."""
    result = f.Member(type, "element or itself")
    scalar = both(instance(type, SHAPED, holds=False), f.equal(result, type))
    return result, either(scalar, both(instance(type, SHAPED), f.equal(result, member(type, "element_type"))))


def possible_element(type: Term) -> Formula:
    return _is_none_of(type, _TENSOR)


def has_rank(shape: Term, holds: bool = True) -> Formula:
    return f.equal(f.Member(shape, "is ranked"), Constant(holds))


def is_ranked(type: Term, holds: bool) -> Formula:
    if holds:
        return both(instance(type, SHAPED), _is_none_of(type, *_UNRANKED))
    return either(instance(type, SHAPED, holds=False), _is_one_of(type, *_UNRANKED))


def shape(type: Term) -> tuple[Term, Formula]:
    result = member(type, "shape")
    ranked = both(_is_none_of(type, *_UNRANKED), has_rank(result))
    return result, either(ranked, both(_is_one_of(type, *_UNRANKED), has_rank(result, holds=False)))


def field(subject: Term, name: str) -> tuple[Term, Formula]:
    """A field of one of the runtime's classes, and what is true of it."""
    if name in ("signed", "unsigned"):
        return _reinterpreted(subject, name)
    result = member(subject, name)
    return result, has_rank(result) if name == "shape" else possible_element(
        result
    ) if name == "element_type" else f.ALWAYS


def _reinterpreted(attribute: Term, reading: str) -> tuple[Term, Formula]:
    """An integer attribute's bits, read as "signed" or "unsigned"."""
    value, result = member(attribute, "value"), f.Member(attribute, reading)
    match value, _integer_layout(member(attribute, "type")):
        case Constant(int(number)), (width, _):
            return numbers.wrapped(number, width, is_signed=reading == "signed"), f.ALWAYS
    below, above = (result, value) if reading == "signed" else (value, result)
    wrapped = both(f.at_most(below, Constant(-1)), f.positive(above))
    return result, either(f.same_number(result, value), wrapped)


def compatible_types(left: Term, right: Term, *, directly: bool) -> Formula:
    """Two that are only compatible with a third may differ in rank, as that may have none."""
    alike = f.equal(member(left, "element_type"), member(right, "element_type"))
    shaped = _alike_in_rank(left, right) if directly else both(instance(left, SHAPED), instance(right, SHAPED))
    return either(f.equal(left, right), both(shaped, alike))


def compatible_shapes(left: Term, right: Term) -> Formula:
    return either(both(_is_none_of(left, SHAPED), _is_none_of(right, SHAPED)), _alike_in_rank(left, right))


def _alike_in_rank(left: Term, right: Term) -> Formula:
    same_rank = f.same_number(f.count_of(member(left, "shape")), f.count_of(member(right, "shape")))
    unranked = _is_one_of(left, *_UNRANKED), _is_one_of(right, *_UNRANKED)
    return both(instance(left, SHAPED), instance(right, SHAPED), either(same_rank, *unranked))
