"""Python conditions, kept as lists of tests so that they can be negated, joined and pruned."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass

from odsgen.compiler.python.source import Lines, block, indented

_WIDTH = 104


@dataclass(frozen=True)
class Test:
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


def truthy(text: str) -> Test:
    """Of a name or call."""
    return Test(text, f"not {text}")


def comparison(left: str, operator: str, right: str, *, is_ordered: bool = True) -> Test:
    """Floats are not `is_ordered`: with a NaN, `a < b` and `a >= b` are both false."""
    opposite = _OPPOSITES.get(operator) or (_ORDER_OPPOSITES[operator] if is_ordered else None)
    return Test(f"{left} {operator} {right}", opposite and f"{left} {opposite} {right}")


def all_of(*conditions: Iterable[Test], known: frozenset[str] = frozenset()) -> Condition:
    tests = {test.text: test for condition in conditions for test in condition if test.text not in known}
    return NEVER if "False" in tests else tuple(tests.values())


def any_of(alternatives: Iterable[Condition]) -> Condition:
    possible = list(dict.fromkeys(alternative for alternative in alternatives if alternative != NEVER))
    if ALWAYS in possible:
        return ALWAYS
    if len(possible) <= 1:
        return possible[0] if possible else NEVER
    texts = (text_of(option) if len(option) == 1 else f"({text_of(option)})" for option in possible)
    return (Test(" or ".join(texts), is_or=True),)


def negated(condition: Condition) -> Condition:
    if condition in (ALWAYS, NEVER):
        return NEVER if condition == ALWAYS else ALWAYS
    return (condition[0].negated() if len(condition) == 1 else Test(f"not ({text_of(condition)})"),)


def text_of(condition: Condition) -> str:
    if len(condition) == 1:
        return condition[0].text
    return " and ".join(f"({test.text})" if test.is_or else test.text for test in condition) or "True"


def _over_lines(start: str, condition: Condition, end: str) -> Lines:
    tests = [f"({test.text})" if test.is_or and len(condition) > 1 else test.text for test in condition]
    return [f"{start}(", *indented([tests[0], *(f"and {test}" for test in tests[1:])]), f"){end}"]


def unless(condition: Condition, *body: str) -> Lines:
    """Statements that run `body` if the condition fails."""
    if condition in (ALWAYS, NEVER):
        return [] if condition == ALWAYS else list(body)
    if len(text_of(condition)) <= _WIDTH:
        return block(f"if {text_of(negated(condition))}", body)
    return [*_over_lines("if not ", condition, ":"), *indented(body)]


def returning(condition: Condition) -> Lines:
    """A lone comparison may be of `Any`, which a function that returns `bool` must not hand on."""
    text = text_of(condition)
    if (
        len(condition) == 1
        and not condition[0].is_or
        and any(f" {sign} " in text for sign in ("==", "!=", *_ORDER_OPPOSITES))
    ):
        return [f"return bool({text})"]
    return [f"return {text}"] if len(text) <= _WIDTH else _over_lines("return ", condition, "")
