"""Finds valid YAML that does not say what its author meant: values cut by a comma or by a comment."""

from __future__ import annotations

import re

from odsgen.compiler.diagnostics import Report, Span
from odsgen.compiler.load.nodes import Node, Text, is_blank

_PROSE_KEYS = ("summary", "description", "message")
# A `<` opens only straight after a name, and a `>` closes only straight after something: others compare.
_OPENING = r"(?<=\w)<(?!=)|[(\[]"
_CLOSING = r"(?<=[^\s-])>(?!=)|[)\]]"
_CODE_TOKEN = r"`[^`]*`|[$#!][\w.]+|[\w-]+(?=[(<])|attr-dict[\w-]*|prop-dict|\b(?:and|or|not|is|operands|results)\b"


def quoted(value: str) -> str:
    """The value on one line as a quoted YAML scalar, to show in a hint."""
    value = " ".join(value.split())
    if '"' in value or "\\" in value:
        return "'" + value.replace("'", "''") + "'"
    return f'"{value}"'


def open_brackets(text: str) -> int:
    """How many more brackets the text opens than it closes."""
    text = re.sub(r'`[^`]*`|"[^"]*"', "_", text)
    return len(re.findall(_OPENING, text)) - len(re.findall(_CLOSING, text))


def join_cut_items(items: list[Node], report: Report) -> list[Node]:
    """The items of a flow list, with each that commas cut apart, as in `[Alike<a, b>]`, reported and made whole."""
    joined, index = [], 0
    while index < len(items):
        item, index = _whole(items, index, "list", report)
        joined.append(item)
    return joined


def join_cut_entries(pairs: list[tuple[Node, Node]], report: Report) -> list[tuple[Node, Node]]:
    """The same for the values of a flow map, where what follows the comma has become keys without values."""
    joined, index = [], 0
    while index < len(pairs):
        key, value = pairs[index]
        pieces = [value]
        if _opens(value):
            while index + len(pieces) < len(pairs) and is_blank(pairs[index + len(pieces)][1]):
                pieces.append(pairs[index + len(pieces)][0])
        value, used = _whole(pieces, 0, "map", report)
        joined.append((key, value))
        index += used
    return joined


def _opens(node: Node) -> bool:
    plain = isinstance(node, Text) and not node.quoted and node.value
    return bool(plain and ("<" in plain or "(" in plain) and open_brackets(plain) > 0)


def _whole(pieces: list[Node], first: int, container: str, report: Report) -> tuple[Node, int]:
    """The value that starts with `pieces[first]`, and the index after its last piece."""
    head = pieces[first]
    if _opens(head):
        depth = 0
        for last in range(first, min(first + 64, len(pieces))):
            depth += open_brackets(pieces[last].span.text)
            if depth <= 0 and last > first:
                span = head.span.to(pieces[last].span)
                whole = Text(" ".join(span.text.split()), span)
                help = f"quote it, as in {quoted(whole.value)}, or write the {container} with one entry on each line"
                message = f"the comma cuts '{whole.value}' in two: in a YAML flow {container} it starts the next entry"
                report.error("cut-by-comma", span, message, help=help)
                return whole, last + 1
    return head, first + 1


def is_cut_by_comment(text: Text, key: str | None, report: Report) -> bool:
    """Report a plain scalar whose ` #` was evidently not meant to start a comment. Says whether it is lost."""
    source = text.span.file
    comment = re.compile(r"[ \t]+(#.*)").match(source.text, text.span.end)
    if not comment or key in _PROSE_KEYS:
        return False
    rest = comment[1].rstrip()
    certain = _is_unfinished(text.value, rest, key)
    if certain or (key == "format" and _adds_to_format(text.value, rest)):
        span = Span(source, comment.start(1), comment.start(1) + len(rest))
        what = "format" if key == "format" else "value"
        message = f"' #' starts a YAML comment, which cuts the {what} short"
        help = f"quote the whole {what}: {quoted(f'{text.value} {rest}')}"
        (report.error if certain else report.warning)("cut-by-comment", span, message, help=help)
    return certain


def _is_unfinished(value: str, comment: str, key: str | None) -> bool:
    """Whether the value makes sense only together with the comment."""
    attached = bool(re.match(r"#[^\s#]", comment))
    if not value:
        return bool(re.fullmatch(r"#\w+(\.\w+)?<.*>", comment)) or (key == "format" and attached and "$" in comment)
    if value.count("`") % 2 and comment.count("`") % 2:
        return True
    if value.count('"') % 2 and comment.count('"') % 2:
        return True
    if open_brackets(value) > 0 and open_brackets(f"{value} {comment}") == 0:
        return True
    if key == "format":
        takes_attr_dict = "attr-dict" in comment and "attr-dict" not in value
        return (takes_attr_dict and (attached or _is_code(comment))) or (attached and _adds_to_format(value, comment))
    return "$" in value and attached and bool(re.search(r"([=!<>]=|\b(and|or|not|is|in))$", value))


def _adds_to_format(value: str, comment: str) -> bool:
    """Whether the comment is nothing but format elements, and has one that the format lacks."""
    elements = re.findall(r"type\(\$\w+\)|\$\w+", comment)
    return bool(value) and _is_code(comment) and any(element not in value for element in elements)


def _is_code(comment: str) -> bool:
    return not re.search(r"[^\W\d]", re.sub(_CODE_TOKEN, "", comment))
