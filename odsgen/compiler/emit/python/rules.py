"""Rules as Python: for each, the values that it needs, the test that it is broken, and the error."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from odsgen.compiler import frozen
from odsgen.compiler.emit.python import views
from odsgen.compiler.emit.python.code import tree as py
from odsgen.compiler.emit.python.code.conditions import NEVER, negated
from odsgen.compiler.emit.python.code.printer import Printer
from odsgen.compiler.emit.python.code.texts import can_be_filled_in, concatenation
from odsgen.compiler.emit.python.translator import Translator
from odsgen.compiler.lower import lower_checks, lower_value
from odsgen.compiler.model import core
from odsgen.compiler.model.core import Term
from odsgen.compiler.model.definitions import Rule, Template
from odsgen.compiler.model.expressions import DYNAMIC, Literal
from odsgen.compiler.model.primitives import Primitive
from odsgen.compiler.model.sorts import INT, STR, Kind


@frozen.entity
class RuleCode:
    rule: Rule
    setup: py.Statements
    targets: tuple[str, ...]
    source: py.Expr | None
    values: py.Statements
    is_broken: py.Expr
    error: py.Expr

    def view(self, printer: Printer) -> views.Check:
        loop, depth = "", 3 if self.source else 2
        is_checked = self.is_broken != NEVER
        if self.source and is_checked:
            targets = printer.targets(self.targets)
            loop = f"{targets} in {printer.expression(self.source, 2, len(f'for {targets} in :'))}"
        return views.Check(
            self.rule.summary,
            printer.statements(self.setup),
            loop,
            printer.statements(self.values, depth),
            printer.expression(self.is_broken, depth, len("if :")) if is_checked else "",
            printer.expression(self.error, depth + 1, len("raise ")) if is_checked else "",
        )


def emit_rules(translator: Translator, rules: Iterable[Rule], error: str) -> list[RuleCode]:
    """Those of one function, in order. `error` is what makes the exception from a message."""
    return [_rule(translator, check, error) for check in lower_checks(rules)]


def emit_name(translator: Translator, template: Template) -> py.Expr:
    """Of a result or an alias. It is empty if a piece has no value."""
    if all(isinstance(piece, str) for piece in template):
        return py.Text("".join(map(str, template)))
    return py.call(
        "rt.name", *(py.Text(p) if isinstance(p, str) else translator.term(lower_value(p)) for p in template)
    )


def _rule(translator: Translator, check: core.Check, error: str) -> RuleCode:
    def code(setup: py.Statements, targets: tuple[str, ...], source: py.Expr | None) -> RuleCode:
        values = [translator.assignment(let) for let in check.shared]
        is_broken = negated(translator.passes(check.steps))
        raised = py.call(_blamed(translator, check.at) or error, _message(translator, check.message))
        return RuleCode(check.rule, setup, targets, source, values, is_broken, raised)

    if check.rounds is None:
        return code([], (), None)
    setup = translator.statements(
        check.setup, py.raising(error, py.Text(f"failed to verify that {check.rule.summary}"))
    )
    source = translator.source(check.rounds)
    with translator.inside(check.rounds, is_statement=True) as targets:
        return code(setup, targets, source)


def _blamed(translator: Translator, at: Term | None) -> py.Expr | None:
    if at is None:
        return None
    op = translator.term(at)
    return py.attribute(py.joined("or", op, translator.this) if core.is_optional(at) else op, "error")


def _message(translator: Translator, pieces: Sequence[str | Term]) -> py.Expr:
    shown = [[py.Text(piece)] if isinstance(piece, str) else _shown(translator, piece) for piece in pieces]
    return concatenation(code for codes in shown for code in codes)


def _shown(translator: Translator, term: Term) -> list[py.Expr]:
    """What an f-string shows as MLIR's diagnostics do needs no call."""
    if isinstance(term, Literal) and term.sort == INT and term.value != DYNAMIC:
        return [py.Text(str(term.value))]
    code = translator.term(term)
    if not core.is_optional(term):
        meaning = translator.meaning(term)
        is_count = isinstance(meaning, core.Apply) and meaning.primitive is Primitive.COUNT
        if term.sort == STR:
            return [code]
        if can_be_filled_in(code) and term.sort.kind is Kind.TYPE:
            return [py.Text("'"), code, py.Text("'")]
        if can_be_filled_in(code) and is_count:
            return [py.Formatted((code,))]
    return [py.call("rt.message", code)]
