"""Rules as predicate traits or, where they have a message or a stage of their own, as statements of a verifier."""

from __future__ import annotations

import re
from collections.abc import Sequence

from odsgen.compiler.emit.tablegen import text
from odsgen.compiler.emit.tablegen.cpp import calls, conditions
from odsgen.compiler.emit.tablegen.cpp.expressions import Emitter
from odsgen.compiler.emit.tablegen.part_names import with_part_names
from odsgen.compiler.emit.tablegen.unit import Record, Unit
from odsgen.compiler.model.definitions import Op, Rule, Stage
from odsgen.compiler.model.expressions import Part


def is_predicate(rule: Rule) -> bool:
    """Whether a predicate trait reports it in the same words, at the same time."""
    is_short = rule.message == (f"failed to verify that {rule.summary}",) and not (rule.each or rule.at)
    return is_short and rule.stage is Stage.INVARIANTS and text.is_plain(rule.summary)


def stands_alone(unit: Unit, rule: Rule) -> bool:
    """Whether its source means the same outside the trait that it may come from."""
    trait = rule.trait
    return is_predicate(rule) and (
        trait is None
        or (trait.is_listed and unit.declares("traits", trait.name) and all(map(str.isidentifier, trait.arguments)))
    )


def predicate_trait(unit: Unit, op: Op, rule: Rule, emitter: Emitter) -> str:
    predicate = text.code(conditions.known(emitter, rule.holds, True))
    record = Record(
        unit.fresh_name(f"{op.class_name}Rule"), f"PredOpTrait<{text.string(rule.summary)}, CPred<{predicate}>>"
    )
    record.fields["string odsgenRule"] = text.string(with_part_names(op, _source(rule, op.parts)))
    if not stands_alone(unit, rule):
        record.fields["bit odsgenDerived"] = "1"
    return unit.add(record)


def _source(rule: Rule, parts: Sequence[Part]) -> str:
    """A trait's arguments may name parts without a `$`."""
    names = {part.name for part in parts} if rule.trait else set()
    word = r'"(?:[^"\\]|\\.)*"|(?<![\w$.])\w+\b(?!\s*\()'
    return re.sub(word, lambda match: f"${match[0]}" if match[0] in names else match[0], rule.source)


def own_source(unit: Unit, rules: Sequence[Rule]) -> dict[str, object]:
    """The rules that no predicate trait holds, as they were written."""
    own = (rule for rule in rules if rule.trait is None and not is_predicate(rule))
    return {rule.summary: unit.written.rule_at(rule.span) or rule.source for rule in own}


def check_statement(emitter: Emitter, rule: Rule, error: str) -> str:
    """C++ that returns `error << message` unless the rule holds."""

    def check(inner: Emitter) -> None:
        test, blamed = conditions.known(inner, rule.holds, True), error
        if rule.each and rule.each.condition:
            test = f"{conditions.known(inner, rule.each.condition, False)} || {test}"
        if rule.at:
            at = inner.nested(f"return {inner.need_op()};")
            blamed = f"({at.result('::mlir::Operation *', at.value(rule.at))})->emitOpError()"
        report = f"return {blamed} << {calls.emit_message(inner, rule.message)};"
        inner.lines.append(f"if ({conditions.negated(test)})\n{text.indent(report)}")

    outer = emitter.nested(f"return {error} << {text.cpp_string(f'failed to verify that {rule.summary}')};")
    if rule.each is None:
        check(outer)
    else:
        outer.loop(rule.each, check)
    return "\n".join(outer.lines)
