"""Holds terms of the core form to the table of primitives, and to the scopes of their variables."""

from odsgen.compiler.model import core
from odsgen.compiler.model.expressions import Local
from odsgen.compiler.model.primitives import Domain, Primitive
from odsgen.compiler.model.sorts import BOOL, Kind


def terms_of(check):
    """The parts of a check, in the order in which they run."""
    shown = [piece for piece in (*check.message, check.at) if piece and not isinstance(piece, str)]
    lists = check.rounds.lists if check.rounds else ()
    return [*map(core.term_of, check.setup), *lists, *map(core.term_of, (*check.shared, *check.steps)), *shown]


def misfits(term):
    """What is wrong with the term, in words."""
    for inner in core.walk(term):
        match inner:
            case core.Apply():
                yield from (f"{inner.primitive.name} {fault}" for fault in _of_applied(inner))
            case core.All(steps) | core.Block(steps):
                yield from _of_tests(step.test for step in steps if isinstance(step, core.Guard))
            case core.Either(options):
                yield from _of_tests(options)
            case core.Choose(test) | core.Each(test=test) | core.Collect(keep=test) if test:
                yield from _of_tests([test])


def _of_tests(tests):
    return (f"a test is {test}" for test in tests if test.sort != BOOL or core.is_optional(test))


def _of_applied(applied):
    signature, operands = applied.primitive.signature, applied.operands
    if applied.sort.kind not in signature.result | {Kind.NOTHING}:
        yield f"gives {applied.sort}"
    if applied.optional and signature.domain is not Domain.ANSWERED:
        yield "may give nothing"
    if not signature.takes_nothing and any(map(core.is_optional, operands)):
        yield "may be given nothing"
    if any(isinstance(each, core.Collect) and core.is_optional(each.item) for each in operands):
        yield from [] if applied.primitive is Primitive.COMPLETE else ["may be given a list with gaps"]
    if signature.operands is not None:
        for kinds, operand in zip(signature.operands, operands, strict=True):
            if operand.sort.kind not in kinds | {Kind.NOTHING}:
                yield f"is given {operand.sort}"


def unbound(term, bound):
    """The variables that it uses outside their scope."""
    match term:
        case Local():
            return set() if term in bound else {term}
        case core.All(steps) | core.Block(steps):
            inside, found = set(bound), set()
            for step in steps:
                found |= unbound(core.term_of(step), inside)
                inside |= {step.variable} if isinstance(step, core.Let) else set()
            return found | (unbound(term.result, inside) if isinstance(term, core.Block) else set())
        case core.Each(rounds=rounds) | core.Collect(rounds=rounds):
            inside, count = {*bound, *rounds.variables}, len(rounds.lists)
            scopes = [bound] * count + [inside] * 2
            return set().union(*map(unbound, core.children(term), scopes))
    return set().union(*(unbound(child, bound) for child in core.children(term)))


def faults_of_checks(checks):
    """What is wrong with the checks of one function, in words."""
    bound = set()

    def of_steps(steps, scope):
        for step in steps:
            yield from of_term(core.term_of(step), scope)
            yield from _of_tests([step.test] if isinstance(step, core.Guard) else [])
            scope |= {step.variable} if isinstance(step, core.Let) else set()

    def of_term(term, scope):
        yield from misfits(term)
        yield from (f"'{variable.name}' is not bound" for variable in unbound(term, scope))

    for check in checks:
        yield from of_steps(check.setup, bound)
        for items in check.rounds.lists if check.rounds else ():
            yield from of_term(items, bound)
        inside = {*bound, *check.rounds.variables} if check.rounds else bound
        yield from of_steps(check.shared, inside)
        for piece in (*check.message, check.at):
            yield from of_term(piece, inside) if piece and not isinstance(piece, str) else ()
        yield from of_steps(check.steps, inside)
