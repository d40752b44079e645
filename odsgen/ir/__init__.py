"""The runtime: ops, values, types and attributes, and their text."""

from __future__ import annotations

from odsgen.ir.analysis.symbols import SymbolTable, SymbolTables, nearest_symbol_table, symbol_name
from odsgen.ir.builtin.attributes import (
    ArrayAttr,
    BoolAttr,
    DenseArrayAttr,
    DictionaryAttr,
    DistinctAttr,
    ElementsAttr,
    FloatAttr,
    IntegerAttr,
    OpaqueAttr,
    StringAttr,
    SymbolRefAttr,
    TypeAttr,
    UnitAttr,
)
from odsgen.ir.builtin.locations import CallSiteLoc, FileLineColLoc, FusedLoc, Location, NameLoc, UnknownLoc
from odsgen.ir.builtin.shaped import (
    DYNAMIC,
    BaseMemRefType,
    LayoutAttr,
    MemRefType,
    RankedTensorType,
    RankedType,
    ShapedType,
    StridedLayoutAttr,
    TensorType,
    UnrankedMemRefType,
    UnrankedTensorType,
    VectorType,
)
from odsgen.ir.builtin.types import (
    ComplexType,
    FloatType,
    FunctionType,
    IndexType,
    IntegerType,
    NoneType,
    OpaqueType,
    TupleType,
)
from odsgen.ir.context import Context, Dialect
from odsgen.ir.diagnostics.errors import Diagnostic, Error, ParseError, VerificationError
from odsgen.ir.diagnostics.source import Source
from odsgen.ir.enums import BitEnum, Enum
from odsgen.ir.interfaces import Interface
from odsgen.ir.interned import Attribute, DialectAttribute, DialectType, Type, TypedAttr
from odsgen.ir.reader.attributes import AttributeParser
from odsgen.ir.reader.op_parser import Argument, OpParser
from odsgen.ir.reader.scopes import Reference
from odsgen.ir.reader.text import parse, parse_attribute, parse_type
from odsgen.ir.structure.blocks import Block, Region
from odsgen.ir.structure.insertion import InsertionPoint
from odsgen.ir.structure.operation import Operation, UnregisteredOp
from odsgen.ir.structure.values import BlockArgument, OpResult, Value
from odsgen.ir.writer.printer import OpPrinter
from odsgen.ir.writer.spelling import Speller
from odsgen.ir.writer.text import to_text

Operand = Value | Operation
"""A value, or an op with one result."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from odsgen.ir.analysis.dominance import Dominance
    from odsgen.ir.builtin.affine import AffineMap, AffineMapAttr, IntegerSet, IntegerSetAttr
    from odsgen.ir.builtin.affine_expr import (
        AffineBinaryExpr,
        AffineConstantExpr,
        AffineDimExpr,
        AffineExpr,
        AffineSymbolExpr,
    )
    from odsgen.ir.builtin.elements import (
        DenseElementsAttr,
        DenseResourceElementsAttr,
        SparseElementsAttr,
    )
    from odsgen.ir.builtin.resources import Resource
    from odsgen.ir.hints import ArrayAttrOf, SupportsValue, TypeAttrOf, ValueLike, ValueOrNumber
else:
    # Most inputs need none of these modules, so each loads when one of its names is first asked for.
    _LAZY_NAMES = {
        "analysis.dominance": ("Dominance",),
        "builtin.affine": ("AffineMap", "AffineMapAttr", "IntegerSet", "IntegerSetAttr"),
        "builtin.affine_expr": (
            "AffineBinaryExpr",
            "AffineConstantExpr",
            "AffineDimExpr",
            "AffineExpr",
            "AffineSymbolExpr",
        ),
        "builtin.elements": ("DenseElementsAttr", "DenseResourceElementsAttr", "SparseElementsAttr"),
        "builtin.resources": ("Resource",),
        "hints": ("ArrayAttrOf", "SupportsValue", "TypeAttrOf", "ValueLike", "ValueOrNumber"),
    }

    def __getattr__(name):
        for module, names in _LAZY_NAMES.items():
            if name in names:
                return globals().setdefault(name, getattr(__import__(f"{__name__}.{module}", fromlist=names), name))
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__():
        return __all__


__all__ = [
    "DYNAMIC",
    "AffineBinaryExpr",
    "AffineConstantExpr",
    "AffineDimExpr",
    "AffineExpr",
    "AffineMap",
    "AffineMapAttr",
    "AffineSymbolExpr",
    "Argument",
    "ArrayAttr",
    "ArrayAttrOf",
    "Attribute",
    "AttributeParser",
    "BaseMemRefType",
    "BitEnum",
    "Block",
    "BlockArgument",
    "BoolAttr",
    "CallSiteLoc",
    "ComplexType",
    "Context",
    "DenseArrayAttr",
    "DenseElementsAttr",
    "DenseResourceElementsAttr",
    "Diagnostic",
    "Dialect",
    "DialectAttribute",
    "DialectType",
    "DictionaryAttr",
    "DistinctAttr",
    "Dominance",
    "ElementsAttr",
    "Enum",
    "Error",
    "FileLineColLoc",
    "FloatAttr",
    "FloatType",
    "FunctionType",
    "FusedLoc",
    "IndexType",
    "InsertionPoint",
    "IntegerAttr",
    "IntegerSet",
    "IntegerSetAttr",
    "IntegerType",
    "Interface",
    "LayoutAttr",
    "Location",
    "MemRefType",
    "NameLoc",
    "NoneType",
    "OpParser",
    "OpPrinter",
    "OpResult",
    "OpaqueAttr",
    "OpaqueType",
    "Operand",
    "Operation",
    "ParseError",
    "RankedTensorType",
    "RankedType",
    "Reference",
    "Region",
    "Resource",
    "ShapedType",
    "Source",
    "SparseElementsAttr",
    "Speller",
    "StridedLayoutAttr",
    "StringAttr",
    "SupportsValue",
    "SymbolRefAttr",
    "SymbolTable",
    "SymbolTables",
    "TensorType",
    "TupleType",
    "Type",
    "TypeAttr",
    "TypeAttrOf",
    "TypedAttr",
    "UnitAttr",
    "UnknownLoc",
    "UnrankedMemRefType",
    "UnrankedTensorType",
    "UnregisteredOp",
    "Value",
    "ValueLike",
    "ValueOrNumber",
    "VectorType",
    "VerificationError",
    "nearest_symbol_table",
    "parse",
    "parse_attribute",
    "parse_type",
    "symbol_name",
    "to_text",
]
