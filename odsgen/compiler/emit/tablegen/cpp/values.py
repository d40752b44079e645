"""The C++ types that hold the values of rules.

An integer may also be of any signed built-in type, and a type or attribute of any subclass.
"""

from __future__ import annotations

import math

from odsgen.compiler.emit.tablegen.text import InexpressibleError, cpp_string, identifier, namespace
from odsgen.compiler.model.expressions import DYNAMIC, InterfaceName, Literal
from odsgen.compiler.model.sorts import Class, Enum, Kind, Sort

_KINDS = {
    Kind.BOOL: "bool",
    Kind.INT: "::odsgen::Int",
    Kind.NOTHING: "::odsgen::Int",
    Kind.ENUM: "uint64_t",
    Kind.FLOAT: "::odsgen::Float",
    Kind.STR: "std::string",
    Kind.SHAPE: "::llvm::SmallVector<::odsgen::Int>",
    Kind.TYPE: "::mlir::Type",
    Kind.ATTRIBUTE: "::mlir::Attribute",
    Kind.VALUE: "::mlir::Value",
    Kind.REGION: "::mlir::Region *",
    Kind.BLOCK: "::mlir::Block *",
    Kind.OP: "::mlir::Operation *",
}
NULLABLE = (Kind.TYPE, Kind.ATTRIBUTE, Kind.VALUE, Kind.REGION, Kind.BLOCK, Kind.OP)
_RENAMED = {"Location": "LocationAttr", "LayoutAttr": "MemRefLayoutAttrInterface"}


def cpp_type(sort: Sort, *, optional: bool = False) -> str:
    """Either way, `{}` is nothing and `bool(x)` tells whether there is something."""
    plain = f"::llvm::SmallVector<{cpp_type(sort.item)}>" if sort.item else _KINDS[sort.kind]
    return f"std::optional<{plain}>" if optional and sort.kind not in NULLABLE else plain


def cpp_class(cls: Class) -> str:
    name = cls.name if cls.dialect else _RENAMED.get(cls.name, cls.name)
    return f"{namespace(cls.dialect)}::{identifier(name)}"


def cpp_interface(interface: InterfaceName) -> str:
    if interface.dialect == "prelude":
        raise InexpressibleError(f"asks for the interface {interface.name}, whose methods differ in C++")
    return f"{namespace(interface.dialect)}::{identifier(interface.name)}"


def cpp_trait(full_name: str, kind: Kind) -> str:
    """Of a dialect's trait on a type or attribute."""
    dialect, _, name = full_name.rpartition(".")
    if not dialect:
        raise InexpressibleError(f"asks for the prelude's trait {name}")
    return f"{namespace(dialect)}::{kind.value}_traits::{identifier(name)}"


def taken(value: str, sort: Sort) -> str:
    """What an optional value holds."""
    return value if sort.kind in NULLABLE else f"(*{value})"


def converted(value: str, sort: Sort, *, optional: bool = False) -> str:
    """From MLIR's own C++ type, such as `ValueRange` or an enum."""
    if sort.kind in NULLABLE or (sort.kind is Kind.BOOL and not optional):
        return value
    if optional or sort.kind is Kind.SHAPE or (sort.item and sort.item.kind not in NULLABLE):
        return f"::odsgen::as<{cpp_type(sort, optional=optional)}>({value})"
    if sort.item:
        return f"::llvm::to_vector_of<{cpp_type(sort.item)}>({value})"
    return f"{'int64_t' if sort.kind is Kind.INT else cpp_type(sort)}({value})"


def literal(constant: Literal) -> str:
    value = constant.value
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, str):
        return f"std::string({cpp_string(value)}" + (f", {len(value.encode())})" if "\0" in value else ")")
    if constant.sort.kind is Kind.FLOAT:
        return f"::odsgen::Float({double(value)}{f', {cpp_string(constant.digits)}' * constant.is_long})"
    if constant.sort.enum:
        return f"uint64_t({int(value) % 2**64}u)"
    if value == DYNAMIC:
        return "::mlir::ShapedType::kDynamic"
    return str(value) if abs(value) < -DYNAMIC else f'::odsgen::Int(::llvm::StringRef("{value}"))'


def cases_of(enum: Enum) -> str:
    cases = ", ".join(f"{{{cpp_string(word)}, {value}u}}" for word, value in enum.cases if value < 2**64)
    bits = f", true, {cpp_string(enum.separator or '')}, {str(enum.print_groups).lower()}" if enum.bits else ""
    return f"::odsgen::Cases{{{cpp_string(enum.name)}, {{{cases}}}{bits}}}"


def double(value: float) -> str:
    if math.isfinite(value):
        return repr(float(value))
    return f"{'-' * (value < 0)}std::numeric_limits<double>::{'quiet_NaN' if math.isnan(value) else 'infinity'}()"
