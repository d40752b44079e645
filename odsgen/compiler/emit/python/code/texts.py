"""Code that builds up a piece of text, some of it under conditions."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from itertools import groupby
from typing import TypeAlias

from odsgen.compiler import frozen
from odsgen.compiler.emit.python.code import tree as py
from odsgen.compiler.emit.python.code.conditions import when
from odsgen.compiler.emit.python.code.tree import Expr, Statements, Text

_MOST_OPERANDS = 3


@frozen.entity
class Choice:
    condition: Expr
    then: Sequence[Piece]
    otherwise: Sequence[Piece] = ()


Piece: TypeAlias = Expr | Choice
"""Fixed `Text`, code that gives text, or a choice."""


def concatenation(pieces: Iterable[Expr]) -> Expr:
    """With f-strings where Python 3.11 allows them."""
    operands: list[Expr] = []
    for is_formatted, group in groupby((piece for piece in pieces if piece != Text("")), can_be_filled_in):
        run = list(group)
        if not is_formatted or len(run) == 1:
            operands += run
        elif all(isinstance(piece, Text) for piece in run):
            operands.append(Text("".join(piece.value for piece in run if isinstance(piece, Text))))
        else:
            operands.append(py.Formatted(tuple(inner for piece in run for inner in _filled_in(piece))))
    return py.joined("+", *operands) if operands else Text("")


def _filled_in(piece: Expr) -> Sequence[Expr]:
    return piece.pieces if isinstance(piece, py.Formatted) else [piece]


def can_be_filled_in(piece: Expr) -> bool:
    return isinstance(piece, Text | py.Formatted) or _has_no_quotes(piece)


def _has_no_quotes(code: Expr) -> bool:
    match code:
        case py.Attribute(inner) | py.Labelled(str(), inner):
            return _has_no_quotes(inner)
        case py.Call(function, arguments):
            return all(map(_has_no_quotes, (function, *arguments)))
        case py.Subscript(owner, index):
            return _has_no_quotes(owner) and _has_no_quotes(index)
        case py.Slice(items) | py.Display("()", items) | py.Joined(_, items):
            return all(map(_has_no_quotes, items))
    return isinstance(code, str)


def returning_text(pieces: Sequence[Piece], finish: Callable[[Expr], Expr] | None = None) -> Statements:
    """`finish` makes what is returned of the text."""
    runs = _runs(pieces)
    if len(runs) <= 1 and not any(isinstance(run, Choice) for run in runs):
        statements, text = [], concatenation(run for run in runs if not isinstance(run, Choice))
    else:
        first, last = runs[0], runs[-1]
        ending = last.operands if isinstance(last, py.Joined) else [] if isinstance(last, Choice) else [last]
        middle = runs[not isinstance(first, Choice) : len(runs) - len(ending[:1])]
        statements = [py.Assign("text", Text("") if isinstance(first, Choice) else first), *_appending(middle)]
        text = py.joined("+", "text", *ending)
    return [*statements, py.returning(finish(text) if finish else text)]


def _runs(pieces: Sequence[Piece]) -> list[Piece]:
    """The choices, and for each stretch between them one expression, or several if it would be long."""
    runs: list[Piece] = []
    for is_choice, group in groupby(_decided(pieces), lambda piece: isinstance(piece, Choice)):
        run = list(group)
        text = None if is_choice else concatenation(piece for piece in run if not isinstance(piece, Choice))
        is_long = isinstance(text, py.Joined) and len(text.operands) > _MOST_OPERANDS
        runs += run if text is None else text.operands if isinstance(text, py.Joined) and is_long else [text]
    return runs


def _decided(pieces: Sequence[Piece]) -> Iterable[Piece]:
    for piece in pieces:
        if isinstance(piece, Choice) and piece.condition in ("True", "False"):
            yield from _decided(piece.then if piece.condition == "True" else piece.otherwise)
        elif piece != Text(""):
            yield piece


def _appending(runs: Sequence[Piece]) -> Statements:
    statements: Statements = []
    for run in runs:
        if isinstance(run, Choice):
            statements += when(run.condition, _appending(_runs(run.then)), _appending(_runs(run.otherwise)))
        else:
            statements.append(py.Assign("text", run, operator="+="))
    return statements
