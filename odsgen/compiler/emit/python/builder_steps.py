"""What the named builders of ops, types and attributes do alike: check their arguments, and compute values."""

from __future__ import annotations

from odsgen.compiler.emit.python import arguments
from odsgen.compiler.emit.python.code import tree as py
from odsgen.compiler.emit.python.parameters import Parameters
from odsgen.compiler.emit.python.translator import Translator
from odsgen.compiler.lower import Body
from odsgen.compiler.model.definitions import Builder
from odsgen.compiler.model.expressions import Expr, Invoke, Make, parts_in
from odsgen.compiler.model.sorts import INT, Kind


class BuilderSteps:
    """`statements` starts with the checks, and grows by what each computed value needs."""

    def __init__(self, translator: Translator, builder: Builder, of_op: Parameters | None = None) -> None:
        self.translator = translator
        self.builder = builder
        values = builder.calls[1] if builder.calls else [value for _, value in builder.sets]
        self.lowered = Body([*(rule.holds for rule in builder.requires), *values], raising=True)
        self.statements: py.Statements = []
        self._check_arguments(of_op)

    def _check_arguments(self, of_op: Parameters | None) -> None:
        builder, module = self.builder, self.translator.module
        self.statements += of_op.split_mixed("cls") if of_op else []
        for part in builder.parameters:
            name, default = str(self.translator.read(part)), self.translator.default(part)
            if of_op:
                self.statements += of_op.check(part, "cls", default)
            else:
                self.statements += arguments.check_in_place(module, part, name, "cls", default)
            if part.constraint:
                self.statements.append(
                    py.do("rt.check_parameter", py.Text(part.name), name, module.constraint(part.constraint))
                )
        for rule in builder.requires:
            unmet = py.raising("rt.unmet", "cls", py.Text(builder.name), py.Text(rule.summary))
            self.statements += self.translator.statements(self.lowered.require(rule.holds), unmet)

    def computed(self, what: str, value: Expr, *, optional: bool = False) -> py.Expr:
        block = self.lowered.value(value, optional=optional)
        failure = py.raising("rt.cannot_build", "cls", py.Text(self.builder.name), py.Text(what))
        self.statements += self.translator.statements(block.steps, failure)
        code = self.translator.term(block.result)
        if isinstance(code, py.Call) and _is_made_of_integers(value):
            return py.call("rt.exactly", code.function, *code.arguments)
        return code


def _is_made_of_integers(value: Expr) -> bool:
    """Whether it is a builtin attribute made of integers that the caller chooses, which must not wrap around."""
    match value:
        case Invoke(function) if not function.is_conversion:
            return False
        case Make(cls, given) if cls.dialect or None in given:
            return False
        case Invoke(_, (*_, last), sort) | Make(_, (*_, last), sort) if last:
            return sort.kind is Kind.ATTRIBUTE and last.sort.leaf == INT and bool(parts_in(last))
    return False
