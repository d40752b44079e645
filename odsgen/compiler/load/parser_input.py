"""The text that PyYAML gets to see: the file's, with what it would stumble over swapped for as many other characters.

Every swap keeps the length, so an offset from the parser is an offset into the file.
"""

from __future__ import annotations

import re
from itertools import count

from odsgen.compiler.diagnostics import SourceFile

# Ordinary in prose and JSON, but YAML 1.1 refuses them or takes them for line breaks.
_AWKWARD = "[\x80-\x9f\u2028\u2029\ufeff\ufffe\uffff]"
# JSON writes a character beyond U+FFFF as two escapes, which libyaml refuses.
_BACKSLASH_OR_SURROGATES = r"\\\\|\\u([dD][89abAB][0-9a-fA-F]{2})\\u([dD][c-fC-F][0-9a-fA-F]{2})"


class ParserInput:
    def __init__(self, source: SourceFile) -> None:
        self.source = source
        self.text = source.text
        self.masked: dict[int, int] = {}
        """The start and end of each value that was blanked out after a syntax error in it."""
        self._originals: dict[int, str] = {}
        self._spare = (chr(code) for code in count(0x10FFFD, -1) if chr(code) not in source.text)
        if not self.text.isascii():
            for char in sorted(set(re.findall(_AWKWARD, self.text))):
                self.text = self.text.replace(char, self._stand_in(char))
        if re.match(r'\s*\{\s*"', self.text):
            self._accept_json()

    def restore(self, value: str) -> str:
        """A scalar's value with the swaps undone."""
        return value.translate(self._originals) if self._originals else value

    def mask(self, start: int, end: int) -> None:
        """Put a harmless scalar in the place of a value, so that the rest of the file can be read."""
        self.masked[start] = end
        self.text = self.text[:start] + "x" + re.sub("[^\n]", " ", self.text[start + 1 : end]) + self.text[end:]

    def blank_idle_tabs(self) -> bool:
        """Swap the tabs that indent only a comment or nothing, as YAML 1.2 allows. Says whether there were any."""
        before = self.text
        self.text = re.sub(r"(?m)^[ \t]+(?=#|$)", lambda match: " " * len(match[0]), before)
        return self.text != before

    def _accept_json(self) -> None:
        filler = self._stand_in("")

        def one_escape(match: re.Match[str]) -> str:
            if not match[1]:
                return match[0]
            char = bytes.fromhex(match[1] + match[2]).decode("utf-16-be")
            return f"\\U{ord(char):08X}".ljust(len(match[0]), filler)

        self.text = re.sub(_BACKSLASH_OR_SURROGATES, one_escape, self.text.replace("\t", " "))

    def _stand_in(self, original: str) -> str:
        char = next(self._spare)
        self._originals[ord(char)] = original
        return char
