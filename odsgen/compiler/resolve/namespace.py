"""The names that one dialect defines and can see."""

from __future__ import annotations

import re
from collections.abc import Callable, Hashable, Iterable
from pathlib import Path
from typing import Any, Generic, TypeVar

from odsgen.compiler import frozen
from odsgen.compiler.diagnostics import Note, Report, Span
from odsgen.compiler.diagnostics.mistake import AlreadyReported, Mistake, reporting
from odsgen.compiler.load import declarations as decl
from odsgen.compiler.load.nodes import Text
from odsgen.compiler.load.sources import Sources
from odsgen.compiler.resolve.hook_sources import HookSource
from odsgen.compiler.resolve.links import Links, word_of
from odsgen.compiler.syntax.tree import Node
from odsgen.suggestions import Suggester

D_co = TypeVar("D_co", bound=decl.Decl, covariant=True)
T = TypeVar("T")

OtherNames = Callable[["Namespace"], Iterable[str]]

_BROKEN = object()


@frozen.entity
class Entry(Generic[D_co]):
    """A declaration, with its name and the namespace that its own words are looked up in."""

    name: Text
    decl: D_co
    space: Namespace
    section: str


class Table(Generic[D_co]):
    """One kind of name in a namespace. `find` also looks in imports, by `dialect.name`, and in the prelude."""

    def __init__(self, space: Namespace, noun: str) -> None:
        self.space = space
        self.noun = noun
        self.own: dict[str, Entry[D_co]] = {}
        space.tables[noun] = self

    def add(self, section: str, declared: Iterable[tuple[Text, D_co]]) -> None:
        for name, declaration in declared:
            first = self.own.setdefault(name.value, Entry(name, declaration, self.space, section))
            if first.decl is not declaration:
                note = Note(first.name.span, "the first definition is here")
                self.space.report.error("duplicate-name", name.span, f"'{name.value}' is defined twice", notes=[note])

    def find(self, name: str) -> Entry[D_co] | None:
        if name in self.own:
            return self.own[name]
        prefix, _, rest = name.partition(".")
        other = self.space.dialect_named(prefix) if rest else self.space.prelude
        return other.tables[self.noun].own.get(rest or name) if other else None

    def get(self, name: str, span: Span, *, also: OtherNames | None = None) -> Entry[D_co]:
        """The entry, or a mistake that suggests one of the visible names or of what `also` gives."""
        if entry := self.find(name):
            return entry
        if self.space.is_incomplete:
            raise AlreadyReported
        prefix, dot, _ = name.partition(".")
        advice = self.suggest(name, also)
        if exporter := next((other for other in self.space.imports if self.find(f"{other}.{name}")), None):
            advice = f"did you mean '{exporter}.{name}'?"
        elif dot and not self.space.dialect_named(prefix):
            advice = advice or f"add '{prefix}' to 'imports'"
        raise Mistake("unknown-name", span, f"unknown {self.noun} '{name}'", help=advice)

    def named(self, use: Node | Text) -> Entry[D_co]:
        """As `get`, and it records what `use` means."""
        word = word_of(use)
        entry = self.find(word) or self.get(word, use.span if isinstance(use, Text) else use.word_span)
        self.space.link(use, entry)
        return entry

    def suggest(self, name: str, also: OtherNames | None = None) -> str | None:
        return self.space.suggest(name, (self, also), lambda: [*self.visible(), *(also(self.space) if also else ())])

    def visible(self) -> list[str]:
        space = self.space
        imported = [f"{other.name}.{name}" for other in space.imports.values() for name in other.tables[self.noun].own]
        return [*self.own, *imported, *(space.prelude.tables[self.noun].own if space.prelude else ())]


