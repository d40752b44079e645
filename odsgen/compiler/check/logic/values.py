"""From expressions to symbolic values. What is not understood becomes an unknown, of which nothing is assumed."""

from __future__ import annotations

import math
import operator
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

from odsgen.compiler.check.logic import builtins
from odsgen.compiler.check.logic import formulas as f
from odsgen.compiler.check.logic.formulas import Constant, Formula, Items, Run, Term, Unknown
from odsgen.compiler.model import expressions as ex
from odsgen.compiler.model.definitions import TypeDef
from odsgen.compiler.model.expressions import Arity, Expr, Local, Part, Role
from odsgen.compiler.model.sorts import BOOL, INT, Class, Kind

Bindings = Mapping[Local | Part, Term]

_FOLDED: dict[str, Callable[..., Any]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "//": operator.floordiv,
    "%": operator.mod,
    "&": operator.and_,
    "|": operator.or_,
}
_FOLDED_LISTS: dict[str, Callable[..., Any]] = {"sum": sum, "product": math.prod, "min": min, "max": max}
_LARGEST_INLINED_FUNCTION = 24


@dataclass
class Needs:
    """What goes with an expression having a value."""

    formulas: list[Formula] = field(default_factory=list)
    failures: list[Formula] = field(default_factory=list)  # One of these holds if it has none.

    def require(self, formula: Formula, otherwise: Formula = f.ALWAYS) -> None:
        self.formulas.append(formula)
        self.failures.append(otherwise)

    def given(self, term_and_fact: tuple[Term, Formula]) -> Term:
        self.formulas.append(term_and_fact[1])
        return term_and_fact[0]


def whole_part(part: Part) -> Term:
    """An optional part is a list here, of one item or none."""
    return Unknown((part.role is Role.PARAMETER, part.name))


def count_of_part(part: Part) -> Term:
    """For a region, of its blocks."""
    whole = whole_part(part)
    if part.role is Role.REGION and not part.is_list:
        return f.count_of(f.Member(whole, "blocks"))
    return Constant(1) if part.arity is Arity.ONE and not part.sort.item else f.count_of(whole)


def fresh() -> Term:
    return Unknown(object())


