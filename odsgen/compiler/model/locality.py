"""Which work on an op is local: decided by its types and attributes alone, so that alike ops can share it."""

from __future__ import annotations

from collections.abc import Iterator

from odsgen.compiler.model import expressions as ex
from odsgen.compiler.model import formats as fm
from odsgen.compiler.model.definitions import Op, Stage, Template
from odsgen.compiler.model.expressions import Expr, Role
from odsgen.compiler.model.outlines import outline_decides_verdict
from odsgen.compiler.model.sorts import Kind

LOCAL_HOOKS = ("parse", "print", "result_names", "verify")
"""The hooks of an op that can be declared local."""

_SURROUNDINGS = (Kind.REGION, Kind.BLOCK, Kind.OP)
# The functions that can be given values without asking which values they are.
_BLIND_TO_VALUES = ("type", "count", "present", "listed", "index", "slice", "flatten", "reversed", "repeat")


def local_work(op: Op) -> list[str]:
    """Those of `parse`, `verdict`, `text` and `names` that are local. None is for an op with regions or successors.

    In the place of `names` there may be `namelessness`: it is local at least that the op suggests no name at all.
    An op with regions may have `outline`, if that decides its verdict.
    """
    if op.of_role(Role.REGION) or op.of_role(Role.SUCCESSOR):
        return ["outline"] if outline_decides_verdict(op) else []
    tests = {"parse": _parse_is_local, "verdict": _verdict_is_local, "text": _text_is_local, "names": _names_are_local}
    work = [work for work, is_so in tests.items() if is_so(op)]
    if "names" not in work and op.result_names and all(guarded_name(template) for _, template in op.result_names):
        work += ["namelessness"] * ("result_names" not in op.hooks)
    return work


def guarded_name(template: Template) -> tuple[Expr, Template] | None:
    """The condition and the name in `${name if condition else ""}`, where only the condition is local."""
    match template:
        case (ex.If(condition, name, ex.Literal("")),) if is_local(condition) and not is_local(name):
            return condition, (name,)
    return None


def is_local(expr: Expr) -> bool:
    """Whether `expr` asks nothing of a value but its type, and nothing of other ops."""
    return not any(inner.sort.leaf.kind in _SURROUNDINGS or _examines_a_value(inner) for inner in ex.walk(expr))


def _examines_a_value(expr: Expr) -> bool:
    if isinstance(expr, ex.ListOf | ex.If | ex.Comprehension | ex.Quantifier):
        return False
    if isinstance(expr, ex.Call) and expr.function in _BLIND_TO_VALUES:
        return False
    return any(child.sort.leaf.kind is Kind.VALUE for child in ex.children(expr))


def _parse_is_local(op: Op) -> bool:
    """A format's own parser sees only the names of values, and does no more with them than look them up."""
    directives = (custom.directive for custom in _customs(op))
    return _hooks_are_local(op, "parse", "parsed") and all(directive.parse.is_local for directive in directives)


def _verdict_is_local(op: Op) -> bool:
    rules = [rule for rule in op.rules if rule.stage is not Stage.PRINTING]
    return _hooks_are_local(op, "verify", "verify_regions", "verify_symbols") and all(
        rule.stage is not Stage.SYMBOLS and is_local(rule.holds_for_each) for rule in rules
    )


def _text_is_local(op: Op) -> bool:
    return (
        _hooks_are_local(op, "print")
        and all(custom.directive.print.is_local for custom in _customs(op))
        and all(map(is_local, _read_by_printer(op)))
    )


def _read_by_printer(op: Op) -> Iterator[Expr]:
    yield from (rule.holds_for_each for rule in op.rules if rule.stage is Stage.PRINTING)
    yield from (step.value for step in (op.format.inferences if op.format else ()) if not step.exact)
    yield from (given.value for custom in _customs(op) for given in custom.arguments if isinstance(given, fm.Constant))


def _names_are_local(op: Op) -> bool:
    pieces = (piece for _, template in op.result_names for piece in template if not isinstance(piece, str))
    return _hooks_are_local(op, "result_names") and all(
        is_local(piece) and piece.sort.leaf.kind is not Kind.VALUE for piece in pieces
    )


def _hooks_are_local(op: Op, *kinds: str) -> bool:
    return all(op.hooks[kind].is_local for kind in kinds if kind in op.hooks)


def _customs(op: Op) -> list[fm.Custom]:
    elements = fm.flattened(op.format.elements if op.format else ())
    return [element for element in elements if isinstance(element, fm.Custom)]
