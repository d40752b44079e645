"""Expressions of the rule language as text, put together with no more brackets than they need."""

from __future__ import annotations

import json
from collections.abc import Iterable
from dataclasses import dataclass

from odsgen.importer.names.symbols import Symbol

CHOICE, OR, AND, NOT, COMPARISON, SUM, PRODUCT, ATOM = range(8)
KEYWORDS = frozenset(["and", "as", "else", "for", "if", "in", "is", "not", "or", "true", "false", "dynamic"])
_OPPOSITES = {"==": "!=", "!=": "==", "<": ">=", ">=": "<", ">": "<=", "<=": ">", "in": "not in"}


@dataclass(frozen=True)
class Term:
    """`kind` is bool, int, float, str, enum, type, attribute, value, region, op or context; with an `s`, a list."""

    text: str
    kind: str
    level: int = ATOM
    operator: str = ""
    operands: tuple[Term, ...] = ()
    symbol: Symbol | None = None  # The class that it is known to have.
    is_optional: bool = False
    hides_shape: bool = False  # It may be a dialect's type that is shaped only in C++.

    def at(self, level: int) -> str:
        return self.text if self.level >= level else f"({self.text})"


TRUE, FALSE = Term("true", "bool"), Term("false", "bool")


def quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)


def call(function: str, kind: str, *arguments: Term) -> Term:
    return Term(f"{function}({', '.join(argument.text for argument in arguments)})", kind)


def field(subject: Term, name: str, kind: str) -> Term:
    return Term(f"{subject.at(ATOM)}.{name}", kind)


def listed(items: Iterable[Term], kind: str) -> Term:
    operands = tuple(items)
    return Term(f"[{', '.join(item.text for item in operands)}]", kind, operator="list", operands=operands)


def compare(left: Term, operator: str, right: Term) -> Term:
    return Term(f"{left.at(SUM)} {operator} {right.at(SUM)}", "bool", COMPARISON, operator, (left, right))


def arithmetic(left: Term, operator: str, right: Term) -> Term:
    level = SUM if operator in ("+", "-") else PRODUCT
    return Term(f"{left.at(level)} {operator} {right.at(level + 1)}", "int", level)


def satisfies(subject: Term, constraint: str) -> Term:
    return compare(subject, "is", Term(constraint, "constraint"))


def negation(term: Term) -> Term:
    if term in (TRUE, FALSE):
        return FALSE if term == TRUE else TRUE
    if term.operator == "not":
        return term.operands[0]
    if term.operator in _OPPOSITES and not any(operand.kind.endswith("s") for operand in term.operands):
        return compare(term.operands[0], _OPPOSITES[term.operator], term.operands[1])
    if term.operator == "is" and " " not in term.operands[1].text:
        return Term(f"{term.operands[0].at(SUM)} is not {term.operands[1].text}", "bool", COMPARISON, "not", (term,))
    return Term(f"not {term.at(ATOM)}", "bool", NOT, "not", (term,))


def conjuncts(term: Term) -> tuple[Term, ...]:
    return term.operands if term.operator == "and" else () if term == TRUE else (term,)


def all_of(terms: Iterable[Term]) -> Term:
    operands = tuple({each.text: each for term in terms for each in conjuncts(term)}.values())
    return FALSE if FALSE in operands else _joined(operands, "and", AND) if operands else TRUE


def any_of(terms: Iterable[Term]) -> Term:
    flat = [each for term in terms for each in (term.operands if term.operator == "or" else (term,)) if each != FALSE]
    operands = tuple({each.text: each for each in flat}.values())
    if TRUE in operands or not operands:
        return TRUE if operands else FALSE
    if len(operands) > 1 and len({(each.operator, *(o.text for o in each.operands[:1])) for each in operands}) == 1:
        operator, sides = operands[0].operator, [each.operands[-1] for each in operands if each.operands]
        if operator == "is":
            return satisfies(operands[0].operands[0], " | ".join(side.text for side in sides))
        if operator == "==" and all(side.kind == "int" for side in sides):
            return compare(operands[0].operands[0], "in", listed(sides, "ints"))
    return _joined(operands, "or", OR)


def _joined(operands: tuple[Term, ...], word: str, level: int) -> Term:
    if len(operands) == 1:
        return operands[0]
    return Term(f" {word} ".join(operand.at(NOT) for operand in operands), "bool", level, word, operands)
