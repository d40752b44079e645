"""Lowers one expression. A value becomes guards and a term; a condition, the guards that pass if it is known."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import groupby
from weakref import WeakKeyDictionary

from odsgen.compiler.frozen import replace
from odsgen.compiler.lower import terms
from odsgen.compiler.lower.domains import domain_tests
from odsgen.compiler.lower.makers import always_makes
from odsgen.compiler.lower.scopes import Scope
from odsgen.compiler.model import core
from odsgen.compiler.model import expressions as ex
from odsgen.compiler.model.core import Apply, Term
from odsgen.compiler.model.definitions import Rule
from odsgen.compiler.model.expressions import FALSE, TRUE, Constraint, Expr, Function, Role
from odsgen.compiler.model.primitives import Domain, Primitive
from odsgen.compiler.model.sorts import BOOL, NOTHING, Class, Kind, Sort

# Any other function is the primitive of its own name.
_FUNCTIONS = {
    "+": Primitive.ADD,
    "-": Primitive.SUBTRACT,
    "*": Primitive.MULTIPLY,
    "/": Primitive.DIVIDE,
    "//": Primitive.FLOOR_DIVIDE,
    "%": Primitive.REMAINDER,
    "&": Primitive.BIT_AND,
    "|": Primitive.BIT_OR,
    "index": Primitive.ITEM,
}
_ORDERS = {"<": Primitive.LESS, "<=": Primitive.AT_MOST, ">": Primitive.GREATER, ">=": Primitive.AT_LEAST}

_LOWERED: WeakKeyDictionary[Constraint | Function | Rule, Term] = WeakKeyDictionary()


def lower_constraint(constraint: Constraint) -> Term:
    """Whether `constraint.subject` satisfies it."""
    if constraint not in _LOWERED:
        _LOWERED[constraint] = Lowerer().holds(constraint.predicate)
    return _LOWERED[constraint]


def lower_function(function: Function) -> Term:
    """What it gives, over its `parameters`."""
    if function not in _LOWERED:
        lowerer, body = Lowerer(raising=function.is_conversion), function.body
        _LOWERED[function] = lowerer.holds(body) if body.sort == BOOL else lowerer.maybe(body)
    return _LOWERED[function]


def lower_rule(rule: Rule) -> Term:
    """Whether it holds in every round. What the constraints on the parts decide is left in, so they can be blamed."""
    if rule not in _LOWERED:
        _LOWERED[rule] = Lowerer(by_class=False).holds(rule.holds_for_each)
    return _LOWERED[rule]


class Lowerer:
    """With `unbuilt`, the op is still to be made, and its results are known only by their types.

    With `raising`, making an invalid type or attribute is the caller's error, where otherwise it has no value.

    With `by_class`, a test is left out if the classes that its operands are known to have decide it.

    With `ieee`, a float can be divided by zero.
    """

    def __init__(
        self, *, unbuilt: bool = False, raising: bool = False, by_class: bool = True, ieee: bool = False
    ) -> None:
        self._ieee = ieee
        self.scope = Scope()
        self._unbuilt = unbuilt
        self._raising = raising
        self._by_class = by_class
        self._doubts = 0  # How many guards so far ask whether something has a value.

    @contextmanager
    def inside(self, outer: Scope | None = None, *, given: Iterable[Term] = ()) -> Iterator[Scope]:
        before, self.scope = self.scope, Scope(outer or self.scope)
        for test in given:
            self.scope.assume(test)
            self.scope.is_conditional |= not terms.is_applied(test, Primitive.PRESENT)
        try:
            yield self.scope
        finally:
            self.scope = before

    def holds(self, condition: Expr, wanted: bool = True, *, given: Iterable[Term] = ()) -> Term:
        """Whether the condition is known to come out as `wanted`."""
        with self.inside(given=given) as scope:
            self.require(condition, wanted)
        return terms.all_of(scope.steps)

    def maybe(self, expr: Expr, *, given: Iterable[Term] = ()) -> Term:
        """Its value, or nothing."""
        with self.inside(given=given) as scope:
            result = self.value(expr)
        return terms.block(scope.steps, result)

    def require(self, condition: Expr, wanted: bool = True) -> None:
        """Add the steps that pass if the condition is known to come out as `wanted`."""
        match condition:
            case ex.Not(operand):
                self.require(operand, not wanted)
            case ex.And(operands) | ex.Or(operands) if wanted == isinstance(condition, ex.And):
                for operand in operands:
                    self.require(operand, wanted)
            case ex.And(operands) | ex.Or(operands):
                options: list[Term] = []
                for operand in operands:
                    options.append(self.holds(operand, wanted, given=map(terms.negated, options[-8:])))
                self.scope.guard(terms.either(options))
            case ex.UnlessAbsent(parts, operand):
                absent = [ex.Not(ex.Call("present", (self.reference(part),), BOOL)) for part in parts]
                self.require(ex.Or((*absent, operand)), wanted)
            case ex.If(choice, then, otherwise):
                test = self.value(choice)
                branches = (
                    self.holds(then, wanted, given=[test]),
                    self.holds(otherwise, wanted, given=[terms.negated(test)]),
                )
                self.scope.guard(_chosen(test, *branches, BOOL))
            case ex.Quantifier():
                self.scope.guard(self._quantified(condition, wanted))
            case _:
                test = self.value(condition)
                self.scope.guard(test if wanted else terms.negated(test))

    def reference(self, part: ex.Part) -> Expr:
        return ex.PartRef(part)

    def value(self, expr: Expr) -> Term:
        """A term that is not optional, after the steps under which the expression has a value."""
        return self.taken(self.optional(expr))

    def taken(self, term: Term) -> Term:
        return self.apply(Primitive.VALUE, [term], term.sort) if core.is_optional(term) else term

    def optional(self, expr: Expr) -> Term:
        """Like `value`, but a part, field or call that is itself optional is handed on as it is."""
        match expr:
            case ex.Literal() | ex.Local() | ex.This():
                return expr
            case ex.PartRef(part):
                return core.Read(part, part.sort)
            case ex.Field(subject, name, sort, optional):
                return Apply(Primitive.FIELD, (self.value(subject),), sort, name, optional)
            case ex.Call():
                return self._call(expr)
            case ex.ListOf(items, sort):
                return self._list(items, sort)
            case ex.Cast(subject, sort):
                return self.apply(Primitive.AS_INSTANCE, [self.value(subject)], sort, sort.cls)
            case ex.Make():
                return self._make(expr)
            case ex.Invoke(function, arguments, sort):
                may_refuse = function.is_conversion and not self._raising
                optional = may_refuse or core.is_optional(lower_function(function))
                return Apply(Primitive.CALL, tuple(map(self.value, arguments)), sort, function, optional)
            case ex.HookCall(hook, arguments, sort, optional):
                return Apply(Primitive.CALL_HOOK, tuple(map(self.value, arguments)), sort, hook, optional)
            case ex.MethodCall(method, arguments, sort):
                return Apply(Primitive.CALL_METHOD, tuple(map(self.value, arguments)), sort, method, optional=True)
            case ex.Implements(subject, trait):
                return Apply(Primitive.IMPLEMENTS, (self.value(subject),), BOOL, trait)
            case ex.InstanceOf(subject, cls):
                return self._settled(terms.is_instance(self.value(subject), cls))
            case ex.Satisfies(subject, constraint):
                return self._settled(terms.satisfies(self.value(subject), constraint))
            case ex.Compare():
                return self._comparison(expr)
            case ex.Not(operand):
                return terms.negated(self.value(operand))
            case ex.If(condition, then, otherwise, sort):
                test = self.value(condition)
                branches = self.maybe(then, given=[test]), self.maybe(otherwise, given=[terms.negated(test)])
                return _chosen(test, *branches, sort)
            case ex.Comprehension():
                return self._collected(expr)
            case ex.And() | ex.Or() | ex.UnlessAbsent() | ex.Quantifier():
                return self._decided(expr)

    def apply(self, primitive: Primitive, given: Sequence[Term], sort: Sort, detail: Class | None = None) -> Term:
        """The primitive, after the guards of its domain."""
        operands = list(given)

        def named(at: int) -> Term:
            operands[at] = self.scope.named(operands[at])
            return operands[at]

        is_total = self._ieee and primitive.signature.domain is Domain.DIVISOR and sort.kind is Kind.FLOAT
        if primitive.signature.domain is not Domain.ALWAYS and not is_total:
            meant = tuple(self.scope.meanings.get(each, each) if isinstance(each, ex.Local) else each for each in given)
            for test in domain_tests(Apply(primitive, meant, sort, detail), named):
                self._doubt(self._settled(test), primitive.signature.domain)
        return Apply(primitive, tuple(operands), sort, detail)

    def _settled(self, test: Term) -> Term:
        return terms.settled_by_class(test) if self._by_class else test

    def _equal(self, left: Term, right: Term) -> Term:
        return self._settled(terms.compared(Primitive.EQUAL, left, right))

    def _doubt(self, test: Term, domain: Domain) -> None:
        self._doubts += self.scope.guard(self.scope.with_names(test), domain)

    def _decided(self, condition: Expr) -> Term:
        """A condition that is made of others, as a value."""
        before, holds = self._doubts, self.holds(condition)
        if self._doubts > before:
            holds = self.scope.named(holds)
            self._doubt(terms.either([holds, self.holds(condition, False)]), Domain.ANSWERED)
        return holds

    def _call(self, call: ex.Call) -> Term:
        sort = call.sort
        match call.function, call.arguments:
            case "present", (subject,):
                return self._present(self._by_type(subject))
            case "listed", (subject,):
                item = self.optional(subject)
                is_absent = self.scope.settled(terms.present(item)) == FALSE
                return Apply(Primitive.LIST, (), sort) if is_absent else Apply(Primitive.LISTED, (item,), sort)
            case "repeat", (item, ex.Literal(0)):
                self.value(item)
                return Apply(Primitive.LIST, (), sort)
            case "count", (items,):
                return terms.count(self.value(self._by_type(items)))
            case "type", (ex.PartRef(part),) if self._is_unbuilt(part):
                return core.Read(part, sort, types=True)
            case "type", (ex.Call("listed", (ex.PartRef(part),)),) if self._is_unbuilt(part):
                return Apply(Primitive.LISTED, (core.Read(part, sort.leaf, types=True),), sort)
            case "dimensions", (ex.Call("shape", (type,)),):
                return self.apply(Primitive.DIMENSIONS, [self.value(type)], sort)
            case "dimensions", (shape,):
                sizes = self.value(shape)  # A shape that was given as a list is its own sizes.
                return sizes if sizes.sort.kind is Kind.LIST else self.apply(Primitive.SIZES, [sizes], sort)
            case "lookup", (symbol,):
                return Apply(Primitive.LOOKUP, (self.value(symbol),), sort, optional=True)
            case "same", (ex.ListOf() as listed,) if _is_compared_in_pairs(listed):
                return self._same(ex.children(listed))
            case "index", (ex.ListOf(items), ex.Literal(int(at))) if _is_spelt_out(items, at):
                return self.value(ex.children(call.arguments[0])[at])
            case "index", (_, ex.Literal(int(at))) if at < 0:
                primitive = Primitive.ITEM_FROM_END
            case "slice", (ex.ListOf(items), ex.Literal(int(start)), ex.Literal(int(stop))) if _is_spelt_out(
                items, len(items) - 1
            ):
                values = tuple(map(self.value, ex.children(call.arguments[0])))  # Those left out must have one too.
                return Apply(Primitive.LIST, values[start:stop], sort)
            case "slice", (_, _):
                primitive = Primitive.SLICE_TO_END
            case "+", _ if sort.kind is Kind.STR:
                primitive = Primitive.JOIN_TEXTS
            case function, _:
                primitive = _FUNCTIONS.get(function) or Primitive[function.upper()]
        return self.apply(primitive, [self.value(argument) for argument in call.arguments], sort)

    def _is_unbuilt(self, part: ex.Part) -> bool:
        return self._unbuilt and part.role in (Role.OPERAND, Role.RESULT)

    def _by_type(self, values: Expr) -> Expr:
        """Where only their number matters, the types of results stand for results that are still to be made."""
        match values:
            case ex.PartRef(part) | ex.Call("listed", (ex.PartRef(part),)) if (
                self._unbuilt and part.role is Role.RESULT
            ):
                type = Sort(Kind.TYPE, part.sort.leaf.cls)
                return ex.Call("type", (values,), replace(values.sort, item=type) if values.sort.item else type)
        return values

    def _present(self, subject: Expr) -> Term:
        before = self._doubts
        with self.inside() as scope:
            scope.guard(terms.present(self.optional(subject)))
        self._doubts = before  # Its own guards are the answer.
        return terms.all_of(
            [replace(step, domain=None) if isinstance(step, core.Guard) else step for step in scope.steps]
        )

    def _same(self, items: Sequence[Expr]) -> Term:
        values = [self.value(item) for item in items]
        first = self.scope.named(values[0]) if len(values) > 2 else values[0] if values else TRUE
        tests = (self._equal(first, other) for other in values[1:])
        return terms.all_of([core.Guard(test) for test in tests if test != TRUE])

    def _list(self, items: Sequence[Expr | ex.Splice], sort: Sort) -> Term:
        lists: list[Term] = []
        for is_spliced, run in groupby(items, lambda item: isinstance(item, ex.Splice)):
            values = [self.value(item.items if isinstance(item, ex.Splice) else item) for item in run]
            lists += values if is_spliced else [Apply(Primitive.LIST, tuple(values), sort)]
        return terms.joined(lists, sort) if lists else Apply(Primitive.LIST, (), sort)

    def _make(self, make: ex.Make) -> Term:
        """An optional attribute, such as an encoding, is handed on as it is."""
        operands: list[Term] = []
        for given in make.arguments:
            is_attribute = isinstance(given, ex.Field) and given.sort.kind is Kind.ATTRIBUTE
            lower = self.optional if is_attribute else self.value
            operands.append(lower(given) if given else core.Nothing(NOTHING))
        return Apply(Primitive.MAKE, tuple(operands), make.sort, make.cls, not (self._raising or always_makes(make)))

    def _comparison(self, compare: ex.Compare) -> Term:
        operator, left, right = compare.operator, compare.left, compare.right
        if operator in _ORDERS:
            return terms.compared(_ORDERS[operator], self.value(left), self.value(right))
        if operator != "in":
            test = self._equality(left, right)
            return test if operator == "==" else terms.negated(test)
        item, container = self.value(left), self.value(right)
        primitive = {Kind.STR: Primitive.IN_TEXT, Kind.ENUM: Primitive.IN_BITS}.get(right.sort.kind, Primitive.IN_LIST)
        return FALSE if terms.is_empty(container) else terms.test(primitive, item, container)

    def _equality(self, left: Expr, right: Expr) -> Term:
        """A `repeat` is never built here, so its count has no upper limit. An absent field equals another that is."""
        match left, right:
            case ex.Call("repeat", first), ex.Call("repeat", second):
                return self._equal_repeats(first, second)
            case (items, ex.Call("repeat", repeated)) | (ex.Call("repeat", repeated), items):
                return self.apply(Primitive.IS_REPEAT, [self.value(each) for each in (items, *repeated)], BOOL)
        one, other = (self.optional(side) if isinstance(side, ex.Field) else self.value(side) for side in (left, right))
        return self._equal(one, other)

    def _equal_repeats(self, first: Sequence[Expr], second: Sequence[Expr]) -> Term:
        items = self.value(first[0]), self.value(second[0])
        counts = [self.scope.named(self.value(each[1])) for each in (first, second)]
        for count in counts:
            self._doubt(terms.compared(Primitive.AT_LEAST, count, terms.number(0)), Domain.NOT_NEGATIVE)
        is_empty = terms.compared(Primitive.EQUAL, counts[0], terms.number(0))
        tests = (
            terms.compared(Primitive.EQUAL, *counts),
            terms.either([is_empty, self._equal(*items)]),
        )
        return terms.all_of([core.Guard(test) for test in tests if test != TRUE])

    def rounds(self, loop: ex.Loop) -> core.Rounds:
        """Lists of unequal length give no value."""
        lists = [self.value(items) for items in loop.lists]
        is_zipped = len(lists) > 1
        is_counted = is_zipped and not all(terms.is_applied(items, Primitive.LIST) for items in lists)
        lists = [self.scope.named(items) if is_counted or core.has_bindings(items) else items for items in lists]
        for other in lists[1:]:
            self._doubt(terms.compared(Primitive.EQUAL, terms.count(lists[0]), terms.count(other)), Domain.ANSWERED)
        return core.Rounds(loop.variables, tuple(lists))

    def _quantified(self, quantifier: ex.Quantifier, wanted: bool) -> Term:
        rounds, body = self.rounds(quantifier.loop), quantifier.body
        if kept := quantifier.loop.condition:
            body = ex.Or((ex.Not(kept), body)) if quantifier.every else ex.And((kept, body))
        return _each(wanted == quantifier.every, rounds, self.holds(body, wanted))

    def _collected(self, comprehension: ex.Comprehension) -> Term:
        rounds, condition, keep = self.rounds(comprehension.loop), comprehension.loop.condition, None
        if condition:
            before, keep = self._doubts, self.holds(condition)
            if self._doubts > before:
                rounds = replace(rounds, lists=tuple(map(self.scope.named, rounds.lists)))
                with self.inside() as scope:
                    self.value(condition)
                self._doubt(_each(True, rounds, terms.all_of(scope.steps)), Domain.ANSWERED)
        if keep == FALSE or any(map(terms.is_empty, rounds.lists)):
            return Apply(Primitive.LIST, (), comprehension.sort)
        item = self.maybe(comprehension.item, given=[keep] if keep else [])
        items = core.Collect(rounds, None if keep == TRUE else keep, item, comprehension.sort)
        return Apply(Primitive.COMPLETE, (items,), items.sort, optional=True) if core.is_optional(item) else items


def _is_spelt_out(items: Sequence[Expr | ex.Splice], position: int) -> bool:
    """Whether the definition says which item is there."""
    return 0 <= position < len(items) and not any(isinstance(item, ex.Splice) for item in items[: position + 1])


def _is_compared_in_pairs(listed: ex.ListOf) -> bool:
    """The floats of a list all meet in one format, which a pair of them does not show."""
    return listed.sort.leaf.kind is not Kind.FLOAT and not any(isinstance(item, ex.Splice) for item in listed.items)


def _chosen(test: Term, then: Term, otherwise: Term, sort: Sort) -> Term:
    if test in (TRUE, FALSE) or then == otherwise:
        return then if test == TRUE else otherwise
    if sort == BOOL and not (core.is_optional(then) or core.is_optional(otherwise)):
        for condition, fixed, other in (test, then, otherwise), (terms.negated(test), otherwise, then):
            if fixed == TRUE:
                return terms.either([condition, other])
            if fixed == FALSE:
                return terms.all_of([core.Guard(each) for each in (terms.negated(condition), other) if each != TRUE])
    return core.Choose(test, then, otherwise, sort)


def _each(every: bool, rounds: core.Rounds, test: Term) -> Term:
    if test == terms.decided(every) or any(map(terms.is_empty, rounds.lists)):
        return terms.decided(every)
    if isinstance(test, ex.Literal):
        has_items = terms.has_items(rounds.lists[0])
        return terms.negated(has_items) if every else has_items
    return core.Each(every, rounds, test)
