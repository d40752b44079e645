"""The marks in a printed text with which the runtime tells whether it would be misread. `readback/` places them."""

from __future__ import annotations

from odsgen.compiler.emit.python.code import tree as py
from odsgen.compiler.emit.python.code.texts import Piece
from odsgen.compiler.model import formats as fm
from odsgen.compiler.readback.guards import Guard
from odsgen.compiler.readback.plans import Plan
from odsgen.compiler.readback.tokens import Tokens, spelled


def spelled_tokens(tokens: Tokens) -> py.Expr:
    return py.Text(spelled(tokens))


def not_before(tokens: Tokens) -> list[Piece]:
    return [py.call("rt.not_before", spelled_tokens(tokens))] if tokens else []


def guarded(text: py.Expr, guard: Guard) -> py.Expr:
    cases = {"blank": guard.blank, "written": guard.written, "untyped": guard.untyped}
    arguments = py.named(**{case: spelled_tokens(tokens) for case, tokens in cases.items() if tokens})
    return py.call("rt.guarded", text, *arguments) if arguments else text


def seam(plan: Plan, element: fm.Element) -> list[Piece]:
    return ["rt.SEAM"] if element in plan.seams else []
