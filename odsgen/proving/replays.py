"""Makes a program of what z3 found, and runs it. Only what the interpreter confirms counts as a counterexample."""

from __future__ import annotations

import enum
from collections.abc import Iterator, Sequence
from itertools import count
from typing import Any

from odsgen import execution, ir
from odsgen.compiler import frozen
from odsgen.compiler.model import patterns as pt
from odsgen.compiler.model.definitions import Grouping
from odsgen.compiler.model.expressions import Part, Role
from odsgen.compiler.model.sorts import Kind
from odsgen.ir import support
from odsgen.ir.builtin.stored_numbers import stored_type
from odsgen.proving.graphs import Call, nodes_of
from odsgen.proving.instances import Instance
from odsgen.proving.terms.truths import UnsupportedError
from odsgen.proving.terms.values import Node, element_of, element_type, value_in
from odsgen.rewrite.meanings import attribute_of, numbers_of

UNDEFINED = "undefined behaviour"


@frozen.entity
class Counterexample:
    given: str  # The values of the variables.
    before: str
    after: str | None  # None for a claim without a replacement.
    as_unsigned: str  # Those of its numbers that read otherwise without a sign.
    cause: str | None  # Of poison or undefined behaviour that only the replacement has.
    program: str


def replay(instance: Instance, new: Sequence[Call] | None, model: Any) -> Counterexample:
    """Raises `UnsupportedError` if running it shows no difference."""
    writer = _Writer(instance, model)
    used = [at for at, node in enumerate(instance.matched.results) if new is None or value_in(model, node.has_uses)]
    sides = {"matched": (instance.graph.calls, instance.matched.results)}
    if new is not None:
        sides["replacement"] = ([*_needed(instance, new, model), *new], instance.replacement.results)
    functions = {
        name: writer.function(name, calls, [results[at] for at in used]) for name, (calls, results) in sides.items()
    }
    types = [instance.matched.results[at].type for at in used]
    try:
        module = ir.parse("\n".join([*functions.values(), writer.main(list(functions), types)]))
    except ir.Error as error:
        raise UnsupportedError(
            f"z3 has a counterexample whose ops are not valid: {error.diagnostics[0].message}"
        ) from None
    arguments = [writer.attribute(node) for node in instance.graph.inputs]
    before, after = (
        _outcome(module, "matched", arguments),
        _outcome(module, "replacement", arguments) if new is not None else None,
    )
    is_wrong = (
        before is None if new is None else before is not None and (after is None or any(map(_differs, before, after)))
    )
    if not is_wrong:
        raise UnsupportedError(
            "z3 knows too little of a function or a NaN here: its counterexample runs without a difference"
        )
    has_no_value = after is None or any(isinstance(each, execution.Poison) for each in after)
    cause = next(filter(None, (_cause(call, model) for call in new or ())), None) if has_no_value else None
    words = _Words()
    given = ", ".join(f"{name} = {words.of(*value)}" for name, value in _once(writer.variables()))
    shown = words.of_results(before, types), None if new is None else words.of_results(after, types)
    return Counterexample(given, *shown, ", ".join(words.as_unsigned), cause, str(module))


def _cause(call: Call, model: Any) -> str | None:
    """Why the op, which is given no poison, is undefined or gives poison."""
    meaning, operands = call.op.meaning, [value_in(model, element_of(node)) for node in call.nodes(Role.OPERAND)]
    if meaning is None or None in operands:
        return None
    applied = f"for {call.op.name}({', '.join(map(str, operands))})"
    for key, is_fine in ("undefined_if", call.is_defined), ("poison_if", call.is_kept):
        if not value_in(model, is_fine):
            return f"{applied}, '{key}' is true or unknown: {' '.join(meaning.conditions[key][0].split())}"
    for part in call.op.of_role(Role.RESULT):
        if value_in(model, element_of(call.parts[part])) is None:
            return f"{applied}, this has no value, and so is poison: {' '.join(meaning.computes[part.name].split())}"
    return None


