"""Evaluates the core form where some values are unknown. What is known is left to the plain evaluator."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial, reduce
from itertools import combinations
from typing import Any, assert_never

import z3

from odsgen import ir
from odsgen.compiler.lower import lower_constraint, lower_function
from odsgen.compiler.model import core
from odsgen.compiler.model.core import Apply, Step, Term
from odsgen.compiler.model.definitions import TypeDef
from odsgen.compiler.model.expressions import Constraint, Function, Hook, Literal, Local, Part, This
from odsgen.compiler.model.primitives import Domain, Primitive
from odsgen.compiler.model.python_names import field_name, parameter_name
from odsgen.compiler.model.sorts import BOOL, Class, Kind
from odsgen.evaluation.evaluator import Evaluator
from odsgen.proving.terms import functions, integers, reals, values
from odsgen.proving.terms.integers import Doubt, Integer
from odsgen.proving.terms.truths import Truth, UnsupportedError, all_of, any_of, negated
from odsgen.proving.terms.values import Node, Record, as_integer, is_open, is_there, only_if, taken

Scope = Mapping[Local | Part, Any]

# Any other primitive may raise on the way that its guard has ruled out.
_WITHOUT_RISK = (Domain.ALWAYS, Domain.ANSWERED, Domain.PRESENT, Domain.DIVISOR)


class OpenEvaluator:
    """For one question to the solver. `doubts` and `aliases` gather what the question must take into account."""

    def __init__(self, plain: Evaluator, find_definition: Callable[[Class], TypeDef]) -> None:
        self.plain = plain
        self.find_definition = find_definition
        self.doubts: list[Doubt] = []
        self.aliases: dict[frozenset[Node], Truth] = {}  # Whether two variables of a pattern found one value.
        self._path: list[Truth] = []

    @contextmanager
    def assuming(self, *truths: Truth) -> Iterator[None]:
        """What is evaluated inside counts only where these hold."""
        depth = len(self._path)
        self._path += truths
        try:
            yield
        finally:
            del self._path[depth:]

    def evaluate(self, term: Term, scope: Scope) -> Any:
        value = self._evaluate(term, scope)
        if term.sort.enum and type(value) is int:
            return self.plain.catalog.python_class(term.sort.enum)(value)
        return value

    def _evaluate(self, term: Term, scope: Scope) -> Any:
        match term:
            case Apply():
                return self._each_way(term, tuple([self.evaluate(operand, scope) for operand in term.operands]))
            case Local():
                return scope[term]
            case core.Read(part) if part in scope:
                return scope[part]
            case core.Read() | This():
                raise UnsupportedError("it depends on more than operands, results and attributes")
            case Literal() | core.Nothing():
                return self.plain.evaluate(term, {})
            case core.All(steps):
                return is_there(self._block(steps, Literal(True, BOOL), scope))
            case core.Block(steps, result):
                return self._block(steps, result, scope)
            case core.Either(options):
                return self._any([(option, scope) for option in options], wanted=True)
            case core.Choose(test, then, otherwise):
                truth = self.evaluate(test, scope)
                if isinstance(truth, bool):
                    return self.evaluate(then if truth else otherwise, scope)
                return values.chosen(
                    truth, self._given(truth, then, scope), self._given(negated(truth), otherwise, scope)
                )
            case core.Each(every, rounds, test):
                found = self._any([(test, each) for each in self._rounds(rounds, scope)], wanted=not every)
                return negated(found) if every else found
            case core.Collect(rounds, keep, item):
                kept = [(each, keep is None or self.evaluate(keep, each)) for each in self._rounds(rounds, scope)]
                if any(is_open(truth) for _, truth in kept):
                    raise UnsupportedError("it has a list whose length depends on numbers")
                return tuple(self.evaluate(item, each) for each, truth in kept if truth)
            case _:
                assert_never(term)

    def _each_way(self, applied: Apply, operands: tuple[Any, ...]) -> Any:
        if not is_open(operands) and applied.primitive is not Primitive.LOOKUP:
            return self.plain.apply(applied, operands, {})
        if not (ways := values.branching(operands)):
            return self._apply(applied, operands)
        if applied.primitive.signature.domain not in _WITHOUT_RISK:
            raise UnsupportedError(f"it applies '{applied.primitive.name.lower()}' to one of several things")
        return values.chosen(ways.test, self._each_way(applied, ways.then), self._each_way(applied, ways.otherwise))

    def _given(self, truth: Truth, term: Term, scope: Scope) -> Any:
        with self.assuming(truth):
            return self.evaluate(term, scope)

    def _block(self, steps: Sequence[Step], result: Term, scope: Scope) -> Any:
        inside, guards = dict(scope), []
        with self.assuming():
            for step in steps:
                if isinstance(step, core.Let):
                    inside[step.variable] = self.evaluate(step.value, inside)
                    continue
                guards.append(self.evaluate(step.test, inside))
                if guards[-1] is False:
                    return None
                self._path.append(guards[-1])
            return only_if(all_of(guards), self.evaluate(result, inside))

    def _any(self, tests: Sequence[tuple[Term, Scope]], *, wanted: bool) -> Truth:
        found: list[Truth] = []
        with self.assuming():
            for test, scope in tests:
                truth = self.evaluate(test, scope)
                found.append(truth if wanted else negated(truth))
                if found[-1] is True:
                    return True
                self._path.append(negated(found[-1]))
        return any_of(found)

    def _rounds(self, rounds: core.Rounds, scope: Scope) -> Iterator[Scope]:
        lists = [self.evaluate(items, scope) for items in rounds.lists]
        if not all(isinstance(each, tuple) for each in lists if is_open(each)):
            raise UnsupportedError("it has a list whose length depends on numbers")
        for row in zip(*lists, strict=True):
            yield {**scope, **dict(zip(rounds.variables, row, strict=True))}

    def _doubt(self, condition: Truth) -> Doubt:
        self.doubts.append(Doubt(all_of([*self._path, condition])))
        return self.doubts[-1]

    def equal(self, first: Any, second: Any, *, is_identity: bool = False) -> Truth:
        if isinstance(first, tuple) and isinstance(second, tuple):
            pairs = zip(first, second, strict=False)
            return len(first) == len(second) and all_of(self.equal(*pair, is_identity=is_identity) for pair in pairs)
        if not (isinstance(first, Node) and isinstance(second, Node)):
            return values.equal(first, second, is_identity=is_identity)
        if first is second or first.type is not second.type:
            return first is second
        return self.aliases.setdefault(frozenset([first, second]), z3.FreshBool())

    def satisfies(self, subject: Any, constraint: Constraint) -> Truth:
        if not is_open(subject):
            return self.plain.accepts(constraint, subject)
        return self.evaluate(lower_constraint(constraint), {constraint.subject: subject})

    def made(self, cls: Class, arguments: Sequence[Any]) -> Record:
        match cls.dialect, cls.name, arguments:
            case None, "BoolAttr", (truth,):
                return values.number_attribute(ir.IntegerType.get(1), truth)
            case None, "IntegerAttr" | "FloatAttr", (
                ir.IntegerType() | ir.IndexType() | ir.FloatType() as type,
                number,
            ):
                return values.number_attribute(type, number)
            case str(), _, _ if cls.kind is Kind.ATTRIBUTE:
                python_class = self.plain.catalog.python_class
                pairs = list(zip(self.find_definition(cls).parameters, arguments, strict=False))
                given = [values.Case(python_class(p.sort.enum), value) if p.sort.enum else value for p, value in pairs]
                return Record(python_class(cls), given, {parameter_name(part.name): value for part, value in pairs})
        raise UnsupportedError(f"it makes a {cls.name} of numbers that are not known")

    def _apply(self, applied: Apply, operands: tuple[Any, ...]) -> Any:
        """Some operand is open."""
        primitive, detail, is_real = applied.primitive, applied.detail, core.is_on_floats(applied)
        padded: Any = (*operands, None)
        first, second = padded[:2]
        match primitive:
            case Primitive.PRESENT:
                return is_there(first)
            case Primitive.VALUE | Primitive.AS_INSTANCE:
                return taken(first)
            case Primitive.COMPLETE:
                return only_if(all_of(map(is_there, first)), tuple(map(taken, first)))
            case Primitive.NOT:
                return negated(first)
            case Primitive.EQUAL:
                return self.equal(first, second)
            case Primitive.LESS | Primitive.AT_MOST | Primitive.GREATER | Primitive.AT_LEAST:
                small, large = operands if primitive in (Primitive.LESS, Primitive.AT_MOST) else operands[::-1]
                is_strict = primitive in (Primitive.LESS, Primitive.GREATER)
                if is_real:
                    return reals.compared(z3.fpLT if is_strict else z3.fpLEQ, small, large)
                return integers.less(small, large) if is_strict else negated(integers.less(large, small))
            case Primitive.IN_LIST:
                return any_of(self.equal(first, each) for each in second)
            case Primitive.IN_BITS:
                return integers.equal(integers.bit_and(as_integer(first), as_integer(second)), as_integer(first))
            case Primitive.SAME | Primitive.DISTINCT:
                alike = [self.equal(*pair) for pair in combinations(reals.met(first) if is_real else first, 2)]
                return all_of(alike) if primitive is Primitive.SAME else negated(any_of(alike))
            case Primitive.IS_REPEAT:
                return all_of([integers.equal(len(first), operands[2]), *(self.equal(each, second) for each in first)])
            case Primitive.IS_INSTANCE:
                assert isinstance(detail, Class)
                cls = first.cls if isinstance(first, Record) else values.field_of(first, "")
                return issubclass(cls, self.plain.catalog.python_class(detail))
            case Primitive.SATISFIES:
                assert isinstance(detail, Constraint)
                return self.satisfies(first, detail)
            case (
                Primitive.ADD
                | Primitive.SUBTRACT
                | Primitive.MULTIPLY
                | Primitive.DIVIDE
                | Primitive.FLOOR_DIVIDE
                | Primitive.REMAINDER
                | Primitive.BIT_AND
                | Primitive.BIT_OR
            ):
                return (
                    _ON_REALS[primitive](*operands) if is_real else _ON_INTEGERS[primitive](*map(as_integer, operands))
                )
            case Primitive.SUM | Primitive.PRODUCT | Primitive.MIN | Primitive.MAX:
                return (
                    reduce(_ON_REALS[primitive], reals.met(first))
                    if is_real
                    else reduce(_ON_INTEGERS[primitive], first)
                )
            case Primitive.ITEM if isinstance(second, Integer):
                item = None
                for at, each in enumerate(first):
                    item = values.chosen(integers.equal(second, at), each, item) if at else each
                return item
            case (
                Primitive.LIST
                | Primitive.JOIN_LISTS
                | Primitive.TYPE
                | Primitive.COUNT
                | Primitive.REVERSED
                | Primitive.FLATTEN
            ):
                return self.plain.apply(applied, operands, {})
            case (
                Primitive.LISTED
                | Primitive.ITEM
                | Primitive.ITEM_FROM_END
                | Primitive.SLICE
                | Primitive.SLICE_TO_END
                | Primitive.REPEAT
            ):
                if isinstance(first, values.Maybe) or is_open(operands[1:]):
                    raise UnsupportedError("it has a list whose length depends on numbers")
                return self.plain.apply(applied, operands, {})
            case Primitive.FIELD:
                assert isinstance(detail, str)
                if applied.operands[0].sort.enum:
                    return first
                found = values.field_of(first, field_name(applied.operands[0].sort, detail))
                return (
                    negated(integers.equal(found, 0)) if applied.sort == BOOL and isinstance(found, Integer) else found
                )
            case Primitive.MAKE:
                assert isinstance(detail, Class)
                return self.made(detail, operands)
            case Primitive.CALL:
                assert isinstance(detail, Function)
                return self.evaluate(lower_function(detail), dict(zip(detail.parameters, operands, strict=True)))
            case Primitive.CALL_HOOK:
                assert isinstance(detail, Hook)
                return functions.called(detail, operands, applied.sort, self._doubt)
            case (
                Primitive.IN_TEXT
                | Primitive.COMPATIBLE
                | Primitive.IMPLEMENTS
                | Primitive.IS_SHAPED
                | Primitive.IS_RANKED
                | Primitive.HAS_RANK
                | Primitive.TEXT
                | Primitive.JOIN_TEXTS
                | Primitive.RANGE
                | Primitive.SORTED
                | Primitive.SHAPE
                | Primitive.DIMENSIONS
                | Primitive.SIZES
                | Primitive.ELEMENT_TYPE
                | Primitive.ELEMENT_COUNT
                | Primitive.ARGUMENTS
                | Primitive.LOOKUP
                | Primitive.CALL_METHOD
            ):
                raise UnsupportedError(f"it applies '{primitive.name.lower()}' to something that is not known")
            case _:
                assert_never(primitive)


_ON_INTEGERS: dict[Primitive, Callable[[Any, Any], Any]] = {
    **dict.fromkeys((Primitive.ADD, Primitive.SUM), integers.add),
    **dict.fromkeys((Primitive.MULTIPLY, Primitive.PRODUCT), integers.multiply),
    Primitive.SUBTRACT: integers.subtract,
    Primitive.FLOOR_DIVIDE: integers.floor_divide,
    Primitive.REMAINDER: integers.remainder,
    Primitive.BIT_AND: integers.bit_and,
    Primitive.BIT_OR: integers.bit_or,
    Primitive.MIN: integers.smaller,
    Primitive.MAX: integers.larger,
}
_ON_REALS: dict[Primitive, Callable[[Any, Any], Any]] = {
    **dict.fromkeys((Primitive.ADD, Primitive.SUM), partial(reals.arithmetic, z3.fpAdd)),
    **dict.fromkeys((Primitive.MULTIPLY, Primitive.PRODUCT), partial(reals.arithmetic, z3.fpMul)),
    Primitive.SUBTRACT: partial(reals.arithmetic, z3.fpSub),
    Primitive.DIVIDE: partial(reals.arithmetic, z3.fpDiv),
    Primitive.REMAINDER: lambda *numbers: reals.unknown_function("remainder", *reals.met(numbers)),  # z3's is too slow.
    Primitive.MIN: partial(reals.extreme, is_least=True),
    Primitive.MAX: partial(reals.extreme, is_least=False),
}
