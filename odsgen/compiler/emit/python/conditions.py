"""Python conditions, kept as lists of tests so that they can be negated, joined and pruned."""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import NamedTuple

from odsgen.compiler.emit.python.layout import STRING
from odsgen.compiler.emit.python.source import Lines, block


class Test(NamedTuple):
    text: str
    negation: str | None = None
    is_or: bool = False  # Whether it needs parentheses beside an `and`.

    def negated(self) -> Test:
        if self.negation:
            return Test(self.negation, None if self.is_or else self.text)
        return Test(f"not ({self.text})", None if self.is_or else self.text)


Condition = tuple[Test, ...]
"""Tests that must all pass, in an order in which each may rely on those before it."""

ALWAYS: Condition = ()
NEVER: Condition = (Test("False", "True"),)

_OPPOSITES = {"==": "!=", "!=": "==", "is": "is not", "is not": "is", "in": "not in", "not in": "in"}
_ORDER_OPPOSITES = {"<": ">=", ">=": "<", ">": "<=", "<=": ">"}
_MIRRORED = {"==": "==", "!=": "!=", "<": ">", ">": "<", "<=": ">=", ">=": "<="}
_CONSTANT = re.compile(rf"-?[\d.]+|ir\.DYNAMIC|\(\)|{STRING}")
_INSTANCE_TEST = re.compile(r"isinstance\(([\w.]+), ([\w.| ]+)\)")


def truthy(text: str) -> Test:
    """Of a name or call."""
    return Test(text, f"not {text}")


def comparison(left: str, operator: str, right: str, *, is_ordered: bool = True) -> Test:
    """Floats are not `is_ordered`: with a NaN, `a < b` and `a >= b` are both false."""
    opposite = _OPPOSITES.get(operator) or (_ORDER_OPPOSITES[operator] if is_ordered else None)
    if _CONSTANT.fullmatch(left) and not _CONSTANT.fullmatch(right) and operator in _MIRRORED:
        return comparison(right, _MIRRORED[operator], left, is_ordered=is_ordered)  # As linters want it.
    return Test(f"{left} {operator} {right}", opposite and f"{left} {opposite} {right}")


def all_of(*conditions: Iterable[Test], known: frozenset[str] = frozenset()) -> Condition:
    tests = {test.text: test for condition in conditions for test in condition if test.text not in known}
    return NEVER if "False" in tests else tuple(tests.values())


def any_of(alternatives: Iterable[Condition]) -> Condition:
    possible = list(dict.fromkeys(alternative for alternative in alternatives if alternative != NEVER))
    if ALWAYS in possible:
        return ALWAYS
    possible = _with_instance_tests_joined(possible)
    if len(possible) <= 1:
        return possible[0] if possible else NEVER
    texts = (text_of(option) if len(option) == 1 else f"({text_of(option)})" for option in possible)
    return (Test(" or ".join(texts), is_or=True),)


def _with_instance_tests_joined(alternatives: list[Condition]) -> list[Condition]:
    joined: list[Condition] = []
    for option in alternatives:
        before, now = (_INSTANCE_TEST.fullmatch(text_of(each)) for each in (joined[-1] if joined else NEVER, option))
        if before and now and before[1] == now[1]:
            joined[-1] = (truthy(f"isinstance({now[1]}, {before[2]} | {now[2]})"),)
        else:
            joined.append(option)
    return joined


def negated(condition: Condition) -> Condition:
    if condition in (ALWAYS, NEVER):
        return NEVER if condition == ALWAYS else ALWAYS
    return (condition[0].negated() if len(condition) == 1 else Test(f"not ({text_of(condition)})"),)


def text_of(condition: Condition) -> str:
    if len(condition) == 1:
        return condition[0].text
    return " and ".join(f"({test.text})" if test.is_or else test.text for test in condition) or "True"


def unless(condition: Condition, *body: str) -> Lines:
    """Statements that run `body` if the condition fails."""
    if condition in (ALWAYS, NEVER):
        return [] if condition == ALWAYS else list(body)
    return block(f"if {text_of(negated(condition))}", body)


def returning(condition: Condition) -> Lines:
    """A lone comparison may be of `Any`, which a function that returns `bool` must not hand on."""
    text = text_of(condition)
    if (
        len(condition) == 1
        and not condition[0].is_or
        and any(f" {sign} " in text for sign in ("==", "!=", *_ORDER_OPPOSITES))
    ):
        return [f"return bool({text})"]
    return [f"return {text}"]
