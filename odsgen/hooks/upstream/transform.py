"""Directives of transform and its extensions."""

from __future__ import annotations

from odsgen import ir
from odsgen.hooks.prelude.directives import columns, index_lists
from odsgen.hooks.prelude.imported import attribute_name

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    Values = Sequence[ir.Value]

_I64, _I1 = ir.IntegerType.get(64), ir.IntegerType.get(1)
_PARAMETER = "#transform.param_operand"


def parse_semi_function_type(p: ir.OpParser, may_lack_result: bool = True, *, kinds: Sequence[str]) -> tuple[Any, Any]:
    """`(operand) -> results`, or without results only the operand's type."""
    if may_lack_result and not p.at("("):
        return p.type(), [] if kinds[1] == "types" else None
    p.expect("(")
    operand = p.type()
    p.expect(")")
    p.expect("->")
    return operand, p.result_types() if kinds[1] == "types" else p.type()


def print_semi_function_type(
    p: ir.OpPrinter, op: ir.Operation, operand: ir.Type, results: Any, may_lack_result: bool = True
) -> str:
    results = [results] if isinstance(results, ir.Type) else results
    return p.show.function_type([operand], results) if results else p.show(operand)


def parse_transform_match_dims(p: ir.OpParser) -> tuple[ir.DenseArrayAttr, ir.UnitAttr | None, ir.UnitAttr | None]:
    if p.accept_keyword("all"):
        return ir.DenseArrayAttr.get(_I64, []), None, ir.UnitAttr.get()
    if is_inverted := p.accept_keyword("except"):
        p.expect("(")
    positions = ir.DenseArrayAttr.get(_I64, p.comma_separated(lambda: p.signed_integer(64)))
    if is_inverted:
        p.expect(")")
    return positions, ir.UnitAttr.get() if is_inverted else None, None


def print_transform_match_dims(
    p: ir.OpPrinter, op: ir.Operation, positions: ir.DenseArrayAttr, is_inverted: bool, is_all: bool
) -> str:
    listed = ", ".join(map(str, positions.values))
    if is_all == bool(listed) or (is_all and is_inverted):
        raise p.decline()
    return f"except({listed})" if is_inverted else listed or "all"


def parse_sequence_op_operands(p: ir.OpParser) -> tuple[Any, Any, list[ir.Reference], list[ir.Type]]:
    """`%root, %more : types`, with or without parentheses around those; or nothing."""
    if not (operands := p.operands()):
        return None, None, [], []
    p.expect(":")
    types = p.delimited("(", ")", p.type) if p.at("(") else p.type_list()
    p.match_types(operands, len(types))
    return operands[0], types[0], operands[1:], types[1:]


def print_sequence_op_operands(
    p: ir.OpPrinter, op: ir.Operation, root: ir.Value | None, root_type: object, more: Values, more_types: object
) -> str:
    if root is None and more:
        raise p.decline()
    types = f"({p.types_of(op.operands)})" if more else p.types_of(op.operands)
    return "" if root is None else f"{p.values(op.operands)} : {types}"


def parse_foreach_match_symbols(p: ir.OpParser) -> list[Any]:
    return columns.parse_each(p, "->", kinds=("array", "constant string", "array"))


def print_foreach_match_symbols(
    p: ir.OpPrinter, op: ir.Operation, matchers: ir.ArrayAttr, actions: ir.ArrayAttr
) -> str:
    if not 0 < len(matchers.elements) == len(actions.elements):
        raise p.decline()
    pairs = zip(matchers.elements, actions.elements, strict=True)
    return ", ".join([f"{p.newline}    {p.show(matcher)} -> {p.show(action)}" for matcher, action in pairs])


def no_options() -> ir.DictionaryAttr:
    return ir.DictionaryAttr.get({})


def parse_apply_registered_pass_options(p: ir.OpParser) -> tuple[ir.DictionaryAttr, list[ir.Reference]]:
    """A dictionary with values among its attributes. In the place of each stands its position."""
    options: dict[str, ir.Attribute] = {}
    operands: list[ir.Reference] = []

    def read_value() -> ir.Attribute:
        if p.peek() == "%":
            operands.append(p.operand())
            return ir.parse_attribute(f"{_PARAMETER}<index = {len(operands) - 1}>", p.context)
        if not p.at("["):
            return p.attribute()
        p.descend()
        items = p.delimited("[", "]", read_value)
        p.nesting -= 1
        return ir.ArrayAttr.get(items)

    def read_option() -> None:
        start, name = p.pos, p.keyword_or_string()
        if name in options or not name:
            raise p.error("duplicate keys found in options dictionary" if name else "expected a key", start)
        p.expect("=")
        options[name] = read_value()

    p.delimited("{", "}", read_option)
    return ir.DictionaryAttr.get(options), operands


