"""Builds a pattern's replacement for one instance."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, assert_never

from odsgen.compiler.model import patterns as pt
from odsgen.compiler.model.definitions import Builder, Op
from odsgen.compiler.model.expressions import Arity, Part, PartRef, Role
from odsgen.proving.graphs import Call
from odsgen.proving.instances import Instance
from odsgen.proving.terms.truths import UnsupportedError
from odsgen.proving.terms.values import Node, branching


def build_replacement(instance: Instance, replacement: pt.Listed) -> list[Call]:
    """Gives the new ops in order. Raises `InapplicableError` where they would not verify or fit."""
    builder = _Builder(instance)
    results = instance.replacement.results = builder.build(replacement)
    instance.require([each.type for each in results] == [each.type for each in instance.matched.results])
    return builder.calls


class _Builder:
    def __init__(self, instance: Instance) -> None:
        self.calls: list[Call] = []
        self._instance = instance
        self._built: dict[pt.Built, tuple[Node, ...]] = {}

    def build(self, replacement: pt.Replacement) -> Any:
        instance = self._instance
        match replacement:
            case pt.Given(value):
                if branching(found := instance.value(value)):
                    raise UnsupportedError("it chooses a type or an attribute by numbers that are not known")
                return found
            case pt.ReplacedType(index):
                types = tuple(each.type for each in instance.matched.results)
                return types if index is None else types[index]
            case pt.TypeOf(value):
                return self.build(value).type
            case pt.Materialized(value, type):
                instance.hold(node := Node(self.build(type)), instance.value(value))
                return node
            case pt.Picked(source, index):
                return self.build(source)[index]
            case pt.Listed(items):
                return tuple(
                    node for each in map(self.build, items) for node in (each if isinstance(each, tuple) else [each])
                )
            case pt.Built():
                if replacement not in self._built:
                    self._built[replacement] = self._op(replacement)
                return self._built[replacement]
            case _:
                assert_never(replacement)

    def _argument(self, part: Part, replacement: pt.Replacement) -> Any:
        match replacement:
            case pt.Given(PartRef(variable)) if part.arity is Arity.OPTIONAL:
                return self._instance.bound[variable]
        return self.build(replacement)

    def _op(self, built: pt.Built) -> tuple[Node, ...]:
        instance, call = self._instance, Call(built.op)
        given = {part: self._argument(part, each) for part, each in built.arguments}
        inferences = built.op.inferences
        if built.builder:
            given, last = self._through(built.op, built.builder, given)
            inferences = last.inferences
        for part in built.op.parts:
            if part.role is not Role.RESULT:
                call.parts[part] = given[part] if given.get(part) is not None else self._left_out(part)
            elif part in given:
                call.parts[part] = Node(given[part])
        for step in inferences:
            if step.target not in call.parts:
                call.parts[step.target] = Node(instance.value(step.value, call.parts))
        if any(part not in call.parts for part in built.op.parts):
            raise UnsupportedError(f"the prover cannot tell the result types of the new '{built.op.name}'")
        instance.verify(call)
        instance.compute(call, instance.replacement)
        self.calls.append(call)
        return tuple(call.nodes(Role.RESULT))

    def _left_out(self, part: Part) -> Any:
        return (
            self._instance.value(part.default)
            if part.default
            else False
            if part.is_unit
            else ()
            if part.is_list
            else None
        )

    def _through(self, op: Op, builder: Builder, given: Mapping[Part, Any]) -> tuple[dict[Part, Any], Builder]:
        """What a named builder sets, and the builder that does so in the end."""
        instance = self._instance
        scope: dict[Any, Any] = {p: given[p] if p in given else self._left_out(p) for p in builder.parameters}
        for rule in builder.requires:
            instance.require(instance.value(rule.holds, scope))
        if builder.calls:
            other = next(each for each in op.builders if each.name == builder.calls[0])
            arguments = (instance.value(each, scope) for each in builder.calls[1])
            return self._through(op, other, dict(zip(other.parameters, arguments, strict=False)))
        return {part: instance.value(value, scope) for part, value in builder.sets}, builder
