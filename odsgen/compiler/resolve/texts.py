"""Messages and summaries, with `$parameter`, `${parameter|separator}` and `${expression}` filled in."""

from __future__ import annotations

import re
from collections.abc import Callable

from odsgen.compiler.load.nodes import Text
from odsgen.compiler.model.definitions import Template
from odsgen.compiler.model.expressions import Expr, Literal
from odsgen.compiler.model.sorts import STR
from odsgen.compiler.resolve.scope import Argument, Scope, plain_word, string_value
from odsgen.compiler.resolve.sorts import coercion
from odsgen.compiler.syntax.parse import parse_expression

_PLACE = re.compile(r"\$(?:(?P<name>\w+)|\{(?P<listed>\w+)\|(?P<separator>[^{}]*)\}|\{(?P<expression>[^{}]*)\}|\$)")


def fill_parameters(text: Text, scope: Scope) -> str:
    """Only the parameters of the trait; all else stays as it is."""
    return _fill(text, scope, _as_words)


def constraint_summary(text: Text, scope: Scope) -> str:
    """A parameter that is a constraint stands for its summary, and a list of them for `a or b`.

    Some of ODS's summaries start with a space, as they are meant to follow another.
    """
    return " " * (text.style == '"' and text.value.startswith(" ")) + _fill(text, scope, _as_summaries)


def resolve_template(text: Text, scope: Scope) -> Template:
    """A message that can also hold expressions. `$$` is a dollar sign."""
    pieces: list[str | Expr] = [""]
    end = 0
    for place in _PLACE.finditer(text.value):
        piece: str | Expr = "$" if place[0] == "$$" else _filled(place, scope, _as_words)
        if place["expression"] is not None:
            piece = scope.expression(parse_expression(text, *place.span("expression")))
            piece = str(piece.value) if isinstance(piece, Literal) and piece.sort == STR else piece
        pieces[-1] = f"{pieces[-1]}{text.value[end : place.start()]}{piece if isinstance(piece, str) else ''}"
        pieces += [] if isinstance(piece, str) else [piece, ""]
        end = place.end()
    pieces[-1] = f"{pieces[-1]}{text.value[end:].rstrip()}"
    return tuple(piece for piece in pieces if piece != "")


def resolve_name_template(text: Text, scope: Scope) -> Template:
    """In the name of a value, an attribute stands for what it holds."""
    pieces = resolve_template(text, scope)
    return tuple(piece if isinstance(piece, str) else coercion.unwrapped(piece, scope) for piece in pieces)


def _fill(text: Text, scope: Scope, spell: Callable[[Argument, str | None], str]) -> str:
    return _PLACE.sub(lambda place: _filled(place, scope, spell), text.value.strip())


def _filled(place: re.Match[str], scope: Scope, spell: Callable[[Argument, str | None], str]) -> str:
    argument = scope.names.get(place["name"] or place["listed"] or "")
    return spell(argument, place["separator"]) if isinstance(argument, Argument) else place[0]


def _as_words(argument: Argument, separator: str | None) -> str:
    if (found := argument.followed()).is_default and found.node.kind in ("string", "quoted"):
        return fill_parameters(Text.at(string_value(found.node), found.node.span), found.scope)
    return (", " if separator is None else separator).join(plain_word(item) for item in argument.items())


def _as_summaries(argument: Argument, separator: str | None) -> str:
    items = argument.items()
    if not all(is_constraint(item) for item in items):
        return _as_words(argument, separator)
    summaries = (item.scope.constraint(item.node).summary for item in items)
    return (" or " if separator is None else separator).join(summaries)


def is_constraint(item: Argument) -> bool:
    node = item.node
    if node.kind in ("union", "intersection", "not", "list"):
        return bool(node.children) and is_constraint(Argument(node.children[0], item.scope).followed())
    return node.kind == "generic" or (node.kind == "name" and bool(item.scope.space.constraints.find(node.word)))
