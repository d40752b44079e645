"""What a dialect claims: that each pattern keeps a program's meaning, and what its ops' traits say, as patterns too."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from odsgen.compiler import frozen
from odsgen.compiler.diagnostics import Span
from odsgen.compiler.model import expressions as ex
from odsgen.compiler.model import patterns as pt
from odsgen.compiler.model.definitions import Dialect, Op
from odsgen.compiler.model.expressions import Arity, Expr, Part, Role


@frozen.entity
class Claim:
    """Where the conditions hold, the replacement refines the match. Without a replacement: the match is defined."""

    kind: str  # "pattern" or "trait".
    name: str
    title: str  # For messages.
    span: Span
    match: pt.Producer
    conditions: tuple[Expr, ...]
    replacement: pt.Listed | None


def claims_of(dialect: Dialect) -> Iterator[Claim]:
    for op in dialect.ops:
        yield from _of_traits(op) if op.meaning else ()
    for each in sorted(dialect.rewrites.all_patterns, key=lambda pattern: (pattern.span.file.path, pattern.span.start)):
        yield Claim(
            "pattern", each.name, f"pattern '{each.name}'", each.span, each.match, each.conditions, each.replacement
        )


def _of_traits(op: Op) -> Iterator[Claim]:
    """The op's parts are the variables. A variadic operand stands for two values."""
    spans = {use.name: use.span for use in op.traits}
    variables = {part: _variables(part) for part in op.of_role(Role.OPERAND)}
    flat = [each for group in variables.values() for each in group]
    found, given = [pt.Capture(each) for each in flat], [pt.Given(ex.PartRef(each)) for each in flat]
    attributes, results = op.of_role(Role.ATTRIBUTE), op.of_role(Role.RESULT)

    def matched(operands: Sequence[pt.Matcher]) -> pt.Producer:
        rest = iter(operands)
        arguments = [
            (p, pt.Items(tuple(next(rest) for _ in group)) if p.is_list else next(rest))
            for p, group in variables.items()
        ]
        return pt.Producer(op, (*arguments, *((part, pt.Capture(part)) for part in attributes)))

    def built(operands: Sequence[pt.Replacement]) -> pt.Listed:
        rest = iter(operands)
        arguments = [
            (p, pt.Listed(tuple(next(rest) for _ in group)) if p.is_list else next(rest))
            for p, group in variables.items()
        ]
        arguments += [(part, pt.Given(ex.PartRef(part))) for part in attributes]
        arguments += [(part, pt.ReplacedType(at)) for at, part in enumerate(results)]
        return pt.Listed((pt.Built(op, None, tuple(arguments)),))

    def claim(trait: str, match: pt.Producer, replacement: pt.Listed | None, *conditions: Expr) -> Claim:
        title = f"trait '{trait}' of '{op.name}'"
        return Claim("trait", f"{op.mnemonic}.{trait}", title, spans[trait], match, conditions, replacement)

    if "Commutative" in spans:
        for at in range(len(flat) - 1):
            yield claim("Commutative", matched(found), built([*given[:at], given[at + 1], given[at], *given[at + 2 :]]))
    if len(results) == 1 and len(flat) == 1:
        for trait, replacement in ("Idempotent", built(given)), ("Involution", pt.Listed(tuple(given))):
            yield from [claim(trait, matched([matched(found)]), replacement)] if trait in spans else []
    if len(results) == 1 and len(flat) == 2 and "Idempotent" in spans:
        yield claim("Idempotent", matched([found[0], found[0]]), pt.Listed((given[0],)))
    if op.meaning and "undefined_if" in op.meaning.conditions:
        test = next((method.body for method in op.methods if method.name == "is_speculatable"), None)
        if "AlwaysSpeculatable" in spans:
            yield claim("AlwaysSpeculatable", matched(found), None)
        elif test and "ConditionallySpeculatable" in spans:
            condition = ex.HookCall(test, (), ex.TRUE.sort, optional=False) if isinstance(test, ex.Hook) else test
            yield claim(
                "SpeculatableIf" if "SpeculatableIf" in spans else "ConditionallySpeculatable",
                matched(found),
                None,
                condition,
            )


def _variables(part: Part) -> list[Part]:
    single = frozen.replace(part, arity=Arity.ONE, sort=part.sort.leaf)
    if part.is_list:
        return [frozen.replace(single, name=f"{part.name}{at}") for at in range(2)]
    return [part if part.arity is Arity.ONE else single]
