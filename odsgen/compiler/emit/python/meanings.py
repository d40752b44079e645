"""A module's `_meanings` and `_runners`: what its ops compute, and the hooks that run them."""

from __future__ import annotations

from collections.abc import Sequence

from odsgen.compiler.emit.python import views
from odsgen.compiler.emit.python.code import tree as py
from odsgen.compiler.emit.python.code.conditions import unless
from odsgen.compiler.emit.python.code.literals import docstring
from odsgen.compiler.emit.python.module import Module
from odsgen.compiler.emit.python.pattern_matchers import op_class_name
from odsgen.compiler.emit.python.private_names import Namer, private_name
from odsgen.compiler.emit.python.translator import Translator
from odsgen.compiler.lower import lower_case
from odsgen.compiler.model import core
from odsgen.compiler.model.definitions import Op
from odsgen.compiler.model.expressions import TRUE, Arity, Local, Role
from odsgen.compiler.model.meanings import Case, Meaning
from odsgen.compiler.model.python_names import member_name

_OF_MEANINGS = "What each op computes. Runs when a fold or the interpreter first asks."


def emit_meanings(module: Module) -> views.Table:
    namer, functions = Namer(module.global_names, ["declared"]), list[views.Function]()
    with module.imports.late():
        entries = [
            py.Labelled(f"{op_class_name(module, op)}: ", _meaning(module, op, op.meaning, namer, functions))
            for op in module.dialect.ops
            if op.meaning
        ]
    return _table(module, "_meanings", _OF_MEANINGS, entries, ["from odsgen.rewrite import declared"], functions)


def emit_meanings_from(part: str) -> views.Table:
    """For a dialect that has them in a module of their own."""
    return views.Table("_meanings", docstring(_OF_MEANINGS), [f"from . import {part}"], [], [], f"{part}._meanings()")


def emit_runners(module: Module) -> views.Table:
    with module.imports.late():
        runners = module.dialect.rewrites.runners
        entries = [py.Labelled(f"{op_class_name(module, op)}: ", module.hook(hook)) for op, hook in runners]
    return _table(module, "_runners", "The hooks that run ops. Runs when the interpreter first asks.", entries)


def _table(
    module: Module,
    name: str,
    summary: str,
    entries: Sequence[py.Expr],
    imports: Sequence[str] = (),
    functions: Sequence[views.Function] = (),
) -> views.Table:
    statements = sorted([*imports, *(each.statement for each in module.imports.listed(late=True, beside=False))])
    result = module.printer.expression(py.Display("{}", tuple(entries)), 1, len("return "))
    beside = module.imports.listed(late=True, beside=True)
    return views.Table(name, docstring(summary), statements, beside, functions, result)


def _meaning(module: Module, op: Op, meaning: Meaning, namer: Namer, functions: list[views.Function]) -> py.Expr:
    cases = []
    for case in meaning.cases:
        stem = private_name(op.mnemonic) + f"_{case.kinds}" * (len(meaning.cases) > 1)
        own = [_compute(module, op, case, namer.fresh(f"compute{stem}"))]
        own += [_folds(module, op, case, namer.fresh(f"folds{stem}"))] if case.fold_if else []
        own_types = py.tuple_of(map(str, case.own_types)) if case.own_types else None
        cases.append(py.call("declared.Case", py.Text(case.kinds), *(each.name for each in own), own_types=own_types))
        functions += own
    operands = op.of_role(Role.OPERAND)
    is_grouped = any(part.arity is not Arity.ONE for part in operands)
    undefined_if = meaning.conditions.get("undefined_if")
    return py.call(
        "declared.Meaning",
        *cases,
        operands=py.texts(member_name(part.name) for part in operands) if is_grouped else None,
        undefined_if=py.Text(" ".join(undefined_if[0].split())) if undefined_if else None,
    )


def _start(module: Module, op: Op, variables: Sequence[Local]) -> tuple[Translator, list[py.Expr]]:
    translator = Translator(module, lambda part: f"op.{member_name(part.name)}", taken=["op", "declared"])
    parameters = [
        py.parameter(translator.parameter(each), module.annotation(each.sort, optional=each.optional))
        for each in variables
    ]
    return translator, [py.parameter("op", op_class_name(module, op)), *parameters]


def _compute(module: Module, op: Op, case: Case, name: str) -> views.Function:
    translator, parameters = _start(module, op, (*case.types, *case.operands))
    lowered, results = lower_case(case), [translator.parameter(each) for each in case.results]

    def guard(test: core.Term, otherwise: py.Expr) -> py.Statements:
        return [] if test == TRUE else unless(translator.term(test), py.returning(otherwise))

    body = guard(lowered.is_defined, "None")
    poisoned = guard(lowered.is_kept, py.tuple_of("None" for _ in results))
    computed = [py.Assign(each, translator.term(value)) for each, value in zip(results, lowered.values, strict=True)]
    body += [*computed, *poisoned] if case.poison_reads_results else [*poisoned, *computed]
    return module.function_view(name, parameters, "declared.Outcome", [*body, py.returning(py.tuple_of(results))])


def _folds(module: Module, op: Op, case: Case, name: str) -> views.Function:
    translator, parameters = _start(module, op, (*case.types, *case.operands, *case.results))
    return module.function_view(name, parameters, "bool", [py.returning(translator.term(lower_case(case).folds))])
