"""Reads MLIR's tokens straight from the text, and words and places syntax errors as MLIR does.

Most tests fail at the first character, so they look at that first. Indexing takes a third of the time of `startswith`.
"""

from __future__ import annotations

from odsgen.ir.builtin.integers import parse_integer
from odsgen.ir.diagnostics.encoding import encode_text
from odsgen.ir.diagnostics.errors import Diagnostic, ParseError
from odsgen.ir.reader.lazy_pattern import lazy_pattern

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Sequence
    from typing import TypeVar

    from odsgen.ir.diagnostics.source import Source

    T = TypeVar("T")

DIGITS = frozenset("0123456789")
_BLANK_STARTS = frozenset(" \t\r\n\0/")
_NOT_PLAIN = _BLANK_STARTS | frozenset(">-")  # After punctuation: a blank, or what could make it a longer token.
_KEYWORD_STARTS = frozenset("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_")
_KEYWORD_PARTS = _KEYWORD_STARTS | DIGITS | frozenset("$.")
_LONGER_TOKENS = {"-": "->", "{": "{-#"}
_SIGIL_NAMES = {"#": "attribute name", "%": "SSA name", "^": "block name", "!": "type identifier"}
_ESCAPED = {b"n": b"\n", b"t": b"\t", b'"': b'"', b"\\": b"\\"}

BLANK = r"[ \t\r\n\0]*+(?://[^\n\r]*+[ \t\r\n\0]*+)*+"
"""A pattern that ends with this stops at the next token, which saves a call of `advance_to`."""

_BLANK = lazy_pattern(BLANK)
_KEYWORD = lazy_pattern(rf"([A-Za-z_][\w$.]*+){BLANK}")
_SMALL_NUMBER = lazy_pattern(r"\d{1,18}+(?![\d.x])")
_NUMBER = lazy_pattern(r"0x[0-9a-fA-F]+|\d+(?:\.\d*(?:[eE][-+]?\d+)?)?")
_STRING_START = lazy_pattern(r'"[^"\\\n\v\f]*(?:\\(?:["\\nt]|[0-9a-fA-F]{2})[^"\\\n\v\f]*)*')


