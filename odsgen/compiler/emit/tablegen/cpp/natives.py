"""MLIR's C++ for the prelude's classes and Python functions.

Each entry is `(value, condition)`: the value exists only if the condition holds. `{0}`, `{1}` are the operands.
"""

from __future__ import annotations

from odsgen.compiler.emit.tablegen.text import InexpressibleError, identifier, namespace
from odsgen.compiler.model.sorts import Class, Kind, Sort

DYNAMIC = "::mlir::ShapedType::kDynamic"
UNRANKED = f"::llvm::SmallVector<int64_t>{{{DYNAMIC} + 1}}"

_KINDS = {
    Kind.BOOL: "bool",
    Kind.INT: "int64_t",
    Kind.ENUM: "int64_t",
    Kind.NOTHING: "int64_t",
    Kind.FLOAT: "double",
    Kind.STR: "std::string",
    Kind.SHAPE: "::llvm::SmallVector<int64_t>",
    Kind.TYPE: "::mlir::Type",
    Kind.ATTRIBUTE: "::mlir::Attribute",
    Kind.VALUE: "::mlir::Value",
    Kind.REGION: "::mlir::Region *",
    Kind.BLOCK: "::mlir::Block *",
    Kind.OP: "::mlir::Operation *",
}
_RENAMED = {"Location": "LocationAttr", "LayoutAttr": "MemRefLayoutAttrInterface"}


def cpp_type(sort: Sort) -> str:
    """What holds a value of this sort while a rule is worked out."""
    return f"::llvm::SmallVector<{cpp_type(sort.item)}>" if sort.item else _KINDS[sort.kind]


def cpp_class(cls: Class) -> str:
    name = cls.name if cls.dialect else _RENAMED.get(cls.name, cls.name)
    return f"{namespace(cls.dialect)}::{identifier(name)}"


def field_of(owner: Sort, name: str) -> tuple[Class | None, str, str]:
    """The class that has the field, if a cast is needed, and the field's entry."""
    if owner.kind not in (Kind.TYPE, Kind.ATTRIBUTE):
        if entry := _FIELDS.get((owner.kind.name.title(), name)):
            return None, *entry
    elif owner.cls:
        for cls in owner.cls.ancestry():
            if entry := _FIELDS.get((cls.name, name)):
                return cls, *entry
    raise InexpressibleError(f"reads the field '{name}', which has no C++ form")


def _getters(owner: str, call: str = ".", /, **getters: str) -> dict[tuple[str, str], tuple[str, str]]:
    return {(owner, name): (f"{{0}}{call}{getter}", "") for name, getter in getters.items()}