class Namespace:
    """A dialect's declarations, from its main file, those that it includes, and its overlays."""

    def __init__(
        self, name: Text, path: Path, files: dict[Path, decl.FileDecl], report: Report, sources: Sources, links: Links
    ) -> None:
        self.name = name.value
        self.span = name.span
        self.path = path
        self.files = list(files.values())
        self.main = files[path]
        self.homes = {file.span.file: place.parent for place, file in files.items() if file.amends}
        """The folder of each overlay, beside which its hook modules are looked for."""
        self.overlays: tuple[Path, ...] = ()  # Those among the definitions given.
        self.report = report
        self.sources = sources
        self.links = links
        self.is_bundled = False
        self.package: str | None = None  # The one that holds its module, if it is imported from an installed one.
        self.is_incomplete = any(file.broken for file in self.files)  # If so, an unknown name may only be a lost one.
        self.prelude: Namespace | None = None
        self.imports: dict[str, Namespace] = {}
        self.files_read: list[Path] = []  # Besides the definition's own.
        self.hook_sources: dict[str, HookSource] = {}  # By module, as far as they have been needed.
        self.tables: dict[str, Table[Any]] = {}
        self.constraints = Table[decl.Documented](self, "constraint")
        self.traits = Table[decl.TraitDecl | decl.InterfaceDecl](self, "trait")
        self.functions = Table[decl.FunctionDecl](self, "function")
        self.directives = Table[decl.DirectiveDecl](self, "directive")
        self.bases = Table[decl.OpDecl](self, "base")
        self.ops = Table[decl.OpDecl](self, "op")
        self.patterns = Table[decl.PatternDecl](self, "pattern")
        self.passes = Table[decl.PassDecl](self, "pass")
        self.resources = Table[decl.ResourceDecl](self, "resource")
        self.mnemonics: dict[decl.Decl, Text] = {}
        self._resolved: dict[Hashable, Any] = {}
        self._resolving: dict[Hashable, Text] = {}
        for file in self.files:
            self._add(file)

    def _add(self, file: decl.FileDecl) -> None:
        self.constraints.add("natives", file.natives)
        self.constraints.add("constraints", file.constraints)
        self.constraints.add("enums", file.enums)
        for section, suffix, declared in ("types", "Type", file.types), ("attributes", "Attr", file.attributes):
            self.mnemonics.update({declaration: name for name, declaration in declared})
            self.constraints.add(section, [(class_name(name, d.class_, suffix), d) for name, d in declared])
        self.traits.add("traits", file.traits)
        self.traits.add("interfaces", file.interfaces)
        self.constraints.add("interfaces", [each for each in file.interfaces if prose(each[1].for_) not in ("", "ops")])
        self.functions.add("functions", file.functions)
        self.directives.add("directives", file.directives)
        self.bases.add("bases", file.bases)
        self.ops.add("ops", file.ops)
        self.patterns.add("patterns", file.patterns)
        self.passes.add("passes", file.passes)
        self.resources.add("resources", file.resources)

    @property
    def core(self) -> Namespace:
        """The prelude."""
        return self.prelude or self

    def link(self, use: Node | Text, entry: Entry[decl.Decl], name: str | None = None) -> None:
        """Record that `use` names the entry, by `name` if that is not its own, and perhaps with its dialect."""
        self.links.add(use, entry.name.span, name or entry.name.value)
        word = word_of(use)
        if "." in word and word.strip("\"'").removesuffix(entry.name.value).startswith(f"{entry.space.name}."):
            self.links.add(use, entry.space.span, entry.space.name, is_first=True)

    def suggest(self, name: str, among: Hashable, candidates: Callable[[], Iterable[str]]) -> str | None:
        """A hint, where the candidates may be many. `among` stands for them, so that they are listed once."""
        return self.cached(("suggester", among), lambda: Suggester(candidates())).did_you_mean(name)

    def dialect_named(self, name: str) -> Namespace | None:
        """Itself, one that it imports, or the prelude."""
        return self if name == self.name else self.imports.get(name) or (self.core if name == self.core.name else None)

    def once(self, key: Hashable, name: Text, resolve: Callable[[], T]) -> T:
        """Resolve a definition on first use. Its mistakes are reported then, and its users stay quiet."""
        if key not in self._resolved:
            if key in self._resolving:
                chain = list(self._resolving.values())[list(self._resolving).index(key) :]
                raise cycle_mistake([*chain, name])
            self._resolving[key], result = name, _BROKEN
            with reporting(self.report):
                result = resolve()
            del self._resolving[key]
            self._resolved[key] = result
        if self._resolved[key] is _BROKEN:
            raise AlreadyReported
        resolved: T = self._resolved[key]
        return resolved

    def cached(self, key: Hashable, resolve: Callable[[], T]) -> T:
        """Keep a result whose mistakes belong to whoever asks for it."""
        if key not in self._resolved:
            self._resolved[key] = resolve()
        resolved: T = self._resolved[key]
        return resolved


def cycle_mistake(chain: list[Text]) -> Mistake:
    """`chain` starts and ends with the same name."""
    notes = [Note(name.span, f"by way of '{name.value}'") for name in chain[1:-1]]
    path = " -> ".join(name.value for name in chain)
    return Mistake("cycle", chain[0].span, f"'{chain[0].value}' depends on itself: {path}", notes=notes)


def class_name(mnemonic: Text, chosen: Text | None, suffix: str) -> Text:
    """`from_coeffs` and `Op` give `FromCoeffsOp`."""
    words = "".join(character if character.isalnum() else " " for character in mnemonic.value).split()
    return chosen or Text.at("".join(word[0].upper() + word[1:] for word in words) + suffix, mnemonic.span)


def prose(text: Text | None) -> str:
    return text.value.strip() if text else ""


def check_name(name: Text) -> None:
    if not (re.fullmatch(r"\w+", name.value) and f"_{name.value}".isidentifier()):
        message = f"'{name.value}' cannot be a name here"
        raise Mistake("bad-name", name.span, message, help="use letters, digits and underscores")