class ValueTranslator(ABC):
    """An SSA value and its type are one term, so nothing else about a value is followed."""

    def __init__(self, definitions: Mapping[Class, TypeDef], *, trusting: bool = False) -> None:
        self.definitions = definitions
        self.trusting = trusting
        """Whether to overlook that taking an item needs a list long enough, and an optional part present."""
        self._being_made: set[Class] = set()

    @abstractmethod
    def truth(self, expr: Expr, bindings: Bindings, wanted: bool = True, *, known: bool = True) -> Formula:
        """Values and conditions hold one another; `conditions.py` has this half."""

    def value(self, expr: Expr, bindings: Bindings, needs: Needs) -> Term:
        match expr:
            case ex.Literal(value):
                return Constant(value)
            case ex.Local():
                return bindings.get(expr) or fresh()
            case ex.PartRef(part):
                return bindings.get(part) or self._part(part, needs)
            case ex.This():
                return Unknown("the op")
            case ex.Cast(subject, sort) if sort.cls:
                term, cls = self.value(subject, bindings, needs), builtins.path_of(sort.cls)
                needs.require(builtins.instance(term, cls), builtins.instance(term, cls, holds=False))
                return term
            case ex.Field():
                return self._field(expr, self.value(expr.subject, bindings, needs), needs)
            case ex.ListOf(items):
                return Items(tuple(piece for item in items for piece in self._pieces(item, bindings, needs)))
            case ex.Make():
                made, requirements = self.made(expr, bindings, needs)
                needs.require(f.all_of(formula for _, formula in requirements), _unless_constant(made))
                return made
            case ex.Call():
                return self._call(expr, bindings, needs)
            case ex.Invoke() | ex.HookCall():
                return self._invoke(expr, bindings, needs)
            case ex.Comprehension(item, ex.Loop((variable,), (items,), None)):
                pieces = f.pieces_of(self.value(items, bindings, needs))
                return Items(tuple(self._mapped(piece, item, variable, bindings, needs) for piece in pieces))
            case ex.If(condition, then, otherwise):
                branches = (self._branch(condition, *case, bindings) for case in ((True, then), (False, otherwise)))
                needs.require(f.any_of(branches))
                return fresh()
        needs.require(f.ALWAYS)
        return fresh()

    def _part(self, part: Part, needs: Needs) -> Term:
        whole = whole_part(part)
        if not part.may_be_absent:
            return whole
        count = f.count_of(whole)
        needs.require(f.ALWAYS if self.trusting else f.positive(count), f.zero(count))
        return f.Member(whole, "0")

    def _pieces(self, item: Expr | ex.Splice, bindings: Bindings, needs: Needs) -> tuple[Term | Run, ...]:
        if isinstance(item, ex.Splice):
            return f.pieces_of(self.value(item.items, bindings, needs))
        return (self.value(item, bindings, needs),)

    def _field(self, expr: ex.Field, subject: Term, needs: Needs) -> Term:
        sort = expr.subject.sort
        if sort.kind is Kind.ENUM:
            return subject
        if sort.cls and not sort.cls.dialect and expr.name in ("signed", "unsigned"):
            return needs.given(builtins.reinterpreted(subject, expr.name))
        if expr.optional:
            needs.require(f.ALWAYS)
        if sort.kind is Kind.VALUE:
            return fresh()
        if expr.name == "shape" and sort.cls and not sort.cls.dialect:
            needs.formulas.append(builtins.has_rank(f.member(subject, "shape")))
        if expr.name == "element_type" and sort.cls and not sort.cls.dialect:
            needs.formulas.append(builtins.possible_element(f.member(subject, "element_type")))
        return f.member(subject, field_name(sort.cls, expr.name))

    def _mapped(self, piece: Term | Run, item: Expr, variable: Local, bindings: Bindings, needs: Needs) -> Term | Run:
        if not isinstance(piece, Run):
            return self.value(item, {**bindings, variable: piece}, needs)
        inner = Needs()
        first = self.value(item, {**bindings, variable: piece.first}, inner)
        needs.require(f.either(f.all_of(inner.formulas), f.zero(piece.count)))
        return Run(piece.count, first)

    def _branch(self, condition: Expr, wanted: bool, value: Expr, bindings: Bindings) -> Formula:
        needs = Needs()
        self.value(value, bindings, needs)
        return f.both(self.truth(condition, bindings, wanted), *needs.formulas)

    def made(self, expr: ex.Make, bindings: Bindings, needs: Needs) -> tuple[Term, list[tuple[str, Formula]]]:
        """The type or attribute, and what it takes to make it."""
        cls, definition = expr.cls, self.definitions.get(expr.cls)
        values = [self.value(argument, bindings, needs) if argument else None for argument in expr.arguments]
        names = [field_name(cls, part.name) for part in definition.parameters] if definition else []
        names += () if cls.dialect else builtins.FIELDS.get(cls.name, ())
        fields = {name: value for name, value in zip(names, values, strict=False) if value}
        if definition:
            requirements = self._requirements(definition, values)
        else:
            requirements = [] if cls.dialect else list(builtins.requirements(cls.name, fields))
        # Parameters that are not followed still tell two instances apart.
        rest = {f"parameter {at}": Unknown(value) for at, value in enumerate(values) if value and at >= len(names)}
        fields |= builtins.derived_fields(cls.name, fields) | rest
        return f.Made(builtins.path_of(cls), tuple(fields.items())), requirements

    def _requirements(self, definition: TypeDef, values: list[Term | None]) -> list[tuple[str, Formula]]:
        if definition.cls in self._being_made:
            return []
        self._being_made.add(definition.cls)
        given: dict[Local | Part, Term] = {p: v or fresh() for p, v in zip(definition.parameters, values, strict=True)}
        found = [
            (f"'{part.name}' must be {part.constraint.summary}", self.satisfied(part, value))
            for part, value in zip(definition.parameters, values, strict=True)
            if part.constraint and value
        ]
        omitted = {part for part, value in zip(definition.parameters, values, strict=True) if not value}
        rules = [rule for rule in definition.rules if not rule.each and omitted.isdisjoint(ex.parts_in(rule.holds))]
        if not any(part.may_be_absent for part in definition.parameters):
            found += [(f"it breaks the rule '{rule.summary}'", self.truth(rule.holds, given)) for rule in rules]
        self._being_made.remove(definition.cls)
        return found

    def satisfied(self, part: Part, value: Term) -> Formula:
        """That `value`, or each of its items if the part is a list, meets the part's constraint."""
        constraint = part.constraint
        if constraint is None or (part.sort.item and part.sort.item.item):
            return f.ALWAYS
        items = f.followed_items(value) if part.sort.item else [(f.NEVER, value)]
        return f.all_of(f.either(self.meets(item, constraint), missing) for missing, item in items)

    def meets(self, subject: Term, constraint: ex.Constraint, wanted: bool = True) -> Formula:
        return self.truth(constraint.predicate, {constraint.subject: subject}, wanted, known=wanted)

    def _invoke(self, expr: ex.Invoke | ex.HookCall, bindings: Bindings, needs: Needs) -> Term:
        arguments = tuple(self.argument(argument, bindings, needs) for argument in expr.arguments)
        if isinstance(expr, ex.Invoke) and expr.sort != BOOL and is_small(expr.function):
            return self.value(expr.function.body, dict(zip(expr.function.parameters, arguments, strict=True)), needs)
        needs.require(f.ALWAYS)
        if isinstance(expr, ex.HookCall) and expr.hook == builtins.BIT_WIDTH:
            return f.member(needs.given(builtins.element_type(arguments[0])), "width")
        return Unknown((expr.function if isinstance(expr, ex.Invoke) else expr.hook, arguments))

    def argument(self, expr: Expr, bindings: Bindings, needs: Needs) -> Term:
        """A function may take an optional part as it is, absent or not."""
        if isinstance(expr, ex.PartRef) and expr.part.may_be_absent:
            needs.require(f.ALWAYS)
            return self.value(expr, bindings, Needs())
        return self.value(expr, bindings, needs)

    def _call(self, expr: ex.Call, bindings: Bindings, needs: Needs) -> Term:
        if expr.function == "listed" and isinstance(expr.arguments[0], ex.PartRef):
            return whole_part(expr.arguments[0].part)
        if expr.function in ("listed", "present"):
            return fresh()
        first, *rest = (self.value(argument, bindings, needs) for argument in expr.arguments)
        match expr.function:
            case "type":
                return first
            case "count":
                return f.count_of(first)
            case "arguments":
                return f.Member(first, "arguments")
            case "element_type":
                return needs.given(builtins.element_type(first))
            case "shape":
                shaped = builtins.SHAPED
                needs.require(builtins.instance(first, shaped), builtins.instance(first, shaped, holds=False))
                return needs.given(builtins.shape(first))
            case "dimensions":
                needs.require(builtins.has_rank(first), builtins.has_rank(first, holds=False))
                return first
            case "repeat":
                needs.require(f.at_most(f.ZERO, rest[0]))
                return Items((Run(rest[0], first),))
            case "element_count" if not isinstance(first, Items):
                needs.require(f.ALWAYS)
                return f.Member(first, "element count")
            case "index":
                return self._item(first, rest[0], needs)
            case "min" | "max" if not self.trusting:
                needs.require(f.positive(f.count_of(first)))
        needs.require(f.ALWAYS)
        return _computed(expr, first, rest) or Unknown((expr.function, first, *rest))

    def _item(self, items: Term, index: Term, needs: Needs) -> Term:
        if not (isinstance(index, Constant) and isinstance(index.value, int)):
            needs.require(f.ALWAYS if self.trusting else f.positive(f.count_of(items)))
            return Unknown(("index", items, index))
        at = index.value
        needs.require(f.ALWAYS if self.trusting else f.at_most(Constant(max(at + 1, -at)), f.count_of(items)))
        if not isinstance(items, Items):
            return f.Member(items, str(at))
        before = items.pieces[: at + 1] if at >= 0 else items.pieces[at:][::-1]
        if len(before) == max(at + 1, -at) and (known := f.listed_items(Items(before))):
            return known[-1]
        match items.pieces, at:
            case (Run(first=first),), 0:
                return first
        return Unknown(("index", items, index))


