"""Type inference as Python, for parsers, constructors and builders: all keep an op's types in variables."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from odsgen.compiler.emit.python.accessors import read_attribute
from odsgen.compiler.emit.python.conditions import unless
from odsgen.compiler.emit.python.expressions import Emitter
from odsgen.compiler.emit.python.module import Module
from odsgen.compiler.emit.python.source import Lines, block, call, string, tuple_of
from odsgen.compiler.model import expressions as ex
from odsgen.compiler.model.definitions import Inference, Op
from odsgen.compiler.model.expressions import Arity, Part, Role
from odsgen.compiler.model.python_names import member_name
from odsgen.compiler.model.python_types import with_arity


class Unbuilt:
    """The variables of an op that is still to be made. `owner` is code for its class or instance."""

    def __init__(self, module: Module, op: Op, owner: str, parameters: Mapping[Part, str] | None = None) -> None:
        self.module = module
        self.op = op
        self.owner = owner
        self.emitter = Emitter(module, self.variable, may_raise=True)
        self.variables = dict(parameters or {})
        self.emitter.namer.taken.update(self.variables.values())
        self.types: dict[Part, str] = {}
        self.emitter.types = self.types
        self._checked: set[Part] = set()

    def variable(self, part: Part) -> str:
        if part not in self.variables:
            self.variables[part] = self.emitter.namer.fresh(member_name(part.name))
        return self.variables[part]

    def type_variable(self, part: Part) -> str:
        if part not in self.types:
            suffix = "types" if part.is_list or part.role is Role.REGION else "type"
            self.types[part] = self.emitter.declare((part, suffix), f"{part.name}_{suffix}")
        return self.types[part]

    def flat(self, role: Role, *, types: bool = False) -> str:
        """A tuple of all items of that role, or of their types."""
        parts = self.op.of_role(role)
        names = [self.type_variable(part) if types else self.variable(part) for part in parts]
        if len(parts) == 1 and parts[0].arity is not Arity.ONE:
            return items_of(parts[0], names[0])
        pairs = zip(parts, names, strict=True)
        return tuple_of(name if part.arity is Arity.ONE else f"*{items_of(part, name)}" for part, name in pairs)

    def sizes(self, role: Role) -> list[str]:
        """Code for the number of items of each part."""
        parts = self.op.of_role(role)
        names = [self.variable(part) if role is Role.OPERAND else self.type_variable(part) for part in parts]
        return ["1" if p.arity is Arity.ONE else items_of(p, name) for p, name in zip(parts, names, strict=True)]

    def infer(self, steps: Sequence[Inference]) -> Lines:
        return [line for step in steps for line in (*self._check_sources(step), *self._step(step))]

    def _check_sources(self, step: Inference) -> Lines:
        """What is more than copied must first be what its constraint says."""
        lines: Lines = []
        for part in step.needs:
            self.type_variable(part)
        for part in [] if is_copy(step.value) else ex.parts_in(step.value):
            if part not in self._checked and (part in step.needs or part.role is Role.ATTRIBUTE):
                self._checked.add(part)
                lines += self._read_attribute(part) if part.role is Role.ATTRIBUTE else self._check_type(part)
        return lines

    def _read_attribute(self, part: Part) -> Lines:
        assert part.constraint
        self.variables[part] = name = self.emitter.namer.fresh(member_name(f"{part.name}_attribute"))
        check, required = self.module.constraint(part.constraint), f"required={part.arity is Arity.ONE}"
        lines = [call(f"{name} = rt.checked_attribute", self.owner, "attributes", string(part.name), check, required)]
        converted = read_attribute(self.module, part, name)
        return lines if converted == name else [*lines, f"{name} = {converted}"]

    def _check_type(self, part: Part) -> Lines:
        assert part.constraint and part.constraint.sort.cls
        if part.constraint.predicate == ex.TRUE or part.arity is Arity.NESTED:
            return []
        name, check = self.type_variable(part), self.module.constraint(part.constraint)
        if part.is_list:
            return [f"{name} = {call('rt.checked_types', self.owner, string(part.name), name, check)}"]
        cls = self.module.class_name(part.constraint.sort.cls)
        lines = [call(f"{name} = rt.checked_type", self.owner, string(part.name), name, check, cls)]
        return block(f"if {name} is not None", lines) if part.may_be_absent else lines

    def _step(self, step: Inference) -> Lines:
        part, name = step.target, self.type_variable(step.target)
        code = self.emitter.value(step.value)
        rule = [string(step.rule.summary)] if step.rule else []
        check = unless(code.guards, call("raise rt.cannot_infer", self.owner, string(part.name), *rule))
        if part.arity is Arity.ONE:
            return [*check, f"{name}: {type_annotation(part)} = {code.text}"]
        if step.value.sort.item:
            value = code.text if part.is_list else f"rt.only({code.text})"
            if part.arity is Arity.NESTED:  # Each group has these types.
                value = f"[{value}] * len({self.variable(part)})"
            return [*check, f"{name}: {type_annotation(part)} = {value}"]
        given = self.variable(part)
        value = code.text if part.may_be_absent else f"({code.text},) * len({given})"
        if part.arity is Arity.NESTED:
            value = f"[({code.text},) * len(group) for group in {given}]"
        if not (check or part.may_be_absent):
            return [f"{name}: {type_annotation(part)} = {value}"]
        return [
            f"{name}: {type_annotation(part)} = {empty(part)}",
            *block(f"if {given}", [*check, f"{name} = {value}"]),
        ]


def is_copy(value: ex.Expr) -> bool:
    """Whether `value` only gathers the types of operands and results."""
    match value:
        case ex.Call("type", _):
            return True
        case ex.Call("index" | "flatten", (items, *_)):
            return is_copy(items)
        case ex.ListOf():
            return all(map(is_copy, ex.children(value)))
    return False


def items_of(part: Part, name: str) -> str:
    """A flat sequence from the variable of a part that is not always one item."""
    return {Arity.OPTIONAL: f"rt.listed({name})", Arity.NESTED: f"rt.flatten({name})"}.get(part.arity, name)


def type_annotation(part: Part) -> str:
    return "Sequence[ir.Type]" if part.role is Role.REGION else with_arity("ir.Type", part.arity)


def empty(part: Part) -> str:
    return "()" if part.is_list else "None"
