"""Traits that exclude one another, or that do not suit the op's parts."""

from __future__ import annotations

from collections.abc import Iterator

from odsgen.compiler.check.context import declared_here, described
from odsgen.compiler.diagnostics import Diagnostic, Note
from odsgen.compiler.lower import lower_case
from odsgen.compiler.model.definitions import Op, TraitUse
from odsgen.compiler.model.expressions import TRUE, Arity, Role

_EFFECTS = ("MemRead", "MemWrite", "MemAlloc", "MemFree", "ReadsMemory", "ChangesMemory")
_EXCLUSIVE = (
    *(("NoMemoryEffect", effect, "an op has effects on memory or it has none") for effect in _EFFECTS),
    ("AlwaysSpeculatable", "SpeculatableIf", "an op is speculatable always or on a condition"),
    ("NoTerminator", "SingleBlockImplicitTerminator", "a block ends with a terminator or needs none"),
    ("DefaultDialect", "DefaultDialect", "a region has one default dialect"),
    ("SingleBlockImplicitTerminator", "SingleBlockImplicitTerminator", "a block ends with one op"),
)


def find_trait_conflicts(op: Op) -> Iterator[Diagnostic]:
    for one, other, reason in _EXCLUSIVE:
        first = next((use for use in op.traits if use.name == one), None)
        second = first and next((use for use in op.traits if use.name == other and use is not first), None)
        if first and second and (one != other or _last_word(first) != _last_word(second)):
            first, second = sorted((first, second), key=op.traits.index)
            message = f"traits '{first.as_listed}' and '{second.as_listed}' exclude each other: {reason}"
            notes = (Note(first.span, "the other is here"),)
            yield Diagnostic("error", "conflicting-traits", second.span, message, "remove one of them", notes)
    yield from _misplaced(op)
    yield from _undefined_though_speculatable(op)


def _undefined_though_speculatable(op: Op) -> Iterator[Diagnostic]:
    claim = next((use for use in op.traits if use.name == "AlwaysSpeculatable"), None)
    if claim and op.meaning and any(lower_case(case).is_defined != TRUE for case in op.meaning.cases):
        message = f"the op can be undefined, but trait '{claim.as_listed}' lets it run where the program would not"
        advice = "list NoMemoryEffect in its place, perhaps with SpeculatableIf; or write 'poison_if'"
        notes = (Note(claim.span, "the trait is here"),)
        yield Diagnostic(
            "error", "pure-but-undefined", op.meaning.conditions["undefined_if"][1], message, advice, notes
        )


def _last_word(use: TraitUse) -> str:
    """An op may be named with its dialect or without."""
    return use.arguments[0].rpartition(".")[2]


def _misplaced(op: Op) -> Iterator[Diagnostic]:
    successors, regions = op.of_role(Role.SUCCESSOR), op.of_role(Role.REGION)
    if successors and not op.has_trait("Terminator"):
        message = f"the op has {described(successors[0])}, so it must end its block, but it is not a Terminator"
        if op.has_trait_called("Terminator"):
            advice = "add the trait prelude.Terminator: a dialect's own trait of that name is another"
            yield Diagnostic("warning", "missing-terminator", successors[0].span, message, advice)
        else:
            yield Diagnostic("error", "missing-terminator", successors[0].span, message, "add the trait Terminator")
    operands = [part for part in op.of_role(Role.OPERAND) if part.arity is Arity.ONE]
    for use in op.traits:
        if use.name == "ConstantLike" and operands:
            message = f"trait 'ConstantLike' is for ops without operands, but this one has {described(operands[0])}"
            yield Diagnostic("error", "unsuitable-trait", use.span, message, "remove it", (declared_here(operands[0]),))
        elif use.name == "SymbolTable" and len(regions) != 1:
            message = f"trait 'SymbolTable' is for ops with one region, but this one has {len(regions)}"
            yield Diagnostic("error", "unsuitable-trait", use.span, message, "declare one region, or remove the trait")
        elif use.name == "SingleBlockImplicitTerminator" and not regions:
            message = f"trait '{use.name}' is for ops with a region, but this one has none"
            yield Diagnostic("warning", "unsuitable-trait", use.span, message, "declare a region, or remove the trait")
