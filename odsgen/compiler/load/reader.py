"""Reads nodes into declarations, led by the annotations in `declarations`."""

from __future__ import annotations

import re
from typing import TypeVar

from odsgen.compiler.diagnostics import Report, Span, did_you_mean
from odsgen.compiler.frozen import replace
from odsgen.compiler.load.declarations import Decl, FileDecl
from odsgen.compiler.load.nodes import Mapping, Node, Sequence, Text, Unreadable, is_blank
from odsgen.compiler.load.shapes import Key, Shape, keys_of
from odsgen.compiler.load.yaml_reader import read_yaml

FORMAT_VERSION = 1
D = TypeVar("D", bound=Decl)

_ADD_SPACE = "put a space after the ':'"
_LOST = object()  # In the place of a value that could not be read; that has been reported.
_BOOLEANS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
# Under these keys `[a, b]` is an expression, though YAML reads a list.
_EXPRESSION_KEYS = ("default", "is", "sets", "methods", "optional")
_ODS_KEYS = {
    "arguments": "list them under 'operands' and 'attributes'",
    "ins": "did you mean 'operands'?",
    "inputs": "did you mean 'operands'?",
    "outs": "did you mean 'results'?",
    "outputs": "did you mean 'results'?",
    "assemblyformat": "did you mean 'format'?",
    "hasverifier": "write 'rules', or 'hooks: [verify]'",
    "hascustomassemblyformat": "write 'hooks: [parse, print]'",
    "hasfolder": "write 'hooks: [fold]'",
    "hascanonicalizer": "write 'patterns' at the top of the file, or 'hooks: [canonicalize]'",
    "properties": "list them under 'attributes', which are stored as properties",
    "extraclassdeclaration": "write 'methods' for an interface, or plain functions in the hook module",
    "mnemonic": "the key that it stands under is its name",
}
_EXPECTED = {
    "text": "text",
    "bool": "true or false",
    "int": "an integer",
    "list": "a list",
    "named": "a map",
    "declaration": "a map",
}


def read_definition(data: bytes, path: str, report: Report) -> FileDecl | None:
    """What can be kept of a definition file; None if nothing can. `path` is for messages."""
    root = read_yaml(data, path, report)
    if root is None or isinstance(root, Unreadable):
        return None
    if not isinstance(root, Mapping):
        message = "the file is empty" if is_blank(root) else f"a definition is a map of keys, not {_found(root)}"
        help = f"start it with the lines 'odsgen: {FORMAT_VERSION}' and 'dialect: <name>'"
        report.error("wrong-kind", root.span, message, help=help)
        return None
    return _read_root(root, report)


def reread_file(root: Mapping) -> FileDecl:
    """A file made of the nodes of files that have been read, whose mistakes were reported then."""
    declaration = _read_root(root, Report())
    assert declaration
    return declaration


def _read_root(root: Mapping, report: Report) -> FileDecl | None:
    entries = _versioned(root, report)
    if entries is None:
        return None
    kept = tuple(entry for entry in entries if not entry[0].value.startswith("x-"))
    declaration = read_declaration(FileDecl, replace(root, entries=kept), report)
    return declaration and replace(declaration, node=root)


def read_declaration(cls: type[D], node: Node, report: Report) -> D | None:
    """The node as a `cls`; None if a key that it requires is missing or cannot be read."""
    declaration = _Reader(report).declaration(cls, node, None)
    return declaration if isinstance(declaration, cls) else None


def _versioned(root: Mapping, report: Report) -> list[tuple[Text, Node]] | None:
    """The entries with a good version in the place of a missing or bad one; None if the file is not for us."""
    version = root.get("odsgen")
    number = _integer(version.value) if isinstance(version, Text) else None
    wanted = f"'odsgen: {FORMAT_VERSION}'"
    entries = list(root.entries)
    if version is None:
        misspelt = [entry for entry in entries if did_you_mean(entry[0].value, ["odsgen"])]
        place = (misspelt or entries)[0][0].span if entries else root.span
        if not root.broken:
            message = "the file lacks the key 'odsgen', the version of its format"
            report.error("missing-key", place, message, help=f"start it with {wanted}")
        if not any(key.value in keys_of(FileDecl) for key, _ in entries):
            return None  # Some other tool's file: each of its keys would be an error.
        entries = [entry for entry in entries if entry not in misspelt]
    elif number == FORMAT_VERSION:
        return entries
    elif number is not None and number > FORMAT_VERSION:
        message = f"the file is in format version {number}, and this odsgen reads only version {FORMAT_VERSION}"
        report.error("unsupported-version", version.span, message, help="upgrade odsgen")
        return None
    else:
        place = version.span
        if not isinstance(version, Unreadable):
            message = f"expected a format version, found {_found(version)}"
            report.error("unsupported-version", place, message, help=f"write {wanted}")
    stand_in = (Text.at("odsgen", place), Text.at(str(FORMAT_VERSION), place))
    return [stand_in, *(entry for entry in entries if entry[0].value != "odsgen")]


