"""Patterns are read, and their names checked."""

from __future__ import annotations

from odsgen.compiler.diagnostics import did_you_mean
from odsgen.compiler.diagnostics.mistake import Mistake
from odsgen.compiler.load.declarations import PatternDecl
from odsgen.compiler.resolve import constraints, functions
from odsgen.compiler.resolve.namespace import Entry
from odsgen.compiler.syntax.parse import parse_expression


def check_pattern(entry: Entry[PatternDecl]) -> None:
    declared, space = entry.decl, entry.space
    match = parse_expression(declared.match)
    if match.kind != "call":
        raise Mistake("bad-pattern", match.span, "a pattern matches an op, written as a call")
    bound = {node.word for node in match.walk() if node.kind == "variable"}
    others = [parse_expression(text) for text in (*constraints.rule_texts(declared.where), *declared.replace)]
    for node in (node for tree in (match, *others) for node in tree.walk()):
        if node.kind == "variable" and node.word not in bound:
            message = f"'{node.word}' is not bound by the pattern's 'match'"
            raise Mistake("unbound-variable", node.span, message, help=did_you_mean(node.word, bound))
        is_function = (
            node.word in functions.BUILT_IN or space.functions.find(node.word) or space.constraints.find(node.word)
        )
        if node.kind == "call" and not is_function and not space.ops.find(node.word.rpartition(".")[0]):
            space.ops.get(node.word, node.word_span)
