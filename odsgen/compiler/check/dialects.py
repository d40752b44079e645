"""Runs every analysis over a dialect, and drops the findings that its ops accept."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from odsgen.compiler.check import ambiguity, clashes, constants, contradictions, emptiness, traits, unmatchable
from odsgen.compiler.check.context import Context
from odsgen.compiler.diagnostics import Diagnostic, Report, Span, did_you_mean
from odsgen.compiler.model.definitions import Dialect, Op, TypeDef

ACCEPTABLE_CODES = (
    "ambiguous-format",
    "assumes-nonempty",
    "bad-constant",
    "bad-default",
    "conflicting-traits",
    "inferred-from-empty",
    "missing-terminator",
    "name-clash",
    "pure-but-undefined",
    "trailing-list",
    "unmatchable-format",
    "unsatisfiable",
    "unsuitable-trait",
)


def check_dialects(dialects: Sequence[Dialect], imported: Sequence[Dialect], report: Report) -> None:
    context = Context([*dialects, *imported])
    for dialect in (*dialects, *imported):
        check_dialect(dialect, context, report, is_whole=not report.has_errors)


def check_dialect(dialect: Dialect, context: Context, report: Report, *, is_whole: bool) -> None:
    """`is_whole` says that none of its ops has been left out."""
    for finding in _dialect_findings(dialect, context):
        report.add(finding)
    accepted: dict[tuple[str, Span], bool] = {}
    for op in dialect.ops:
        report.checkpoint()
        with report.accepting(op.accepts) as used:
            for finding in _op_findings(op, context):
                report.add(finding)
        for code, span in op.accepts.items():
            accepted[code, span] = accepted.get((code, span), False) or code in used
    for (code, span), is_used in accepted.items():
        # An op that did not resolve may be the one that needs what its base accepts.
        if not is_used and (is_whole or code not in ACCEPTABLE_CODES):
            _report_needless(code, span, report)


def _dialect_findings(dialect: Dialect, context: Context) -> Iterator[Diagnostic]:
    yield from clashes.find_shadowed_module(dialect)
    yield from clashes.find_module_clashes(dialect)
    for constraint in dialect.constraints:
        span = constraint.span or dialect.span
        unmakeable = list(constants.find_unmakeable_in_constraint(constraint, span, context))
        yield from unmakeable or contradictions.find_empty_constraint(constraint, span, context)
    for definition in (*dialect.types, *dialect.attributes):
        yield from _findings(definition, context)


def _op_findings(op: Op, context: Context) -> Iterator[Diagnostic]:
    yield from clashes.find_class_clashes(op)
    yield from traits.find_trait_conflicts(op)
    alike = op.anatomy, *(builder.span for builder in op.builders)
    if alike not in context.findings:
        context.findings[alike] = list(_findings(op, context))
    yield from context.findings[alike]


def _findings(owner: Op | TypeDef, context: Context) -> Iterator[Diagnostic]:
    """What cannot exist has no defaults or texts worth talking about."""
    impossible = list(constants.find_bad_constants(owner, context)) or list(
        contradictions.find_contradictions(owner, context)
    )
    yield from impossible
    if all(finding.severity == "warning" for finding in impossible):
        yield from constants.find_bad_defaults(owner, context)
        yield from emptiness.find_assumed_items(owner, context)
        yield from list(ambiguity.find_ambiguities(owner, context)) or unmatchable.find_unmatchable(owner)


def _report_needless(code: str, span: Span, report: Report) -> None:
    if code in ACCEPTABLE_CODES:
        report.warning("unused-accept", span, f"there is no finding '{code}' to accept here", help="remove it")
    else:
        advice = did_you_mean(code, ACCEPTABLE_CODES) or f"those that can are {', '.join(ACCEPTABLE_CODES)}"
        report.warning("unknown-accept", span, f"'{code}' is not a finding that can be accepted", help=advice)
