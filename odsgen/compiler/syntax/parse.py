"""Parsing of expressions and formats with Lark."""

from __future__ import annotations

import re
from functools import cache, lru_cache
from io import BytesIO
from pathlib import Path

import lark
from lark import Lark, Token, Tree, UnexpectedCharacters, UnexpectedInput, UnexpectedToken
from lark.parsers.lalr_interactive_parser import InteractiveParser

from odsgen.cache import Cache
from odsgen.compiler.diagnostics import did_you_mean
from odsgen.compiler.diagnostics.mistake import Mistake
from odsgen.compiler.load.nodes import Text
from odsgen.compiler.syntax.tree import Node

MAX_NESTING = 100

_KEPT = 8192
_DEEPEST_STACK = 20 * MAX_NESTING  # No level of nesting takes that many of the parser's states.
_WORDS = {"NAME", "NOT_AS_NAME", "FIELD", "VARIABLE", "NUMBER", "STRING", "GENERIC", "LITERAL", "WORD", "DIRECTIVE"}
_OPERATORS = ("comparator", "additive", "multiplicative")
_CLOSERS = {"RPAR": "')'", "RSQB": "']'", "_CLOSE": "'>'", "MORETHAN": "'>'", "QMARK": "'?'", "ELSE": "'else'"}
_DIRECTIVES = ("type", "functional-type", "qualified", "ref", "struct", "arguments", "oilist", "custom")
# Habits from other languages, by what stands at the unexpected token, and what to write instead.
_HABITS = {
    r"(?<=&)&": "write 'and'",
    r"(?<=\|)\|": "write 'or'",
    r"[!#]\w+\.\w": "name its class: type '!poly.poly' is PolyType, and attribute '#poly.scheme' is SchemeAttr",
    r"!(?!=)": "write 'not'",
    r"=(?!=)": "an equation is written with '=='",
    r"%\w": "a variable is written with '$'",
    r"\?": "write 'a if condition else b'; the size '?' is 'dynamic'",
    r"(?<=\w)\(": "there are no methods: write a function, such as type($x) or rank($x), or a field",
    r"::": "write '.'",
}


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
    parser = Lark(grammar, parser="lalr", start=starts, keep_all_tokens=True, maybe_placeholders=False)
    parser.save(saved := BytesIO())
    stored.put(key, saved.getvalue(), {})
    return parser


@lru_cache(maxsize=_KEPT)
def _tree(language: str, rule: str, written: str) -> Tree[Token]:
    return _parser(language).parse(written, start=rule)


@lru_cache(maxsize=_KEPT)
def _parse(language: str, rule: str, text: Text, start: int, end: int | None) -> Node:
    written = text.value[start:end]
    if language == "expression" and rule == language and written.isidentifier():
        return Node("name", written, (), text, start, start + len(written))  # Most constraints and traits.
    try:
        if len(written) > _DEEPEST_STACK:
            _refuse_runaway(_parser(language).parse_interactive(written, start=rule), text, start)
        return _node(_tree(language, rule, written), text, start, 0, 0)[0]
    except UnexpectedInput as error:
        raise _syntax_mistake(error, language, text, start, written) from None


def _refuse_runaway(parser: InteractiveParser, text: Text, shift: int) -> None:
    """Text that is nested far past the limit is refused at once, not after all of it has been parsed."""
    for token in parser.iter_parse():
        if len(parser.parser_state.state_stack) > _DEEPEST_STACK:
            raise _too_deep(token, text, shift)


def _node(tree: Tree[Token], text: Text, shift: int, depth: int, brackets: int) -> tuple[Node, int, int]:
    """The node, and where it starts and ends with the brackets around it. An empty one ends at 0."""
    kind = str(tree.data)
    if kind in ("sum", "product"):
        depth += len(tree.children) // 2 - 1  # `a + b + c` is `(a + b) + c`.
    if depth > MAX_NESTING + 1 or brackets > MAX_NESTING:
        raise _too_deep(tree, text, shift)
    children, words, start, end = [], [], len(text.value), 0
    for child in tree.children:
        if isinstance(child, Tree):
            # `Name<[...]>` is one level, and so is an optional group with its sequence or an anchor with its mark.
            is_level = kind not in ("atom", "sequence", "anchored") and (kind, child.data) != ("generic", "list")
            node, first, last = _node(child, text, shift, depth + is_level, brackets + (kind == "atom"))
            children.append(node)
        else:
            first = shift + (child.start_pos or 0)
            last = first + len(child)
            if child.type in _WORDS or kind in _OPERATORS:
                words.append(child.value)
        start, end = min(start, first), max(end, last)
    if kind == "atom":
        return children[0], start, end
    word = " ".join(words)
    return Node(kind, word.removesuffix("<") or word, tuple(children), text, start if end else 0, end), start, end


def _too_deep(first: Tree[Token] | Token, text: Text, shift: int) -> Mistake:
    while isinstance(first, Tree) and first.children:
        first = first.children[0]
    start = shift + (getattr(first, "start_pos", 0) or 0)
    message = f"this is nested more than {MAX_NESTING} deep, which is the limit"
    return Mistake("too-deep", text.span_of(start, start + 1), message)


def _syntax_mistake(error: UnexpectedInput, language: str, text: Text, shift: int, written: str) -> Mistake:
    start, found, expected = len(written.rstrip()) - 1, "", set[str]()
    if isinstance(error, UnexpectedCharacters):
        start, found = error.pos_in_stream or 0, error.char
    elif isinstance(error, UnexpectedToken):
        expected = error.accepts or error.expected
        if error.token.type != "$END":
            start, found = error.token.start_pos or 0, str(error.token)
    if language == "format" and (misspelt := _misspelt_directive(written, start)):
        near = did_you_mean(misspelt[1], _DIRECTIVES) or f"the directives are {', '.join(_DIRECTIVES)}"
        return Mistake("unknown-name", text.span_of(*misspelt.span(1)), f"unknown directive '{misspelt[1]}'", help=near)
    span = text.span_of(shift + max(start, 0), shift + max(start, 0) + len(found or " "))
    message = f"unexpected '{found}' in this {language}" if found else f"this {language} ends too soon"
    closers = sorted({_CLOSERS[name] for name in expected if name in _CLOSERS})
    advice = f"{' or '.join(closers)} may be missing" if closers else None
    habit = _format_habit(written, start, found) if language == "format" else _expression_habit(written, start)
    return Mistake("syntax", span, message, help=(habit if found else None) or advice)


def _misspelt_directive(format: str, end: int) -> re.Match[str] | None:
    """The grammar reads `tpye($x)` as a word and an optional group, and so stumbles only later."""
    calls = re.compile(r"`[^`]*`|(?<![\w$<-])([A-Za-z_][\w-]*)[(<]").finditer(format, 0, end + 1)
    return next((call for call in calls if call[1] and call[1] not in _DIRECTIVES), None)


def _format_habit(format: str, start: int, found: str) -> str | None:
    if found == "`":
        return "a backtick is missing: literals are written `like this`"
    if re.match(r"%\w", format[start:]):
        return "a variable is written with '$'"
    is_punctuation = found and not found[0].isalnum() and found[0] not in "()^$`"
    return f"a literal needs backticks: `{found}`" if is_punctuation else None


def _expression_habit(expression: str, start: int) -> str | None:
    if re.search(r"\b[A-Z]\w*\s+<", expression[:start]):
        return "write no space between a name and its '<'"
    return next((cure for habit, cure in _HABITS.items() if re.compile(habit).match(expression, start)), None)
