"""The constraints and traits of the prelude that ODS has under the same name, with the same meaning."""

from __future__ import annotations

import re

PLAIN_CONSTRAINT = re.compile(
    r"""Any(Type|Integer|SignlessInteger(OrIndex)?|SignedInteger|UnsignedInteger|Float|Complex|Shaped|Tuple)
    |Index|NoneType|FunctionType|(AnyI|I|SI|UI)(1|8|16|32|64)|I128|F(16|32|64|80|128)|BF16|TF32
    |F4E2M1FN|F6E2M3FN|F6E3M2FN|F8E3M4|F8E4M3(B11FNUZ|FN|FNUZ)?|F8E5M2(FNUZ)?|F8E8M0FNU
    |Any(Ranked|Unranked|Non0Ranked|StaticShape|Non0RankedOrUnranked)?Tensor
    |Any(Unranked|RankedOrUnranked|Non0Ranked|StaticShape|Strided|Non0RankedOrUnranked)?MemRef
    |(I(1|8|16|32|64)|BF16|F(16|32|64))(Tensor|MemRef)|IndexTensor
    |Any(Fixed)?VectorOf(Any|NonZero)Rank|AnyScalableVectorOfAnyRank
    |(Bool|Float|SignlessInteger(OrIndex)?(OrFloat)?)Like
    |(Any|Location|APInt|Index|(AnyI|I|SI|UI)(1|8|16|32|64)|F32|F64|Bool|Unit|Type|Str|SymbolName)Attr
    |((Flat)?SymbolRef|Dictionary|Elements|AffineMap|IntegerSet)Attr|TypedAttrInterface
    |(Bool|I32|I64|F32|F64|Str|Type|(Flat)?SymbolRef|IndexList|AffineMap|Dict|Location)?ArrayAttr
    |Dense(Bool|I8|I16|I32|I64|F32|F64)ArrayAttr|(AnyInt|AnyI32|AnyI64|I32|I64|Index|F64)ElementsAttr
    |AnyRegion|AnySuccessor""",
    re.VERBOSE,
)
ALIASES = {"Type": "AnyType", "Attribute": "AnyAttr", "StringAttr": "StrAttr", "Region": "AnyRegion"}

# The arguments of each: a number, a list of Numbers, a constraint, or a list of Constraints.
_GENERIC = {
    "n": "AnyI I SI UI SizedRegion MinSizedRegion MaxSizedRegion AnyStridedMemRefOfRank",
    "N": "AnyIntOfWidths SignlessIntOfWidths SignedIntOfWidths UnsignedIntOfWidths FloatOfWidths",
    "c": "Complex TypeAttrOf",
    "C": """AnyTypeOf TensorOf RankedTensorOf UnrankedTensorOf Non0RankedTensorOf StaticShapeTensorOf 0DTensorOf
        1DTensorOf 2DTensorOf 3DTensorOf 4DTensorOf MemRefOf UnrankedMemRefOf RankedOrUnrankedMemRefOf TensorOrMemRef
        Non0RankedMemRefOf StaticShapeMemRefOf StridedMemRefOf VectorOfAnyRankOf VectorOfNonZeroRankOf TupleOf
        FixedVectorOfAnyRank FixedVectorOfNonZeroRankOf ScalableVectorOfAnyRank""",
    "CN": "TensorRankOf MemRefRankOf",
    "NC": "VectorOfRankAndType VectorOfLengthAndType FixedVectorOfRankAndType FixedVectorOfLengthAndType",
}
GENERIC_CONSTRAINTS = {name: kinds for kinds, names in _GENERIC.items() for name in names.split()}
ATTRIBUTE_CHECK = re.compile(
    r"Int(NonNegative|Positive|PowerOf2)|(Int(Min|Max|NEQ)Value|Array(Min|Max)?Count|DenseArray(MinCt|MaxCt|Count))<\d+>"
)

_TRAITS = """
    SameOperandsAndResultType SameOperandsAndResultShape SameOperandsAndResultElementType SameOperandsShape
    SameOperandsElementType SameOperandsAndResultRank SameTypeOperands ResultsAreFloatLike ResultsBroadcastableShape
    Elementwise ElementwiseMappable Scalarizable Vectorizable Tensorizable Commutative Idempotent Involution
    ConstantLike Terminator ReturnLike NoTerminator IsolatedFromAbove AutomaticAllocationScope AffineScope
    MemRefsNormalizable HasOnlyGraphRegion GraphRegionNoTerminator NoRegionArguments SingleBlock
    AttrSizedOperandSegments AttrSizedResultSegments SameVariadicOperandSize SameVariadicResultSize SymbolTable Symbol
    NoMemoryEffect RecursiveMemoryEffects AlwaysSpeculatable RecursivelySpeculatable Pure
"""
OP_TRAITS = frozenset(_TRAITS.split())
TYPE_TRAITS = frozenset({"MemRefElementTypeInterface", "VectorElementTypeInterface", "TypedAttrInterface"})
EFFECTS = ("MemRead", "MemWrite", "MemAlloc", "MemFree")
INFERRING_TRAITS = frozenset({"SameOperandsAndResultType", "AllTypesMatch"})
