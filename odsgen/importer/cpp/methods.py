"""The methods and constructors of MLIR's C++ types and attributes, as expressions."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace

from odsgen.importer.cpp import terms
from odsgen.importer.cpp.parser import OpaqueError
from odsgen.importer.cpp.terms import ATOM, COMPARISON, Term
from odsgen.importer.names import catalog
from odsgen.importer.names.symbols import Symbol, folded

_CLASS_TESTS = {
    "isIndex": "Index",
    "isInteger": "AnyInteger",
    "isSignlessInteger": "AnySignlessInteger",
    "isSignedInteger": "AnySignedInteger",
    "isUnsignedInteger": "AnyUnsignedInteger",
    "isSignless": "AnySignlessInteger",
    "isSigned": "AnySignedInteger",
    "isUnsigned": "AnyUnsignedInteger",
    "isFloat": "AnyFloat",
    "isIntOrIndex": "AnyInteger | Index",
    "isIntOrFloat": "AnyInteger | AnyFloat",
    "isIntOrIndexOrFloat": "AnyInteger | Index | AnyFloat",
    "isSignlessIntOrIndex": "AnySignlessIntegerOrIndex",
    "isSignlessIntOrFloat": "AnySignlessInteger | AnyFloat",
    "isSignlessIntOrIndexOrFloat": "AnySignlessInteger | Index | AnyFloat",
}
_WIDTH_TESTS = {"isInteger": "AnyI", "isSignlessInteger": "I", "isSignedInteger": "SI", "isUnsignedInteger": "UI"}

# By the kind of the subject, the method and the number of arguments: `{0}` is the subject.
_METHODS = {
    ("type", "getRank", 0): ("rank({0})", "int"),
    ("type", "getShape", 0): ("shape({0})", "ints"),
    ("type", "getDimSize", 1): ("shape({0})[{1}]", "int"),
    ("type", "getNumElements", 0): ("element_count({0})", "int"),
    ("type", "getNumDynamicDims", 0): ("dynamic_count(shape({0}))", "int"),
    ("type", "getElementType", 0): ("element_type({0})", "type"),
    ("type", "getElementTypeBitWidth", 0): ("bit_width({0})", "int"),
    ("type", "getIntOrFloatBitWidth", 0): ("bit_width({0})", "int"),
    ("type", "getWidth", 0): ("bit_width({0})", "int"),
    ("type", "hasRank", 0): ("{0}.has_rank", "bool"),
    ("type", "hasStaticShape", 0): ("{0}.has_static_shape", "bool"),
    ("type", "isStrided", 0): ("present(strides({0}))", "bool"),
    ("type", "getScalableDims", 0): ("{0}.scalable_dims", "bools"),
    ("type", "isScalable", 0): ("any({0}.scalable_dims)", "bool"),
    ("type", "allDimsScalable", 0): ("all({0}.scalable_dims)", "bool"),
    ("type", "getInputs", 0): ("{0}.inputs", "types"),
    ("type", "getResults", 0): ("{0}.results", "types"),
    ("type", "getNumInputs", 0): ("count({0}.inputs)", "int"),
    ("type", "getNumResults", 0): ("count({0}.results)", "int"),
    ("type", "getTypes", 0): ("{0}.types", "types"),
    ("type", "setElementType", 1): ("with_element_type({0}, {1})", "type"),
    ("type", "setDim", 2): ("with_dimension({0}, {1}, {2})", "type"),
    ("type", "dropDim", 1): ("without_dimension({0}, {1})", "type"),
    ("attribute", "getInt", 0): ("{0}.signed", "int"),
    ("attribute", "getSInt", 0): ("{0}.signed", "int"),
    ("attribute", "getUInt", 0): ("{0}.unsigned", "int"),
    ("attribute", "getType", 0): ("{0}.type", "type"),
    ("attribute", "isSplat", 0): ("{0}.is_splat", "bool"),
    ("attribute", "size", 0): ("count({0})", "int"),
    ("int", "getSExtValue", 0): ("{0}", "int"),
    ("list", "size", 0): ("count({0})", "int"),
    ("list", "front", 0): ("{0}[0]", "item"),
    ("list", "back", 0): ("{0}[-1]", "item"),
    ("list", "drop_front", 0): ("{0}[1:]", "list"),
    ("list", "drop_back", 0): ("{0}[:-1]", "list"),
    ("list", "drop_front", 1): ("{0}[{1}:]", "list"),
    ("list", "take_front", 1): ("{0}[:{1}]", "list"),
}
_COMPARED = {
    ("int", "isNegative"): ("{}", "<"),
    ("int", "isNonNegative"): ("{}", ">="),
    ("int", "isStrictlyPositive"): ("{}", ">"),
    ("int", "isZero"): ("{}", "=="),
    ("list", "empty"): ("count({})", "=="),
    ("attribute", "empty"): ("count({})", "=="),
    ("region", "empty"): ("count({}.blocks)", "=="),
}
_HELD = {
    "IntegerAttr": ("signed", "int"),
    "BoolAttr": ("value", "bool"),
    "StringAttr": ("value", "str"),
    "TypeAttr": ("value", "type"),
    "ArrayAttr": ("elements", "attributes"),
}
_SHAPED = ("ShapedType", "TensorType", "RankedTensorType", "VectorType", "MemRefType", "BaseMemRefType")
_CONSTRUCTED = ("ComplexType", "TupleType", "FunctionType", "RankedTensorType", "UnrankedTensorType", "VectorType")
_MADE_ATTRIBUTES = ("IntegerAttr", "FloatAttr", "BoolAttr", "StringAttr", "TypeAttr", "ArrayAttr", "SymbolRefAttr")
_ATTRIBUTE_MAKER = re.compile(
    r"get((?:[SU]?I\d+|F\d+|Index|Bool|Str(?:ing)?|Type|Dense\w+?)?)(?:Integer|Float)?(Array|)Attr"
)


def type_of(subject: Term) -> Term:
    if subject.kind in ("type", "types"):
        return subject
    kind = "types" if subject.kind == "values" else "type"
    return Term(f"type({subject.text})", kind, symbol=subject.symbol, hides_shape=subject.hides_shape)


def item(items: Term, position: Term) -> Term:
    items = elements(items) if items.kind == "attribute" else items
    if not items.kind.endswith("s"):
        raise OpaqueError
    return Term(f"{items.at(ATOM)}[{position.text}]", items.kind[:-1])


def elements(array: Term) -> Term:
    name = array.symbol.constraint if array.symbol else ""
    if re.fullmatch(r"DenseI\d+ArrayAttr", name):
        return terms.field(array, "values", "ints")
    if name != "ArrayAttr":
        raise OpaqueError
    return terms.field(array, "elements", "attributes")


def cast(subject: Term, symbol: Symbol) -> Term:
    """Fields are read without a cast where the class is known, or where no other class has them."""
    if symbol.kind != subject.kind:
        raise OpaqueError
    is_interface = symbol.constraint in ("ShapedType", "TensorType")
    if symbol.constraint in ("Type", "Attribute") or (is_interface and (subject.symbol or subject.hides_shape)):
        return subject
    is_known = subject.symbol is not None and subject.symbol.constraint == symbol.constraint
    is_shaped = symbol.home == "builtin" and symbol.kind == "type" and symbol.constraint != "ComplexType"
    if is_known or is_shaped or symbol.home == "absent":
        return replace(subject, symbol=symbol, is_optional=False, hides_shape=symbol.hides_shape)
    name = "DenseArrayAttr" if re.fullmatch(r"Dense\w+ArrayAttr", symbol.constraint) else symbol.constraint
    return Term(f"{subject.at(terms.SUM)} as {name}", subject.kind, COMPARISON, symbol=symbol)


def apply(subject: Term, method: str, arguments: Sequence[Term]) -> Term:
    symbol = subject.symbol
    if subject.is_optional and method in ("has_value", "value") and not arguments:
        return subject if method == "value" else terms.call("present", "bool", subject)
    if subject.kind in ("value", "values") and method in ("getType", "getTypes"):
        return type_of(subject)
    if subject.kind == "type" and (constraint := _class_test(method, arguments)):
        return terms.satisfies(subject, constraint)
    if symbol and symbol.home != "builtin":
        return _parameter(subject, symbol, method, arguments)
    if subject.hides_shape and subject.kind == "type":
        raise OpaqueError
    if found := _of_builtin(subject, symbol.constraint if symbol else "", method, arguments):
        return found
    kind = "list" if subject.kind.endswith("s") else subject.kind
    if (kind, method) in _COMPARED:
        text, operator = _COMPARED[kind, method]
        return terms.compare(Term(text.format(subject.at(ATOM)), "int"), operator, Term("0", "int"))
    if (kind, method, len(arguments)) not in _METHODS:
        raise OpaqueError
    text, returned = _METHODS[kind, method, len(arguments)]
    kinds = {"list": subject.kind, "item": subject.kind[:-1]}
    return Term(filled(text, subject, arguments), kinds.get(returned, returned))


def filled(template: str, subject: Term, arguments: Sequence[Term]) -> str:
    takes_value = re.match(r"(rank|shape|element_\w+)\(", template)  # These take a value for its type.
    inner = re.fullmatch(r"type\((\$\w+)\)", subject.text) if takes_value else None
    return template.format(inner[1] if inner else subject.at(ATOM), *(argument.text for argument in arguments))


def _class_test(method: str, arguments: Sequence[Term]) -> str | None:
    if not arguments:
        return _CLASS_TESTS.get(method) or (method[2:] if re.fullmatch(r"is[BT]?F\d\w*", method) else None)
    if method not in _WIDTH_TESTS or not arguments[0].text.isdigit():
        return None
    return _of_width(_WIDTH_TESTS[method], arguments[0].text)


def _of_width(family: str, width: str) -> str:
    return family + width if catalog.is_constraint(family + width) else f"{family}<{width}>"


def _parameter(subject: Term, symbol: Symbol, method: str, arguments: Sequence[Term]) -> Term:
    if method == "getRank" and "shape" in symbol.fields:
        return terms.call("count", "int", terms.field(subject, *symbol.fields["shape"]))
    if arguments or not method.startswith("get") or folded(method[3:]) not in symbol.fields:
        raise OpaqueError
    return terms.field(subject, *symbol.fields[folded(method[3:])])


def _of_builtin(subject: Term, cls: str, method: str, arguments: Sequence[Term]) -> Term | None:
    match method, arguments:
        case "getValue", [] if cls in _HELD:
            return terms.field(subject, *_HELD[cls])
        case "asArrayRef", []:
            return elements(subject)
        case "getElementType", [] if cls == "ComplexType":
            return terms.field(subject, "element_type", "type")
        case "isPowerOf2", [] if subject.text.endswith(".signed"):
            return terms.satisfies(Term(subject.text.removesuffix(".signed"), "attribute"), "IntPowerOf2")
        case ("clone", [Term(kind="type") as element]) | ("cloneWith", [Term("[]"), element]):
            return terms.call("with_element_type", "type", subject, element)
        case "scaleElementBitwidth", [factor] if cls in _SHAPED:
            return terms.call("with_wider_elements", "type", subject, factor)
    return None


def construct(symbol: Symbol, arguments: Sequence[Term]) -> Term:
    """`Class::get(...)`."""
    name = "SymbolRefAttr" if symbol.constraint == "FlatSymbolRefAttr" else symbol.constraint
    if symbol.fields is symbol.hidden_fields and [each.kind for each in arguments[:1]] == ["str"]:
        raise OpaqueError  # It would be taken for the text that such a type is kept as.
    if name == "IntegerType" and len(arguments) == 1 and arguments[0].text.isdigit():
        return Term(_of_width("I", arguments[0].text), "type")
    if symbol.home == "absent":
        if arguments or symbol.kind != "type" or (symbol.record and any(symbol.record.dag("parameters"))):
            raise OpaqueError
        return Term(f'type_named("{symbol.full_name}")', "type")
    if not arguments and not symbol.fields and not (symbol.record and any(symbol.record.dag("parameters"))):
        return Term(name, symbol.kind)
    if name == "VectorType" and len(arguments) == 3:
        return terms.call("scalable_vector", "type", *arguments)
    if symbol.home == "builtin" and name not in (*_CONSTRUCTED, *_MADE_ATTRIBUTES, "IntegerType"):
        raise OpaqueError
    if symbol.home != "builtin" and not (symbol.fields and len(arguments) <= len(symbol.fields)):
        raise OpaqueError
    return replace(terms.call(name, symbol.kind, *arguments), symbol=symbol)


def build(method: str, arguments: Sequence[Term]) -> Term:
    """A method of `Builder`."""
    match method, arguments:
        case "getIntegerType", [width] if width.text.isdigit():
            return Term(_of_width("I", width.text), "type")
        case "getIntegerType", [width, signed] if width.text.isdigit() and signed in (terms.TRUE, terms.FALSE):
            return Term(_of_width("SI" if signed == terms.TRUE else "UI", width.text), "type")
        case _, [] if match := re.fullmatch(r"get(Index|I\d+|[BT]?F\d\w*|None)Type", method):
            return Term("NoneType" if match[1] == "None" else match[1], "type")
        case "getUnitAttr", []:
            return Term("UnitAttr", "attribute")
        case "getIntegerAttr" | "getFloatAttr", [_, _]:
            return terms.call(method[3:], "attribute", *arguments)
        case _, [value] if (match := _ATTRIBUTE_MAKER.fullmatch(method)) and any(match.groups()):
            name = f"{match[1]}{match[2]}Attr"
            if catalog.is_constraint(name):
                return replace(terms.call(name, "attribute", value), is_optional=value.is_optional)
    raise OpaqueError
