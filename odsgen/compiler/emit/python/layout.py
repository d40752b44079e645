"""The last touches to generated statements: needless bindings go, deep blocks are flattened, long lines are broken."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import count

WIDTH = 112  # What is left of a line in a method.
STRING = "|".join(rf"{quote}(?:[^{quote}\\]|\\.)*{quote}" for quote in "\"'")

_TOO_DEEP = "    " * 60  # Python allows 100 levels of indentation, and a format can nest that deep.
_TOKENS = re.compile(rf"{STRING}|\((?:(?P<bound>\w+) := )?|\)|\.?\w+")
_MARKS = re.compile(rf"{STRING}|[(\[{{]|[)\]}}]|, | (?:for|if|else|or|and|\+) ")
_STATEMENT = re.compile(r"(if |elif |return |yield |[\w.\[\]\", ]+(?:: [^=]+)? \+?= )(.*?)(:?)")
_BREAKS = ({"for"}, {","}, {"if", "else"}, {"or"}, {"and"}, {"+"})  # The loosest first.


def tidied(lines: Sequence[str]) -> list[str]:
    if ":=" in (code := "\n".join(lines)):
        lines = _without_unused_bindings(code).split("\n")
    if _TOO_DEEP in code:
        lines = list(_flattened(lines, None, (f"_branch{number}" for number in count())))
    return [piece for line in lines for piece in (wrapped(line) if len(line) > WIDTH else [line])]


def _flattened(lines: Sequence[str], guard: str | None, flags: Iterator[str]) -> Iterator[str]:
    """Statements that run only if `guard` is true. An `if` that is too deep becomes a flag that guards its body."""
    for clauses in _statements(lines):
        headers = [header for header, _ in clauses]
        is_deep = any(line.startswith(_TOO_DEEP) for _, body in clauses for line in body)
        if is_deep and headers[0].startswith("if ") and headers[1:] in ([], ["else:"]):
            condition = f"bool({headers[0][3:-1]})"
            for _, body in clauses:
                flag = next(flags)
                yield f"{flag} = {guard} and {condition}" if guard else f"{flag} = {condition}"
                yield from _flattened(body, flag, flags)
                condition = f"not {flag}"
            continue
        indent = "    " if guard else ""
        yield from [f"if {guard}:"] if guard else []
        for header, body in clauses:
            yield indent + header
            yield from (f"{indent}    {line}" for line in (_flattened(body, None, flags) if is_deep else body))


def _statements(lines: Sequence[str]) -> list[list[tuple[str, list[str]]]]:
    """Each as its clauses: a first line, and the body without its indentation."""
    statements: list[list[tuple[str, list[str]]]] = []
    for line in filter(None, lines):
        if line.startswith(" "):
            statements[-1][-1][1].append(line[4:])
        elif line.startswith(("else:", "elif ", "except", "finally:", ")", "]", "}")):
            statements[-1].append((line, []))
        else:
            statements.append([(line, [])])
    return statements


@cache
def _without_unused_bindings(code: str) -> str:
    """A guard binds its value before it is known whether anything will read it; `(name := x)` becomes `x` if not."""
    tokens = list(_TOKENS.finditer(code))
    read = {token[0] for token in tokens}
    pieces, end, dropped = [], 0, list[bool]()
    for token in tokens:
        if token[0][0] == "(":
            dropped.append(bool(token["bound"]) and token["bound"] not in read)
        if (token[0][0] == "(" and dropped[-1]) or (token[0] == ")" and dropped.pop()):
            pieces.append(code[end : token.start()])
            end = token.end()
    return "".join(pieces) + code[end:]


@cache
def wrapped(line: str) -> Sequence[str]:
    """A statement over several lines, as far as its brackets and operators allow."""
    code = line.lstrip()
    indent = line[: len(line) - len(code)]
    statement = _STATEMENT.fullmatch(code)
    pieces = _split(statement[2]) if statement else []
    if statement and (len(pieces) > 1 or len(statement[1]) > WIDTH // 2):
        return [f"{indent}{statement[1]}(", *_each_wrapped(pieces, indent), f"{indent}){statement[3]}"]
    return _opened(code, indent)


def _each_wrapped(pieces: list[str], outer_indent: str) -> Iterator[str]:
    indent = outer_indent + "    "
    for piece in pieces:
        if len(indent + piece) <= WIDTH:
            yield indent + piece
        elif len(smaller := _split(piece)) > 1:
            yield from _each_wrapped(smaller, outer_indent)
        else:
            yield from _opened(piece, indent)


def _opened(code: str, indent: str) -> list[str]:
    """With the content of its widest brackets on lines of its own."""
    pairs = [(start, end) for start, end, mark in _top_level(code) if mark == "("]
    start, end = max(pairs, key=lambda pair: pair[1] - pair[0], default=(0, 0))
    if end - start < 20:
        return [indent + code]
    inside = code[start + 1 : end - 1]
    pieces = [inside] if len(indent + inside) + 4 <= WIDTH else _split(inside)
    if len(pieces) > 1 and pieces[0].endswith(",") and not inside.endswith(","):
        pieces[-1] += ","
    return [indent + code[: start + 1], *_each_wrapped(pieces, indent), indent + code[end - 1 :]]


def _split(code: str) -> list[str]:
    """At the loosest kind of place that it has outside brackets: after commas, before operators."""
    marks = list(_top_level(code))
    for kinds in _BREAKS:
        cuts = [start + (mark == ",") for start, _, mark in marks if mark in kinds]
        if cuts:
            cuts = cuts[:1] if "for" in kinds else cuts
            return [code[start:end].strip() for start, end in zip([0, *cuts], [*cuts, len(code)], strict=True)]
        if code.startswith(("for ", "lambda")):
            break  # Its commas part names, not items.
    return [code]


def _top_level(code: str) -> Iterator[tuple[int, int, str]]:
    """The start, end and text of each operator outside brackets; and of each bracketed stretch, as "("."""
    depth = start = 0
    for mark in _MARKS.finditer(code):
        if mark[0] in ("(", "[", "{"):
            start, depth = start if depth else mark.start(), depth + 1
        elif mark[0] in (")", "]", "}"):
            depth -= 1
            if not depth:
                yield start, mark.end(), "("
        elif not depth and mark[0][0] in ", ":
            yield mark.start(), mark.end(), mark[0].strip()
