"""The parameters of types and attributes: their C++ types, and their entries in a record."""

from __future__ import annotations

from odsgen.compiler.emit.tablegen import constraints, enums, text
from odsgen.compiler.emit.tablegen.cpp.values import NULLABLE, cpp_class, cpp_type
from odsgen.compiler.emit.tablegen.unit import Record, Unit
from odsgen.compiler.model.definitions import TypeDef
from odsgen.compiler.model.expressions import Part
from odsgen.compiler.model.sorts import Kind, Sort

_PLAIN = {
    Kind.INT: "int64_t",
    Kind.FLOAT: "::llvm::APFloat",  # LLVM cannot hash a `double`.
    Kind.STR: "::llvm::StringRef",
    Kind.SHAPE: "::llvm::ArrayRef<int64_t>",
}
_PARSE_FLOAT = """[&]() -> ::mlir::FailureOr<::llvm::APFloat> {
  ::llvm::APFloat value(0.0);
  if ($_parser.parseFloat(::llvm::APFloat::IEEEdouble(), value)) return ::mlir::failure();
  return value;
}()"""


def item_type(unit: Unit, sort: Sort) -> str:
    """Of a value that is there."""
    if sort.enum:
        return enums.cpp_enum(unit, sort.enum)
    if sort.item:
        return f"::llvm::ArrayRef<{item_type(unit, sort.item)}>"
    return cpp_class(sort.cls) if sort.cls and sort.cls.dialect else _PLAIN.get(sort.kind) or cpp_type(sort)


def is_boxed(part: Part) -> bool:
    """An absent type or attribute is null."""
    return part.may_be_absent and part.sort.kind not in NULLABLE


def parameter_type(unit: Unit, part: Part) -> str:
    item = item_type(unit, part.sort)
    return f"std::optional<{item}>" if is_boxed(part) else item


def owning_type(unit: Unit, part: Part) -> str:
    """What ODS has a directive read into."""
    if part.sort.depth:
        return f"::llvm::SmallVector<{item_type(unit, part.sort.item) if part.sort.item else 'int64_t'}>"
    return "std::string" if part.sort.kind is Kind.STR else parameter_type(unit, part)


def default_of(unit: Unit, part: Part, context: str, converter: str = "::odsgen::Converter()") -> str:
    """The converter owns the items of a list."""
    assert part.default
    return f"{converter}.to<{item_type(unit, part.sort)}>({constraints.built(unit, part.default, context, part.sort)})"


def parameter_entry(unit: Unit, definition: TypeDef, part: Part) -> str:
    sort, cpp, summary = part.sort, text.string(parameter_type(unit, part)), text.summary(part.summary)
    has_storage = sort.depth or sort.kind in (Kind.STR, Kind.FLOAT)
    if part is definition.own_type:
        spelled = f"AttributeSelfTypeParameter<{summary}, {cpp}>"
    elif not has_storage:
        is_bare = sort.enum and enums.is_written_bare(sort.enum) and not part.may_be_absent
        spelled = f"EnumParameter<{enums.enum_reference(unit, sort.enum)}>" if sort.enum and is_bare else cpp
    elif sort.kind is Kind.STR and not part.may_be_absent:
        spelled = f"StringRefParameter<{summary}>"
    elif sort.kind is Kind.FLOAT and not part.may_be_absent:
        lets = {"parser": text.block(_PARSE_FLOAT), "printer": '"$_printer.printFloat($_self)"'}
        spelled = unit.add(Record(unit.fresh_name("FloatParameter"), f"APFloatParameter<{summary}>", lets))
    elif sort.item and not (sort.item.depth or sort.item.kind in (Kind.STR, Kind.FLOAT)):
        spelled = f"ArrayRefParameter<{text.string(item_type(unit, sort.item))}, {summary}>"
    else:
        unit.support.add("types")
        lets = {
            "allocator": '"$_dst = ::odsgen::syntax::copied($_allocator, $_self);"',
            "comparator": '"::odsgen::syntax::same($_lhs, $_rhs)"',
        }
        spelled = unit.add(Record(unit.fresh_name("Parameter"), f"AttrOrTypeParameter<{cpp}, {summary}>", lets))
    return f"{spelled}:${unit.names.of(part)}"
