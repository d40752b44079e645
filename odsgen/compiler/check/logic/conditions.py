"""From conditions to formulas. A formula follows from its condition, but may say less."""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from itertools import combinations
from typing import Any

from odsgen.compiler.check.logic import builtins
from odsgen.compiler.check.logic import formulas as f
from odsgen.compiler.check.logic.formulas import Constant, Formula, Run, Term
from odsgen.compiler.check.logic.values import Bindings, Needs, ValueTranslator, count_of_part, is_small, whole_part
from odsgen.compiler.model import expressions as ex
from odsgen.compiler.model.definitions import Rule, TypeDef
from odsgen.compiler.model.expressions import Arity, Constraint, Expr, Part
from odsgen.compiler.model.sorts import BOOL, Class, Kind, Sort

_OPPOSITES = {"==": "!=", "!=": "==", "<": ">=", ">=": "<", ">": "<=", "<=": ">"}
_ORDERS: dict[str, Callable[[Any, Any], bool]] = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
_WHOLE_NUMBERS = (Kind.INT, Kind.ENUM)


def is_there(part: Part, present: bool = True) -> Formula:
    """That an optional part is present, a list not empty, or a region has a block; or the opposite."""
    return (f.positive if present else f.zero)(count_of_part(part))


class Translator(ValueTranslator):
    def __init__(self, definitions: Mapping[Class, TypeDef], *, trusting: bool = False) -> None:
        super().__init__(definitions, trusting=trusting)
        self._constraints: dict[tuple[Term, Constraint, bool], Formula] = {}
        self._rules: dict[Rule, Formula] = {}

    def rule(self, rule: Rule) -> Formula:
        if rule not in self._rules:
            self._rules[rule] = self.truth(rule.holds_for_each, {})
        return self._rules[rule]

    def size(self, part: Part) -> Formula:
        """What its arity says of the number of its items."""
        is_optional = part.may_be_absent or part.is_unit
        return f.at_most(count_of_part(part), Constant(1)) if is_optional else f.ALWAYS

    def constraint(self, part: Part) -> Formula:
        whole = whole_part(part)
        if part.is_unit:
            return f.ALWAYS
        if part.sort.enum and not part.sort.enum.bits and part.arity is Arity.ONE:
            return f.any_of(f.same_number(whole, Constant(value)) for _, value in part.sort.enum.cases)
        if part.sort.leaf.enum:
            return f.ALWAYS
        if part.may_be_absent:
            return f.either(self.satisfied(part, f.Member(whole, "0")), is_there(part, present=False))
        return self.satisfied(part, whole)

    def meets(self, subject: Term, constraint: Constraint, wanted: bool = True) -> Formula:
        key = (subject, constraint, wanted)
        if key not in self._constraints:
            self._constraints[key] = super().meets(subject, constraint, wanted)
        return self._constraints[key]

    def has_value(self, expr: Expr) -> Formula:
        needs = Needs()
        self.value(expr, {}, needs)
        return f.all_of(needs.formulas)

    def truth(self, expr: Expr, bindings: Bindings, wanted: bool = True, *, known: bool = True) -> Formula:
        """That `expr` comes out as `wanted`; or, unless `known`, has no value."""
        match expr:
            case ex.Not(operand):
                return self.truth(operand, bindings, not wanted, known=known)
            case ex.Or(operands) if wanted and not self._being_made and _are_constraints(operands):
                # Most of the time, the first member of a union will do.
                return f.any_of(f.Later(partial(self.truth, member, bindings, known=known)) for member in operands)
            case ex.And(operands) | ex.Or(operands):
                join = f.all_of if wanted == isinstance(expr, ex.And) else f.any_of
                return join([self.truth(operand, bindings, wanted, known=known) for operand in operands])
            case ex.UnlessAbsent(parts, operand):
                inner = self.truth(operand, bindings, wanted, known=known)
                return (f.either if wanted else f.both)(inner, *(is_there(part, not wanted) for part in parts))
            case ex.If(condition, then, otherwise):
                return f.any_of(
                    f.both(self.truth(condition, bindings, taken), self.truth(branch, bindings, wanted))
                    if known
                    else f.ALWAYS
                    for taken, branch in ((True, then), (False, otherwise))
                )
        needs = Needs()
        if isinstance(expr, ex.Quantifier):
            test = self._quantifier(expr, bindings, needs, wanted, known)
        else:
            test = self._test(expr, bindings, needs, wanted)
        outcome = f.both(*needs.formulas, test)
        return outcome if known else f.either(outcome, *needs.failures)

    def _quantifier(self, expr: ex.Quantifier, bindings: Bindings, needs: Needs, wanted: bool, known: bool) -> Formula:
        loop, body = expr.loop, expr.body
        if loop.condition:
            body = ex.Or((ex.Not(loop.condition), body)) if expr.every else ex.And((loop.condition, body))
        lists = [self.value(items, bindings, needs) for items in loop.lists]
        for other in lists[1:]:
            needs.require(f.same_number(f.count_of(lists[0]), f.count_of(other)))
        rows = _rows(lists)

        def outcome(row: Iterable[Term]) -> Formula:
            return self.truth(body, {**bindings, **dict(zip(loop.variables, row, strict=True))}, wanted, known=known)

        if wanted == expr.every:
            return f.all_of([f.either(outcome(row), missing) for missing, row in rows])
        if any(f.listed_items(items) is None for items in lists):
            return f.positive(f.count_of(lists[0]))
        return f.any_of([outcome(row) for _, row in rows])

    def _test(self, expr: Expr, bindings: Bindings, needs: Needs, wanted: bool) -> Formula:
        match expr:
            case ex.PartRef(part) if part.is_unit:
                return is_there(part, wanted)
            case ex.Call("present", (ex.PartRef(part),)):
                return is_there(part, wanted) if part.may_be_absent else f.decided(wanted)
            case ex.Call("present", (subject,)):
                inner = Needs()
                self.value(subject, bindings, inner)
                return f.all_of(inner.formulas) if wanted else f.any_of(inner.failures)
            case ex.InstanceOf(subject, cls):
                return builtins.instance(self.value(subject, bindings, needs), builtins.path_of(cls), holds=wanted)
            case ex.Satisfies(subject, constraint):
                return self.meets(self.value(subject, bindings, needs), constraint, wanted)
            case ex.Field(subject, name) if name in builtins.SIGNEDNESS_FIELDS and _is_builtin(subject.sort):
                signedness = f.member(self.value(subject, bindings, needs), "signedness")
                return f.equal(signedness, Constant(builtins.SIGNEDNESS_FIELDS[name]), wanted)
            case ex.Compare():
                return self._comparison(expr, bindings, needs, wanted)
            case ex.Call("same" | "distinct" | "compatible" as function, (items,)):
                return _among(function, self.value(items, bindings, needs), items.sort.item or BOOL, wanted)
            case ex.HookCall(builtins.HAVE_COMPATIBLE_SHAPES, (types,)) if wanted:
                return _pairwise(self.value(types, bindings, needs), builtins.compatible_shapes)
            case ex.Invoke(function, arguments) if is_small(function):
                given = [self.argument(argument, bindings, needs) for argument in arguments]
                return self.truth(
                    function.body, dict(zip(function.parameters, given, strict=True)), wanted, known=wanted
                )
        return f.equal(self.value(expr, bindings, needs), Constant(wanted))

    def _comparison(self, expr: ex.Compare, bindings: Bindings, needs: Needs, wanted: bool) -> Formula:
        left, right = self.value(expr.left, bindings, needs), self.value(expr.right, bindings, needs)
        sort = expr.right.sort if expr.right.sort.kind is Kind.FLOAT else expr.left.sort
        if expr.operator == "in":
            return _membership(left, right, sort, wanted) if expr.right.sort.item else f.ALWAYS
        word = expr.operator if wanted else _OPPOSITES[expr.operator]
        if word in ("==", "!="):
            return _equality(left, right, sort, word == "==")
        if isinstance(left, Constant) and isinstance(right, Constant):
            return f.decided(_ORDERS[word](left.value, right.value))
        small, large = (left, right) if word[0] == "<" else (right, left)
        return f.at_most(small, large, 0 if word[1:] else -1) if sort.kind in _WHOLE_NUMBERS else f.ALWAYS


