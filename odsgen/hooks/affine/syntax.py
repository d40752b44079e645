"""Directives for maps and sets with their operands: after them in brackets, or in the places of their variables."""

from __future__ import annotations

import re

from odsgen import ir
from odsgen.ir.reader.affine import AffineReader

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Sequence

    Operands = list[ir.Reference]
    Values = Sequence[ir.Value]

_INDEX = ir.IndexType.get()
_VARIABLE = re.compile(r"([ds])(\d+)")


class OperandReader(AffineReader):
    """Reads expressions over `%dimension` and `symbol(%symbol)`. Each operand becomes one variable."""

    def __init__(self, p: ir.OpParser) -> None:
        super().__init__(p)
        self._p = p
        self._dimensions: dict[str, tuple[ir.AffineExpr, ir.Reference]] = {}
        self._symbols: dict[str, tuple[ir.AffineExpr, ir.Reference]] = {}
        self._in_this_list: dict[str, ir.AffineExpr] = {}

    def operand(self, after_operator: bool) -> ir.AffineExpr:
        p = self._p
        if p.at("%"):
            return self._variable(is_symbol=False)
        if not p.accept_keyword("symbol"):
            return super().operand(after_operator)
        p.expect("(", "after symbol keyword")
        symbol = self._variable(is_symbol=True)
        p.expect(")", "after symbol id")
        return symbol

    def _variable(self, *, is_symbol: bool) -> ir.AffineExpr:
        """Within one list, an operand's first use says whether it is a symbol."""
        if not self._p.at("%"):
            raise self._p.unexpected("expected ssa identifier")
        reference = self._p.operand()
        name = reference[0]
        if name not in self._in_this_list:
            known = self._symbols if is_symbol else self._dimensions
            make = ir.AffineExpr.get_symbol if is_symbol else ir.AffineExpr.get_dim
            self._in_this_list[name] = known.setdefault(name, (make(len(known)), reference))[0]
        return self._in_this_list[name]

    def single(self) -> ir.AffineExpr:
        self._in_this_list = {}
        try:
            return self.expression()
        except RecursionError:  # simplifying a sum of many thousand terms
            raise self._p.too_deep() from None

    def several(self, open: str, close: str) -> list[ir.AffineExpr]:
        self._in_this_list = {}
        try:
            return self._p.delimited(open, close, self.expression, "in affine map")
        except RecursionError:
            raise self._p.too_deep() from None

    def finish(self, results: Iterable[ir.AffineExpr]) -> tuple[ir.AffineMapAttr, Operands]:
        """The map over all that was read, and its operands."""
        map = ir.AffineMap.get(len(self._dimensions), len(self._symbols), results)
        operands = [reference for _, reference in (*self._dimensions.values(), *self._symbols.values())]
        return ir.AffineMapAttr.get(map), operands


def spell_expressions(p: ir.OpPrinter, expressions: Iterable[ir.AffineExpr], operands: Values, dimensions: int) -> str:
    def name(variable: re.Match[str]) -> str:
        position = int(variable[2])
        if variable[1] == "d":
            return p.value(operands[position])
        return f"symbol({p.value(operands[dimensions + position])})"

    return _VARIABLE.sub(name, ", ".join(map(str, expressions)))


def parse_subscripts(p: ir.OpParser) -> tuple[ir.AffineMapAttr, Operands]:
    reader = OperandReader(p)
    return reader.finish(reader.several("[", "]"))


def print_subscripts(p: ir.OpPrinter, op: ir.Operation, map: ir.AffineMapAttr, operands: Values) -> str:
    return f"[{spell_expressions(p, map.value.results, operands, map.value.num_dims)}]"


def parse_map_operands(p: ir.OpParser, of: ir.AffineMap | ir.IntegerSet | None) -> Operands:
    """`(%dimension, ...)[%symbol, ...]`, as many as the map or set takes if one is given."""
    dimensions = p.delimited("(", ")", p.operand)
    symbols = p.delimited("[", "]", p.operand) if p.at("[") else []
    operands = dimensions + symbols
    if of is not None:
        p.resolve_all(operands, [_INDEX] * len(operands))
        if (len(dimensions), len(symbols)) != (of.num_dims, of.num_symbols):
            wanted = f"expected {of.num_dims} dimension and {of.num_symbols} symbol operands"
            raise p.error(f"{wanted}, but found {len(dimensions)} and {len(symbols)}", p.op_offset)
    return operands


def print_map_operands(p: ir.OpPrinter, map: ir.AffineMapAttr | ir.IntegerSetAttr, operands: Values) -> str:
    dimensions, symbols = operands[: map.value.num_dims], operands[map.value.num_dims :]
    return f"{p.show.spell(map)}({p.values(dimensions)})" + (f"[{p.values(symbols)}]" if symbols else "")


def parse_applied_map(p: ir.OpParser, exact: bool) -> tuple[ir.AffineMapAttr, Operands]:
    start, map = p.pos, p.attribute()
    if not isinstance(map, ir.AffineMapAttr):
        raise p.error("invalid kind of attribute specified: expected an affine map", start)
    return map, parse_map_operands(p, map.value if exact else None)


def print_applied_map(p: ir.OpPrinter, op: ir.Operation, map: ir.AffineMapAttr, operands: Values, exact: bool) -> str:
    return print_map_operands(p, map, operands)


def parse_applied_set(p: ir.OpParser) -> tuple[ir.IntegerSetAttr, Operands, list[ir.Type]]:
    start, set = p.pos, p.attribute()
    if not isinstance(set, ir.IntegerSetAttr):
        raise p.error("invalid kind of attribute specified: expected an integer set", start)
    operands = parse_map_operands(p, set.value)
    return set, operands, [_INDEX] * len(operands)


def print_applied_set(
    p: ir.OpPrinter, op: ir.Operation, set: ir.IntegerSetAttr, operands: Values, types: Sequence[ir.Type]
) -> str:
    return print_map_operands(p, set, operands)


def parse_transfer(p: ir.OpParser, maps: str, attributes: dict[str, ir.Attribute]) -> tuple[Operands, list[ir.Type]]:
    places: list[Operands] = []
    for name in maps.split():
        memref = p.operand()
        attributes[name], subscripts = parse_subscripts(p)
        places.append([memref, *subscripts])
        p.expect(",")
    counts = [p.operand()]
    if len(places) > 1 and p.accept(","):
        counts += p.operands()
    if len(counts) not in (1, 3):
        raise p.error("expected two stride related operands", p.op_offset)
    p.expect(":")
    memrefs = p.type_list()
    if len(memrefs) != len(places):
        raise p.error(f"expected {len(places)} types, one for each memref", p.op_offset)
    types = [t for memref, place in zip(memrefs, places, strict=True) for t in [memref, *[_INDEX] * (len(place) - 1)]]
    return [operand for place in places for operand in place] + counts, types + [_INDEX] * len(counts)


def print_transfer(
    p: ir.OpPrinter,
    op: ir.Operation,
    maps: str,
    operands: Values,
    types: Sequence[ir.Type],
    attributes: dict[str, ir.Attribute],
) -> str:
    places, memrefs = [], []
    for name in maps.split():
        map = attributes[name]
        assert isinstance(map, ir.AffineMapAttr)
        end = 1 + map.value.num_dims + map.value.num_symbols
        places.append(p.value(operands[0]) + print_subscripts(p, op, map, operands[1:end]))
        memrefs.append(operands[0])
        operands = operands[end:]
    return f"{', '.join(places)}, {p.values(operands)} : {p.types_of(memrefs)}"