_FITS = "{0}.getValue().getSignificantBits() <= 64"
_IS_UNSIGNED = "({0}.getType().isUnsignedInteger() || {0}.getType().isSignlessInteger(1))"
_PRINTED = "[&] {{ std::string text; ::llvm::raw_string_ostream out(text); out << {0}; return text; }}()"
_DENSE_VALUES = (
    "::llvm::TypeSwitch<::mlir::Attribute, ::llvm::SmallVector<int64_t>>({0})"
    ".Case<::mlir::DenseBoolArrayAttr, ::mlir::DenseI8ArrayAttr, ::mlir::DenseI16ArrayAttr, "
    "::mlir::DenseI32ArrayAttr, ::mlir::DenseI64ArrayAttr>("
    "[](auto array) {{ return ::llvm::to_vector_of<int64_t>(array.asArrayRef()); }})"
    ".Default([](auto) {{ return ::llvm::SmallVector<int64_t>(); }})"
)
_FIELDS = {
    **_getters("IntegerType", width="getWidth()", is_signless="isSignless()", is_signed="isSigned()"),
    **_getters("IntegerType", is_unsigned="isUnsigned()"),
    ("IntegerType", "signedness"): ('({0}.isSignless() ? "signless" : {0}.isSigned() ? "signed" : "unsigned")', ""),
    **_getters("FloatType", width="getWidth()"),
    ("FloatType", "name"): (_PRINTED, ""),
    **_getters("ComplexType", element_type="getElementType()"),
    **_getters("TupleType", types="getTypes()"),
    **_getters("FunctionType", inputs="getInputs()", results="getResults()"),
    **_getters("OpaqueType", dialect="getDialectNamespace().getValue()", data="getTypeData()"),
    **_getters("ShapedType", element_type="getElementType()", has_rank="hasRank()"),
    **_getters("ShapedType", has_static_shape="hasStaticShape()"),
    **_getters("RankedTensorType", shape="getShape()", encoding="getEncoding()"),
    **_getters("VectorType", shape="getShape()", scalable_dims="getScalableDims()"),
    **_getters("BaseMemRefType", memory_space="getMemorySpace()"),
    **_getters("MemRefType", shape="getShape()"),
    ("MemRefType", "layout"): ("{0}.getLayout()", "!{0}.getLayout().isIdentity()"),
    **_getters("TypedAttr", type="getType()"),
    ("IntegerAttr", "value"): (
        f"({_IS_UNSIGNED} ? int64_t({{0}}.getValue().getZExtValue()) : {{0}}.getValue().getSExtValue())",
        f"({_IS_UNSIGNED} ? {{0}}.getValue().getActiveBits() < 64 : {_FITS})",
    ),
    ("IntegerAttr", "signed"): ("{0}.getValue().getSExtValue()", _FITS),
    ("IntegerAttr", "unsigned"): ("{0}.getValue().getZExtValue()", "{0}.getValue().getActiveBits() < 64"),
    **_getters("BoolAttr", value="getValue()"),
    **_getters("FloatAttr", value="getValueAsDouble()", bits="getValue().bitcastToAPInt().getLimitedValue()"),
    **_getters("StringAttr", value="getValue()"),
    **_getters("TypeAttr", value="getValue()"),
    **_getters("ArrayAttr", elements="getValue()"),
    **_getters("SymbolRefAttr", root="getRootReference().getValue()"),
    ("SymbolRefAttr", "nested"): (
        "::llvm::map_range({0}.getNestedReferences(), [](auto name) {{ return name.getValue(); }})",
        "",
    ),
    **_getters("DenseArrayAttr", element_type="getElementType()", count="getSize()"),
    ("DenseArrayAttr", "values"): (_DENSE_VALUES, "{0}.getElementType().isInteger()"),
    **_getters("DenseElementsAttr", is_splat="isSplat()"),
    **_getters("OpaqueAttr", dialect="getDialectNamespace().getValue()", data="getAttrData()"),
    **_getters("StridedLayoutAttr", strides="getStrides()", offset="getOffset()"),
    ("AffineMapAttr", "value.num_dims"): ("{0}.getValue().getNumDims()", ""),
    ("AffineMapAttr", "value.num_symbols"): ("{0}.getValue().getNumSymbols()", ""),
    ("AffineMapAttr", "value.num_results"): ("{0}.getValue().getNumResults()", ""),
    ("AffineMapAttr", "value.is_identity"): ("{0}.getValue().isIdentity()", ""),
    ("AffineMapAttr", "value.is_permutation"): ("{0}.getValue().isPermutation()", ""),
    ("AffineMapAttr", "value.is_projected_permutation"): ("{0}.getValue().isProjectedPermutation()", ""),
    **_getters("Value", defining_op="getDefiningOp()", parent_block="getParentBlock()"),
    ("Value", "has_uses"): ("!{0}.use_empty()", ""),
    ("Value", "index"): (
        "({0}.getDefiningOp() ? ::llvm::cast<::mlir::OpResult>({0}).getResultNumber()"
        " : ::llvm::cast<::mlir::BlockArgument>({0}).getArgNumber())",
        "",
    ),
    **_getters("Block", "->", arguments="getArguments()", parent_op="getParentOp()"),
    ("Block", "operations"): ("::llvm::make_pointer_range(*{0})", ""),
    ("Block", "last_op"): ("&{0}->back()", "!{0}->empty()"),
    ("Region", "blocks"): ("::llvm::make_pointer_range(*{0})", ""),
    **_getters("Region", "->", parent_op="getParentOp()"),
    **_getters("Op", "->", name="getName().getStringRef()", operands="getOperands()", results="getResults()"),
    **_getters("Op", "->", parent_op="getParentOp()", parent_block="getBlock()", is_registered="isRegistered()"),
    **_getters("Op", "->", successors="getSuccessors()"),
    ("Op", "regions"): ("::llvm::make_pointer_range({0}->getRegions())", ""),
    ("Op", "next_op"): ("{0}->getNextNode()", "{0}->getBlock()"),
}

