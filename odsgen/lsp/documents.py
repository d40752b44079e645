"""The editor's open files, and the way between its positions and the compiler's spans."""

from __future__ import annotations

import os
from functools import lru_cache
from pathlib import Path
from urllib.parse import quote

from lsprotocol import types as lsp
from pygls.uris import to_fs_path
from pygls.workspace import PositionCodec

from odsgen.compiler import frozen
from odsgen.compiler.diagnostics import SourceFile, Span

Place = tuple[Path, int]
"""Where a span starts. Unlike spans, those of two compilations can be compared."""


@lru_cache(maxsize=4096)
def _real(path: str) -> Path:
    return Path(os.path.realpath(path))


def path_of(span: Span) -> Path:
    return _real(span.file.path)


def place_of(span: Span) -> Place:
    return path_of(span), span.start


def path_at(uri: str) -> Path:
    """A buffer without a file counts as one in the current folder."""
    path = to_fs_path(uri)
    return Path(os.path.realpath(path if path and "\0" not in path else quote(uri, safe="")))


@frozen.entity
class Document:
    """Its text has the line ends that the compiler's has."""

    uri: str
    path: Path
    file: SourceFile
    is_ir: bool
    version: int

    @classmethod
    def of(cls, uri: str, text: str, language: str | None, version: int) -> Document:
        path = path_at(uri)
        text = text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
        return cls(uri, path, SourceFile(str(path), text), language == "mlir" or path.suffix == ".mlir", version)


class Coordinates:
    """Columns count the code units that the editor has asked for."""

    def __init__(self, codec: PositionCodec, documents: dict[Path, Document]) -> None:
        self._codec = codec
        self._documents = documents

    def offset(self, file: SourceFile, position: lsp.Position) -> int:
        if position.line >= file.position(len(file.text))[0]:
            return len(file.text)
        line = file.line_text(position.line + 1)
        column = len(line)
        if position.character < self._codec.client_num_units(line):
            column = self._codec.position_from_client_units([line], lsp.Position(0, position.character)).character
        return file.line_start(position.line + 1) + column

    def position(self, file: SourceFile, offset: int) -> lsp.Position:
        line, column = file.position(max(offset, 0))
        return lsp.Position(line - 1, self._codec.client_num_units(file.line_text(line)[: column - 1]))

    def range(self, span: Span) -> lsp.Range:
        return lsp.Range(self.position(span.file, span.start), self.position(span.file, span.end))

    def uri(self, path: Path) -> str:
        return self._documents[path].uri if path in self._documents else path.as_uri()

    def location(self, span: Span) -> lsp.Location:
        return lsp.Location(self.uri(path_of(span)), self.range(span))

    def edit(self, changes: list[Change]) -> lsp.WorkspaceEdit:
        edits: dict[str, list[lsp.TextEdit]] = {}
        for span, text in changes:
            edits.setdefault(self.uri(path_of(span)), []).append(lsp.TextEdit(self.range(span), text))
        return lsp.WorkspaceEdit(changes=edits)


Change = tuple[Span, str]


@frozen.value
class Offer:
    """A completion."""

    label: str
    kind: lsp.CompletionItemKind
    detail: str = ""


@frozen.entity
class Offers:
    """What can stand in the place of `span`, the likeliest first."""

    span: Span
    items: list[Offer]
