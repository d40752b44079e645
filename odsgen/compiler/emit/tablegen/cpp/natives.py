"""MLIR's C++ for the prelude's classes and Python functions. `{0}`, `{1}` are the operands."""

from __future__ import annotations

from odsgen.compiler.emit.tablegen.cpp.values import converted, cpp_class, cpp_type
from odsgen.compiler.emit.tablegen.text import InexpressibleError
from odsgen.compiler.model.sorts import Kind, Sort


def field(owner: Sort, subject: str, name: str, sort: Sort, *, optional: bool) -> str:
    if owner.kind is Kind.ENUM:
        return f"::odsgen::Int({subject})"
    cls = owner.cls if owner.kind in (Kind.TYPE, Kind.ATTRIBUTE) else None
    for base in cls.ancestry() if cls else [None]:
        key = base.name if base else owner.kind.name.title(), name
        cast = f"::llvm::cast<{cpp_class(base)}>({subject})" if base else subject
        if key in _COMPUTED:
            return _COMPUTED[key].format(cast, type=cpp_type(sort))
        if key in _READ:
            return converted(_READ[key].format(cast), sort, optional=optional)
    raise InexpressibleError(f"reads the field '{name}', which has no C++ form")


def _getters(owner: str, call: str = ".", /, **getters: str) -> dict[tuple[str, str], str]:
    return {(owner, name): f"{{0}}{call}{getter}" for name, getter in getters.items()}


# These give MLIR's own C++ types.
_READ = {
    **_getters("IntegerType", width="getWidth()", is_signless="isSignless()", is_signed="isSigned()"),
    **_getters("IntegerType", is_unsigned="isUnsigned()"),
    ("IntegerType", "signedness"): '{0}.isSignless() ? "signless" : {0}.isSigned() ? "signed" : "unsigned"',
    **_getters("FloatType", width="getWidth()"),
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
    ("MemRefType", "layout"): "({0}.getLayout().isIdentity() ? ::mlir::Attribute() : {0}.getLayout())",
    **_getters("TypedAttr", type="getType()"),
    **_getters("BoolAttr", value="getValue()"),
    **_getters("StringAttr", value="getValue()"),
    **_getters("TypeAttr", value="getValue()"),
    **_getters("ArrayAttr", elements="getValue()"),
    **_getters("SymbolRefAttr", root="getRootReference().getValue()"),
    ("SymbolRefAttr", "nested"): "::llvm::map_range({0}.getNestedReferences(), [](auto n) {{ return n.getValue(); }})",
    **_getters("DenseArrayAttr", element_type="getElementType()"),
    **_getters("DenseElementsAttr", is_splat="isSplat()"),
    **_getters("OpaqueAttr", dialect="getDialectNamespace().getValue()", data="getAttrData()"),
    **_getters("StridedLayoutAttr", strides="getStrides()", offset="getOffset()"),
    ("IntegerSetAttr", "value.num_dims"): "{0}.getValue().getNumDims()",
    ("IntegerSetAttr", "value.num_symbols"): "{0}.getValue().getNumSymbols()",
    ("AffineMapAttr", "value.num_dims"): "{0}.getValue().getNumDims()",
    ("AffineMapAttr", "value.num_symbols"): "{0}.getValue().getNumSymbols()",
    ("AffineMapAttr", "value.num_results"): "{0}.getValue().getNumResults()",
    ("AffineMapAttr", "value.is_identity"): "{0}.getValue().isIdentity()",
    ("AffineMapAttr", "value.is_permutation"): "{0}.getValue().isPermutation()",
    ("AffineMapAttr", "value.is_projected_permutation"): "{0}.getValue().isProjectedPermutation()",
    **_getters("Value", defining_op="getDefiningOp()"),
    ("Value", "parent_block"): "::mlir::Value({0}).getParentBlock()",
    ("Value", "has_uses"): "(!{0}.use_empty())",
    ("Value", "users"): "::llvm::SmallSetVector<::mlir::Operation *, 4>(::llvm::from_range, {0}.getUsers())",
    ("Value", "index"): (
        "{0}.getDefiningOp() ? ::llvm::cast<::mlir::OpResult>({0}).getResultNumber()"
        " : ::llvm::cast<::mlir::BlockArgument>({0}).getArgNumber()"
    ),
    **_getters("Block", "->", arguments="getArguments()", parent_op="getParentOp()"),
    ("Block", "operations"): "::llvm::make_pointer_range(*{0})",
    ("Block", "last_op"): "({0}->empty() ? nullptr : &{0}->back())",
    ("Region", "blocks"): "::llvm::make_pointer_range(*{0})",
    **_getters("Region", "->", parent_op="getParentOp()"),
    **_getters("Op", "->", name="getName().getStringRef()", operands="getOperands()", results="getResults()"),
    **_getters("Op", "->", parent_op="getParentOp()", parent_block="getBlock()", is_registered="isRegistered()"),
    **_getters("Op", "->", successors="getSuccessors()"),
    ("Op", "regions"): "::llvm::make_pointer_range({0}->getRegions())",
    ("Op", "next_op"): "({0}->getBlock() ? {0}->getNextNode() : nullptr)",
}
_COMPUTED = {
    ("FloatType", "name"): "::odsgen::text({0})",
    ("IntegerAttr", "value"): "::odsgen::Int({0})",
    ("IntegerAttr", "signed"): "::odsgen::Int({0}.getValue(), true)",
    ("IntegerAttr", "unsigned"): "::odsgen::Int({0}.getValue(), false)",
    ("FloatAttr", "value"): "::odsgen::Float({0}.getValue(), true)",
    ("FloatAttr", "bits"): "::odsgen::Int({0}.getValue().bitcastToAPInt(), false)",
    ("DenseArrayAttr", "values"): "::odsgen::denseValues<{type}>({0})",
}