def _needed(instance: Instance, new: Sequence[Call], model: Any) -> list[Call]:
    """The matched ops that stay, because the replacement uses them."""
    used = {
        _resolved(node, model) for node in (*instance.replacement.results, *(n for call in new for n in call.values))
    }
    kept = []
    for call in reversed(instance.graph.calls):
        if not used.isdisjoint(call.nodes(Role.RESULT)):
            kept.append(call)
            used.update(call.values)
    return kept[::-1]


def _once(variables: Iterator[tuple[str, Any]]) -> Iterator[tuple[str, Any]]:
    seen = set()
    for name, value in variables:
        if name not in seen:
            yield name, value
        seen |= {name} if name.startswith("$") else set()


def _resolved(node: Node, model: Any) -> Node:
    while node.choice:
        node = node.choice[1] if value_in(model, node.choice[0]) else node.choice[2]
    return node


def _outcome(module: ir.Operation, name: str, arguments: Sequence[object]) -> list[Any] | None:
    try:
        return execution.run(module, name, arguments)
    except execution.ExecutionError as error:
        if UNDEFINED in (message := error.diagnostics[0].message):
            return None
        raise UnsupportedError(f"z3 has a counterexample that cannot be run: {message}") from None


def _differs(before: Any, after: Any) -> bool:
    """Any NaN is as good as another."""
    if isinstance(before, execution.Poison) or isinstance(after, execution.Poison):
        return not isinstance(before, execution.Poison)
    return before is not after and any(number == number for number in map(numbers_of, (before, after)))


class _Words:
    def __init__(self) -> None:
        self.as_unsigned: dict[str, None] = {}

    def of(self, value: Any, type: ir.Type | None = None) -> str:
        """With the type of a dialect, if the number stands for a value of one."""
        if type and stored_type(own := support.element_type(type)) is not own:
            return f"{self.of(value).partition(' : ')[0]} : {own}"
        if isinstance(value, ir.DenseElementsAttr):
            value = value.element(0)
        if isinstance(value, ir.IntegerAttr):
            is_bits = isinstance(value.type, ir.IntegerType) and value.type.is_signless and value.value < 0
            if is_bits:
                self.as_unsigned[f"{value.signed} is {value.unsigned}"] = None
            return f"{value.value} : {value.type}"
        if isinstance(value, ir.FloatAttr) and not abs(value.value) < float("inf"):
            return f"{value.value} : {value.type}"
        return (
            "poison"
            if isinstance(value, execution.Poison)
            else str(value).lower()
            if isinstance(value, bool)
            else str(value)
        )

    def of_results(self, results: Sequence[Any] | None, types: Sequence[ir.Type]) -> str:
        return UNDEFINED if results is None else " and ".join(map(self.of, results, types)) or "nothing"


