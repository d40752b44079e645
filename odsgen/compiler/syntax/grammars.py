"""Runs Lark on an expression or format, and boils its tree down to an outline."""

from __future__ import annotations

from functools import cache
from io import BytesIO
from pathlib import Path

import lark
from lark import Lark, Token, Tree, UnexpectedInput

from odsgen.compiler.diagnostics.mistake import Mistake
from odsgen.compiler.load.nodes import Text
from odsgen.compiler.resources import CACHE
from odsgen.compiler.syntax.syntax_errors import syntax_mistake
from odsgen.compiler.syntax.tree import MAX_NESTING, Outline

_LANGUAGES = {"expression": "expression", "each": "expression", "format": "format"}  # By start rule.
_DEEPEST_STACK = 20 * MAX_NESTING  # No level of nesting takes that many of the parser's states.
_WORDS = {"NAME", "NOT_AS_NAME", "FIELD", "VARIABLE", "NUMBER", "STRING", "GENERIC", "LITERAL", "WORD", "DIRECTIVE"}
_OPERATORS = ("comparator", "additive", "multiplicative")


class _TooDeepError(Exception):
    def __init__(self, first: Tree[Token] | Token) -> None:
        while isinstance(first, Tree) and first.children:
            first = first.children[0]
        self.start: int = getattr(first, "start_pos", 0) or 0


def parse_outline(rule: str, written: str, text: Text, shift: int) -> Outline:
    """`written` starts at `shift` in `text`, which is only needed to point at a mistake."""
    parser = _parser(_LANGUAGES[rule])
    try:
        if len(written) > _DEEPEST_STACK:
            _refuse_runaway(parser, rule, written)
        return _outline(parser.parse(written, start=rule), 0, 0)[0]
    except UnexpectedInput as error:
        raise syntax_mistake(error, _LANGUAGES[rule], text, shift, written) from None
    except _TooDeepError as error:
        span = text.span_of(shift + error.start, shift + error.start + 1)
        raise Mistake("too-deep", span, f"this is nested more than {MAX_NESTING} deep, which is the limit") from None


@cache
def _parser(language: str) -> Lark:
    """Building the tables takes longer than compiling a small dialect, so they are kept between runs."""
    key = ("grammar", language, lark.__version__)
    if tables := CACHE.get(key):
        return Lark.load(BytesIO(tables))
    grammar = Path(__file__).with_name(f"{language}.lark").read_text(encoding="utf-8")
    starts = [rule for rule, owner in _LANGUAGES.items() if owner == language]
    parser = Lark(grammar, parser="lalr", start=starts, keep_all_tokens=True, maybe_placeholders=False)
    parser.save(saved := BytesIO())
    CACHE.put(key, saved.getvalue(), {})
    return parser


def _refuse_runaway(parser: Lark, rule: str, written: str) -> None:
    """Text that is nested far past the limit is refused at once, not after all of it has been parsed."""
    stepper = parser.parse_interactive(written, start=rule)
    for token in stepper.iter_parse():
        if len(stepper.parser_state.state_stack) > _DEEPEST_STACK:
            raise _TooDeepError(token)


def _outline(tree: Tree[Token], depth: int, brackets: int) -> tuple[Outline, int, int]:
    """The outline, and where it starts and ends with the brackets around it."""
    kind = str(tree.data)
    if kind in ("sum", "product"):
        depth += len(tree.children) // 2 - 1  # `a + b + c` is `(a + b) + c`.
    if depth > MAX_NESTING + 1 or brackets > MAX_NESTING:
        raise _TooDeepError(tree)
    children, words, start, end = [], [], 0, 0
    for child in tree.children:
        if isinstance(child, Tree):
            # `Name<[...]>` is one level, and so is an optional group with its sequence or an anchor with its mark.
            is_level = kind not in ("atom", "sequence", "anchored") and (kind, child.data) != ("generic", "list")
            inner, first, last = _outline(child, depth + is_level, brackets + (kind == "atom"))
            children.append(inner)
        else:
            first = child.start_pos or 0
            last = first + len(child)
            if child.type in _WORDS or kind in _OPERATORS:
                words.append(child.value)
        if last:
            start, end = start if end else first, last
    if kind == "atom":
        return children[0], start, end
    word = " ".join(words)
    return (kind, word.removesuffix("<") or word, tuple(children), start, end), start, end
