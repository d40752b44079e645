"""PyYAML's parser in Python, made to accept and refuse what libyaml does. It is for installs without that library."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Any, TypeVar

import yaml
from yaml.scanner import ScannerError

T = TypeVar("T")

_TAB_AS_SPACE = {"\t": " "}


class PlainLoader(yaml.BaseLoader):
    """The scanner decides by `peek` and copies text by other means, so a character can pass for another."""

    _passing_for: Mapping[str, str] = {}

    def peek(self, index: int = 0) -> str:
        char: str = super().peek(index)
        return self._passing_for.get(char, char)

    def _seeing(self, disguises: dict[str, str], scan: Callable[..., T], *arguments: object) -> T:
        before, self._passing_for = self._passing_for, disguises
        try:
            return scan(*arguments)
        finally:
            self._passing_for = before

    def scan_to_next_token(self) -> None:
        """A tab separates, except where it could be taken for indentation."""
        super().scan_to_next_token()
        while self.peek() == "\t" and (self.flow_level or not self.allow_simple_key):
            self.forward()
            super().scan_to_next_token()

    def scan_plain(self) -> Any:
        """In brackets, a scalar may hold a question mark, and no colon just before punctuation."""
        token = self._seeing({"?": "x"}, super().scan_plain)
        if self.flow_level and (":?" in token.value or (self.peek() == ":" and self.peek(1) in ",[]{}")):
            raise ScannerError(
                "while scanning a plain scalar", token.start_mark, "found unexpected ':'", self.get_mark()
            )
        return token

    def scan_plain_spaces(self, indent: int, start_mark: Any) -> Any:
        start = self.pointer
        spaces = self._seeing(_TAB_AS_SPACE, super().scan_plain_spaces, indent, start_mark)
        if any("\t" in line[:indent] for line in self.buffer[start : self.pointer].split("\n")[1:]):
            self._refuse_tab(self.buffer.index("\t", self.buffer.index("\n", start)))
        return spaces

    def scan_block_scalar_indicators(self, start_mark: Any) -> Any:
        return self._seeing({**_TAB_AS_SPACE, "#": " "}, super().scan_block_scalar_indicators, start_mark)

    def scan_block_scalar_ignored_line(self, start_mark: Any) -> None:
        self._seeing(_TAB_AS_SPACE, super().scan_block_scalar_ignored_line, start_mark)

    def scan_block_scalar_indentation(self) -> Any:
        found = super().scan_block_scalar_indentation()
        if self.peek() == "\t":
            self._refuse_tab(self.pointer)
        return found

    def scan_block_scalar_breaks(self, indent: int) -> Any:
        found = super().scan_block_scalar_breaks(indent)
        if self.peek() == "\t" and self.column < indent:
            self._refuse_tab(self.pointer)
        return found

    def _refuse_tab(self, offset: int) -> None:
        mark = yaml.Mark(self.name, offset, self.line, self.column, None, 0)
        raise ScannerError(None, None, "found a tab character where an indentation space is expected", mark)
