"""Reads the nested lists inside `dense<...>` and `sparse<...>`, whose type is only known afterwards."""

from __future__ import annotations

from itertools import islice

from odsgen.ir.reader.lazy_pattern import lazy_pattern
from odsgen.limits import MAX_NESTING

TYPE_CHECKING = False
if TYPE_CHECKING:
    from odsgen.ir.reader.attributes import AttributeParser

_TOKEN = lazy_pattern(r"-?(?:0x[0-9a-fA-F]+|\d+(?:\.\d*(?:[eE][-+]?\d+)?)?)|true|false")
_LIST_CHARACTERS = lazy_pattern(r"[][()\w.,+ \t\r\n-]*")
_SHORTEST_BULK = 200  # characters; a shorter list is not worth compiling a pattern for
_DROP_BLANKS = str.maketrans("", "", " \t\r\n")
_ZERO_DIGITS = str.maketrans("123456789", "0" * 9)
_DROP_BRACKETS = str.maketrans("", "", "[]() \t\r\n")


class TensorLiteral:
    """The shape of the lists (empty for a lone element) and their tokens, in order.

    A token is a number with its sign, `true`, `false`, or the value of a string after a `"`. A complex element is two.
    """

    def __init__(self, parser: AttributeParser) -> None:
        self.shape: tuple[int, ...] = ()
        self.tokens: list[str] = []
        self.start = parser.pos
        self._parser = parser
        self._offsets: list[int] = []

    def read(self) -> None:
        if not self._parser.at("["):
            self._element()
        elif not self._read_in_bulk():
            self.shape = self._list()

    def offset(self, index: int) -> int:
        """Where a token stands, without its sign."""
        if self._offsets:
            return self._offsets[index]
        match = next(islice(_TOKEN.finditer(self._parser.text, self.start), index, None))
        return match.start() + match[0].startswith("-")

    def _read_in_bulk(self) -> bool:
        """Reads a long, regular list of numbers without a Python call for each. Leaves anything else alone."""
        parser = self._parser
        if parser.text.find(">", self.start, self.start + _SHORTEST_BULK) >= 0:
            return False
        text = _LIST_CHARACTERS.match(parser.text, self.start)[0]  # type: ignore[index]
        outline = _outline(text)
        rank = len(outline) - len(outline.lstrip("["))
        if parser.nesting + rank > MAX_NESTING:
            return False
        # The first list of each level gives its size. All the others must then look the same.
        expected, shape = "(#,#)" if outline.startswith("(", rank) else "#", []
        for level in range(1, rank + 1):
            end = outline.find("]" * level) + level
            shape.append(max((end - (rank - level) - 1) // (len(expected) + 1), 1))
            expected = f"[{','.join([expected] * shape[-1])}]"
        if not outline.startswith(expected):
            return False
        # In `sparse`, the values follow the indices: keep as many closing brackets as this list has.
        text = text.rsplit("]", outline.count("]", len(expected)) + 1)[0]
        self.shape, self.tokens = tuple(reversed(shape)), text.translate(_DROP_BRACKETS).split(",")
        parser.advance_to(self.start + len(text) + 1)
        return True

    def _list(self) -> tuple[int, ...]:
        parser = self._parser
        parser.descend()
        try:
            parser.expect("[")
            size, inner, more = 0, None, not parser.at("]")
            while more:
                shape = self._list() if parser.at("[") else self._element()
                if inner is not None and shape != inner:
                    raise parser.syntax_error("tensor literal is invalid; ranks are not consistent between elements")
                size, inner, more = size + 1, shape, parser.accept(",")
            parser.expect("]")
            return size, *(inner or ())
        finally:
            parser.nesting -= 1

    def _element(self) -> tuple[()]:
        """Reads an element, and returns its shape."""
        parser = self._parser
        if parser.accept("("):
            self._token()
            parser.expect(",", "between complex elements")
            self._token()
            parser.expect(")", "after complex elements")
        else:
            self._token()
        return ()

    def _token(self) -> None:
        parser = self._parser
        sign = "-" if parser.accept("-") else ""
        self._offsets.append(parser.pos)
        if number := parser.peek_number():
            parser.advance_to(parser.pos + len(number))
            self.tokens.append(sign + number)
        elif sign:
            raise parser.syntax_error("expected integer or floating point literal")
        elif parser.at('"'):
            self.tokens.append('"' + parser.string())
        elif parser.peek_keyword() in ("true", "false"):
            self.tokens.append(parser.keyword())
        else:
            raise parser.syntax_error("expected element literal of primitive type")


def _outline(text: str) -> str:
    """`text` without blanks, and with `#` for each token: `[[#,#],[#,#]]`."""
    if "x" in text:
        return _TOKEN.sub("#", text).translate(_DROP_BLANKS)
    # With their digits made equal, a million decimal numbers come in a handful of forms.
    pieces = text.translate(_ZERO_DIGITS).split(",")
    outlines = {piece: _TOKEN.sub("#", piece).translate(_DROP_BLANKS) for piece in set(pieces)}
    return ",".join(map(outlines.__getitem__, pieces))
