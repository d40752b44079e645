"""An op's verifier: counts, constraints, rules and hooks, in MLIR's order."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Iterator

from odsgen.compiler.emit.python.accessors import SIZES_ATTRIBUTES, STORAGE, arities, place_of, sized_roles
from odsgen.compiler.emit.python.conditions import Condition, comparison, text_of, truthy, unless
from odsgen.compiler.emit.python.expressions import Emitter, accessor, spelt_out
from odsgen.compiler.emit.python.layout import STRING
from odsgen.compiler.emit.python.module import Module
from odsgen.compiler.emit.python.source import Def, Lines, block, call, string, tuple_of
from odsgen.compiler.frozen import replace
from odsgen.compiler.model import expressions as ex
from odsgen.compiler.model.definitions import Grouping, Op, Rule, Stage, Template
from odsgen.compiler.model.expressions import TRUE, Arity, Part, Role

_STRING_OR_NAME = re.compile(rf"{STRING}|\.?\w+")


def emit_verifiers(module: Module, op: Op) -> list[Def]:
    return list(_verifiers(module, op))


def _verifiers(module: Module, op: Op) -> Iterator[Def]:
    """An op without regions is checked in one go."""
    if checks := _attribute_checks(module, op):
        table = [f"return {{{', '.join(checks)}}}"]
        yield Def("_attribute_constraints", [], "dict[str, rt.Constraint]", table, decorator="staticmethod")
    emitter = Emitter(module)
    body = [
        *_counts(op),
        *_stage(emitter, op, Stage.STRUCTURE),
        *_attributes(module, op),
        *(
            line
            for role in (Role.OPERAND, Role.RESULT)
            for part in op.of_role(role)
            for line in _types(module, op, part)
        ),
        *_stage(emitter, op, Stage.INVARIANTS),
        *_regions_and_successors(module, op),
        *_stage(emitter, op, Stage.OP, "verify"),
    ]
    has_regions = bool(op.of_role(Role.REGION))
    after_regions = _stage(Emitter(module) if has_regions else emitter, op, Stage.REGIONS, "verify_regions")
    yield Def("_verify", ["self"], "None", body if has_regions else body + after_regions)
    if has_regions and after_regions:
        yield Def("_verify_regions", ["self"], "None", after_regions)
    emitter = Emitter(module)
    emitter.symbols = "symbols"
    if symbols := _stage(emitter, op, Stage.SYMBOLS, "verify_symbols", "symbols"):
        yield Def("_verify_symbols", ["self", "symbols: ir.SymbolTables"], "None", symbols)


def emit_signature_check(module: Module) -> Def | None:
    """Says what is wrong with one of the dialect's attributes on a function's argument or result."""
    body: Lines = []
    for rule in module.dialect.signature_attributes:
        condition = f"name == {string(rule.name)} and not {module.function(rule)[0]}(attribute, type)"
        body += block(f"if {condition}", [f"return {string(f'attribute {rule.name!r} needs that {rule.summary}')}"])
    parameters = ["name: str", "attribute: ir.Attribute", "type: ir.Type"]
    return Def("_signature_attribute_fault", parameters, "str | None", [*body, "return None"]) if body else None


def _counts(op: Op) -> Lines:
    counts, open_ended = [], []
    for role in STORAGE:
        parts = op.of_role(role)
        if fixed := sum(part.arity is Arity.ONE for part in parts):
            counts.append(f"{role.value}s={fixed}")
        if fixed < len(parts):
            open_ended.append(string(f"{role.value}s"))
    lines = [call("rt.check_counts", "self", *counts, *([f"or_more={tuple_of(open_ended)}"] if open_ended else []))]
    for role in sized_roles(op):
        name, noun = string(SIZES_ATTRIBUTES[role]), string(role.value)
        lines.append(call("rt.check_sizes", "self", name, noun, f"len({STORAGE[role]})", arities(op, role)))
    for role in (role for role in SIZES_ATTRIBUTES if op.grouping(role) is Grouping.EQUAL):
        fixed = sum(part.arity is Arity.ONE for part in op.of_role(role))
        shared = f"(len({STORAGE[role]}) - {fixed})" if fixed else f"len({STORAGE[role]})"
        message = string(f"requires variadic {role.value}s of equal length")
        lines += unless(
            (comparison(f"{shared} % {len(op.of_role(role)) - fixed}", "==", "0"),), f"raise self.error({message})"
        )
    return lines


def _attributes(module: Module, op: Op) -> Lines:
    attributes = op.of_role(Role.ATTRIBUTE)
    required = sorted(part.name for part in attributes if part.arity is Arity.ONE)
    lines = [call("rt.require_attributes", "self", *map(string, required))] if required else []
    return [*lines, "rt.check_attributes(self)"] if _attribute_checks(module, op) else lines


def _attribute_checks(module: Module, op: Op) -> list[str]:
    checks = ((part, _constraint(module, part)) for part in op.of_role(Role.ATTRIBUTE))
    return [f"{string(part.name)}: {check}" for part, check in checks if check]


def _constraint(module: Module, part: Part) -> str | None:
    """None if everything satisfies it."""
    constraint = part.constraint
    while constraint and isinstance(constraint.predicate, ex.Satisfies):
        constraint = constraint.predicate.constraint
    return (
        module.constraint(part.constraint) if part.constraint and constraint and constraint.predicate != TRUE else None
    )


def _types(module: Module, op: Op, part: Part) -> Lines:
    place, check, noun = place_of(op, part), _constraint(module, part), string(part.role.value)
    if part.arity is Arity.ONE:
        accepted = (truthy(f"{check}.accepts({place.item}._type)"),)
        return unless(accepted, f"raise rt.wrong_type(self, {noun}, {place.start}, {check})") if check else []
    lines = []
    if part.sizes_attribute:
        lines.append(
            call("rt.check_sizes", "self", string(part.sizes_attribute), string(part.name), f"len({place.items})")
        )
    optional = ["optional=True"] if part.arity is Arity.OPTIONAL else []
    if check or optional:
        lines += [call("rt.check_group", "self", noun, place.start, place.items, check or "None", *optional)]
    return lines


def _regions_and_successors(module: Module, op: Op) -> Iterator[str]:
    for part in (*op.of_role(Role.REGION), *op.of_role(Role.SUCCESSOR)):
        if check := _constraint(module, part):
            items = accessor(part) if part.is_list else tuple_of([accessor(part)])
            yield call(f"rt.check_{part.role.value}s", "self", string(part.name), items, check)


def _stage(emitter: Emitter, op: Op, stage: Stage, hook: str = "", *arguments: str) -> Lines:
    """A part that the rules read more than once is kept in a variable."""
    rules = [rule for rule in op.rules if rule.stage is stage]
    called = [call(emitter.module.hook(op.hooks[hook]), "self", *arguments)] if hook in op.hooks else []
    if not rules:
        return called
    reads = Counter(e.part for rule in rules for e in ex.walk(rule.holds) if isinstance(e, ex.PartRef))
    kept = {part: emitter.declare(part, part.name) for part, count in reads.items() if count > 1}
    emitter.read = lambda part: kept.get(part) or accessor(part)
    lines = emit_rules(emitter, rules, "self.error")
    words = set(_STRING_OR_NAME.findall("\n".join(lines))) if kept else ()
    lines[:0] = [f"{name} = {accessor(part)}" for part, name in kept.items() if name in words]
    return lines + called


def emit_rules(emitter: Emitter, rules: Iterable[Rule], error: str) -> Lines:
    """`error` is what makes the exception from a message."""
    return [line for rule in rules for line in _rule(emitter, rule, error)]


def _rule(emitter: Emitter, rule: Rule, error: str) -> Lines:
    rounds = spelt_out(rule.each) if rule.each else None
    if rule.each and rounds is not None and len(rounds) < 3:
        codes = [[emitter.value(item) for item in items] for items in rounds]
        if not any(code.guards for round_ in codes for code in round_):
            lines: Lines = []
            for round_ in codes:
                for variable, code in zip(rule.each.variables, round_, strict=True):
                    emitter.substitute(variable, code)
                lines += _rule(emitter, replace(rule, each=None), error)
            return lines
    header = emitter.loop_header(rule.each) if rule.each else None
    holds = emitter.truth(rule.holds)
    if holds == ():
        return []
    with emitter.apart_from_guards():
        at = emitter.value(rule.at) if rule.at else None
        blamed = error if at is None else f"{_or_else(at.atom, at.guards, 'self', atom=True)}.error"
        check = unless(holds, call(f"raise {blamed}", emit_template(emitter, rule.message)))
    if header is None:
        return check
    unknown = f"raise {error}({string(f'failed to verify that {rule.summary}')})"
    return [*unless(header.guards, unknown), *block(header.text, check)]


def emit_template(emitter: Emitter, template: Template, function: str = "rt.message") -> str:
    if all(isinstance(piece, str) for piece in template):
        return string("".join(map(str, template)))
    with emitter.apart_from_guards():
        codes = (piece if isinstance(piece, str) else emitter.nullable(piece)[0] for piece in template)
        return call(function, *(string(c) if isinstance(c, str) else _or_else(c.text, c.guards, "None") for c in codes))


def _or_else(text: str, guards: Condition, otherwise: str, *, atom: bool = False) -> str:
    if not guards:
        return text
    choice = f"{text} if {text_of(guards)} else {otherwise}"
    return f"({choice})" if atom else choice
