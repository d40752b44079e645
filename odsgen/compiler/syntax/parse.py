"""Parsing of expressions and formats with Lark."""

from __future__ import annotations

from functools import cache
from io import BytesIO
from pathlib import Path

import lark
from lark import Lark, Token, Tree, UnexpectedCharacters, UnexpectedInput, UnexpectedToken

from odsgen.cache import Cache
from odsgen.compiler.diagnostics.mistake import Mistake
from odsgen.compiler.load.nodes import Text
from odsgen.compiler.syntax.tree import Node

MAX_NESTING = 100

_CLOSERS = {"RPAR": "')'", "RSQB": "']'", "_CLOSE": "'>'", "MORETHAN": "'>'", "QMARK": "'?'", "ELSE": "'else'"}


def parse_expression(text: Text, start: int = 0, end: int | None = None) -> Node:
    """The expression in `text`, or in a part of it."""
    return _parse("expression", "expression", text, start, end)


def parse_each(text: Text) -> Node:
    """`$item in list`."""
    return _parse("expression", "each", text, 0, None)


def parse_format(text: Text) -> Node:
    return _parse("format", "format", text, 0, None)


@cache
def _parser(language: str) -> Lark:
    """Building the tables takes longer than compiling a small dialect, so they are kept between runs."""
    stored, key = Cache(), ("grammar", language, lark.__version__)
    if tables := stored.get(key):
        return Lark.load(BytesIO(tables))
    grammar = Path(__file__).with_name(f"{language}.lark").read_text(encoding="utf-8")
    starts = ["expression", "each"] if language == "expression" else [language]
    parser = Lark(grammar, parser="lalr", start=starts, propagate_positions=True, maybe_placeholders=False)
    parser.save(saved := BytesIO())
    stored.put(key, saved.getvalue(), {})
    return parser


@cache
def _tree(language: str, rule: str, written: str) -> Tree[Token]:
    return _parser(language).parse(written, start=rule)


def _parse(language: str, rule: str, text: Text, start: int, end: int | None) -> Node:
    written = text.value[start:end]
    if language == "expression" and rule == language and written.isidentifier() and written != "not":
        return Node("name", written, (), text, start, start + len(written))  # Most constraints and traits.
    try:
        return _node(_tree(language, rule, written), text, start, depth=0)
    except UnexpectedInput as error:
        raise _syntax_mistake(error, language, text, start, written) from None


def _node(tree: Tree[Token], text: Text, shift: int, depth: int) -> Node:
    start, end = (0, 0) if tree.meta.empty else (tree.meta.start_pos, tree.meta.end_pos)
    if depth > MAX_NESTING + 1 and tree.data != "sequence":
        message = f"this is nested more than {MAX_NESTING} deep, which is the limit"
        raise Mistake("too-deep", text.span_of(shift + start, shift + end), message)
    inner = depth + (tree.data != "sequence")
    children = tuple(_node(child, text, shift, inner) for child in tree.children if isinstance(child, Tree))
    word = " ".join(child for child in tree.children if isinstance(child, Token))
    return Node(str(tree.data), word.removesuffix("<") or word, children, text, shift + start, shift + end)


def _syntax_mistake(error: UnexpectedInput, language: str, text: Text, shift: int, written: str) -> Mistake:
    start, found, expected = len(written.rstrip()) - 1, "", set[str]()
    if isinstance(error, UnexpectedCharacters):
        start, found = error.pos_in_stream or 0, error.char
    elif isinstance(error, UnexpectedToken):
        expected = error.accepts or error.expected
        if error.token.type != "$END":
            start, found = error.token.start_pos or 0, str(error.token)
    span = text.span_of(shift + max(start, 0), shift + max(start, 0) + len(found or " "))
    message = f"unexpected '{found}' in this {language}" if found else f"this {language} ends too soon"
    closers = sorted({_CLOSERS[name] for name in expected if name in _CLOSERS})
    advice = f"{' or '.join(closers)} may be missing" if closers else None
    if found == "`":
        advice = "a backtick is missing: literals are written `like this`"
    elif language == "format" and found and not found[0].isalnum() and found not in "()^$":
        advice = f"a literal needs backticks: `{found}`"
    elif found == "=":
        advice = "an equation is written with '=='"
    return Mistake("syntax", span, message, help=advice)
