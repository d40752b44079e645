"""Statements that build up a piece of text, some of it under conditions."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import groupby

from odsgen.compiler import frozen
from odsgen.compiler.emit.python.conditions import Condition, negated, text_of
from odsgen.compiler.emit.python.source import Computed, Lines, block, concatenation

_MOST_PER_STATEMENT = 96


@frozen.entity
class Choice:
    condition: Condition
    then: Sequence[Piece]
    otherwise: Sequence[Piece] = ()


Piece = str | Computed | Choice


def returning_text(pieces: Sequence[Piece], finish: str = "{}") -> Lines:
    """`finish` makes what is returned of the text."""
    runs = _runs(pieces)
    if not runs or (len(runs) == 1 and not isinstance(runs[0], Choice)):
        return [f"return {finish.format(runs[0] if runs else concatenation([]))}"]
    first = '""' if isinstance(runs[0], Choice) else runs.pop(0)
    last = "" if isinstance(runs[-1], Choice) else f" + {runs.pop()}"
    return [f"text = {first}", *_appending(runs), "return " + finish.format(f"text{last}")]


def _runs(pieces: Sequence[Piece]) -> list[str | Choice]:
    """The choices, and an expression for each stretch between them that fits a line."""
    runs: list[str | Choice] = []
    for is_choice, group in groupby((piece for piece in pieces if piece), lambda piece: isinstance(piece, Choice)):
        stretch: list[str | Computed] = []
        for piece in group:
            if isinstance(piece, Choice):
                runs.append(piece)
                continue
            if stretch and isinstance(piece, Computed) and len(concatenation([*stretch, piece])) > _MOST_PER_STATEMENT:
                runs.append(concatenation(stretch))
                stretch = []
            stretch.append(piece)
        runs += [] if is_choice else [concatenation(stretch)]
    return runs


def _appending(runs: Sequence[str | Choice]) -> Lines:
    lines: Lines = []
    for run in runs:
        if isinstance(run, str):
            lines.append(f"text += {run}")
            continue
        then, otherwise = _appending(_runs(run.then)), _appending(_runs(run.otherwise))
        if then:
            lines += [*block(f"if {text_of(run.condition)}", then), *(block("else", otherwise) if otherwise else [])]
        elif otherwise:
            lines += block(f"if {text_of(negated(run.condition))}", otherwise)
    return lines
