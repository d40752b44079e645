"""Parses a text with the LALR tables that Lark has made of a grammar.

Lark's own driver is five times as slow, and importing it would be a tenth of the time that an edit takes.
"""

from __future__ import annotations

import re
from collections.abc import Collection
from functools import cache
from typing import Any, TypeAlias

from odsgen.compiler.syntax.tree import MAX_NESTING

Reduction: TypeAlias = tuple[str, int, str, bool]
"""A rule's name, its length, the kind of tree that it makes if any, and whether a lone child stands for that."""
Action: TypeAlias = int | Reduction
"""A number is the state to go to."""
Lexicon: TypeAlias = tuple[str, dict[tuple[str, str], str]]
"""A pattern with a group for each terminal, and by terminal and text, the keywords that such a match is instead."""
Tables: TypeAlias = tuple[list[dict[str, Action]], list[Lexicon], Lexicon, dict[str, tuple[int, int]]]
"""For each state its actions and its lexicon; the lexicon of all; for each start rule its first and last state."""

Token: TypeAlias = tuple[str, str, int]
"""Its terminal, its text and where it starts."""
Tree: TypeAlias = tuple[str, list["Tree | Token"]]
"""Its kind and its children."""

END = "$END"
_DEEPEST_STACK = 20 * MAX_NESTING  # No level of nesting takes that many states.
_BLANKS = re.compile(r"\s*")
_compiled = cache(re.compile)


class UnexpectedError(Exception):
    """At the end of the text, nothing is `found`. The terminals that are `expected` could have stood there."""

    def __init__(self, start: int, found: str, expected: Collection[str]) -> None:
        self.start, self.found, self.expected = start, found, expected


class TooDeepError(Exception):
    def __init__(self, start: int) -> None:
        self.start = start


class Parser:
    def __init__(self, tables: Tables) -> None:
        self._actions: list[dict[str, Any]]  # Which kind of action a symbol has is known where it is looked up.
        self._actions, self._lexicons, self._whole_lexicon, self._ends = tables

    def parse(self, start: str, text: str) -> Tree:
        actions, (state, last) = self._actions, self._ends[start]
        states, end = [state], 0
        values: list[Any] = []  # Tokens, trees, and lists of those from the rules that make no tree.
        while True:
            token = _token(self._lexicons[state], text, end)
            if token is None:
                raise self._unexpected(text, end, states)
            terminal, word, at = token
            while type(action := actions[state].get(terminal)) is tuple:
                rule, length, kind, gives_way = action
                if length == 1 and gives_way and type(values[-1]) is tuple:  # Most are, on the way up from an operand.
                    state = states[-1] = actions[states[-2]][rule]
                else:
                    children = _taken(values, length)
                    is_lone = gives_way and len(children) == 1
                    values.append(children[0] if is_lone else (kind, children) if kind else children)
                    del states[len(states) - length :]
                    states.append(state := actions[states[-1]][rule])
                if state == last and terminal == END:
                    tree: Tree = values[0]
                    return tree
            if action is None:
                raise UnexpectedError(at, word, self._expected(states))
            if len(states) > _DEEPEST_STACK:
                raise TooDeepError(at)
            states.append(state := action)
            values.append(token)
            end = at + len(word)

    def _unexpected(self, text: str, end: int, states: list[int]) -> UnexpectedError:
        if token := _token(self._whole_lexicon, text, end):
            return UnexpectedError(token[2], token[1], self._expected(states))
        start = len(text) - len(text[end:].lstrip())
        return UnexpectedError(start, text[start], ())

    def _expected(self, states: list[int]) -> list[str]:
        def can_follow(terminal: str, stack: list[int]) -> bool:
            while isinstance(action := self._actions[stack[-1]].get(terminal), tuple):
                del stack[len(stack) - action[1] :]
                stack.append(self._actions[stack[-1]][action[0]])
            return action is not None

        return [each for each in self._actions[states[-1]] if each.isupper() and can_follow(each, states.copy())]


def _token(lexicon: Lexicon, text: str, end: int) -> Token | None:
    pattern, keywords = lexicon
    start = _BLANKS.match(text, end).end()  # type: ignore[union-attr]
    if start == len(text):
        return END, "", start
    match = _compiled(pattern).match(text, start)
    if not (match and (terminal := match.lastgroup)):
        return None
    return keywords.get((terminal, match[0]), terminal), match[0], start


def _taken(values: list[Any], count: int) -> list[Any]:
    """The last ones, with lists spliced in. A list at the start is reused, or a long repetition would be quadratic."""
    first = len(values) - count
    children = values.pop(first) if count and type(values[first]) is list else []
    for value in values[first:]:
        if type(value) is list:
            children += value
        else:
            children.append(value)
    del values[first:]
    return children
