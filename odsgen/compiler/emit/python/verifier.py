"""An op's verifier: counts, constraints, rules and hooks. The template has them in MLIR's order."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from odsgen.compiler.emit.python import views
from odsgen.compiler.emit.python.accessors import SIZES_ATTRIBUTES, STORAGE, arities, place_of, sized_roles
from odsgen.compiler.emit.python.code import tree as py
from odsgen.compiler.emit.python.code.conditions import when
from odsgen.compiler.emit.python.module import Module
from odsgen.compiler.emit.python.rules import RuleCode, emit_rules
from odsgen.compiler.emit.python.translator import Translator, accessor
from odsgen.compiler.model import expressions as ex
from odsgen.compiler.model.definitions import Grouping, Op, Stage
from odsgen.compiler.model.expressions import TRUE, Arity, Part, Role

_HOOKS = {Stage.OP: "verify", Stage.REGIONS: "verify_regions", Stage.SYMBOLS: "verify_symbols"}


def emit_verifier(module: Module, op: Op) -> views.Verifier:
    """An op without regions is checked in one go."""
    printer = module.printer
    stages = [Stage.STRUCTURE, Stage.INVARIANTS, Stage.OP, *([] if op.of_role(Role.REGION) else [Stage.REGIONS])]
    rules = _rules(Translator(module), op, stages)
    required = sorted(part.name for part in op.of_role(Role.ATTRIBUTE) if part.arity is Arity.ONE)
    types = tuple(
        filter(None, (_type_check(module, op, part) for role in SIZES_ATTRIBUTES for part in op.of_role(role)))
    )
    others = list(_regions_and_successors(module, op))
    return printer.function(
        lambda: views.Verifier(
            counts=printer.arguments(["self", *_counts(op)], 2, len("rt.check_counts()")),
            sizes=printer.statements(list(_sizes(op))),
            structure=_stage(module, op, Stage.STRUCTURE, rules),
            required_attributes=printer.arguments(["self", *map(py.Text, required)], 2, len("rt.require_attributes()"))
            if required
            else "",
            checks_attributes=any(_constraint(module, part) for part in op.of_role(Role.ATTRIBUTE)),
            types=types,
            invariants=_stage(module, op, Stage.INVARIANTS, rules),
            regions_and_successors=printer.statements(others),
            rules=_stage(module, op, Stage.OP, rules),
            late_rules=_stage(module, op, Stage.REGIONS, rules) if Stage.REGIONS in stages else views.Stage(),
        )
    )


def emit_regions_verifier(module: Module, op: Op) -> views.Stage | None:
    return _own_function(Translator(module), op, Stage.REGIONS) if op.of_role(Role.REGION) else None


def emit_symbols_verifier(module: Module, op: Op) -> views.Stage | None:
    translator = Translator(module, taken=["symbols"])
    translator.symbols = "symbols"
    return _own_function(translator, op, Stage.SYMBOLS)


def _own_function(translator: Translator, op: Op, stage: Stage) -> views.Stage | None:
    rules, module = _rules(translator, op, [stage]), translator.module
    return module.printer.function(lambda: _stage(module, op, stage, rules)) or None


def _rules(translator: Translator, op: Op, stages: Sequence[Stage]) -> list[RuleCode]:
    return emit_rules(translator, [rule for stage in stages for rule in op.rules if rule.stage is stage], "self.error")


def _stage(module: Module, op: Op, stage: Stage, rules: Sequence[RuleCode]) -> views.Stage:
    hook = op.hooks.get(_HOOKS.get(stage, ""))
    checks = (code.view(module.printer) for code in rules if code.rule.stage is stage)
    return views.Stage(
        tuple(check for check in checks if check.setup or check.is_broken), module.hook(hook) if hook else ""
    )


def emit_attribute_constraints(module: Module, op: Op) -> str:
    checks = ((part.name, _constraint(module, part)) for part in op.of_role(Role.ATTRIBUTE))
    table = py.dict_of((name, check) for name, check in checks if check)
    beside = len("_attribute_constraints = rt.on_demand(lambda: )")
    return module.printer.expression(table, 1, beside) if table.items else ""


def _counts(op: Op) -> list[py.Expr]:
    counts, open_ended = {}, []
    for role in STORAGE:
        parts = op.of_role(role)
        if fixed := sum(part.arity is Arity.ONE for part in parts):
            counts[f"{role.value}s"] = str(fixed)
        if fixed < len(parts):
            open_ended.append(f"{role.value}s")
    return py.named(**counts, or_more=py.texts(open_ended) if open_ended else None)


def _sizes(op: Op) -> Iterator[py.Statement]:
    for role in sized_roles(op):
        names = py.Text(SIZES_ATTRIBUTES[role]), py.Text(role.value)
        yield py.do("rt.check_sizes", "self", *names, py.call("len", STORAGE[role]), arities(op, role))
    for role in (role for role in SIZES_ATTRIBUTES if op.grouping(role) is Grouping.EQUAL):
        fixed, count = sum(part.arity is Arity.ONE for part in op.of_role(role)), py.call("len", STORAGE[role])
        left_over = py.joined(
            "%", py.joined("-", count, str(fixed)) if fixed else count, str(len(op.of_role(role)) - fixed)
        )
        yield from when(
            left_over, [py.raising("self.error", py.Text(f"requires variadic {role.value}s of equal length"))]
        )


def _constraint(module: Module, part: Part) -> str | None:
    """None if everything satisfies it."""
    constraint = part.constraint
    while constraint and isinstance(constraint.predicate, ex.Satisfies):
        constraint = constraint.predicate.constraint
    return (
        module.constraint(part.constraint) if part.constraint and constraint and constraint.predicate != TRUE else None
    )


def _type_check(module: Module, op: Op, part: Part) -> views.TypeCheck | None:
    place, check, printer, role = place_of(op, part), _constraint(module, part), module.printer, part.role.value
    value = group = sizes = ""
    if part.arity is Arity.ONE:
        value = printer.flat(place.item) if check else ""
    elif check or part.arity is Arity.OPTIONAL:
        items = place.items if part.arity is not Arity.VARIADIC else accessor(part)
        given = "self", py.Text(role), place.start, items, check or "None"
        optional = py.named(optional=py.flag(part.arity is Arity.OPTIONAL))
        group = printer.arguments([*given, *optional], 2, len("rt.check_group()"))
    if part.sizes_attribute:
        names = py.Text(part.sizes_attribute), py.Text(part.name)
        sizes = printer.arguments(["self", *names, py.call("len", place.items)], 2, len("rt.check_sizes()"))
    return (
        views.TypeCheck(role, check or "", printer.flat(place.start), value, group, sizes)
        if value or group or sizes
        else None
    )


def _regions_and_successors(module: Module, op: Op) -> Iterator[py.Statement]:
    for part in (*op.of_role(Role.REGION), *op.of_role(Role.SUCCESSOR)):
        if check := _constraint(module, part):
            items = accessor(part) if part.is_list else py.tuple_of([accessor(part)])
            yield py.do(f"rt.check_{part.role.value}s", "self", py.Text(part.name), items, check)
