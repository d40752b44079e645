"""How an op's operands and results are shared out among its parts, where ODS checks less than odsgen."""

from __future__ import annotations

from collections.abc import Iterator

from odsgen.compiler.emit.tablegen import text
from odsgen.compiler.emit.tablegen.unit import Record, Unit
from odsgen.compiler.model.definitions import Grouping, Op
from odsgen.compiler.model.expressions import Arity, Role

_ROLES = (Role.OPERAND, Role.RESULT)


def sized_by_hand(op: Op) -> list[Role]:
    """The roles that have an attribute with their sizes, though too few variadics for ODS to allow its trait."""
    sized = (role for role in _ROLES if op.grouping(role) is Grouping.SIZES)
    return [role for role in sized if sum(part.arity is not Arity.ONE for part in op.of_role(role)) < 2]


def is_left_to_ods(op: Op, trait: str) -> bool:
    """Whether ODS can have this trait; for one about sizes, only if that says how the op's parts are grouped."""
    for role in _ROLES:
        if trait == f"AttrSized{role.value.title()}Segments":
            return role not in sized_by_hand(op)
        if trait == f"SameVariadic{role.value.title()}Size":
            return op.grouping(role) is not Grouping.SIZES
    return True


def size_attributes(op: Op) -> Iterator[str]:
    for role in sized_by_hand(op):
        zeros = f"::llvm::ArrayRef<int32_t>({{{', '.join('0' for _ in op.of_role(role))}}})"
        name = f"{role.value}SegmentSizes"
        if all(part.name != name for part in op.parts):
            yield f"DefaultValuedAttr<DenseI32ArrayAttr, {text.string(zeros)}>:${name}"


def size_traits(unit: Unit, op: Op) -> Iterator[str]:
    """They must come before the rules, which count on one value for each part that is not variadic."""
    for summary, predicate in (check for role in _ROLES for check in _checks(op, role)):
        record = Record(
            unit.fresh_name(f"{op.class_name}Sizes"),
            f"PredOpTrait<{text.string(summary)}, CPred<{text.code(predicate)}>>",
        )
        record.fields |= {"string odsgenRule": '"true"', "bit odsgenDerived": "1"}
        yield unit.add(record)


def _checks(op: Op, role: Role) -> Iterator[tuple[str, str]]:
    noun, parts = role.value, op.of_role(role)
    sizes = [f"getODS{noun.title()}s({at}).size()" for at in range(len(parts))]
    fixed = [size for size, part in zip(sizes, parts, strict=True) if part.arity is Arity.ONE]
    if role in sized_by_hand(op):
        stored = f"get{noun.title()}SegmentSizes()"
        found = f"::llvm::ArrayRef<int32_t>({{{', '.join(f'int32_t({size})' for size in sizes)}}})"
        yield f"'{noun}SegmentSizes' holds the numbers of {noun}s", f"{stored} == {found}"
    elif op.grouping(role) is Grouping.SIZES and fixed:
        yield f"each {noun} that is not variadic has one value", " && ".join(f"{size} == 1" for size in fixed)
    elif op.grouping(role) is Grouping.EQUAL and len(parts) - len(fixed) > 1:
        shared = f"((*this)->getNum{noun.title()}s() - {len(fixed)})"
        yield f"variadic {noun}s have equal length", f"{shared} % {len(parts) - len(fixed)} == 0"