def _are_constraints(conditions: Iterable[Expr]) -> bool:
    return all(isinstance(condition, ex.Satisfies) for condition in conditions)


def _is_builtin(sort: Sort) -> bool:
    return bool(sort.cls and not sort.cls.dialect)


def _rows(lists: list[Term]) -> list[tuple[Formula, tuple[Term, ...]]]:
    """The followed items of lists that are gone through side by side, each row after when it is not there."""
    followed = [f.followed_items(items) for items in lists]
    are_aligned = len(lists) == 1 or all(f.listed_items(items) is not None for items in lists)
    rows = list(zip(*followed, strict=False))[: None if are_aligned else 1]
    return [(f.any_of(missing for missing, _ in row), tuple(item for _, item in row)) for row in rows]


def _equality(left: Term, right: Term, sort: Sort, holds: bool) -> Formula:
    if sort.leaf.kind in (Kind.VALUE, Kind.FLOAT) and not (isinstance(left, Constant) and isinstance(right, Constant)):
        return f.ALWAYS
    if sort.kind in _WHOLE_NUMBERS:
        return f.same_number(left, right) if holds else f.either(f.at_most(left, right, -1), f.at_most(right, left, -1))
    if not (isinstance(left, f.Items) or isinstance(right, f.Items)):
        return f.equal(left, right, holds)
    item = sort.item or Sort(Kind.INT)
    pairs = [f.either(_equality(one, other, item, holds), missing) for missing, (one, other) in _rows([left, right])]
    if holds:
        return f.both(f.same_number(f.count_of(left), f.count_of(right)), *pairs)
    are_listed = all(not isinstance(piece, Run) for side in (left, right) for piece in f.pieces_of(side))
    return f.any_of(pairs) if are_listed and f.count_of(left) == f.count_of(right) else f.ALWAYS


def _membership(item: Term, items: Term, sort: Sort, holds: bool) -> Formula:
    if not holds:
        return f.all_of(f.either(_equality(item, x, sort, False), missing) for missing, x in f.followed_items(items))
    listed = f.listed_items(items)
    return f.ALWAYS if listed is None else f.any_of(_equality(item, other, sort, True) for other in listed)


def _among(function: str, items: Term, sort: Sort, wanted: bool) -> Formula:
    if function == "compatible":
        return _pairwise(items, builtins.compatible_types) if wanted else f.ALWAYS
    alike = (function == "same") == wanted
    if wanted:
        return _pairwise(items, lambda one, other: _equality(one, other, sort, alike))
    listed = f.listed_items(items)
    return f.ALWAYS if listed is None else f.any_of(_equality(*pair, sort, alike) for pair in combinations(listed, 2))


def _pairwise(items: Term, relation: Callable[[Term, Term], Formula]) -> Formula:
    """Of a long list, only the first few items are followed, to keep the number of pairs small."""
    pairs = combinations(f.followed_items(items)[:8], 2)
    return f.all_of(f.either(relation(one, other), no_one, no_other) for (no_one, one), (no_other, other) in pairs)
