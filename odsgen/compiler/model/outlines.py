"""Whether the outline of an op with regions decides its verdict, so that alike ops can share that.

The outline is the op's attributes and types, the class of its parent, and for each of its blocks the types of the
arguments, the class of the last op and the types of that op's operands.
"""

from __future__ import annotations

from odsgen.compiler.model import expressions as ex
from odsgen.compiler.model.definitions import Op, Stage
from odsgen.compiler.model.expressions import Expr, Role
from odsgen.compiler.model.sorts import Kind

_STRUCTURE = (Kind.REGION, Kind.BLOCK, Kind.OP, Kind.VALUE)
# These ask nothing of a region, block, op or value but what the outline has.
_CALLS = ("type", "arguments", "count", "present", "listed", "index", "slice", "flatten", "reversed", "repeat")
_FIELDS = ("blocks", "arguments", "last_op", "name", "is_registered")
_PRELUDE = "odsgen.hooks.prelude.functions"


def outline_decides_verdict(op: Op) -> bool:
    """Symbols are checked apart, for each op."""
    if not op.of_role(Role.REGION) or op.of_role(Role.SUCCESSOR) or op.hooks.keys() & {"verify", "verify_regions"}:
        return False
    tests = [rule.holds_for_each for rule in op.rules if rule.stage not in (Stage.PRINTING, Stage.SYMBOLS)]
    tests += [part.constraint.predicate for part in op.of_role(Role.REGION) if part.constraint]
    return all(map(_reads_outline, tests))


def _reads_outline(expr: Expr) -> bool:
    return all(map(_stays_in_outline, ex.walk(expr)))


def _stays_in_outline(expr: Expr) -> bool:
    """Of the expression itself, whatever its children do."""
    if not any(child.sort.leaf.kind in _STRUCTURE for child in ex.children(expr)):
        return expr.sort.leaf.kind not in _STRUCTURE or isinstance(expr, ex.PartRef | ex.Local | ex.This | ex.ListOf)
    match expr:
        case ex.Call(function):
            return function in _CALLS
        case ex.Field(ex.This(), "parent_op") | ex.Field(ex.Field(_, "last_op"), "operands"):
            return True
        case ex.Field(_, name):
            return name in _FIELDS
        case ex.HookCall(hook, (subject, *_)) if hook.module == _PRELUDE:
            is_own = isinstance(subject, ex.This) and hook.function in ("attribute", "attribute_names")
            return is_own or hook.function == "has_trait"
        case ex.Satisfies(_, constraint):
            return _reads_outline(constraint.predicate)
        case ex.Invoke(function):
            return _reads_outline(function.body)
    return isinstance(expr, ex.ListOf | ex.If | ex.Comprehension | ex.Quantifier)
