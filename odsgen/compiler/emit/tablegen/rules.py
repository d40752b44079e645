"""Rules as predicate traits or, where they have a message or a stage of their own, as statements of a verifier."""

from __future__ import annotations

import re
from collections.abc import Sequence

from odsgen.compiler.emit.tablegen import text
from odsgen.compiler.emit.tablegen.cpp.primitives import text_of
from odsgen.compiler.emit.tablegen.cpp.terms import Emitter
from odsgen.compiler.emit.tablegen.cpp.values import taken
from odsgen.compiler.emit.tablegen.unit import Record, Unit
from odsgen.compiler.lower import lower_checks
from odsgen.compiler.model.core import Term, is_optional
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
    predicate = text.code(emitter.condition(rule.holds))
    record = Record(
        unit.fresh_name(f"{op.class_name}Rule"), f"PredOpTrait<{text.string(rule.summary)}, CPred<{predicate}>>"
    )
    record.fields["string odsgenRule"] = text.string(unit.names.in_source(op, _source(rule, op.parts)))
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


def check_statements(emitter: Emitter, rule: Rule, error: str) -> list[str]:
    """C++ that returns `error << message` unless the rule holds."""
    lines = []
    for check in lower_checks([rule]):
        unknown = f"return {error} << {text.cpp_string(f'failed to verify that {rule.summary}')};"
        lines += emitter.statements(check.setup, unknown)
        head, body = emitter.loop(check.rounds, whole=True) if check.rounds else ("", [])
        body += emitter.statements(check.shared, unknown)
        pieces = " << ".join(_message_piece(emitter, piece) for piece in check.message) or '""'
        body += emitter.statements(check.steps, f"return {_blamed(emitter, check.at, error)} << {pieces};")
        lines += [text.braced(head, body)] if head else body
    return lines


def _blamed(emitter: Emitter, at: Term | None, error: str) -> str:
    if at is None:
        return error
    chosen = f"[&](::mlir::Operation *op) {{ return op ? op : {emitter.need_op()}; }}"
    return f"{chosen}({emitter.expression(at)})->emitOpError()"


def _message_piece(emitter: Emitter, piece: str | Term) -> str:
    """What has no value is `?`."""
    if isinstance(piece, str):
        return text.cpp_string(piece)
    if not is_optional(piece):
        return text_of(emitter.expression(piece), piece.sort, in_message=True)
    shown = text_of(taken("value", piece.sort), piece.sort, in_message=True)
    return f'[](auto value) {{ return value ? {shown} : std::string("?"); }}({emitter.expression(piece)})'
