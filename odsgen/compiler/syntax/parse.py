"""Syntax trees for expressions and formats."""

from __future__ import annotations

from functools import cache, lru_cache
from typing import Any

from odsgen.compiler.load.nodes import Text
from odsgen.compiler.resources import CACHE
from odsgen.compiler.syntax.syntax_errors import syntax_mistake
from odsgen.compiler.syntax.tables import Parser, TooDeepError, Tree, UnexpectedError
from odsgen.compiler.syntax.tree import MAX_NESTING, Node, too_deep

_LANGUAGES = {"expression": "expression", "each": "expression", "format": "format"}  # By start rule.
_WORDS = {"NAME", "NOT_AS_NAME", "FIELD", "VARIABLE", "NUMBER", "STRING", "GENERIC", "LITERAL", "WORD", "DIRECTIVE"}
_OPERATORS = ("comparator", "additive", "multiplicative")


def parse_expression(text: Text, start: int = 0, end: int | None = None) -> Node:
    """The expression in `text`, or in a part of it."""
    return _parse("expression", text, start, end)


def parse_each(text: Text) -> Node:
    """`$item in list`."""
    return _parse("each", text, 0, None)


def parse_format(text: Text) -> Node:
    return _parse("format", text, 0, None)


@lru_cache(maxsize=8192)
def _parse(rule: str, text: Text, start: int, end: int | None) -> Node:
    written = text.value[start:end]
    if rule == "expression" and written.isidentifier():
        return Node("name", written, (), text, start, start + len(written))  # Most constraints and traits.
    try:
        return _node(_tree(rule, written), text, start, 0, 0)[0]
    except UnexpectedError as error:
        raise syntax_mistake(error, _LANGUAGES[rule], text, start, written) from None
    except TooDeepError as error:
        span = text.span_of(start + error.start, start + error.start + 1)
        raise too_deep(span) from None


@lru_cache(maxsize=8192)
def _tree(rule: str, written: str) -> Tree:
    """Many texts say the same, and so do most in a file that has been edited."""
    return _parser(_LANGUAGES[rule]).parse(rule, written)


@cache
def _parser(language: str) -> Parser:
    key = "grammar", language
    if (tables := CACHE.get(key)) is None:
        from odsgen.compiler.syntax.grammars import make_tables  # Lark takes long to import.

        tables = make_tables(language, [rule for rule, owner in _LANGUAGES.items() if owner == language])
        CACHE.put(key, tables, {})
    return Parser(tables)


def _node(tree: Any, text: Text, shift: int, depth: int, brackets: int) -> tuple[Node, int, int]:
    """The node, and where it starts and ends with the brackets around it. Its text starts at `shift` in `text`."""
    kind, inner = tree
    if kind in ("sum", "product"):
        depth += len(inner) // 2 - 1  # `a + b + c` is `(a + b) + c`.
    if depth > MAX_NESTING + 1 or brackets > MAX_NESTING:
        while len(tree) == 2 and tree[1]:
            tree = tree[1][0]
        raise TooDeepError(tree[2] if len(tree) == 3 else 0)
    children, words, start, end = [], [], shift, shift
    for child in inner:
        if len(child) == 2:
            # `Name<[...]>` is one level, and so is an optional group with its sequence or an anchor with its mark.
            is_level = kind not in ("atom", "sequence", "anchored") and (kind != "generic" or child[0] != "list")
            node, first, last = _node(child, text, shift, depth + is_level, brackets + (kind == "atom"))
            children.append(node)
        else:
            terminal, word, first = child
            first, last = first + shift, first + shift + len(word)
            if terminal in _WORDS or kind in _OPERATORS:
                words.append(word)
        if last > shift:
            start, end = start if end > shift else first, last
    if kind == "atom":
        return children[0], start, end
    word = " ".join(words)
    return Node(kind, word.removesuffix("<") or word, tuple(children), text, start, end), start, end