_SHAPE, _TYPE, _ATTRIBUTE = "::llvm::ArrayRef<int64_t>", "::mlir::Type", "::mlir::Attribute"


def _checked(cls: str, *parameters: str) -> str:
    operands = "".join(f", {{{at}}}" for at in range(len(parameters)))
    return f"::odsgen::checked<::mlir::{cls}, {', '.join(parameters)}>({{context}}{operands})"


# Each gives null for what is not valid.
MAKERS = {
    "IntegerType": "::odsgen::integerType({context}, {0}, {1})",
    "FloatType": "::odsgen::floatType({context}, {0})",
    "IndexType": "::mlir::IndexType::get({context})",
    "NoneType": "::mlir::NoneType::get({context})",
    "ComplexType": _checked("ComplexType", _TYPE),
    "TupleType": "::mlir::TupleType::get({context}, {0})",
    "FunctionType": "::mlir::FunctionType::get({context}, {0}, {1})",
    "OpaqueType": "::mlir::OpaqueType::get(::mlir::StringAttr::get({context}, {0}), {1})",
    "RankedTensorType": _checked("RankedTensorType", _SHAPE, _TYPE, _ATTRIBUTE),
    "UnrankedTensorType": _checked("UnrankedTensorType", _TYPE),
    "VectorType": _checked("VectorType", _SHAPE, _TYPE),
    "MemRefType": _checked("MemRefType", _SHAPE, _TYPE, "::mlir::MemRefLayoutAttrInterface", _ATTRIBUTE),
    "UnrankedMemRefType": _checked("UnrankedMemRefType", _TYPE, _ATTRIBUTE),
    "IntegerAttr": "::odsgen::integerAttr({0}, {1})",
    "BoolAttr": "::mlir::BoolAttr::get({context}, {0})",
    "FloatAttr": "::odsgen::floatAttr({0}, {1})",
    "StringAttr": "::mlir::StringAttr::get({context}, {0})",
    "UnitAttr": "::mlir::UnitAttr::get({context})",
    "TypeAttr": "::mlir::TypeAttr::get({0})",
    "ArrayAttr": "::mlir::ArrayAttr::get({context}, {0})",
    "SymbolRefAttr": "::mlir::SymbolRefAttr::get({context}, {0})",
    "StridedLayoutAttr": (
        "::odsgen::checked<::mlir::StridedLayoutAttr, ::mlir::MLIRContext *, int64_t, ::llvm::ArrayRef<int64_t>>"
        "({context}, {context}, {0}, {1})"
    ),
    "DenseArrayAttr": "::odsgen::denseArray({0}, {1})",
}
# For the makers that take lists: what an empty one is a list of.
ITEMS = {"TupleType": Sort(Kind.TYPE), "FunctionType": Sort(Kind.TYPE), "ArrayAttr": Sort(Kind.ATTRIBUTE)}

FUNCTIONS = {
    "with_element_type": "::odsgen::withElementType({0}, {1})",
    "bit_width": "::odsgen::bitWidth({0})",
    "pow": "::odsgen::power({0}, {1})",
    "whole_number": "::odsgen::wholeNumber({0})",
    "ceil_log2": "::odsgen::ceilLog2({0})",
    "have_compatible_shapes": "::mlir::succeeded(::mlir::verifyCompatibleShapes(::mlir::TypeRange({0})))",
    "have_one_encoding": "::odsgen::haveOneEncoding({0})",
    "have_one_class": "::odsgen::haveOneClass({0})",
    "flattened_types": "::odsgen::flattenedTypes({0})",
    "strides": "::odsgen::strides({0})",
    "offset": "::odsgen::offset({0})",
    "attribute": "{0}->getAttr({1})",
    "attribute_names": "::odsgen::keys({0}->getRawDictionaryAttrs())",
    "keys": "::odsgen::keys({0})",
    "constant": "::odsgen::constant({0})",
    "constant_integer": "::odsgen::constantInteger({0})",
}

_NATIVE_TRAITS = "NoTerminator SymbolTable ConstantLike AutomaticAllocationScope AffineScope ReturnLike SingleBlock"
TRAIT_TESTS = {
    **{name: f"{{0}}->hasTrait<::mlir::OpTrait::{name}>()" for name in _NATIVE_TRAITS.split()},
    **{name: f"{{0}}->hasTrait<::mlir::OpTrait::Is{name}>()" for name in ("Terminator", "IsolatedFromAbove")},
    "Symbol": "::llvm::isa<::mlir::SymbolOpInterface>({0})",
    # An exported function has the attributes of one, but not the interface.
    "FunctionOpInterface": '({0}->getNumRegions() > 0 && {0}->getAttr("function_type"))',
}