class _Reader:
    """`name`, in each method, is the key that the node stands under."""

    def __init__(self, report: Report) -> None:
        self._report = report
        self._broken = False  # whether something was lost in the declaration that is being read

    def declaration(self, cls: type[Decl], node: Node, name: Text | None) -> object:
        keys = keys_of(cls)
        span = name.span if name else node.span
        outer, self._broken = self._broken, False
        values: dict[str, object] = {}
        key_spans: dict[str, Span] = {}
        excused: set[str] = set()  # keys whose absence follows from a mistake that has been reported
        for key, child in self._entries(cls, node):
            known = keys.get(key.value)
            if known is None:
                excused |= self._unknown_key(key, child, node, keys)
            elif known.required or not _is_null(child, word=True):
                key_spans[key.value] = key.span
                if (value := self._value(known.shapes, _lists_as_text(key, child), key)) is not _LOST:
                    values[known.field] = value
        broken, self._broken = self._broken, outer
        missing = [key for key, known in keys.items() if known.required and known.field not in values]
        if not missing:
            return cls(span=span, node=node, key_spans=key_spans, broken=broken, **values)
        if not isinstance(node, Unreadable) and not (isinstance(node, Mapping) and node.broken):
            for lacking in missing:
                if lacking not in key_spans and lacking not in excused:
                    self._missing_key(cls, lacking, node, name)
        return self._lose()

    def _entries(self, cls: type[Decl], node: Node) -> tuple[tuple[Text, Node], ...]:
        if isinstance(node, Mapping):
            self._broken = node.broken
            return node.entries
        if isinstance(node, Unreadable):
            self._broken = True
        elif cls.shorthand and not _is_null(node):
            return ((Text.at(cls.shorthand.removesuffix("_"), node.span), node),)
        return ()

    def _value(self, shapes: tuple[Shape, ...], node: Node, name: Text, *, is_item: bool = False) -> object:
        shape = _shape_for(shapes, node)
        if shape is None:
            if not isinstance(node, Unreadable):
                self._wrong_kind(shapes, node, name, is_item)
            # An empty, broken declaration keeps the name known, so that its uses are not errors too.
            shape = next((each for each in shapes if each.kind == "declaration"), None)
            return self.declaration(shape.cls, Unreadable(node.span), name) if shape else self._lose()
        if shape.kind == "declaration":
            is_null = not shape.cls.shorthand and _is_null(node, word=True)
            return self.declaration(shape.cls, Mapping((), node.span) if is_null else node, None if is_item else name)
        if shape.kind == "list":
            is_empty = _is_null(node) or isinstance(node, Mapping)  # Only `{}` fits a list.
            items = node.items if isinstance(node, Sequence) else () if is_empty else (node,)
            values = (self._value(shape.of, item, name, is_item=True) for item in items)
            return tuple(value for value in values if value is not _LOST)
        if isinstance(node, Mapping):
            self._broken |= node.broken
            named = ((key, self._named_value(shape.of, key, child, node)) for key, child in node.entries)
            return tuple(entry for entry in named if entry[1] is not _LOST)
        if shape.kind == "named" or not isinstance(node, Text):
            return ()
        if shape.kind == "text":
            return node
        return _BOOLEANS[node.value.lower()] if shape.kind == "bool" else _integer(node.value)

    def _named_value(self, shapes: tuple[Shape, ...], key: Text, child: Node, parent: Mapping) -> object:
        if is_blank(child) and re.search(r"^[\w.-]+:\S", key.value) and parent.flow:
            self._report.error("wrong-kind", key.span, f"'{key.value}' is one key, with no value", help=_ADD_SPACE)
            return self._lose()
        return self._value(shapes, child, key)

    def _lose(self) -> object:
        self._broken = True
        return _LOST

    def _unknown_key(self, key: Text, child: Node, parent: Node, keys: dict[str, Key]) -> set[str]:
        """Report it, and return the keys that it may have been meant as."""
        self._broken = True
        help = _ODS_KEYS.get(key.value.lower().replace("_", "")) or did_you_mean(key.value, keys)
        if is_blank(child) and isinstance(parent, Mapping) and parent.flow:
            if ":" in key.value:
                help = _ADD_SPACE
            elif help is None or " " in key.value:
                help = "in a YAML flow map a comma ends the value before it: quote that value"
        help = help or f"the keys here are {', '.join(keys)}"
        self._report.error("unknown-key", key.span, f"unknown key '{key.value}'", help=help)
        return {known for known in keys if did_you_mean(key.value, [known])}

    def _missing_key(self, cls: type[Decl], key: str, node: Node, name: Text | None) -> None:
        owner = f"'{name.value}'" if name else "this entry"
        description = keys_of(cls)[key].description
        if isinstance(node, Text) and cls.shorthand:
            message, help = f"{owner} has no value", description
        else:
            message, help = f"{owner} lacks the key '{key}'", f"{key}: {description}"
        self._report.error("missing-key", name.span if name else node.span, message, help=help)

    def _wrong_kind(self, shapes: tuple[Shape, ...], node: Node, name: Text, is_item: bool) -> None:
        expected = [_EXPECTED[shape.kind] for shape in shapes]
        if any(shape.cls.shorthand for shape in shapes):
            expected.insert(0, "text")
        place = f"in '{name.value}'" if is_item else f"for '{name.value}'"
        message = f"expected {' or '.join(dict.fromkeys(expected))} {place}, found {_found(node)}"
        span = name.span if is_blank(node) and not is_item else node.span
        self._report.error("wrong-kind", span, message, help=_cure(expected, node, name))