class Scanner:
    """A position in a source. `pos` is always at the start of a token, or at the end of the text."""

    __slots__ = ("declined", "error_prefix", "pos", "source", "text")

    def __init__(self, source: Source) -> None:
        self.source = source
        self.text = source.text
        self.error_prefix = ""
        # Where an optional part was taken to be absent, the word that stood there, and the words that start the part.
        self.declined: tuple[int, str, Iterable[str]] = (-1, "", ())
        self.pos = 0
        self.advance_to(1 if self.text.startswith("\ufeff") else 0)

    def advance_to(self, end: int) -> None:
        """Moves to the first token at or after `end`."""
        text = self.text
        try:
            first = text[end]
            if first == " ":
                end += 1
                first = text[end]
            if first not in _BLANK_STARTS:
                self.pos = end
                return
        except IndexError:
            pass
        self.pos = _BLANK.match(text, end).end()  # type: ignore[union-attr]

    def peek(self) -> str:
        """The next character; empty at the end."""
        try:
            return self.text[self.pos]
        except IndexError:
            return ""

    # Punctuation

    def at(self, punctuation: str) -> bool:
        text, pos = self.text, self.pos
        try:
            first = text[pos]
            if first not in punctuation:
                return False
            if first == punctuation and text[pos + 1] not in ">-":
                return True
        except IndexError:
            pass
        return text.startswith(punctuation, pos) and not (
            punctuation in _LONGER_TOKENS and text.startswith(_LONGER_TOKENS[punctuation], pos)
        )

    def accept(self, punctuation: str) -> bool:
        try:
            if self.text[self.pos] not in punctuation:
                return False
        except IndexError:
            return False
        if not self.at(punctuation):
            return False
        self.advance_to(self.pos + len(punctuation))
        return True

    def expect(self, punctuation: str, context: str = "") -> None:
        """`context` ends the error message: "in tensor type"."""
        text, pos = self.text, self.pos
        try:
            if text[pos] == punctuation:
                following = text[pos + 1]
                if following not in _NOT_PLAIN:
                    self.pos = pos + 1
                    return
                if following == " " and text[pos + 2] not in _BLANK_STARTS:
                    self.pos = pos + 2
                    return
        except IndexError:
            pass
        if not self.at(punctuation):
            raise self.unexpected(f"expected '{punctuation}' {context}".rstrip())
        self.advance_to(pos + len(punctuation))

    # Keywords

    def at_keyword(self, word: str) -> bool:
        if self.peek() not in word or not self.text.startswith(word, self.pos):
            return False
        end = self.pos + len(word)
        return end == len(self.text) or self.text[end] not in _KEYWORD_PARTS

    def accept_keyword(self, word: str) -> bool:
        if self.peek() not in word:
            return False
        if (match := _KEYWORD.match(self.text, self.pos)) and match[1] == word:
            self.pos = match.end()
            return True
        if not self.at_keyword(word):  # A hook's word may have other characters.
            return False
        self.advance_to(self.pos + len(word))
        return True

    def expect_keyword(self, word: str, context: str = "") -> None:
        if not self.accept_keyword(word):
            raise self.error(f"expected '{word}' {context}".rstrip())

    def peek_keyword(self) -> str:
        """The next token if it is a bare identifier; empty otherwise."""
        match = _KEYWORD.match(self.text, self.pos) if self.peek() in _KEYWORD_STARTS else None
        return match[1] if match else ""

    def optional_keyword(self) -> str | None:
        match = _KEYWORD.match(self.text, self.pos)
        if match is None:
            return None
        self.pos = match.end()
        return match[1]

    def keyword(self) -> str:
        word = self.optional_keyword()
        if word is None:
            raise self.error("expected valid keyword")
        return word

    # Strings and symbols

    def optional_string(self) -> str | None:
        return self._string_from(self.pos) if self.peek() == '"' else None

    def string(self) -> str:
        value = self.optional_string()
        if value is None:
            raise self.error("expected string")
        return value

    def optional_keyword_or_string(self) -> str | None:
        return self.optional_keyword() or self.optional_string()

    def keyword_or_string(self) -> str:
        value = self.optional_keyword_or_string()
        if value is None:
            raise self.error("expected valid keyword or string")
        return value

    def optional_symbol_name(self) -> str | None:
        """The name in `@name` or `@"name"`."""
        text, pos = self.text, self.pos
        if self.peek() != "@":
            return None
        if match := _KEYWORD.match(text, pos + 1):
            self.pos = match.end()
            return match[1]
        if not text.startswith('"', pos + 1):
            raise self.syntax_error("expected symbol name")
        return self._string_from(pos + 1)

    def symbol_name(self) -> str:
        name = self.optional_symbol_name()
        if name is None:
            raise self.error("expected valid '@'-identifier for symbol name")
        return name

    def string_end(self, start: int) -> int:
        """The offset just past the string literal that opens at `start`."""
        text = self.text
        end = text.find('"', start + 1)
        body = text[start + 1 : end]
        if end < 0 or "\\" in body or "\n" in body or "\v" in body or "\f" in body:
            end = _STRING_START.match(text, start).end()  # type: ignore[union-attr]
            if not text.startswith('"', end):
                problem = "unknown escape" if text.startswith("\\", end) else "expected '\"'"
                raise self.plain_error(f"{problem} in string literal", end)
        return end + 1

    def _string_from(self, start: int) -> str:
        end = self.string_end(start)
        self.advance_to(end)
        body = self.text[start + 1 : end - 1]
        return unescape(body) if "\\" in body else body

    # Numbers

    def peek_number(self) -> str:
        """The next token if it is an integer or float literal, which have no sign; empty otherwise."""
        match = _NUMBER.match(self.text, self.pos)
        return match[0] if match else ""

    def optional_unsigned(self) -> int | None:
        """A decimal or hexadecimal integer token."""
        literal = self.peek_number()
        if not literal or "." in literal:
            return None
        value = self.integer_value(literal, self.pos)
        self.advance_to(self.pos + len(literal))
        return value

    def integer_value(self, literal: str, at: int) -> int:
        try:
            return int(literal) if len(literal) < 20 and "x" not in literal else parse_integer(literal)
        except ValueError as problem:
            raise self.plain_error(str(problem), at) from None

    def optional_integer(self) -> int | None:
        """An integer with an optional minus. As in MLIR, `true` is a signed bit that is set, -1, and `false` is 0."""
        if small := _SMALL_NUMBER.match(self.text, self.pos):
            self.advance_to(small.end())
            return int(small[0])
        if self.accept("-"):
            value = self.optional_unsigned()
            if value is None:
                raise self.unexpected("expected integer value")
            return -value
        if self.peek() in DIGITS:
            return self.optional_unsigned()
        return -1 if self.accept_keyword("true") else 0 if self.accept_keyword("false") else None

    def integer(self) -> int:
        value = self.optional_integer()
        if value is None:
            raise self.error("expected integer value")
        return value

    def signed_integer(self, width: int) -> int:
        """An integer that fits in `width` bits of two's complement."""
        start, value = self.pos, self.integer()
        if (~value if value < 0 else value).bit_length() >= width:
            raise self.error("integer value too large", start)
        return value

    def floating(self) -> float:
        """A float literal with an optional minus, or the bits of a double in hexadecimal."""
        import struct

        from odsgen.ir.builtin.types import FloatType
        from odsgen.ir.reader.numbers import float_element

        bits = float_element(self, FloatType.get("f64"))
        return float(struct.unpack(">d", bits.to_bytes(8))[0])  # This keeps the payload of a NaN.

    # Lists

    def comma_separated(self, parse_one: Callable[[], T]) -> list[T]:
        """One or more items."""
        items = [parse_one()]
        while self.peek() == ",":
            self.expect(",")
            items.append(parse_one())
        return items

    def delimited(self, open: str, close: str, parse_one: Callable[[], T], context: str = "") -> list[T]:
        """Zero or more items between brackets."""
        self.expect(open, context)
        if self.accept(close):
            return []
        items = self.comma_separated(parse_one)
        self.expect(close, context)
        return items

    # Errors

    def error(self, message: str, at: int | None = None) -> ParseError:
        """An error of the op or dialect being read, at `at` or else at the next token."""
        return self.syntax_error(self.error_prefix + message, self.pos if at is None else at)

    def syntax_error(self, message: str, at: int | None = None) -> ParseError:
        """An error in the builtin syntax, which never names the op around it."""
        if at is None:
            at = min(self.pos, len(self.text) - 1)
        offset, word, choices = self.declined
        if word and offset == self.pos:
            message += f"; '{word}' is not one of: {', '.join(choices)}"
        return self._malformed_token() or self.plain_error(message, at)

    def unexpected(self, message: str) -> ParseError:
        """An error for something missing, placed where it belongs: at the end of the previous token."""
        text = self.text
        end = start = max(min(self.pos, len(text) - 1), 0)
        while True:
            while end and text[end - 1] in " \t":
                end -= 1
            if not end or text[end - 1] not in "\r\n":
                return self.syntax_error(message, end or start)
            end -= 1
            comment = text.find("//", text.rfind("\n", 0, end) + 1, end)
            if comment >= 0:
                end = comment

    def plain_error(self, message: str, at: int, notes: Sequence[Diagnostic] = ()) -> ParseError:
        """An error with just this message, whatever the op being read and the next token are."""
        return ParseError(Diagnostic(message, source=self.source, offset=at, notes=notes))

    def _malformed_token(self) -> ParseError | None:
        """MLIR's lexer runs one token ahead, so its complaint about the next token comes before any other."""
        text, pos = self.text, self.pos
        first, second = text[pos : pos + 1], text[pos + 1 : pos + 2]
        if first == '"' or first + second == '@"':
            try:
                self.string_end(text.index('"', pos))
            except ParseError as error:
                return error
        elif first == "@":
            if second not in _KEYWORD_STARTS:
                return self.plain_error("@ identifier expected to start with letter or '_'", pos + 1)
        elif first in _SIGIL_NAMES:
            if second not in _KEYWORD_PARTS and second != "-":
                return self.plain_error(f"invalid {_SIGIL_NAMES[first]}", pos)
        elif first == ".":
            if not text.startswith("...", pos):
                return self.plain_error("expected three consecutive dots for an ellipsis", pos + 1)
        elif first not in _KEYWORD_STARTS and first not in DIGITS and first not in ":,(){}[]<>=+-*/?|":
            return self.plain_error("unexpected character", pos)
        return None


def unescape(body: str) -> str:
    data = encode_text(body)
    parts, start = [], 0
    while (backslash := data.find(b"\\", start)) >= 0:
        parts.append(data[start:backslash])
        named = _ESCAPED.get(data[backslash + 1 : backslash + 2])
        start = backslash + (2 if named else 3)
        parts.append(named or bytes([int(data[backslash + 1 : start], 16)]))
    parts.append(data[start:])
    return b"".join(parts).decode("utf-8", "surrogateescape")