# `{quiet}` is an error handler that reports nothing. A `Checked` call gives null for what is not valid.
_INTEGER = "::mlir::IntegerType::"
_SIGNEDNESS = f'{{1}} == "signed" ? {_INTEGER}Signed : {{1}} == "unsigned" ? {_INTEGER}Unsigned : {_INTEGER}Signless'
_LAYOUT = "::llvm::dyn_cast_if_present<::mlir::MemRefLayoutAttrInterface>({2})"
_SHAPE = "::llvm::ArrayRef<int64_t>({0})"
MAKERS = {
    "IntegerType": (f"{_INTEGER}get({{context}}, {{0}}, {_SIGNEDNESS})", f"{{0}} >= 0 && {{0}} <= {_INTEGER}kMaxWidth"),
    "IndexType": ("::mlir::IndexType::get({context})", ""),
    "NoneType": ("::mlir::NoneType::get({context})", ""),
    "ComplexType": ("::mlir::ComplexType::getChecked({quiet}, {0})", ""),
    "TupleType": ("::mlir::TupleType::get({context}, {0})", ""),
    "FunctionType": ("::mlir::FunctionType::get({context}, {0}, {1})", ""),
    "RankedTensorType": (f"::mlir::RankedTensorType::getChecked({{quiet}}, {_SHAPE}, {{1}}, {{2}})", ""),
    "UnrankedTensorType": ("::mlir::UnrankedTensorType::getChecked({quiet}, {0})", ""),
    "VectorType": (f"::mlir::VectorType::getChecked({{quiet}}, {_SHAPE}, {{1}})", ""),
    "MemRefType": (f"::mlir::MemRefType::getChecked({{quiet}}, {_SHAPE}, {{1}}, {_LAYOUT}, {{3}})", ""),
    "UnrankedMemRefType": ("::mlir::UnrankedMemRefType::getChecked({quiet}, {0}, {1})", ""),
    "IntegerAttr": (
        "::mlir::IntegerAttr::get({0}, ::llvm::APInt(64, {1}, true)"
        ".sextOrTrunc({0}.isIndex() ? 64 : {0}.getIntOrFloatBitWidth()))",
        "{0}.isIntOrIndex()",
    ),
    "BoolAttr": ("::mlir::BoolAttr::get({context}, {0})", ""),
    "FloatAttr": ("::mlir::FloatAttr::get({0}, double({1}))", "::llvm::isa<::mlir::FloatType>({0})"),
    "StringAttr": ("::mlir::StringAttr::get({context}, {0})", ""),
    "UnitAttr": ("::mlir::UnitAttr::get({context})", ""),
    "TypeAttr": ("::mlir::TypeAttr::get({0})", ""),
    "ArrayAttr": ("::mlir::ArrayAttr::get({context}, {0})", ""),
    "SymbolRefAttr": ("::mlir::SymbolRefAttr::get({context}, {0})", ""),
    "StridedLayoutAttr": ("::mlir::StridedLayoutAttr::get({context}, {0}, {1})", ""),
    "DenseArrayAttr": (
        "("
        + "".join(
            f"{{0}}.{test} ? ::mlir::Attribute(::mlir::Dense{name}ArrayAttr::get("
            f"{{context}}, ::llvm::SmallVector<{item}>({{1}}.begin(), {{1}}.end()))) : "
            for test, name, item in (
                ("isInteger(1)", "Bool", "bool"),
                *((f"isInteger({width})", f"I{width}", f"int{width}_t") for width in (8, 16, 32, 64)),
                ("isF32()", "F32", "float"),
                ("isF64()", "F64", "double"),
            )
        )
        + "::mlir::Attribute())",
        "",
    ),
}