def field_name(cls: Class | None, name: str) -> str:
    """A dialect's parameters are kept apart from the members that the solver knows."""
    return f".{name}" if cls and cls.dialect else name


@lru_cache(maxsize=256)
def is_small(function: ex.Function) -> bool:
    return sum(1 for _ in ex.walk(function.body)) <= _LARGEST_INLINED_FUNCTION


def _unless_constant(made: Term) -> Formula:
    """That a constant cannot be made is a finding of its own, so other findings do not reckon with it."""
    return f.decided(not all(isinstance(term, Constant | f.Made | Items) for term in _inside(made)))


def _inside(term: Term | Run) -> Iterator[Term | Run]:
    yield term
    inner = dict(term.fields).values() if isinstance(term, f.Made) else term.pieces if isinstance(term, Items) else ()
    for each in inner:
        yield from _inside(each)


def _computed(expr: ex.Call, first: Term, rest: list[Term]) -> Term | None:
    function = expr.function
    if function == "+" and expr.sort.item:
        return Items(f.pieces_of(first) + f.pieces_of(rest[0]))
    if function == "text" and isinstance(first, Constant) and expr.arguments[0].sort == INT:
        return Constant(str(first.value)) if abs(int(first.value)) < 2**64 else None
    if function in _FOLDED and isinstance(second := rest[0], Constant):
        if isinstance(first, Constant):
            return (
                Constant(_FOLDED[function](first.value, second.value)) if second.value or function in "+-*&|" else None
            )
        if function in "+-" and expr.sort == INT:
            start = f.as_sum(first)
            return f.from_sum(_FOLDED[function](start.offset, second.value), start.terms)
    pieces = f.pieces_of(first)
    numbers: list[Any] = [piece.value for piece in pieces if isinstance(piece, Constant)]
    if len(numbers) < len(pieces) or not numbers:
        return None
    if function == "sorted":
        return Items(tuple(map(Constant, sorted(numbers))))
    return Constant(_FOLDED_LISTS[function](numbers)) if function in _FOLDED_LISTS else None
