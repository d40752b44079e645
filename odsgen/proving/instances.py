"""A claim at one choice of types: when it applies, and what the matched ops and the new ones compute."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import Any

import z3

from odsgen import ir
from odsgen.compiler.lower import lower_case, lower_condition, lower_value
from odsgen.compiler.model import patterns as pt
from odsgen.compiler.model.expressions import Expr, Literal, Part, Role
from odsgen.compiler.model.sorts import Kind, Sort
from odsgen.ir import support
from odsgen.ir.builtin.integers import integer_width, wrap
from odsgen.ir.builtin.stored_numbers import stored_type
from odsgen.proving.claims import Claim
from odsgen.proving.graphs import Call, Graph, Typing, assumed, if_understood, nodes_of
from odsgen.proving.terms import integers, values
from odsgen.proving.terms.evaluation import OpenEvaluator, Scope
from odsgen.proving.terms.reals import Real
from odsgen.proving.terms.truths import Truth, UnsupportedError, all_of, any_of, negated
from odsgen.proving.terms.values import Node, Record, element_of, element_type, is_there, only_if, taken


class InapplicableError(Exception):
    """The pattern never applies with these types."""


class Side:
    """The matched ops, or the new ones."""

    def __init__(self) -> None:
        self.results: Sequence[Node] = ()
        self.is_defined: list[Truth] = []
        self.is_exact: list[Truth] = []
        self.named: list[Truth] = []  # Says what the names for each `poison_if` stand for. A proof may do without.


class Instance:
    """The graph's nodes must have their types. `assumptions` hold wherever the claim applies."""

    def __init__(self, claim: Claim, graph: Graph, typing: Typing, evaluator: OpenEvaluator) -> None:
        self.graph = graph
        self.evaluator = evaluator
        self.assumptions: list[Truth] = []
        self.ordinary: list[Truth] = []  # No input is poison.
        self.plain: list[Truth] = []  # No flag is set. A counterexample is easier to follow so.
        self.bound: dict[Any, Any] = dict(graph.bound)
        self.matched, self.replacement = Side(), Side()
        self._typing = typing
        self._find_inputs()
        for matcher, owner, part in graph.tests:
            self._match(
                matcher, self._attribute(owner, part) if isinstance(owner, Call) and part else self._read(owner)
            )
        for call in graph.calls:
            if not call.op.meaning:
                self.compute(call, self.matched)
        for condition in claim.conditions:
            self.require(evaluator.evaluate(lower_condition(condition), self.bound))
        for call in graph.calls:
            self.verify(call)
            if call.op.meaning:
                self.compute(call, self.matched)
        self.matched.results = graph.root.nodes(Role.RESULT)

    def require(self, truth: Truth) -> None:
        if truth is False:
            raise InapplicableError
        self.assumptions.append(truth)

    def value(self, expr: Expr, scope: Scope | None = None) -> Any:
        """The claim applies only where it has one."""
        found = self.evaluator.evaluate(lower_value(expr), self.bound if scope is None else scope)
        self.require(is_there(found))
        return taken(found)

    def finish(self) -> None:
        """After the replacement is built: what is one value holds one element."""
        pairs = [
            *((tuple(pair), truth) for pair, truth in self.evaluator.aliases.items()),
            *((pair, True) for pair in self.graph.twins),
        ]
        for (first, second), is_one in pairs:
            self.require(
                any_of([negated(is_one), values.equal(element_of(first), element_of(second), is_identity=True)])
            )

    def _find_inputs(self) -> None:
        for node, written in self.graph.constants.items():
            type = element_type(node.type)
            if written is (pt.Reading.INTEGER if isinstance(type, ir.FloatType) else pt.Reading.FLOAT):
                raise InapplicableError
            node.element = _literal(written, type) if isinstance(written, Literal) else values.any_number(type)
        for node in self.graph.inputs:
            node.is_constant, is_ordinary = z3.FreshBool(), z3.FreshBool()
            node.element = values.Maybe(
                z3.Or(node.is_constant, is_ordinary), values.any_number(element_type(node.type))
            )
            self.ordinary.append(is_ordinary)
        for call in self.graph.calls:
            for node in call.nodes(Role.RESULT):
                node.has_uses = z3.FreshBool() if call is self.graph.root or len(call.nodes(Role.RESULT)) > 1 else True

    def _read(self, constant: Any) -> Any:
        if self.graph.constants[constant] is not pt.Reading.ATTRIBUTE:
            return constant.element
        if isinstance(constant.type, ir.ShapedType):
            raise UnsupportedError("it depends on the attribute of a constant tensor or vector")
        return values.number_attribute(stored_type(constant.type), constant.element)

    def _match(self, matcher: pt.Matcher, found: Any) -> None:
        match matcher:
            case pt.Capture(variable) if variable in self.bound:
                self.require(self.evaluator.equal(self.bound[variable], found, is_identity=True))
            case pt.Capture(variable):
                self.bound[variable] = found
            case pt.Fixed(variable, condition):
                self.bound[variable] = found
                self.require(self.evaluator.evaluate(lower_condition(condition), self.bound))
            case pt.Named(inner, capture):
                self._match(inner, found)
                self._match(capture, found)

    def _attribute(self, call: Call, part: Part) -> Any:
        """Any that it can be."""
        constraint, cls = part.constraint, part.sort.cls
        if part in call.attribute_types:
            type = call.attribute_types[part].type
        elif cls and not cls.dialect and cls.name in ("IntegerAttr", "FloatAttr", "BoolAttr") and constraint:
            type = self.value(constraint.value_type) if constraint.value_type else ir.IntegerType.get(1)
        else:
            type = None
        found = values.number_attribute(type, values.any_number(type)) if type else self._any(part.sort, part.name)
        if part.may_be_absent:
            found = values.Maybe(z3.FreshBool(), found)
            self.plain.append(negated(found.is_there))
        call.parts[part] = found
        return found

    def _any(self, sort: Sort, name: str) -> Any:
        if sort.kind is Kind.BOOL:
            self.plain.append(negated(truth := z3.FreshBool()))
            return truth
        if sort.enum:
            numbers = [number for _, number in sort.enum.cases]
            width = max(number.bit_length() for number in (*numbers, 1)) + (min(numbers) < 0)
            case = integers.of_bits(z3.FreshConst(z3.BitVecSort(width)), is_signed=min(numbers) < 0)
            if sort.enum.bits:
                unused = [at for at in range(width) if not any(number >> at & 1 for number in numbers)]
                self.require(integers.equal(integers.bit_and(case, sum(1 << at for at in unused)), 0))
                self.plain.append(integers.equal(case, 0))
            else:
                self.require(any_of(integers.equal(case, number) for number in numbers))
            return case
        if sort.kind in (Kind.INT, Kind.FLOAT):
            return values.any_number(ir.IntegerType.get(64) if sort.kind is Kind.INT else ir.FloatType.get("f64"))
        if sort.kind is Kind.ATTRIBUTE and sort.cls and sort.cls.dialect:
            parameters = self.evaluator.find_definition(sort.cls).parameters
            if not any(part.may_be_absent for part in parameters):
                return self.evaluator.made(sort.cls, [self._any(part.sort, name) for part in parameters])
        return values.Opaque(name)

    def verify(self, call: Call) -> None:
        """The claim is only about valid ops."""
        self.require(self._typing.allows(call))
        for part in call.op.of_role(Role.ATTRIBUTE):
            found = call.parts[part]
            if part.constraint and part.sort.kind is Kind.ATTRIBUTE and found is not None:
                fits = if_understood(partial(self.evaluator.satisfies, taken(found), part.constraint))
                self.require(any_of([negated(is_there(found)), fits]))
        for rule in self._typing.rules_of(call.op)[1]:
            self.require(assumed(self.evaluator, rule, call))

    def hold(self, node: Node, content: Any) -> None:
        """Make the node a constant of a number or an attribute."""
        type = element_type(node.type)
        if isinstance(content, Record | ir.IntegerAttr | ir.FloatAttr):
            fields = content.fields if isinstance(content, Record) else {"type": content.type, "value": content.value}
            self.require(fields.get("type") is stored_type(node.type))
            content = fields["value"]
        if isinstance(content, ir.Attribute | values.Opaque) or not isinstance(
            type, ir.IntegerType | ir.IndexType | ir.FloatType
        ):
            raise UnsupportedError("it has a constant that is not a number")
        self.require(isinstance(type, ir.FloatType) or not isinstance(content, float | Real))
        node.element, node.is_constant = values.held(content, type), True

    def compute(self, call: Call, side: Side) -> None:
        """Give its results their elements."""
        op, evaluate = call.op, self.evaluator.evaluate
        if op.meaning is None:
            attributes = {part.name: call.parts[part] for part in op.of_role(Role.ATTRIBUTE)}
            return self.hold(call.nodes(Role.RESULT)[0], attributes.get("value", next(iter(attributes.values()), None)))
        groups = [nodes_of(call.parts[part]) for part in (*op.of_role(Role.OPERAND), *op.of_role(Role.RESULT))]
        types = [{_seen_as(node.type) for node in group} for group in groups]
        case = next((each for each in op.meaning.cases if all(map(_suits, types, each.kinds))), None)
        own = [{support.element_type(node.type) for node in group} for group in groups]
        if case is None or any(len(own[at]) > 1 for at in case.own_types):
            raise UnsupportedError(
                f"'{op.name}' does not say what it computes for {', '.join(str(n.type) for n in call.values)}"
            )
        scope, lowered = dict(call.parts), lower_case(case)
        for variable, found, kind in zip(case.types, types, case.kinds, strict=True):
            scope[variable] = next(iter(found), ir.FloatType.get("f64") if kind == "f" else ir.IntegerType.get(64))
        scope.update((case.types[at], next(iter(own[at]), None)) for at in case.own_types)
        for variable, group in zip(case.operands, groups, strict=False):
            elements = list(map(element_of, group))
            listed = only_if(all_of(map(is_there, elements)), tuple(map(taken, elements)))
            scope[variable] = listed if variable.sort.item else next(iter(elements), None)
        side.is_defined.append(is_defined := evaluate(lowered.is_defined, scope))
        is_kept = True if case.poison_reads_results else evaluate(lowered.is_kept, scope)
        with self.evaluator.assuming(is_defined, is_kept):
            scope.update(zip(case.results, [evaluate(each, scope) for each in lowered.values], strict=True))
            is_kept = evaluate(lowered.is_kept, scope) if case.poison_reads_results else is_kept
            side.is_exact.append(evaluate(lowered.is_exact, scope))
        call.is_defined, call.is_kept = is_defined, is_kept
        if not isinstance(is_kept, bool):
            side.named.append((name := z3.FreshBool()) == is_kept)
            is_kept = name
        for variable, node in zip(case.results, call.nodes(Role.RESULT), strict=True):
            node.element = only_if(is_kept, scope[variable])
        return None


def _seen_as(type: ir.Type) -> ir.Type:
    scalar = stored_type(type.element_type if isinstance(type, ir.TensorType | ir.VectorType) else type)
    return ir.IntegerType.get(64) if isinstance(scalar, ir.IndexType) else scalar


def _suits(types: set[ir.Type], kind: str) -> bool:
    return len(types) < 2 and all(isinstance(each, ir.FloatType if kind == "f" else ir.IntegerType) for each in types)


def _literal(literal: Literal, type: ir.Type) -> Any:
    """The constant that a number in a pattern finds."""
    number: Any = literal.value
    if isinstance(type, ir.FloatType):
        return values.held(number, type)
    width, is_signless = integer_width(type), not isinstance(type, ir.IntegerType) or type.is_signless
    if number % 1 or not (
        -(1 << width - 1) <= number < 1 << width if is_signless else wrap(int(number), type) == number
    ):
        raise InapplicableError
    return wrap(int(number), type)