class _Writer:
    """Writes IR in generic form."""

    def __init__(self, instance: Instance, model: Any) -> None:
        self._instance = instance
        self._model = model
        self._numbers = count()
        self._names: dict[Node, str] = {}
        self._lines: list[str] = []

    def attribute(self, node: Node) -> ir.Attribute | None:
        """None for poison."""
        number = value_in(self._model, element_of(node))
        return None if number is None else attribute_of(node.type, [number])

    def variables(self) -> Iterator[tuple[str, Any]]:
        """The inputs, constants and attributes, less unnamed flags that are not set. A value comes with its type."""
        graph = self._instance.graph
        names = {node: f"${part.name}" for part, found in reversed(graph.bound.items()) for node in nodes_of(found)}
        for node in graph.inputs:
            yield names.get(node, "_"), (self.attribute(node) or execution.Poison(node.type), node.type)
        for matcher, owner, part in graph.tests:
            named = [f"${each.variable.name}" for each in pt.walk_matcher(matcher) if isinstance(each, pt.Capture)]
            if isinstance(owner, Node):
                yield from [(named[0], (self.attribute(owner), owner.type))] if named else []
            elif part and not isinstance(matcher, pt.Fixed):
                value = self._value(owner, part)
                is_usual = (
                    value is None or value is False or (part.default and value is self._instance.value(part.default))
                )
                if not is_usual:
                    yield named[0] if named else f"{part.name} of {owner.op.mnemonic}", (value, None)

    def function(self, name: str, calls: Sequence[Call], results: Sequence[Node]) -> str:
        self._names, self._lines = {node: self._fresh() for node in self._instance.graph.inputs}, []
        parameters = ", ".join(f"{text}: {node.type}" for node, text in self._names.items())
        for call in calls:
            self._call(call)
        return self._finished(
            f"@{name}({parameters})", [self._name(node) for node in results], [node.type for node in results]
        )

    def main(self, callees: Sequence[str], types: Sequence[ir.Type]) -> str:
        self._names, self._lines = {}, []
        inputs, results = self._instance.graph.inputs, []
        for callee in callees:
            results += self._line("func.call", inputs, [f"callee = @{callee}"], types)
        return self._finished("@main()", results, [*types] * len(callees))

    def _finished(self, head: str, results: Sequence[str], types: Sequence[ir.Type]) -> str:
        listed = ", ".join(map(str, types))
        return "\n".join(
            [
                f"func.func {head} -> ({listed}) {{",
                *self._lines,
                f'"func.return"({", ".join(results)}) : ({listed}) -> ()',
                "}",
            ]
        )

    def _fresh(self) -> str:
        return f"%v{next(self._numbers)}"

    def _line(
        self, op: str, operands: Sequence[Node], attributes: Sequence[str], types: Sequence[ir.Type]
    ) -> list[str]:
        used, names = ", ".join(map(self._name, operands)), [self._fresh() for _ in types]
        signature = ir.FunctionType.get([node.type for node in operands], types)
        self._lines.append(
            f'{", ".join(names)}{" = " * bool(names)}"{op}"({used}) {{{", ".join(attributes)}}} : {signature}'
        )
        return names

    def _name(self, node: Node) -> str:
        node = _resolved(node, self._model)
        if node not in self._names:
            type, attribute = element_type(node.type), self.attribute(node)
            if attribute is None:
                (self._names[node],) = self._line("ub.poison", [], [], [node.type])
            elif (number := stored_type(node.type)) is not node.type:
                stored = Node(number, node.element)
                (self._names[node],) = self._line("builtin.unrealized_conversion_cast", [stored], [], [node.type])
            elif isinstance(type, ir.IntegerType) and not type.is_signless:  # Which `arith.constant` refuses.
                bits = ir.IntegerType.get(type.width)
                signless = Node(
                    node.type.with_element_type(bits) if isinstance(node.type, ir.ShapedType) else bits, node.element
                )
                (self._names[node],) = self._line("builtin.unrealized_conversion_cast", [signless], [], [node.type])
            else:
                (self._names[node],) = self._line("arith.constant", [], [f"value = {attribute}"], [node.type])
        return self._names[node]

    def _value(self, call: Call, part: Part) -> Any:
        value = value_in(self._model, call.parts[part])
        if part.sort.enum and value is not None:
            return self._instance.evaluator.plain.catalog.python_class(part.sort.enum)(value)
        return value

    def _call(self, call: Call) -> None:
        attributes = []
        for part in call.op.of_role(Role.ATTRIBUTE):
            value = self._value(call, part)
            if isinstance(value, enum.Enum) and part.sort.enum:
                value = ir.IntegerAttr.get(ir.IntegerType.get(part.sort.enum.width), value.value)
            if value is not None and value is not False:
                attributes.append(
                    f"{ir.StringAttr.get(part.name)} = {'unit' if part.sort.kind is Kind.BOOL else value}"
                )
        if call.op.operand_grouping is Grouping.SIZES:
            sizes = ", ".join(str(len(nodes_of(call.parts[part]))) for part in call.op.of_role(Role.OPERAND))
            attributes.append(f"operandSegmentSizes = array<i32: {sizes}>")
        results = call.nodes(Role.RESULT)
        names = self._line(call.op.name, call.nodes(Role.OPERAND), attributes, [node.type for node in results])
        self._names.update(zip(results, names, strict=True))
