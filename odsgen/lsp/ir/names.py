"""What the names in IR mean, and which can be written: ops, types, attributes, values, blocks, symbols and aliases."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from lsprotocol.types import CompletionItemKind as Item

from odsgen import ir
from odsgen.compiler import frozen
from odsgen.compiler.diagnostics import Report, Span
from odsgen.compiler.emit.markdown.text import fenced
from odsgen.compiler.resolve.installed import installed_package
from odsgen.compiler.resolve.namespace import Entry, Namespace
from odsgen.compiler.resolve.workspace import Workspace, definition_in
from odsgen.compiler.resources import DEFS
from odsgen.ir.analysis.symbols import SymbolTables, symbol_name
from odsgen.ir.reader.scopes import SUFFIX
from odsgen.limits import deep_recursion
from odsgen.lsp.definitions.hover import describe_entry, inherited
from odsgen.lsp.documents import Offer, Offers
from odsgen.lsp.ir.dialects import Surroundings
from odsgen.lsp.ir.parser import Defined, Extent
from odsgen.lsp.ir.reading import Reading
from odsgen.lsp.workspace.texts import Texts

_STRING = r'"(?:\\.|[^"\\\n])*"'
_SYMBOL = rf"@(?:{_STRING}|[\w$.-]+)"
_TOKEN = re.compile(rf"//.*|%{SUFFIX}(?:#\d{{1,9}})?|\^{SUFFIX}|{_SYMBOL}(?:::{_SYMBOL})*|[#!]?[\w$.]+|{_STRING}")
_SECTIONS = {"": "ops", "!": "types", "#": "attributes"}
_LONGEST_LINE = 200


@frozen.entity
class Meaning:
    name: Span
    declaration: Span
    description: str


class Names:
    """Of the part of a file that the cursor is in."""

    def __init__(self, reading: Reading, offset: int, around: Surroundings) -> None:
        self._file = reading.file
        self._chunk = [chunk for chunk in reading.chunks if chunk.span.start <= offset][-1]
        self._offset = offset
        self._base = self._chunk.span.start
        self._line_start = self._file.text.rfind("\n", 0, offset) + 1
        self._around = around

    def meaning(self) -> Meaning | None:
        line_end = self._line_start + len(self._file.line_text(self._file.position(self._offset)[0]))
        tokens = _TOKEN.finditer(self._file.text, self._line_start, line_end)
        touched = [token for token in tokens if token.start() <= self._offset <= token.end()]
        if not touched:
            return None
        name = Span(self._file, *touched[-1].span())
        with deep_recursion():
            match name.text[0]:
                case "%" | "^":
                    return self._local(name)
                case "@":
                    return self._symbol(name)
            return self._alias(name) or self._declared(name)

    def completions(self) -> Offers:
        before = self._file.text[max(self._line_start, self._offset - _LONGEST_LINE) : self._offset]
        found = re.match(r"[\w$.]*[%^@#!]?", before[::-1])
        word = found[0][::-1] if found else ""
        sigil = word[:1] if word[:1] in ("%", "^", "@", "#", "!") else ""
        dialect, dot, _ = word.removeprefix(sigil).partition(".")
        offers: list[Offer] = []
        if "//" in re.sub(_STRING, "", before):
            pass
        elif sigil in ("%", "^"):
            visible = {name: self._visible(name) for name in self._chunk.notes.names if name[0] == sigil}
            offers += (Offer(name, Item.Variable, _types(each)) for name, each in visible.items() if each)
        elif sigil == "@":
            offers += (Offer(f"@{name}", Item.Function, op.name) for name, _, op in self._symbols())
        else:
            aliases = re.findall(rf"(?m)^({sigil}[\w$]+) *=", self._chunk.span.text) if sigil and not dot else []
            offers += (Offer(alias, Item.Constant) for alias in aliases)
            own = [name for name in self._around.catalog.dialects if name in self._chunk.span.text]
            for each in [dialect] if dot else own:
                entries = self._entries(each, sigil).items()
                offers += (Offer(f"{sigil}{each}.{n}", Item.Class, inherited(entry, "summary")) for n, entry in entries)
            offers += (Offer(sigil + name, Item.Module) for name in self._around.catalog.with_bundled if not dot)
        return Offers(Span(self._file, self._offset - len(word), self._offset), offers)

    def _line(self, declaration: Span) -> str:
        return fenced(self._file.line_text(declaration.line).strip()[:_LONGEST_LINE], "mlir")

    def _visible(self, name: str, start: int = -1) -> Defined | None:
        """The one that is defined at `start`, or else that of the innermost region around the cursor."""
        defined, at = self._chunk.notes.names.get(name, ()), self._offset - self._base
        around = (each for each in defined if each.scope.start <= at <= each.scope.end)
        here = next((each for each in defined if each.offset == start), None)
        return here or max(around, key=lambda each: each.scope.start, default=None)

    def _local(self, name: Span) -> Meaning | None:
        word, _, number = name.text.partition("#")
        defined = self._visible(word, name.start - self._base)
        if defined is None:  # Its op could not be read.
            spelt = re.compile(rf"{re.escape(word)}(?=(?::\d+)?(?:, *%[^ ,]+)* *=|: |\(%|:$)", re.MULTILINE)
            starts = [each.start() for each in spelt.finditer(self._file.text, self._base, self._chunk.span.end)]
            start = next((each for each in reversed(starts) if each <= name.start), min(starts, default=None))
        else:
            start = self._base + defined.offset
        if start is None:
            return None
        declaration = Span(self._file, start, start + len(word))
        if not (defined and defined.values):
            return Meaning(name, declaration, self._line(declaration))
        chosen = defined.values[int(number) : int(number) + 1] if number else defined.values
        owner = defined.values[0].owner
        origin = f"A result of `{owner.name}`." if isinstance(owner, ir.Operation) else "A block's argument."
        types = ", ".join(str(value.type) for value in chosen)
        return Meaning(name, declaration, f"{fenced(f'{name.text}: {types}', 'mlir')}\n\n{origin}")

    def _symbols(self) -> Iterator[tuple[str, Extent, ir.Operation]]:
        return ((name, extent, op) for extent, op in self._chunk.notes.ops if (name := symbol_name(op)))

    def _symbol(self, name: Span) -> Meaning | None:
        """In `@outer::@inner`, each half leads to its own op."""
        pieces = [each for each in re.finditer(_SYMBOL, name.text) if name.start + each.start() <= self._offset]
        path, at = [piece[0][1:].strip('"') for piece in pieces], name.start - self._base
        name = Span(self._file, name.start + pieces[-1].start(), name.start + pieces[-1].end())
        user = next((op for extent, op in self._chunk.notes.ops if extent.start <= at < extent.end), None)
        meant = user and SymbolTables().lookup(user, ir.SymbolRefAttr.get(path[0], path[1:]))
        named = [(extent, op) for word, extent, op in self._symbols() if word == path[-1]]
        extent = next((extent for extent, op in named if op is meant or op is user), named[0][0] if named else None)
        if extent is None:
            return None
        start = self._file.text.find(name.text, self._base + extent.start, self._base + extent.end)
        declaration = (
            self._chunk.token_at(extent.start) if start < 0 else Span(self._file, start, start + len(name.text))
        )
        return Meaning(name, declaration, self._line(declaration))

    def _alias(self, name: Span) -> Meaning | None:
        definition = re.compile(rf"(?m)^[ \t]*({re.escape(name.text)})\s*=")
        found = definition.search(self._file.text, self._base, self._chunk.span.end) if name.text[0] in "#!" else None
        if found is None:
            return None
        declaration = Span(self._file, *found.span(1))
        return Meaning(name, declaration, self._line(declaration))

    def _declared(self, name: Span) -> Meaning | None:
        written = self._chunk.notes.op_names.get(name.start - self._base) or name.text.strip('"')
        sigil = written[:1] if written[:1] in ("#", "!") else ""
        dialect, _, rest = written.removeprefix(sigil).partition(".")
        entry = self._entries(dialect, sigil).get(rest) if rest else None
        return Meaning(name, entry.decl.span, describe_entry(entry)) if entry else None

    def _entries(self, dialect: str, sigil: str) -> dict[str, Entry[Any]]:
        """By the name that IR has for them."""
        space = self._space(dialect) if dialect.isidentifier() else None
        entries = (space.constraints if sigil else space.ops).own.values() if space else ()
        chosen = (entry for entry in entries if entry.section == _SECTIONS[sigil])
        return {entry.space.mnemonics.get(entry.decl, entry.name).value: entry for entry in chosen}

    def _space(self, dialect: str) -> Namespace | None:
        unit = self._around.catalog.unit_named(dialect, Path(self._file.path))
        if unit is None:
            path = definition_in([DEFS], dialect) or definition_in((installed_package(dialect) or ("", []))[1], dialect)
            unit = (path,) if path else ()
        with suppress(OSError):
            spaces = Workspace(Report(), (), Texts(self._around.unsaved)).load(unit)
            return next((space for space in spaces if space.name == dialect), None)
        return None


def _types(defined: Defined) -> str:
    return ", ".join(str(value.type) for value in defined.values)
