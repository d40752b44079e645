"""Names for the values that the core form binds, from what they are."""

from __future__ import annotations

from odsgen.compiler.model.core import Apply, Block, Choose, Collect, Read, Term
from odsgen.compiler.model.expressions import Function, Hook, Literal, Local, MethodName
from odsgen.compiler.model.primitives import Primitive
from odsgen.compiler.model.python_names import snake_case
from odsgen.compiler.model.sorts import Class, Kind

_LONGEST = 32
_OF_OPERAND = {
    Primitive.SHAPE: "shape",
    Primitive.DIMENSIONS: "shape",
    Primitive.ELEMENT_TYPE: "element_type",
    Primitive.ELEMENT_COUNT: "element_count",
    Primitive.ARGUMENTS: "arguments",
    Primitive.TEXT: "text",
    Primitive.SUM: "total",
    Primitive.PRODUCT: "product",
    Primitive.MIN: "smallest",
    Primitive.MAX: "largest",
    Primitive.SLICE: "slice",
    Primitive.SLICE_TO_END: "rest",
    Primitive.LOOKUP: "op",
}
_WORDS = {
    Primitive.ADD: "total",
    Primitive.SUBTRACT: "difference",
    Primitive.MULTIPLY: "product",
    Primitive.DIVIDE: "quotient",
    Primitive.FLOOR_DIVIDE: "quotient",
    Primitive.REMAINDER: "remainder",
    Primitive.RANGE: "positions",
}
_LIKE_OPERAND = (
    Primitive.VALUE,
    Primitive.LISTED,
    Primitive.COMPLETE,
    Primitive.AS_INSTANCE,
    Primitive.SIZES,
    Primitive.FLATTEN,
    Primitive.REVERSED,
    Primitive.SORTED,
)
# Fields that only take an attribute for what it holds.
_HELD = ("value", "values", "elements")
_KINDS = {Kind.BOOL: "holds", Kind.INT: "number", Kind.FLOAT: "number", Kind.STR: "text", Kind.NOTHING: "item"}


def name_of(term: Term) -> str:
    match term:
        case Local(name):
            return name
        case Read(part, sort, types):
            return _of(part.name, "types" if sort.item else "type") if types else part.name
        case Block(result=inner) | Choose(then=inner) if not isinstance(inner, Literal):
            return name_of(inner)
        case Collect(item=item):
            return _plural(name_of(item))
        case Apply() if described := _of_applied(term):
            return described
    kind = term.sort.leaf.kind
    word = _KINDS.get(kind, kind.name.lower())
    return _plural(word) if term.sort.item else word


def _of_applied(term: Apply) -> str | None:
    primitive, detail = term.primitive, term.detail
    subject = _owner(term.operands[0]) if term.operands else ""
    match primitive, detail:
        case _ if primitive in _LIKE_OPERAND:
            return name_of(term.operands[0])
        case _ if primitive in _OF_OPERAND:
            return _of(subject, _OF_OPERAND[primitive])
        case Primitive.TYPE, _:
            return _of(_singular(subject), "types") if term.sort.item else _of(subject, "type")
        case Primitive.COUNT, _:
            is_shape = name_of(term.operands[0]).endswith("shape")
            return _of(subject, "rank") if is_shape else _of(_singular(subject), "count")
        case Primitive.ITEM | Primitive.ITEM_FROM_END, _:
            return _item(name_of(term.operands[0]), term.operands[1])
        case Primitive.FIELD, str(path):
            return _of(subject, "" if path in _HELD and term.sort.kind is Kind.TYPE else path.rpartition(".")[2])
        case Primitive.CALL_HOOK, Hook(function="attribute") if isinstance(term.operands[-1], Literal):
            return _of(subject, snake_case(str(term.operands[-1].value)))
        case (Primitive.CALL, Function(name=called)) | (Primitive.CALL_HOOK, Hook(function=called)):
            return _of(subject if len(term.operands) == 1 else "", snake_case(called))
        case Primitive.CALL_METHOD, MethodName(name=called):
            return _of(subject, snake_case(called))
        case Primitive.MAKE, Class(name=cls):
            return snake_case(cls)
    return _WORDS.get(primitive)


def _owner(term: Term) -> str:
    """What a name made from this term starts with: `lhs` for its type and its shape too."""
    if not isinstance(term, Apply | Local | Read):
        return ""
    if isinstance(term, Apply) and term.primitive is Primitive.FIELD and term.detail in _HELD:
        return _owner(term.operands[0])
    name = name_of(term)
    return "" if name in ("self", "type", "shape") else name.removesuffix("_shape").removesuffix("_type")


def _of(owner: str, aspect: str) -> str:
    name = "_".join(filter(None, [owner, aspect])) or "held"
    return aspect if aspect and (len(name) > _LONGEST or owner in aspect.split("_")) else name


def _item(items: str, position: Term) -> str:
    item = items.removesuffix("shape") + "size" if items.endswith("shape") else _singular(items)
    place = {0: "first", 1: "second", -1: "last"}.get(int(position.value)) if isinstance(position, Literal) else None
    return _of(place, item) if place else item if item != items else f"{item}_item"


def _plural(word: str) -> str:
    return word if word.endswith("s") else f"{word}s"


def _singular(word: str) -> str:
    if word.endswith("indices"):
        return word.removesuffix("ices") + "ex"
    return word[:-1] if word.endswith("s") and not word.endswith(("ss", "hs")) and len(word) > 2 else word
