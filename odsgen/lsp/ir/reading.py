"""An IR file as it was parsed and verified, with its findings."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from odsgen import ir
from odsgen.compiler import frozen
from odsgen.compiler.diagnostics import Diagnostic, Note, SourceFile, Span
from odsgen.limits import deep_recursion
from odsgen.loading.errors import hook_failure, summary
from odsgen.lsp.documents import Document
from odsgen.lsp.ir.dialects import Dialects, Lack, Surroundings, Unavailable
from odsgen.lsp.ir.parser import Notes, NotingParser
from odsgen.lsp.workspace.analysis import Outdated

_SPLIT = re.compile(r"(?m)^[ \t]*// -----")
_TOKEN = re.compile(r'"(?:\\.|[^"\\\n])*"|[%^@#!]?[\w$.#]+|.')
_EXPECTED = re.compile(r"expected-error(-re)? *(?:@[-+\w]+)? *\{\{(.*)\}\}")


@frozen.entity
class Chunk:
    """The text between two split markers, which is read by itself."""

    span: Span
    notes: Notes

    def token_at(self, offset: int) -> Span:
        file, start = self.span.file, min(self.span.start + max(offset, 0), self.span.end)
        token = _TOKEN.match(file.text, start)
        return Span(file, start, token.end() if token else start)


class Reading:
    def __init__(self, file: SourceFile, dialects: Dialects) -> None:
        self.file = file
        self.chunks: list[Chunk] = []
        self.findings: list[Diagnostic] = []
        self._wanted: dict[str, Span] = {}  # Where each dialect that is lacking first stopped the work.
        starts = [0, *(marker.start() for marker in _SPLIT.finditer(file.text))]
        with dialects.context, deep_recursion():
            for start, end in zip(starts, [*starts[1:], len(file.text)], strict=True):
                self._read(Span(file, start, end), dialects.context)
        self.lacks = list(self._lacks(dialects))
        self.findings += [
            Diagnostic("warning", lack.code, span, lack.message, notes=lack.notes) for span, lack in self.lacks
        ]

    def _read(self, span: Span, context: ir.Context) -> None:
        parser = NotingParser(ir.Source(span.text, span.file.path), context)
        chunk = Chunk(span, parser.notes)
        self.chunks.append(chunk)
        failures = chunk.notes.failures
        try:
            module = parser.file()
            if not failures:
                module.verify()
            elif all(isinstance(error, Unavailable) for _, error in failures):
                _verify_apart(chunk, module)
        except Outdated:
            raise
        except (Exception, SystemExit) as error:  # A hook can raise anything.
            failures.append((parser.op_offset, error))
        for offset, failure in failures:
            self._report(chunk, offset, failure, parser.source)

    def _report(self, chunk: Chunk, offset: int, error: BaseException, source: ir.Source) -> None:
        here = chunk.token_at(offset)
        if isinstance(error, Unavailable):
            self._wanted.setdefault(error.args[0], here)
        elif isinstance(error, ir.Error):
            expected = _EXPECTED.findall(source.text)
            for each in error.diagnostics:
                span = chunk.token_at(each.offset) if each.source is source else here
                notes = tuple(Note(chunk.token_at(n.offset), n.message) for n in each.notes if n.source is source)
                help = "\n".join(note.message for note in each.notes if note.source is not source) or None
                is_expected = any(_is_expected(each.message, text, bool(is_pattern)) for is_pattern, text in expected)
                code = "expected-error" if is_expected else "invalid-ir"
                self.findings.append(Diagnostic("error", code, span, each.message, help, notes))
        else:
            blame = hook_failure(error) or summary(error)
            self.findings.append(Diagnostic("error", "hook-failure", here, blame.partition("\n")[0]))

    def _lacks(self, dialects: Dialects) -> Iterator[tuple[Span, Lack]]:
        for name, lack in dialects.lacks.items():
            mention = re.search(rf"(?m)^(?:(?!//).)*?(?<![\w$.%@-])({re.escape(name)}\.[\w$.]+)", self.file.text)
            if span := Span(self.file, *mention.span(1)) if mention else self._wanted.get(name):
                yield span, lack


def _is_expected(message: str, text: str, is_pattern: bool) -> bool:
    """A test's comment may have patterns in double braces, which are taken to match."""
    return all(piece in message for piece in (re.split(r"\{\{.*?\}\}", text) if is_pattern else [text]))


def _verify_apart(chunk: Chunk, module: ir.Operation) -> None:
    """Where ops are missing, only those without regions can be checked, each by itself."""
    for op in module.walk():
        try:
            with suppress(Unavailable):
                if not op.regions:
                    op._verify()
        except ir.Error as error:
            chunk.notes.failures.append((0, error))


class Readings:
    """Keeps the last reading of each file, and the dialects for each folder. It is for one thread."""

    def __init__(self) -> None:
        self._dialects: dict[tuple[Path, bool], Dialects] = {}
        self._last: dict[Path, tuple[Dialects, Reading]] = {}

    def get(self, document: Document, around: Surroundings) -> Reading:
        """As in a test, unregistered dialects are allowed if the file names the flag for that."""
        key = document.path.parent, "-allow-unregistered-dialect" in document.file.text
        if key not in self._dialects or not self._dialects[key].serves(around):
            self._dialects[key] = Dialects(document.path, around, allow_unregistered=key[1])
        dialects, last = self._dialects[key], self._last.get(document.path)
        if not (last and last[0] is dialects and last[1].file is document.file):
            last = self._last[document.path] = dialects, Reading(document.file, dialects)
        return last[1]

    def forget(self, path: Path) -> None:
        self._last.pop(path, None)