_ELEMENT = "::mlir::getElementTypeOrSelf({0})"
_STRIDED = "::llvm::cast<::mlir::MemRefType>({0})"
_CONSTANT = "[&] {{ ::mlir::Attribute held; ::mlir::matchPattern({0}, ::mlir::m_Constant(&held)); return held; }}()"
_NAMES = "::llvm::map_range({}, [](::mlir::NamedAttribute entry) {{{{ return entry.getName().getValue(); }}}})"
FUNCTIONS = {
    "with_element_type": (
        "(::llvm::isa<::mlir::ShapedType>({0}) ? ::mlir::Type(::llvm::cast<::mlir::ShapedType>({0}).clone({1})) : {1})",
        "(!::llvm::isa<::mlir::VectorType>({0}) || ::mlir::VectorType::isValidElementType({1}))"
        " && (!::llvm::isa<::mlir::TensorType>({0}) || ::mlir::TensorType::isValidElementType({1}))"
        " && (!::llvm::isa<::mlir::BaseMemRefType>({0}) || ::mlir::BaseMemRefType::isValidElementType({1}))",
    ),
    "bit_width": (f"{_ELEMENT}.getIntOrFloatBitWidth()", f"{_ELEMENT}.isIntOrFloat()"),
    "ceil_log2": ("int64_t(::llvm::Log2_64_Ceil({0}))", "{0} > 0"),
    "have_compatible_shapes": ("::mlir::succeeded(::mlir::verifyCompatibleShapes(::mlir::TypeRange({0})))", ""),
    "strides": (f"{_STRIDED}.getStridesAndOffset().first", f"{_STRIDED}.isStrided()"),
    "offset": (f"{_STRIDED}.getStridesAndOffset().second", f"{_STRIDED}.isStrided()"),
    "attribute": ("{0}->getAttr({1})", ""),
    "attribute_names": (_NAMES.format("{0}->getRawDictionaryAttrs().getValue()"), ""),
    "keys": (_NAMES.format("::llvm::cast<::mlir::DictionaryAttr>({0}).getValue()"), ""),
    "constant": (_CONSTANT, ""),
    "constant_integer": (
        "[&] {{ ::llvm::APInt held; ::mlir::matchPattern({0}, ::mlir::m_ConstantInt(&held)); "
        "return held.sextOrTrunc(64).getSExtValue(); }}()",
        "[&] {{ ::llvm::APInt held; return ::mlir::matchPattern({0}, ::mlir::m_ConstantInt(&held)); }}()",
    ),
}

_NATIVE_TRAITS = "NoTerminator SymbolTable ConstantLike AutomaticAllocationScope AffineScope ReturnLike SingleBlock"
TRAIT_TESTS = {
    **{name: f"{{0}}->hasTrait<::mlir::OpTrait::{name}>()" for name in _NATIVE_TRAITS.split()},
    **{name: f"{{0}}->hasTrait<::mlir::OpTrait::Is{name}>()" for name in ("Terminator", "IsolatedFromAbove")},
    "Symbol": "::llvm::isa<::mlir::SymbolOpInterface>({0})",
    # An exported function has the attributes of one, but not the interface.
    "FunctionOpInterface": '({0}->getNumRegions() > 0 && {0}->getAttr("function_type"))',
}
