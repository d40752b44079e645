"""Turns types and attributes into text, with MLIR's aliases.

Aliases, distinct attributes and resources are numbered by what the whole output holds. So the speller writes a
mark for each (its index between two NULs), and `finish` replaces the marks once everything has been seen.
"""

from __future__ import annotations

from odsgen.ir.diagnostics.encoding import encode_text

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Mapping

    from odsgen.ir.builtin.locations import Location
    from odsgen.ir.builtin.resources import Resource
    from odsgen.ir.interned import Attribute, Interned, Type

GUARD = "\x02"  # Around the marks of generated printers, which `marks.py` settles.
APART = "\ud800"  # Ends the key of a discardable attribute that is named like a property. No IR text gives this.
_MARK = "\x00"
_SLICE = 1 << 18  # characters resolved at a time, as the pieces of a text take ten times its room
_INSIDE_LOCATION = "-"  # starts the mark of a location that stands inside `loc(...)`
_ALPHANUMERIC = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789"
_NAME_CHARACTERS = _ALPHANUMERIC + "._"
_ESCAPES: dict[int, str] = {}


def quote(text: str) -> str:
    """`text` as a string literal."""
    if text.isascii() and text.isprintable() and '"' not in text and "\\" not in text:
        return f'"{text}"'
    if not _ESCAPES:
        _ESCAPES.update({byte: f"\\{byte:02X}" for byte in (*range(32), 34, *range(127, 256))} | {92: "\\\\"})
    return f'"{encode_text(text).decode("latin-1").translate(_ESCAPES)}"'


def keyword_or_string(text: str) -> str:
    """`text` itself if it is a bare identifier, or else a string literal."""
    if text.isascii() and (
        text.isidentifier() or (text[:1].isidentifier() and text.replace(".", "_").replace("$", "_").isidentifier())
    ):
        return text
    return quote(text)


def identifier(text: str, punctuation: str) -> str:
    """The name of a value or an alias, unlike any number. Other characters are written in hexadecimal."""
    if not (text.isascii() and text.isidentifier()) and text.strip(_ALPHANUMERIC + punctuation):
        text = "".join([_name_character(byte, punctuation) for byte in text.encode(errors="surrogateescape")])
    return f"_{text}" if text[:1].isdigit() else text


def _name_character(byte: int, punctuation: str) -> str:
    character = chr(byte)
    if byte < 128 and (character.isalnum() or character in punctuation):
        return character
    return "_" if character == " " else f"{byte:X}"


def symbol(name: str) -> str:
    """A reference to the symbol `name`."""
    return "@" + keyword_or_string(name)


def dialect_symbol(sigil: str, dialect: str, body: str) -> str:
    """`!dialect.body` where that reads back, and `!dialect<body>` otherwise."""
    rest = body.lstrip(_NAME_CHARACTERS)
    if body[:1].isalpha() and (not rest or (rest[0] == "<" and rest[-1] == ">")):
        return f"{sigil}{dialect}.{body}"
    return f"{sigil}{dialect}<{body}>"


class _Alias:
    """An item that gets a name, provided that something visits it."""

    __slots__ = ("body", "deferred", "depth", "name", "stem", "visited")

    def __init__(self, stem: str, body: str, depth: int) -> None:
        self.stem = stem
        self.body = body
        self.depth = depth
        self.visited = False
        self.deferred = True
        self.name = ""


