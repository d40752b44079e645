"""Has Lark turn a grammar into tables of plain data."""

from __future__ import annotations

import re
from collections.abc import Collection
from pathlib import Path

from lark import Lark
from lark.grammar import Rule
from lark.lexer import TerminalDef
from lark.parsers.lalr_analysis import Shift

from odsgen.compiler.syntax.tables import Action, Lexicon, Reduction, Tables


def make_tables(language: str, starts: Collection[str]) -> Tables:
    grammar = Path(__file__).with_name(f"{language}.lark").read_text(encoding="utf-8")
    lark = Lark(grammar, parser="lalr", start=list(starts), maybe_placeholders=False)
    table = lark.parse_interactive("", start=min(starts)).parser_state.parse_conf.parse_table
    actions: list[dict[str, Action]] = [
        {str(symbol): to if action is Shift else _reduction(to) for symbol, (action, to) in table.states[at].items()}
        for at in range(len(table.states))
    ]
    terminals = [terminal for terminal in lark.terminals if terminal.name not in lark.ignore_tokens]
    terminals.sort(key=lambda each: (-each.priority, -each.pattern.max_width, -len(each.pattern.value), each.name))
    expected = [frozenset(each.name for each in terminals if each.name in row) for row in actions]
    lexicons = {names: _lexicon([each for each in terminals if each.name in names]) for names in set(expected)}
    ends = {start: (table.start_states[start], table.end_states[start]) for start in starts}
    return actions, [lexicons[names] for names in expected], _lexicon(terminals), ends


def _reduction(rule: Rule) -> Reduction:
    """In a grammar, `_rule` never makes a node, and `?rule` makes none of a lone child."""
    name = str(rule.origin.name)
    kind = "" if name.startswith("_") else str(rule.alias or name)
    return name, len(rule.expansion), kind, bool(rule.options.expand1 and not rule.alias)


def _lexicon(terminals: list[TerminalDef]) -> Lexicon:
    """A fixed word that a pattern matches too is a keyword: only a whole match of the pattern can be one."""
    fixed = [each for each in terminals if each.pattern.type == "str"]
    keywords = {
        (str(general.name), word.pattern.value): str(word.name)
        for general in terminals
        if general.pattern.type == "re"
        for word in fixed
        if word.priority == general.priority and re.fullmatch(general.pattern.to_regexp(), word.pattern.value)
    }
    kept = (each for each in terminals if each.name not in keywords.values())
    return "|".join(f"(?P<{each.name}>{each.pattern.to_regexp()})" for each in kept), keywords
