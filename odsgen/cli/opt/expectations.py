"""`--verify-diagnostics`: holds the diagnostics of a run against the `expected-*` comments of its input."""

from __future__ import annotations

import re

from odsgen.cli import streams
from odsgen.cli.opt.posix_regex import to_python

TYPE_CHECKING = False
if TYPE_CHECKING:
    from odsgen import ir
    from odsgen.cli.opt.input_file import InputFile

_COMMENT = r"expected-(error|warning|note|remark)(-re)? *(?:@([+-][0-9]{1,9}|above|below|unknown))? *\{\{(.*)\}\}$"


class _Expected:
    """One comment: where it stands, and what it waits for."""

    def __init__(self, line: int, column: int, severity: str, text: str, pattern: re.Pattern[str] | None) -> None:
        self.line = line
        self.column = column
        self.severity = severity
        self.text = text
        self.pattern = pattern
        self.produced = False

    def matches(self, message: str) -> bool:
        if self.pattern:
            return self.pattern.search(message) is not None
        return self.text in message or self.text.replace("\\n", "\n") in message


class Expectations:
    """Reports each mismatch as an error. With `only_expected`, a diagnostic that nothing waits for is none."""

    def __init__(self, source: InputFile, *, only_expected: bool = False) -> None:
        self._source = source
        self._only_expected = only_expected
        self._failed = False
        self._all: list[_Expected] = []
        self._by_line: dict[int | None, list[_Expected]] = {}  # None for `@unknown`
        self._read_comments()

    def observe(self, diagnostic: ir.Diagnostic) -> None:
        if not self._meet(diagnostic) and not self._only_expected:
            self._report_unexpected(diagnostic)
        # Our notes are not MLIR's, so a test that was written for it must not fail on ours.
        for note in diagnostic.notes:
            self._meet(note)

    def finish(self) -> bool:
        """Report what was expected in vain, and say whether everything was as expected."""
        for expected in self._all:
            if not expected.produced:
                message = f'expected {expected.severity} "{expected.text}" was not produced'
                self._fail(expected.line, expected.column, message)
        return not self._failed

    def _read_comments(self) -> None:
        last_plain_line = 0
        waiting_for_line: list[_Expected] = []
        for number, line in enumerate(self._source.lines, 1):
            comment = re.search(_COMMENT, line.rstrip()) if "expected-" in line else None
            if comment is None:
                if waiting_for_line:
                    self._by_line.setdefault(number, []).extend(waiting_for_line)
                last_plain_line, waiting_for_line = number, []
            elif expected := self._expected(number, comment):
                self._all.append(expected)
                place = comment[3] or "0"
                if place == "below":
                    waiting_for_line.append(expected)
                    continue
                target = None if place == "unknown" else last_plain_line if place == "above" else number + int(place)
                self._by_line.setdefault(target, []).append(expected)

    def _expected(self, line: int, comment: re.Match[str]) -> _Expected | None:
        column = comment.start() + 1
        try:
            return _Expected(line, column, comment[1], comment[4], _pattern(comment[4]) if comment[2] else None)
        except (re.error, OverflowError, RecursionError) as error:
            self._fail(line, column, f"invalid regex: {getattr(error, 'msg', 'too large')}")
            return None

    def _matching(self, diagnostic: ir.Diagnostic) -> list[_Expected]:
        """The comments for the diagnostic's line and text, of whatever severity."""
        position = diagnostic.position()
        if position and position[0] != self._source.name:
            return []
        waiting = self._by_line.get(position[1] if position else None, [])
        if position and diagnostic.location and not diagnostic.location.file_position():
            waiting = waiting + self._by_line.get(None, [])  # MLIR does not know the line of an op at `loc(unknown)`.
        return [expected for expected in waiting if expected.matches(diagnostic.message)]

    def _meet(self, diagnostic: ir.Diagnostic) -> bool:
        matching = [expected for expected in self._matching(diagnostic) if expected.severity == diagnostic.severity]
        if matching:
            min(matching, key=lambda expected: expected.produced).produced = True
        return bool(matching)

    def _report_unexpected(self, diagnostic: ir.Diagnostic) -> None:
        position, message = diagnostic.position(), f"unexpected {diagnostic.severity}: {diagnostic.message}"
        if near := self._matching(diagnostic):
            message = f"'{diagnostic.severity}' diagnostic emitted when expecting a '{near[-1].severity}'"
            self._fail(near[-1].line, near[-1].column, message)
        elif position and position[0] == self._source.name:
            self._fail(position[1], position[2], message)
        else:
            self._failed = True
            streams.write_error(f"{':'.join(map(str, position or ('<unknown>', 0)))}: error: {message}\n")

    def _fail(self, line: int, column: int, message: str) -> None:
        self._failed = True
        self._source.report(line, column, "error", message)


def _pattern(text: str) -> re.Pattern[str]:
    """The text of an `-re` comment: literal, but for the POSIX regular expressions in `{{ }}`."""
    pieces = re.split(r"\{\{(.*?)\}\}", text)
    if "{{" in pieces[-1]:
        raise re.error("'{{' has no '}}' to end it")
    parts = [f"({to_python(piece)})" if index % 2 else re.escape(piece) for index, piece in enumerate(pieces)]
    return re.compile("".join(parts), re.DOTALL)
