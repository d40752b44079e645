"""Finding a pattern that would always match what it builds, and so never stop."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from odsgen.compiler.model import expressions as ex
from odsgen.compiler.model import patterns as pt
from odsgen.compiler.model.expressions import Part, Role
from odsgen.compiler.model.patterns import Matcher, Replacement

_Bindings = dict[Part, Replacement | None]
"""What each variable would be bound to the next time; None where that is not known."""


def matches_own_result(pattern: pt.Pattern) -> bool:
    """Conditions hold again where the variables in them are bound as they were."""
    fixed = [each for each in pt.walk_matcher(pattern.match) if isinstance(each, pt.Fixed)]
    partial = filter(_may_have_no_value, pt.expressions_in(pattern.replacement))
    tests = (*pattern.conditions, *(each.condition for each in fixed), *partial)
    tested = {part for test in tests for part in ex.parts_in(test)}
    tested -= {each.variable for each in fixed}
    return any(
        all(_is_variable(bindings.get(variable), variable) for variable in tested)
        for built in pt.walk_replacement(pattern.replacement)
        if isinstance(built, pt.Built)
        for bindings in _match(pattern.match, built, {})
    )


def _may_have_no_value(expr: ex.Expr) -> bool:
    """Such an expression in a replacement is a condition too."""
    return any(
        isinstance(inner, ex.Cast | ex.MethodCall)
        or (isinstance(inner, ex.Field | ex.HookCall) and inner.optional)
        or (isinstance(inner, ex.Call) and inner.function == "index")
        for inner in ex.walk(expr)
    )


def _is_variable(value: Replacement | None, variable: Part) -> bool:
    return isinstance(value, pt.Given) and value.value == ex.PartRef(variable)


def _match(matcher: Matcher, value: Replacement | None, bindings: _Bindings) -> Iterator[_Bindings]:
    """Each way in which the matcher is certain to accept the value."""
    if isinstance(value, pt.Listed) and len(value.items) == 1 and not isinstance(matcher, pt.Items):
        value = value.items[0]
    match matcher, value:
        case (pt.Anything(), _) | (pt.Absent(), None):
            yield bindings
        case pt.Capture(variable), _:
            if variable not in bindings or (value is not None and bindings[variable] == value):
                yield {**bindings, variable: value}
        case pt.Named(inner, capture), _:
            yield from _match_all([(inner, value), (capture, value)], bindings)
        case pt.Fixed(written=expected), pt.Given(written=written) if written == expected:
            yield bindings
        case pt.Number(number), pt.Materialized(held) if number == held:
            yield bindings
        case pt.Constant(reading, inner), pt.Materialized(held) if _is_read(reading, held):
            yield from _match(inner, pt.Given(held), bindings)
        case pt.Items(matchers), pt.Listed():
            items = list(_flattened(value))
            if len(items) == len(matchers) and not any(_is_several(item) for item in items):
                yield from _match_all(list(zip(matchers, items, strict=True)), bindings)
        case pt.Producer(result=result), pt.Picked(source, index) if result in (None, index):
            yield from _match_op(matcher, source, bindings)
        case pt.Producer(), pt.Built():
            yield from _match_op(matcher, value, bindings)


def _is_read(reading: pt.Reading, held: ex.Expr) -> bool:
    return reading is pt.Reading.ATTRIBUTE or reading.name.lower() == held.sort.kind.value


def _flattened(value: Replacement | None) -> Iterator[Replacement | None]:
    if isinstance(value, pt.Listed):
        yield from (inner for item in value.items for inner in _flattened(item))
    else:
        yield value


def _is_several(value: Replacement | None) -> bool:
    return isinstance(value, pt.Built) or (isinstance(value, pt.Given) and value.value.sort.item is not None)


def _match_op(matcher: pt.Producer, built: pt.Built, bindings: _Bindings) -> Iterator[_Bindings]:
    if built.op is not matcher.op:
        return
    given = dict(built.arguments)
    if built.builder:  # Only what it hands on unchanged is known.
        handed = {part: value.part for part, value in built.builder.sets if isinstance(value, ex.PartRef)}
        given = {part: given[parameter] for part, parameter in handed.items() if parameter in given}
        if any(isinstance(inner, pt.Absent) for _, inner in matcher.arguments):
            return
    orders = [given]
    if pair := matcher.swappable:
        orders.append({**given, **{a: given[b] for a, b in (pair, pair[::-1]) if b in given}})
    for order in orders:
        pairs = [(inner, None if part.role is Role.RESULT else order.get(part)) for part, inner in matcher.arguments]
        yield from _match_all(pairs, bindings)


def _match_all(pairs: Sequence[tuple[Matcher, Replacement | None]], bindings: _Bindings) -> Iterator[_Bindings]:
    if not pairs:
        yield bindings
        return
    for extended in _match(*pairs[0], bindings):
        yield from _match_all(pairs[1:], extended)
