"""The runtime: ops, values, types and attributes, and their text."""

from __future__ import annotations

from odsgen.ir.blocks import Block, Region
from odsgen.ir.builtin.attributes import (
    ArrayAttr,
    BoolAttr,
    DenseArrayAttr,
    DictionaryAttr,
    DistinctAttr,
    FloatAttr,
    IntegerAttr,
    LayoutAttr,
    OpaqueAttr,
    StridedLayoutAttr,
    StringAttr,
    SymbolRefAttr,
    TypeAttr,
    UnitAttr,
)
from odsgen.ir.builtin.locations import CallSiteLoc, FileLineColLoc, FusedLoc, Location, NameLoc, UnknownLoc
from odsgen.ir.builtin.types import (
    DYNAMIC,
    BaseMemRefType,
    ComplexType,
    FloatType,
    FunctionType,
    IndexType,
    IntegerType,
    MemRefType,
    NoneType,
    OpaqueType,
    RankedTensorType,
    RankedType,
    ShapedType,
    TensorType,
    TupleType,
    UnrankedMemRefType,
    UnrankedTensorType,
    VectorType,
)
from odsgen.ir.context import Context, Dialect
from odsgen.ir.enums import BitEnum, Enum
from odsgen.ir.errors import Diagnostic, Error, ParseError, VerificationError
from odsgen.ir.insertion import InsertionPoint
from odsgen.ir.interfaces import Interface
from odsgen.ir.interned import Attribute, DialectAttribute, DialectType, Type, TypedAttr
from odsgen.ir.operation import Operation, UnregisteredOp
from odsgen.ir.reader.attributes import AttributeParser
from odsgen.ir.reader.custom import Argument, OpParser
from odsgen.ir.reader.scopes import Reference
from odsgen.ir.reader.text import parse, parse_attribute, parse_type
from odsgen.ir.source import Source
from odsgen.ir.spelling import Speller
from odsgen.ir.symbols import SymbolTable, SymbolTables
from odsgen.ir.values import BlockArgument, OpResult, Value
from odsgen.ir.writer.printer import OpPrinter
from odsgen.ir.writer.text import to_text

Operand = Value | Operation
"""What a builder takes for an operand: a value, or an op with one result."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from odsgen.ir.builtin.affine import AffineMap, AffineMapAttr, IntegerSet, IntegerSetAttr
    from odsgen.ir.builtin.affine_expr import AffineExpr
    from odsgen.ir.builtin.elements import (
        DenseElementsAttr,
        DenseResourceElementsAttr,
        ElementsAttr,
        SparseElementsAttr,
    )
    from odsgen.ir.dominance import Dominance
else:

    def __getattr__(name):
        """Most inputs need none of the modules above, so they load on first use."""
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        module = "builtin.elements" if "Elements" in name else "dominance" if name == "Dominance" else "builtin.affine"
        globals()[name] = getattr(__import__(f"{__name__}.{module}", fromlist=[name]), name)
        return globals()[name]


__all__ = [
    "DYNAMIC",
    "AffineExpr",
    "AffineMap",
    "AffineMapAttr",
    "Argument",
    "ArrayAttr",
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
    "ShapedType",
    "Source",
    "SparseElementsAttr",
    "Speller",
    "StridedLayoutAttr",
    "StringAttr",
    "SymbolRefAttr",
    "SymbolTable",
    "SymbolTables",
    "TensorType",
    "TupleType",
    "Type",
    "TypeAttr",
    "TypedAttr",
    "UnitAttr",
    "UnknownLoc",
    "UnrankedMemRefType",
    "UnrankedTensorType",
    "UnregisteredOp",
    "Value",
    "VectorType",
    "VerificationError",
    "parse",
    "parse_attribute",
    "parse_type",
    "to_text",
]
