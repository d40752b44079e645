"""The tokens that the text of a part can start with, each with a sample of such a text."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping

from odsgen.compiler.model import expressions as ex
from odsgen.compiler.model import formats as fm
from odsgen.compiler.model import spelling
from odsgen.compiler.model.definitions import TypeDef
from odsgen.compiler.model.expressions import Constraint, Part
from odsgen.compiler.model.sorts import Class, Kind, Sort

Openings = Mapping[str, str]
"""By token. Any number is "1", any string a quote, any integer type "i32", and a name with a sigil its sigil."""

_OF_CLASSES: dict[str, Openings] = {
    "IntegerType": {"i32": "i32"},
    "IndexType": {"index": "index"},
    "FloatType": {"f32": "f32"},
    "NoneType": {"none": "none"},
    "ComplexType": {"complex": "complex<f32>"},
    "TupleType": {"tuple": "tuple<>"},
    "FunctionType": {"(": "() -> ()"},
    "OpaqueType": {"!": "!some.type"},
    "TensorType": {"tensor": "tensor<2xf32>"},
    "VectorType": {"vector": "vector<2xf32>"},
    "BaseMemRefType": {"memref": "memref<2xf32>"},
    "StringAttr": {'"': '"text"'},
    "BoolAttr": {"true": "true", "false": "false"},
    "FloatAttr": {"1": "1.0", "-": "-1.0"},
    "IntegerAttr": {"1": "1", "-": "-1"},
    "UnitAttr": {"unit": "unit"},
    "ArrayAttr": {"[": "[1]"},
    "DictionaryAttr": {"{": "{key = 1}"},
    "SymbolRefAttr": {"@": "@name"},
    "ElementsAttr": {"dense": "dense<1> : tensor<2xi32>", "sparse": "sparse<> : tensor<2xi32>"},
    "DenseArrayAttr": {"array": "array<i64: 1>"},
    "OpaqueAttr": {"#": "#some.attribute"},
    "AffineMapAttr": {"affine_map": "affine_map<() -> ()>", "#": "#map"},
    "IntegerSetAttr": {"affine_set": "affine_set<() : ()>", "#": "#set"},
    "StridedLayoutAttr": {"strided": "strided<[1]>"},
    "Location": {"loc": "loc(unknown)"},
}
_MEMBERS = {
    "Type": [name for name in _OF_CLASSES if name.endswith("Type")],
    "ShapedType": ["TensorType", "VectorType", "BaseMemRefType"],
    "Attribute": list(reversed(_OF_CLASSES)),
    "TypedAttr": ["StringAttr", "IntegerAttr", "BoolAttr", "FloatAttr", "ElementsAttr", "OpaqueAttr"],
    "LayoutAttr": ["AffineMapAttr", "StridedLayoutAttr"],
}
_MEMBERS["TypeAttr"] = _MEMBERS["Type"]
_OF_CLASSES |= {
    name: {
        token: text
        for member in sorted(members, key="StringAttr".__ne__)
        for token, text in _OF_CLASSES[member].items()
    }
    for name, members in _MEMBERS.items()
}
ANY_TYPE, _ANY_ATTRIBUTE = _OF_CLASSES["Type"], _OF_CLASSES["Attribute"]
_OF_PLAIN: dict[Kind, Openings] = {
    Kind.INT: _OF_CLASSES["IntegerAttr"],
    Kind.FLOAT: _OF_CLASSES["FloatAttr"],
    Kind.STR: _OF_CLASSES["StringAttr"],
    Kind.BOOL: _OF_CLASSES["BoolAttr"],
    Kind.SHAPE: {"1": "2x3", "?": "?x3"},
}
_TAKE_A_TYPE = ("Attribute", "TypedAttr", "StringAttr", "OpaqueAttr")


def token_of(text: str) -> str:
    if re.fullmatch(r"[su]?i\d+", text):
        return "i32"
    return "f32" if re.fullmatch(r"(b|t)?f(16|32|64|80|128)", text) else text


def written_openings(variable: fm.Variable | fm.TypeOf, part: Part, definitions: Mapping[Class, TypeDef]) -> Openings:
    """Of one type, attribute or parameter, as it is printed."""
    constraint, sort = part.constraint, part.sort.leaf
    if sort.enum:
        return {token_of(word): word for word, _ in sort.enum.cases}
    if constraint is None:
        return _OF_PLAIN.get(sort.kind) or _of_sort(sort)
    if constraint.syntax == "symbol":
        return _OF_CLASSES["SymbolRefAttr"]
    if spelling.is_dense_array(constraint, qualified=variable.qualified):
        return _OF_CLASSES["ArrayAttr"]
    if spelling.is_stripped(constraint, qualified=variable.qualified) and constraint.sort.cls:
        return _of_body(constraint.sort.cls, definitions)
    return {token: text for cls in classes_of(constraint) for token, text in of_class(cls).items()}


def tried_openings(variable: fm.Variable, definitions: Mapping[Class, TypeDef]) -> Openings:
    """What the parser takes for an attribute or parameter that may be absent."""
    part, constraint = variable.part, variable.part.constraint
    sort = constraint.sort if constraint and not part.sort.leaf.enum else part.sort.leaf
    has_own_syntax = constraint and (
        constraint.syntax == "symbol"
        or spelling.is_dense_array(constraint, qualified=variable.qualified)
        or spelling.is_stripped(constraint, qualified=variable.qualified)
    )
    if has_own_syntax or sort.kind not in (Kind.TYPE, Kind.ATTRIBUTE):
        return written_openings(variable, part, definitions)
    if part.role is ex.Role.ATTRIBUTE:
        return _of_sort(sort)  # An op's parser leaves an attribute of another class for what comes next.
    return ANY_TYPE if sort.kind is Kind.TYPE else _ANY_ATTRIBUTE


def text_that_takes_a_type(variable: fm.Variable) -> str | None:
    """A way to write the attribute after which a colon and a type would count as part of it."""
    part, constraint = variable.part, variable.part.constraint
    if part.sort.leaf.kind is not Kind.ATTRIBUTE or spelling.is_stripped(constraint, qualified=variable.qualified):
        return None
    if constraint and part.role is ex.Role.ATTRIBUTE and spelling.is_without_type(constraint):
        return None
    for cls in classes_of(constraint) if constraint else filter(None, [part.sort.leaf.cls]):
        if cls.name in _TAKE_A_TYPE or (cls.dialect and not (cls.base and cls.base.base)):
            return next(iter(of_class(cls).values()))
    return None


def _of_sort(sort: Sort) -> Openings:
    return of_class(sort.cls) if sort.cls else {}


def of_class(cls: Class) -> Openings:
    if cls.dialect:
        sigil = "!" if cls.kind is Kind.TYPE else "#"
        return {sigil: f"{sigil}{cls.dialect}.{cls.mnemonic}<...>"}
    named = next(base for base in cls.ancestry() if base.name in _OF_CLASSES)
    return _OF_CLASSES[named.name] if named is cls or named.base else {}


def classes_of(constraint: Constraint) -> Iterator[Class]:
    """Everything that satisfies the constraint is of one of these."""
    match constraint.predicate:
        case ex.Satisfies(subject, inner) | ex.And((ex.Satisfies(subject, inner), *_)) if (
            subject is constraint.subject and inner.sort == constraint.sort
        ):
            yield from classes_of(inner)
        case ex.Or(operands) if all(isinstance(e, ex.Satisfies) and e.subject is constraint.subject for e in operands):
            yield from (cls for e in operands if isinstance(e, ex.Satisfies) for cls in classes_of(e.constraint))
        case _ if constraint.sort.cls:
            yield constraint.sort.cls


def _of_body(cls: Class, definitions: Mapping[Class, TypeDef]) -> Openings:
    """Of a dialect's type or attribute that is written without its name."""
    definition = definitions.get(cls)
    if definition is None or definition.format is None:
        return {"<": "<...>"}
    elements = (
        e for e in fm.flattened(definition.format.elements) if isinstance(e, fm.Token | fm.Variable | fm.Custom)
    )
    match next(elements, None):
        case fm.Token(text=text):
            return {token_of(text): f"{text}...{'>' * (text == '<')}"}
        case fm.Variable(part=part) as variable:
            return written_openings(variable, part, {})
        case None:
            return of_class(cls)
    return {}
