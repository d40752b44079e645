"""Writing a document as YAML, laid out as a person would, with a comment for each loss."""

from __future__ import annotations

import re
import textwrap

from odsgen.importer.document.nodes import Lost, Node

WIDTH = 120
MARK = "# lost"
_LONGEST_KEY = 1000  # YAML needs `? ` before a longer one.
_LONGEST_DETAIL = 1000
_SPACIOUS = ("types", "attributes", "interfaces", "bases", "ops", "patterns", "passes")
_PLAIN = re.compile(r"[A-Za-z0-9_$(][ -~]*")
_OTHER_SCALAR = re.compile(r"(?i)y|n|yes|no|on|off|true|false|null|[0-9][0-9a-fx_.:+-]*")
_ESCAPES = {'"': '\\"', "\\": "\\\\", "\n": "\\n", "\t": "\\t"}

KeyPath = tuple[str | int, ...]
"""The keys and positions that lead from the document to a node."""


class Writer:
    """Unless it is `compact`, each value has lines of its own, and `paths` leads from a line to its value."""

    def __init__(self, document: Node, *, compact: bool) -> None:
        self.compact = compact
        self.lines: list[str] = []
        self.paths: list[KeyPath] = []
        self._comments(document, "", ())
        for key, child in document.entries.items():
            if isinstance(child.value, dict):
                self._line("", ())
            self._entry(key, child, "", (key,))

    @property
    def text(self) -> str:
        return "\n".join(self.lines) + "\n"

    def _line(self, text: str, path: KeyPath) -> None:
        self.lines.append(text.rstrip(" "))
        self.paths.append(path)

    def _entry(self, key: str, node: Node, indent: str, path: KeyPath) -> None:
        written = _scalar(key, in_flow=False)
        if len(written) > _LONGEST_KEY:
            self._line(f"{indent}? {written}", path)
            written = ""
        self._value(f"{written}:", node, indent, path)

    def _value(self, head: str, node: Node, indent: str, path: KeyPath) -> None:
        inner = indent + "  "
        if not node.children:
            self._comments(node, indent, path)
            self._leaf(head, node, indent, path)
            return
        flow = _flow(node) if self.compact and (len(path) > 1 or isinstance(node.value, list)) else None
        if flow and len(line := f"{indent}{head} {flow}") <= WIDTH and not _is_definition(path):
            self._line(line, path)
            return
        self._line(indent + head, path)
        if isinstance(node.value, dict):
            for at, (key, child) in enumerate(node.value.items()):
                if at and _is_definition((*path, key)):
                    self._line("", path)
                self._entry(key, child, inner, (*path, key))
        else:
            for at, child in enumerate(node.children):
                self._value("-", child, inner, (*path, at))
        self._comments(node, inner, path)

    def _leaf(self, head: str, node: Node, indent: str, path: KeyPath) -> None:
        text, inner = node.value, indent + "  "
        line = f"{indent}{head} {_inline(node, in_flow=False)}"
        if isinstance(text, str) and "\n" in text and _suits_block(text):
            lines = [f"{indent}{head} |2-" if text[0] == " " else f"{indent}{head} |-"]
            lines += [inner + each for each in text.split("\n")]
        elif isinstance(text, str) and len(line) > WIDTH and text.isprintable() and _has_single_spaces(text):
            lines = [f"{indent}{head} >-", *_wrapped(text, inner, inner)]
        else:
            lines = [line]
        for each in lines:
            self._line(each, path)

    def _comments(self, node: Node, indent: str, path: KeyPath) -> None:
        for kind in dict.fromkeys(loss.kind for loss in node.losses):
            details = [_brief(loss.detail) for loss in node.losses if loss.kind is kind]
            for detail in details if kind is Lost.PATTERN else ["; ".join(details)]:  # Their reasons are long.
                for line in _wrapped(f"{MARK} {kind.value}: {detail}", indent, f"{indent}#   "):
                    self._line(line, path)


def _is_definition(path: KeyPath) -> bool:
    return len(path) == 2 and path[0] in _SPACIOUS


def _brief(detail: str) -> str:
    text = " ".join("".join(c if c.isprintable() else " " for c in detail).split())
    return text if len(text) <= _LONGEST_DETAIL else text[:_LONGEST_DETAIL] + "..."


def _wrapped(text: str, first: str, rest: str) -> list[str]:
    return textwrap.wrap(
        text, WIDTH, initial_indent=first, subsequent_indent=rest, break_long_words=False, break_on_hyphens=False
    )


def _has_single_spaces(text: str) -> bool:
    return " " in text and text == " ".join(text.split())


def _suits_block(text: str) -> bool:
    lines = text.split("\n")
    return bool(lines[0] and lines[-1]) and all(line.isprintable() and line == line.rstrip() for line in lines)


def _flow(node: Node) -> str | None:
    """On one line, if it is a list or map of short scalars with nothing lost."""
    if any(each.losses for each in node.walk()) or any(child.children for child in node.children):
        return None
    items = [_inline(child, in_flow=True) for child in node.children]
    if items != [_inline(child, in_flow=False) for child in node.children] or any("\\n" in item for item in items):
        return None
    if isinstance(node.value, list):
        return f"[{', '.join(items)}]"
    if not all(key.isidentifier() for key in node.entries):
        return None
    pairs = zip(node.entries, items, strict=True)
    return "{" + ", ".join(f"{_scalar(key, in_flow=True)}: {item}" for key, item in pairs) + "}"


def _inline(node: Node, *, in_flow: bool) -> str:
    value = node.value
    return _scalar(value, in_flow=in_flow) if isinstance(value, str) else str(value).lower()


def _scalar(text: str, *, in_flow: bool) -> str:
    is_cut = re.search(r": | #|[: ]$", text) or (in_flow and re.search(r"[][{},:?]", text))
    if _PLAIN.fullmatch(text) and not is_cut and not _OTHER_SCALAR.fullmatch(text):
        return text
    if text.isprintable() and re.search(r'["\\]', text):
        return "'" + text.replace("'", "''") + "'"
    return '"' + "".join(map(_escaped, text)) + '"'


def _escaped(character: str) -> str:
    if character in _ESCAPES or character.isprintable():
        return _ESCAPES.get(character, character)
    code = ord(character)
    return "\\ufffd" if 0xD800 <= code <= 0xDFFF else f"\\u{code:04x}" if code < 0x10000 else f"\\U{code:08x}"