class Speller:
    """Spells the types and attributes of one output. Aliases of equal depth are numbered in the order of the calls."""

    def __init__(self, aliases: bool, most_elements: int | None = None, *, keeps_distinct_ids: bool = False) -> None:
        self.most_elements = most_elements  # of a constant whose data is printed
        self.ids_in_text: set[int] = set()  # of the distinct attributes in text that was kept
        self.resources_in_text: dict[str, None] = {}  # and the keys of its resources
        self._use_aliases = aliases
        self._keeps_distinct_ids = keeps_distinct_ids
        self._plain: dict[Interned, str] = {}
        self._marked: dict[Interned, tuple[str, int]] = {}  # the text, and how deep the aliases in it go
        self._marks: list[_Alias | Attribute | Resource | str] = []
        self._visit_order: list[_Alias] = []
        self._visited_texts: set[str] = set()
        self._inside = False  # whether an item is being spelled, so that only its caller visits
        self._child_depth = 0
        self._distinct_ids: dict[Attribute, int] = {}
        self._next_distinct_id = 0
        self._resource_names: dict[Resource, str] = {}
        self._taken_resource_names: set[str] = set()

    def spell(self, item: Interned) -> str:
        """The text of a type or attribute. Calling the speller does the same, but takes room on the C stack."""
        text = self._plain.get(item)
        if text is not None:
            return text
        text, depth = self._marked.get(item) or self._spell_afresh(item)
        if self._inside:
            if depth > self._child_depth:
                self._child_depth = depth
        elif depth and text not in self._visited_texts:
            self._visited_texts.add(text)
            self._visit(text, deferred=False)
        return text

    __call__ = spell

    string = staticmethod(quote)
    keyword_or_string = staticmethod(keyword_or_string)
    symbol_name = staticmethod(symbol)

    def without_type(self, attribute: Attribute) -> str:
        """The attribute without its trailing `: type`."""
        return attribute._spell_without_type(self)

    def stripped(self, item: Interned) -> str:
        """A dialect's type or attribute without its name, or a dense array as `[1, 2]`; anything else in full."""
        if self._inside and self._use_aliases:
            self.spell(item)  # Without its name too, it is one level for the depth of the alias around it.
        return item._spell_stripped(self)

    def dictionary(self, pairs: Iterable[tuple[str, Attribute]]) -> str:
        """`{a = 1 : i32, b}`."""
        entries = []
        for name, attribute in pairs:
            key, value = keyword_or_string(name.removesuffix(APART)), self.spell(attribute)
            entries.append(key if value == "unit" else f"{key} = {value}")
        return "{" + ", ".join(entries) + "}"

    def types(self, types: Iterable[Type]) -> str:
        """The types with commas between them."""
        texts = []
        for type in types:
            texts.append(self.spell(type))
        return ", ".join(texts)

    def function_type(self, inputs: Iterable[Type], results: Iterable[Type]) -> str:
        """`(i32, i32) -> i1`."""
        return f"({self.types(inputs)}) -> {self.result_types(results)}"

    def result_types(self, results: Iterable[Type]) -> str:
        """What follows `->`: in parentheses, unless it is one type that is not a function type."""
        texts = []
        for type in results:
            texts.append(self.spell(type))
        return texts[0] if len(texts) == 1 and texts[0][0] != "(" else f"({', '.join(texts)})"

    def unvisited(self, attribute: Attribute) -> str:
        """The text of an attribute that uses the aliases others ask for, but asks for none."""
        return self._plain.get(attribute) or (self._marked.get(attribute) or self._spell_afresh(attribute))[0]

    def trailing_location(self, location: Location) -> str:
        """The `loc(...)` after an op. Its alias is defined after the IR unless something else uses it too."""
        text = self.unvisited(location)
        if not self._use_aliases:
            return text
        self._visit(text, deferred=True)
        return f"loc({text})"

    def argument_location(self, location: Location) -> str:
        """The `loc(...)` after a block argument, which is written out even though it has an alias."""
        text = self.spell(location)
        alias = self._marks[int(text[1:-1])] if self._use_aliases else None
        return alias.body if isinstance(alias, _Alias) else text

    def inner_location(self, location: Location) -> str:
        """A location as part of another."""
        text = self.spell(location)
        return _MARK + _INSIDE_LOCATION + text[1:] if self._use_aliases else text[len("loc(") : -1]

    def distinct_id(self, attribute: Attribute) -> str:
        """The number of a distinct attribute."""
        return self._mark(attribute)

    def resource(self, resource: Resource) -> str:
        """The key of a resource, whose data then follows the IR."""
        return self._mark(resource)

    def verbatim(self, text: str) -> str:
        """Unescaped text from the input."""
        if "distinct[" in text or "dense_resource<" in text or ">=" in text:
            from odsgen.ir.writer.kept_text import spell_with_references

            return spell_with_references(self, text)
        return self.guarded(text)

    def guarded(self, text: str) -> str:
        """The text, such that none of it passes for a mark of ours or the op printer's."""
        return self._mark(text) if _MARK in text or GUARD in text else text

    def only_after_name(self, text: str) -> str:
        """The body of a type or attribute, if it would not read back where the name is left out."""
        return self._mark("") + text

    def needs_name(self, body: str) -> bool:
        return body.startswith(_MARK) and self._marks[int(body.split(_MARK)[1].lstrip(_INSIDE_LOCATION))] == ""

    def is_aliased(self, item: Interned) -> bool:
        return self._use_aliases and bool(item._alias_stem())

    def with_sigils(self, text: str) -> str:
        """`text` with a name in the place of each mark, for seeing what kind of token stands there."""
        if _MARK not in text:
            return text
        parts = text.split(_MARK)
        for index in range(1, len(parts), 2):
            target = self._marks[int(parts[index].lstrip(_INSIDE_LOCATION))]
            parts[index] = target.stem if isinstance(target, _Alias) else target if isinstance(target, str) else "0"
        return "".join(parts)

    def finish(
        self,
        text: str,
        external_resources: Mapping[str, Mapping[str, str]] | None = None,
        resources: Mapping[str, Resource] | None = None,
    ) -> str:
        """The whole output: `text` with its marks replaced, between its aliases, and followed by its resources."""
        self._marked.clear()  # Nothing is spelled any more, and this is the peak of memory.
        aliases = self._name_aliases()
        parts, start = self._definitions([alias for alias in aliases if not alias.deferred]), 0
        while self._marks and (end := text.find("\n", start + _SLICE)) >= 0:
            parts.append(self.resolve(text[start:end]))
            start = end
        parts += self.resolve(text[start:]), "\n"
        del text
        parts += self._definitions([alias for alias in aliases if alias.deferred])
        for key in self.resources_in_text:
            if resources and key in resources:
                self._resource_name(resources[key])
        if self._use_aliases and (self._resource_names or external_resources):
            from odsgen.ir.builtin.resources import spell_resource_section

            parts.append(spell_resource_section(self._resource_names, external_resources or {}))
        return "".join(parts)

    def resolve(self, text: str) -> str:
        """`text` with its marks replaced. What has no alias by now is written out."""
        if not self._marks or _MARK not in text:
            return text
        parts = text.split(_MARK)
        replacements: dict[str, str] = {}
        for index in range(1, len(parts), 2):
            mark = parts[index]
            if mark not in replacements:
                replacements[mark] = self._replacement(mark)
            parts[index] = replacements[mark]
        return "".join(parts)

    def _spell_afresh(self, item: Interned) -> tuple[str, int]:
        outer = self._inside, self._child_depth
        self._inside, self._child_depth = True, 0
        try:
            text = item.spell(self)
            depth = self._child_depth + 1 if self._child_depth else 0
        finally:
            self._inside, self._child_depth = outer
        if self._use_aliases and (stem := item._alias_stem()):
            depth = depth or 1
            text = self._mark(_Alias(stem, text, depth))
        if depth:
            self._marked[item] = text, depth
        else:
            self._plain[item] = text
        return text, depth

    def _mark(self, target: _Alias | Attribute | Resource | str) -> str:
        self._marks.append(target)
        return f"{_MARK}{len(self._marks) - 1}{_MARK}"

    def _visit(self, text: str, deferred: bool) -> None:
        """Asks for the aliases in `text`, and for those that their definitions use."""
        for mark in text.split(_MARK)[1::2]:
            alias = self._marks[int(mark.lstrip(_INSIDE_LOCATION))]
            if isinstance(alias, _Alias) and (not alias.visited or (alias.deferred and not deferred)):
                if not alias.visited:
                    self._visit_order.append(alias)
                alias.visited, alias.deferred = True, deferred
                if _MARK in alias.body:
                    self._visit(alias.body, deferred)

    def _name_aliases(self) -> list[_Alias]:
        # Shallow ones first, so that each is defined before its use; then types ("!") before attributes ("#").
        groups: dict[tuple[int, str], list[_Alias]] = {}
        for alias in self._visit_order:
            groups.setdefault((alias.depth, alias.stem), []).append(alias)
        aliases: list[_Alias] = []
        counts: dict[str, int] = {}
        taken: set[str] = set()
        for (_, stem), group in sorted(groups.items()):
            # The second `!box` is `!box1`, which may be another's stem. Types and attributes share their names.
            count, numbered = counts.get(stem[1:], 0), stem + "_" * stem[-1].isdigit()
            other_sigil = "!" if stem[0] == "#" else "#"
            for alias in group:
                while not alias.name or alias.name in taken or other_sigil + alias.name[1:] in taken:
                    alias.name = f"{numbered}{count}" if count else stem
                    count += 1
                taken.add(alias.name)
            counts[stem[1:]] = count
            aliases += group
        return aliases

    def _definitions(self, aliases: list[_Alias]) -> list[str]:
        """Joined by the thousand, as a string for each would take twice the room."""
        return [
            "".join([f"{alias.name} = {self.resolve(alias.body)}\n" for alias in aliases[start : start + 1000]])
            for start in range(0, len(aliases), 1000)
        ]

    def _replacement(self, mark: str) -> str:
        target = self._marks[int(mark.lstrip(_INSIDE_LOCATION))]
        if isinstance(target, _Alias):
            return target.name or self.resolve(
                target.body[len("loc(") : -1] if mark[0] == _INSIDE_LOCATION else target.body
            )
        if isinstance(target, str):
            return target
        from odsgen.ir.interned import Attribute

        if isinstance(target, Attribute):
            return str(self._distinct_number(target))
        return keyword_or_string(self._resource_name(target))

    def _distinct_number(self, attribute: Attribute) -> int:
        """The ids in kept text cannot change. So what they stand for keeps them, and nothing else gets one."""
        written: int | None = getattr(attribute, "_written_id", None)
        if written is not None and (self._keeps_distinct_ids or written in self.ids_in_text):
            return written
        if attribute not in self._distinct_ids:
            while self._next_distinct_id in self.ids_in_text:
                self._next_distinct_id += 1
            self._distinct_ids[attribute] = self._next_distinct_id
            self._next_distinct_id += 1
        return self._distinct_ids[attribute]

    def _resource_name(self, resource: Resource) -> str:
        """Resources from different files may share a name; the later ones get a suffix."""
        if resource not in self._resource_names:
            name, suffix = resource.name, 0
            while name in self._taken_resource_names:
                suffix += 1
                name = f"{resource.name}_{suffix}"
            self._taken_resource_names.add(name)
            self._resource_names[resource] = name
        return self._resource_names[resource]
