"""The lists in the llvm dialect's ops (indices, bundles, clauses and cases), and its checks of whole symbols."""

from __future__ import annotations

from odsgen import ir
from odsgen.hooks.llvm import members
from odsgen.hooks.prelude.directives import branches
from odsgen.ir.builtin.integers import spell_integer, to_signed
from odsgen_dialects import llvm

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    OperandGroups = Sequence[Sequence[ir.Reference]]
    TypeGroups = Sequence[Sequence[ir.Type]]

DYNAMIC_INDEX = -(1 << 31)

can_index = members.can_index  # Stored modules call it here.


def starts_with(text: str, prefix: str) -> bool:
    return text.startswith(prefix)


def parse_alloca_attributes(p: ir.OpParser, attributes: dict[str, ir.Attribute]) -> None:
    p.attribute_dictionary(attributes)
    if _is_unaligned(attributes):
        del attributes["alignment"]


def print_alloca_attributes(p: ir.OpPrinter, op: ir.Operation, attributes: dict[str, ir.Attribute]) -> str:
    shown = [entry for entry in attributes.items() if entry[0] != "alignment" or not _is_unaligned(attributes)]
    return p.show.dictionary(shown) if shown else ""


def _is_unaligned(attributes: dict[str, ir.Attribute]) -> bool:
    alignment = attributes.get("alignment")
    return isinstance(alignment, ir.IntegerAttr) and alignment.value == 0


def parse_member_type(p: ir.OpParser, container: ir.Type, position: ir.DenseArrayAttr) -> ir.Type:
    member = members.member_type(container, position.values)
    if member is None:
        problem = f"has no member at {list(position.values)}" if members.is_compatible(container) else "is not of LLVM"
        raise p.error(f"the type '{container}' {problem}")
    return member


def print_member_type(
    p: ir.OpPrinter, op: ir.Operation, member: ir.Type, container: ir.Type, position: ir.DenseArrayAttr
) -> str:
    return ""


def parse_gep_indices(p: ir.OpParser) -> tuple[Sequence[ir.Reference], ir.DenseArrayAttr]:
    values: list[ir.Reference] = []

    def read() -> int:
        if p.peek() == "%":
            values.append(p.operand())
            return DYNAMIC_INDEX
        start, index = p.pos, p.integer()
        if not DYNAMIC_INDEX < index < -DYNAMIC_INDEX:
            raise p.error("integer value too large", start)
        return index

    constants = p.comma_separated(read)
    return values, ir.DenseArrayAttr.get(ir.IntegerType.get(32), constants)


def print_gep_indices(
    p: ir.OpPrinter, op: ir.Operation, values: Sequence[ir.Value], constants: ir.DenseArrayAttr
) -> str:
    left = iter(values)
    return ", ".join([p.value(next(left)) if index == DYNAMIC_INDEX else str(index) for index in constants.values])


def parse_op_bundles(p: ir.OpParser) -> tuple[OperandGroups, TypeGroups, ir.ArrayAttr | None]:
    bundles = p.delimited("[", "]", lambda: _parse_bundle(p)) if p.at("[") else []
    tags = ir.ArrayAttr.get([ir.StringAttr.get(tag) for tag, _, _ in bundles]) if bundles else None
    return [operands for _, operands, _ in bundles], [types for _, _, types in bundles], tags


def _parse_bundle(p: ir.OpParser) -> tuple[str, list[ir.Reference], list[ir.Type]]:
    tag = p.string()
    p.expect("(")
    operands = p.operands()
    types = p.type_list() if p.accept(":") else []
    p.expect(")")
    p.match_types(operands, len(types))
    return tag, operands, types


def print_op_bundles(
    p: ir.OpPrinter,
    op: ir.Operation,
    groups: Sequence[Sequence[ir.Value]],
    types: TypeGroups,
    tags: ir.ArrayAttr | None,
) -> str:
    if not groups or tags is None:
        return ""
    bundles = [
        p.show.spell(tag) + (f"({p.values(group)} : {p.types_of(group)})" if group else "()")
        for tag, group in zip(tags.elements, groups, strict=True)
    ]
    return f"[{', '.join(bundles)}]"


def parse_clauses(p: ir.OpParser, attributes: dict[str, ir.Attribute]) -> tuple[list[ir.Reference], list[ir.Type]]:
    values, types = [], []
    while p.accept("("):
        if not (p.accept_keyword("catch") or p.accept_keyword("filter")):
            raise p.error("expected 'catch' or 'filter'")
        values.append(p.operand())
        p.expect(":")
        types.append(p.type())
        p.expect(")")
    p.attribute_dictionary(attributes)
    return values, types


