"""Explains a syntax error in an expression or format by its likely cause and cure."""

from __future__ import annotations

import re

from odsgen.compiler.diagnostics import did_you_mean
from odsgen.compiler.diagnostics.mistake import Mistake
from odsgen.compiler.load.nodes import Text
from odsgen.compiler.syntax.tables import UnexpectedError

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
    r"(?<=<)<|(?<=>)>|>>|(?<=\*)\*": "there is no such operator: write pow(2, n), and multiply or divide by it",
    r"\^": "there is no such operator: write bit_xor(a, b), or pow(a, b) for a power",
    r"~": "there is no such operator: -1 - n has the other bits of n",
    r"for\b": "a comprehension has one 'for': nest two, inside flatten(...)",
}


def syntax_mistake(error: UnexpectedError, language: str, text: Text, shift: int, written: str) -> Mistake:
    start, found = error.start if error.found else len(written.rstrip()) - 1, error.found
    if language == "format" and (misspelt := _misspelt_directive(written, start)):
        near = did_you_mean(misspelt[1], _DIRECTIVES) or f"the directives are {', '.join(_DIRECTIVES)}"
        return Mistake("unknown-name", text.span_of(*misspelt.span(1)), f"unknown directive '{misspelt[1]}'", help=near)
    span = text.span_of(shift + max(start, 0), shift + max(start, 0) + len(found or " "))
    message = f"unexpected '{found}' in this {language}" if found else f"this {language} ends too soon"
    closers = sorted({_CLOSERS[name] for name in error.expected if name in _CLOSERS})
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
    if re.match(r"\(\s*[A-Za-z][\w.]*\s+[$(]", expression):
        return "an op is written as a call, as in neg(neg($x))"
    if re.search(r"\b[A-Z]\w*\s+<", expression[:start]):
        return "write no space between a name and its '<'"
    return next((cure for habit, cure in _HABITS.items() if re.compile(habit).match(expression, start)), None)
