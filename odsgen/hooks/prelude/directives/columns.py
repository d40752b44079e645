"""The directive `Each`: lists of one length that are written row by row."""

from __future__ import annotations

from odsgen import ir
from odsgen.ir.reader.lazy_pattern import lazy_pattern

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

_LITERAL, _ARGUMENTS = "constant string", "arguments"
_TOKEN = lazy_pattern(r"([A-Za-z_][\w$.]*)|->|\S")


def parse_each(p: Any, *inputs: Any, kinds: Sequence[str]) -> list[Any]:
    given = iter(inputs)
    columns: list[tuple[str, Any]] = [(kind, next(given) if kind in (_LITERAL, _ARGUMENTS) else []) for kind in kinds]

    def read_row() -> None:
        for kind, column in columns:
            if kind == _LITERAL:
                _expect(p, column)
            else:
                column.append(_read_item(p, kind))

    if _is_at_row(p, *columns[0]):
        p.comma_separated(read_row)
    outputs = [(kind, column) for kind, column in columns if kind not in (_LITERAL, _ARGUMENTS)]
    return [ir.ArrayAttr.get(column) if kind.endswith("array") else column for kind, column in outputs]


def _is_at_row(p: ir.AttributeParser, kind: str, first: Any) -> bool:
    if kind == _LITERAL and (token := _TOKEN.search(first)):
        return p.at_keyword(token[0]) if token[1] else p.at(token[0])
    return p.peek() == "%" if kind in ("operands", _ARGUMENTS) else p.peek() not in ")]}>"


def _expect(p: ir.AttributeParser, literal: str) -> None:
    for token in _TOKEN.finditer(literal):
        (p.expect_keyword if token[1] else p.expect)(token[0])


def _read_item(p: Any, kind: str) -> object:
    match kind:
        case "operands":
            return p.operand()
        case "arguments":
            return p.argument()
        case "types" | "list of types":
            return p.type()
        case "string array":
            return ir.StringAttr.get(p.keyword_or_string())
        case "list of strings":
            return p.keyword_or_string()
        case "list of integers":
            return p.integer()
    return p.attribute()


def print_each(p: Any, *given: Any, kinds: Sequence[str]) -> str:
    is_op = not isinstance(p, ir.Speller)
    columns = [(kind, _texts(p, kind, column)) for kind, column in zip(kinds, given[is_op:], strict=True)]
    counts = {len(texts) for kind, texts in columns if kind not in (_LITERAL, _ARGUMENTS)}
    named = [len(texts) for kind, texts in columns if kind == _ARGUMENTS]
    count = max(counts or named, default=0)
    if len(counts) > 1 or min(named, default=count) < count:
        raise p.decline() if is_op else ValueError("lists that are written side by side differ in length")
    filled = [texts * count if kind == _LITERAL else texts[len(texts) - count :] for kind, texts in columns]
    return ", ".join(map("".join, zip(*filled, strict=True)))


def _texts(p: Any, kind: str, column: Any) -> list[str]:
    show: ir.Speller = getattr(p, "show", p)
    items: Any = column.elements if isinstance(column, ir.ArrayAttr) else column or ()
    match kind:
        case "constant string":
            return [column]
        case "operands" | "arguments":
            return [p.value(item) for item in items]
        case "string array":
            return [show.keyword_or_string(item.value) for item in items]
        case "list of strings":
            return [show.keyword_or_string(item) for item in items]
        case "list of integers":
            return [str(item) for item in items]
    return [show.spell(item) for item in items]