def _lists_as_text(key: Text, node: Node) -> Node:
    def as_text(value: Node) -> Node:
        is_list = isinstance(value, Sequence) and value.flow and re.fullmatch(r"\[[^#]*\]", value.span.text)
        return Text(value.span.text, value.span) if is_list else value

    if key.value not in _EXPRESSION_KEYS:
        return node
    if isinstance(node, Mapping):
        return replace(node, entries=tuple((name, as_text(value)) for name, value in node.entries))
    return as_text(node) if key.value in ("default", "is") else node


def _shape_for(shapes: tuple[Shape, ...], node: Node) -> Shape | None:
    """The first form that the node fits. Only if there is none does a lone scalar count as a list."""
    for shape in shapes:
        if _fits(shape, node):
            return shape
    if isinstance(node, Text):
        return next((shape for shape in shapes if shape.kind == "list"), None)
    return None


def _fits(shape: Shape, node: Node) -> bool:
    kind = shape.kind
    if isinstance(node, Text):
        if kind == "text":
            return not _is_null(node)
        if kind == "bool":
            return node.value.lower() in _BOOLEANS
        if kind == "int":
            return _integer(node.value) is not None
        return bool(shape.cls.shorthand) or _is_null(node, word=kind != "list")
    if isinstance(node, Sequence):
        return kind == "list" or (kind == "named" and not node.items)
    return isinstance(node, Mapping) and (kind in ("named", "declaration") or (kind == "list" and not node.entries))


def _is_null(node: Node, *, word: bool = False) -> bool:
    """Whether the node says nothing. The word `null` does only with `word`: elsewhere it is a name like any other."""
    return isinstance(node, Text) and not node.style and (node.value in ("", "~") or (word and node.value == "null"))


def _integer(text: str) -> int | None:
    if not re.fullmatch(r"[-+]?(0x[0-9a-fA-F_]{1,200}|0b[01_]{1,800}|0o[0-7_]{1,200}|[0-9][0-9_]{0,200})", text):
        return None
    try:
        return int(text, 0 if re.search("[xbo]", text) else 10)
    except ValueError:  # a misplaced underscore
        return None


def _found(node: Node) -> str:
    if not isinstance(node, Text):
        return "a list" if isinstance(node, Sequence) else "a map"
    if _is_null(node):
        return "nothing"
    return f"'{node.value if len(node.value) <= 40 else node.value[:37] + '...'}'"


def _cure(expected: list[str], node: Node, name: Text) -> str | None:
    if name.value in ("rules", "requires") and "a map" in expected:
        return "write 'message: expression' for each rule, with no '-' before it"
    if name.value in ("operands", "results") and not re.search(":", node.span.text):
        return f"give each a name, as in '{name.value}: {{value: I32}}'"
    if name.value == "computes" and isinstance(node, Text):
        return "put it under the name of its result, as in 'computes: {result: $lhs + $rhs}'"
    if isinstance(node, Text):
        return _ADD_SPACE if "a map" in expected and re.match(r"[\w.-]+:\S", node.value) else None
    if "text" in expected and isinstance(node, Sequence | Mapping):
        if node.flow and node.span.text[:1] in ("[", "{"):
            return (
                f"YAML takes a value that starts with '{node.span.text[0]}' for {_found(node)}; if it is text, quote it"
            )
        if isinstance(node, Mapping):
            return "YAML takes ': ' for the end of a key; if it is part of the text, quote the text"
    if isinstance(node, Sequence) and "a map" in expected:
        return "write 'name: value' for each entry, with no '-' before it"
    return None
