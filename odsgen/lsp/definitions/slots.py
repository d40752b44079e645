"""What each place in a definition's YAML is for, and which of the small languages is written there."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache

from odsgen.compiler import frozen
from odsgen.compiler.diagnostics import Report, SourceFile
from odsgen.compiler.load.declarations import FileDecl
from odsgen.compiler.load.nodes import Mapping, Node, Sequence, Text
from odsgen.compiler.load.shapes import Key, Shape, keys_of
from odsgen.compiler.load.yaml_reader import read_yaml

PART_KEYS = ("operands", "attributes", "results", "regions", "successors")


class Language(frozen.Choice):
    """Each with the keys that it is written under. An expression stands under any other."""

    PROSE = "summary description examples class dialect separator starts cases synonyms module syntax for include"
    MESSAGE = "message alias result_names"
    FORMAT = "format dormant_format"
    CONSTRAINT = "operands attributes results regions successors constraints discardable_attributes fields get"
    KIND = "parameters dormant_parameters returns"
    TRAIT = "traits bare"
    PATTERN = "match replace"
    BASE = "extends"
    DIALECT = "imports amends"
    OP = "ops constants anchor"
    PATTERN_NAME = "uses"
    PART = "argument_order"
    HOOK = "hooks local"
    CODE = "accept"
    STAGE = "stage"
    EXPRESSION = ""


_LANGUAGES = {key: language for language in Language for key in language.value.split()}


@frozen.value
class Slot:
    """The place of a value. `path` has the keys that lead there, and `keys` those of them that are not names."""

    shapes: tuple[Shape, ...]
    path: tuple[str, ...] = ()
    keys: tuple[str, ...] = ()
    description: str = ""  # Of its key, unless that is a name.

    @property
    def known_keys(self) -> dict[str, Key]:
        return next((keys_of(shape.cls) for shape in self.shapes if shape.kind == "declaration"), {})

    @property
    def holds_names(self) -> bool:
        return any(shape.kind == "named" for shape in self.shapes)

    def under(self, key: str) -> Slot:
        if named := next((shape for shape in self.shapes if shape.kind == "named"), None):
            return Slot(named.of, (*self.path, key), self.keys)
        known = self.known_keys.get(key)
        return Slot(
            known.shapes if known else (), (*self.path, key), (*self.keys, key), known.description if known else ""
        )

    def item(self) -> Slot:
        return next((Slot(shape.of, self.path, self.keys) for shape in self.shapes if shape.kind == "list"), self)

    @property
    def language(self) -> Language:
        if not self.keys or not any(s.kind in ("text", "list") or s.cls.shorthand for s in self.shapes):
            return Language.PROSE
        key = self.keys[-2] if self.keys[-1] == "is" else self.keys[-1]
        is_listed_name = key == "parameters" and self.path[-1] == key
        if is_listed_name or self.keys in (("hooks",), ("directives", "parameters")):
            return Language.PROSE
        return _LANGUAGES.get(key, Language.EXPRESSION)


ROOT = Slot((Shape("declaration", cls=FileDecl),))


@frozen.entity
class Scalar:
    """A key, with its value and that value's slot; or else a value, with its own."""

    text: Text
    slot: Slot
    value: Node | None = None


@lru_cache(maxsize=100)
def scalars_of(file: SourceFile) -> dict[int, Scalar]:
    """By where they start. None are found in a file that is not YAML."""
    root = read_yaml(file.text.encode(errors="replace"), file.path, Report())
    found = _scalars(root, ROOT, set()) if root else ()
    return {scalar.text.span.start: scalar for scalar in found}


def _scalars(node: Node, slot: Slot, seen: set[tuple[Node, tuple[str, ...]]]) -> Iterator[Scalar]:
    """An anchored node is what its last use makes it."""
    if (node, slot.keys) in seen:
        return
    seen.add((node, slot.keys))
    if isinstance(node, Text) and node.value:
        yield Scalar(node, slot)
    elif isinstance(node, Sequence):
        for item in node.items:
            yield from _scalars(item, slot.item(), seen)
    elif isinstance(node, Mapping):
        for key, value in node.entries:
            yield Scalar(key, inner := slot.under(key.value), value)
            yield from _scalars(value, inner, seen)


def noun_of(slot: Slot) -> str:
    """What a name that is declared there is, such as `op` or `operand`."""
    return noun_under(slot.keys[-1] if slot.keys else "")


def noun_under(key: str) -> str:
    irregular = {"passes": "pass", "natives": "class", "optional": "parameter"}
    return irregular.get(key) or key.removesuffix("s").replace("_", " ")