def print_clauses(
    p: ir.OpPrinter,
    op: ir.Operation,
    values: Sequence[ir.Value],
    types: Sequence[ir.Type],
    attributes: dict[str, ir.Attribute],
) -> str:
    clauses = [
        f"({'filter' if isinstance(type, llvm.ArrayType) else 'catch'} {p.value(value)} : {p.show.spell(type)}) "
        for value, type in zip(values, types, strict=True)
    ]
    return "".join(clauses) + (f" {p.show.dictionary(attributes.items())}" if attributes else "")


def parse_destinations(p: ir.OpParser) -> tuple[Sequence[ir.Block], OperandGroups, TypeGroups]:
    start, found = p.pos, p.delimited("[", "]", lambda: branches.read_successor(p))
    for _, operands, types in found:
        p.match_types(operands, len(types), start)
    return [each[0] for each in found], [each[1] for each in found], [each[2] for each in found]


def print_destinations(
    p: ir.OpPrinter,
    op: ir.Operation,
    blocks: Sequence[ir.Block],
    operands: Sequence[Sequence[ir.Value]],
    types: TypeGroups,
) -> str:
    lines = [p.newline + branches.spell_destination(p, to, passed) for to, passed in zip(blocks, operands, strict=True)]
    return f"[{','.join(lines)}{p.newline}]" if lines else "[]"


def parse_switch_cases(
    p: ir.OpParser, flag_type: ir.Type
) -> tuple[ir.DenseElementsAttr | None, Sequence[ir.Block], OperandGroups, TypeGroups]:
    start = p.pos
    cases = p.delimited("[", "]", lambda: (branches.read_label(p, flag_type), *branches.read_destination(p)))
    for *_, operands, types in cases:
        p.match_types(operands, len(types), start)
    values = branches.case_labels(flag_type, [case[0] for case in cases])
    return values, [case[1] for case in cases], [case[2] for case in cases], [case[3] for case in cases]


def print_switch_cases(
    p: ir.OpPrinter,
    op: ir.Operation,
    flag_type: ir.Type,
    values: ir.DenseElementsAttr | None,
    blocks: Sequence[ir.Block],
    operands: Sequence[Sequence[ir.Value]],
    types: TypeGroups,
) -> str:
    assert isinstance(flag_type, ir.IntegerType)
    lines = [
        f"{p.newline}  {spell_integer(to_signed(label, flag_type.width))}: {branches.spell_destination(p, to, passed)}"
        for label, to, passed in zip(values.values() if values else (), blocks, operands, strict=True)
    ]
    return f"[{','.join(lines)}{p.newline}]"


def state_linkage(op: llvm.GlobalOp) -> None:
    """The generic form must have it, though a constructor need not."""
    op.attributes["linkage"] = op.linkage


def verify_func(op: llvm.LLVMFuncOp) -> None:
    exceptions, tags = set(), set()
    for inner in op.walk():
        if inner.name in ("llvm.landingpad", "llvm.resume"):
            exceptions.update([value.type for value in inner.results or inner.operands])
            if len(exceptions) > 1:
                raise op.error("must have one type for the exceptions of all its landingpads and resumes")
        elif inner.name == "llvm.blocktag" and (tag := inner.attributes.get("tag")):
            if tag in tags:
                raise inner.error("has the tag of another block of its function")
            tags.add(tag)


def verify_block_tag(op: llvm.BlockAddressOp, tables: ir.SymbolTables) -> None:
    function = tables.lookup(op, op.block_addr.function)
    assert function is not None  # A rule has checked it.
    if op.block_addr.tag not in tables._remembered(_tags_in, function):
        raise op.error("names a tag that no block of the function has")


def _tags_in(function: ir.Operation) -> set[ir.Attribute]:
    return {inner.tag for inner in function.walk() if isinstance(inner, llvm.BlockTagOp)}


def verify_resolver(op: llvm.IFuncOp, tables: ir.SymbolTables) -> None:
    resolver, seen = tables.lookup(op, op.resolver), set()
    while isinstance(resolver, llvm.AliasOp) and resolver not in seen:
        seen.add(resolver)
        last = resolver.initializer.entry.last_op
        address = last.operands[0].defining_op if last and last.operands else None
        if not isinstance(address, llvm.AddressOfOp):
            return  # Only LLVM can tell what a computed address leads to.
        resolver = tables.lookup(address, address.global_name)
    if not isinstance(resolver, llvm.LLVMFuncOp):
        raise op.error("needs an llvm.func as its resolver")
    if not resolver.body.blocks or resolver.linkage.value is llvm.Linkage.available_externally:
        raise op.error("needs a resolver that is defined in this module")
    if not any(isinstance(type, llvm.PointerType) for type in resolver.result_types()):
        raise op.error("needs a resolver that returns a pointer")
    if op.resolver_type.value is not llvm.PointerType.get(op.address_space.value):
        raise op.error("needs a pointer in its own address space as the type of its resolver")