def print_apply_registered_pass_options(
    p: ir.OpPrinter, op: ir.Operation, options: ir.DictionaryAttr, operands: Values
) -> str:
    unused = dict(enumerate(operands))

    def value_text(value: Any) -> str:
        if isinstance(value, ir.ArrayAttr):
            return f"[{', '.join(map(value_text, value.elements))}]"
        if attribute_name(value) != _PARAMETER:
            return p.show(value)
        if value.index.value not in unused:
            raise p.decline()
        return p.value(unused.pop(value.index.value))

    entries = [f"{p.show.string(name)} = {value_text(value)}" for name, value in options.entries.items()]
    if unused:
        raise p.decline()
    return f"{{{', '.join(entries)}}}"


def parse_alternatives_op_selected_region(p: ir.OpParser) -> tuple[ir.IntegerAttr | None, ir.Reference | None]:
    if p.peek() == "%":
        return None, p.operand()
    return ir.IntegerAttr.get(ir.IndexType.get(), p.signed_integer(64)), None


def print_alternatives_op_selected_region(
    p: ir.OpPrinter, op: ir.Operation, number: ir.IntegerAttr | None, operand: ir.Value | None
) -> str:
    if number is not None and (operand is not None or not isinstance(number.type, ir.IndexType)):
        raise p.decline()
    return p.values(filter(None, [operand])) if number is None else str(number.value)


def parse_split_point(p: ir.OpParser) -> tuple[ir.Reference | None, ir.IntegerAttr]:
    operand = p.optional_operand()
    return operand, ir.IntegerAttr.get(_I64, ir.DYNAMIC if operand else p.signed_integer(64))


def print_split_point(p: ir.OpPrinter, op: ir.Operation, operand: ir.Value | None, size: ir.IntegerAttr) -> str:
    if operand is not None and size.value != ir.DYNAMIC:
        raise p.decline()
    return f"{size.value if operand is None else p.value(operand)} "  # MLIR has two spaces before the dictionary.


def parse_packed_or_dynamic_index_list(p: ir.OpParser) -> tuple[Any, list[ir.Reference], ir.DenseArrayAttr]:
    if not p.accept("*"):
        return None, *index_lists.parse_dynamic_index_list(p)
    p.expect("(")
    packed = p.operand()
    p.expect(")")
    return packed, [], ir.DenseArrayAttr.get(_I64, [])


def print_packed_or_dynamic_index_list(
    p: ir.OpPrinter, op: ir.Operation, packed: ir.Value | None, dynamic: Values, static: ir.DenseArrayAttr
) -> str:
    if packed is not None and (dynamic or static.values):
        raise p.decline()
    return print_dynamic_index_list(p, op, dynamic, static, None) if packed is None else f"*({p.value(packed)})"


def parse_dynamic_index_list(p: ir.OpParser) -> tuple[list[ir.Reference], ir.DenseArrayAttr, ir.DenseArrayAttr]:
    """With a third list, of the sizes that are scalable: `[4]`."""
    dynamic: list[ir.Reference] = []

    def read_size() -> tuple[int, bool]:
        operand = p.optional_operand()  # MLIR prints `[%size]`, but reads only `%size[]`.
        is_scalable = p.accept("[")
        if operand := operand or p.optional_operand():
            dynamic.append(operand)
        size = ir.DYNAMIC if operand else p.signed_integer(64)
        if is_scalable:
            p.expect("]")
        return size, is_scalable

    sizes = p.delimited("[", "]", read_size, "in dynamic index list")
    static, scalable = [size for size, _ in sizes], [flag for _, flag in sizes]
    return dynamic, ir.DenseArrayAttr.get(_I64, static), ir.DenseArrayAttr.get(_I1, scalable)


def print_dynamic_index_list(
    p: ir.OpPrinter, op: ir.Operation, dynamic: Values, static: ir.DenseArrayAttr, scalable: ir.DenseArrayAttr | None
) -> str:
    sizes, names = list(static.values), map(p.value, dynamic)
    flags = scalable.values if scalable and scalable.values else [False] * len(sizes)
    if sizes.count(ir.DYNAMIC) != len(dynamic) or len(flags) != len(sizes):
        raise p.decline()
    texts = [next(names) if size == ir.DYNAMIC else str(size) for size in sizes]
    return f"[{', '.join([f'[{text}]' if flag else text for text, flag in zip(texts, flags, strict=True)])}]"
