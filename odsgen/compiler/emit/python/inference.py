"""Type inference as Python, for parsers, constructors and builders: all keep an op's types in variables."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence

from odsgen.compiler.emit.python.accessors import SIZES_ATTRIBUTES, read_attribute, sized_roles
from odsgen.compiler.emit.python.code import tree as py
from odsgen.compiler.emit.python.code.conditions import is_not_none, when
from odsgen.compiler.emit.python.module import Module
from odsgen.compiler.emit.python.translator import Translator
from odsgen.compiler.lower import Body
from odsgen.compiler.model import expressions as ex
from odsgen.compiler.model.definitions import Grouping, Inference, Op
from odsgen.compiler.model.expressions import Arity, Part, Role

# What constructors, builders and parsers call their own variables.
_TAKEN = ("attributes", "results", "loc", "ip", "p")


def stored(name: str) -> py.Expr:
    """An entry of the attributes that are being gathered."""
    return py.item("attributes", py.Text(name))


class Unbuilt:
    """The variables of an op that is still to be made. `owner` is code for its class or instance."""

    def __init__(self, module: Module, op: Op, owner: str, parameters: Mapping[Part, str] | None = None) -> None:
        self.module = module
        self.op = op
        self.owner = owner
        self.variables = dict(parameters or {})
        self.types: dict[Part, str] = {}
        taken = [*_TAKEN, *self.variables.values()]
        self.translator = Translator(module, self.variable, read_types=self._read_types, taken=taken)
        self._checked: set[Part] = set()

    def variable(self, part: Part) -> str:
        if part not in self.variables:
            self.variables[part] = self.translator.fresh(part.name)
        return self.variables[part]

    def type_variable(self, part: Part) -> str:
        if part not in self.types:
            suffix = "types" if part.is_list or part.role is Role.REGION else "type"
            self.types[part] = self.translator.fresh(f"{part.name}_{suffix}")
        return self.types[part]

    def _read_types(self, part: Part) -> py.Expr:
        return py.call("tuple", self.type_variable(part)) if part.is_list else self.type_variable(part)

    def type_annotation(self, part: Part) -> str:
        return self.module.with_arity("ir.Type", Arity.VARIADIC if part.role is Role.REGION else part.arity)

    def flat(self, role: Role, *, types: bool = False) -> py.Expr:
        """A tuple of all items of that role, or of their types."""
        parts = self.op.of_role(role)
        return flat({part: self.type_variable(part) if types else self.variable(part) for part in parts})

    def sizes(self, role: Role) -> list[py.Expr]:
        """Code for the number of items of each part."""
        name = self.variable if role is Role.OPERAND else self.type_variable
        return ["1" if part.arity is Arity.ONE else items_of(part, name(part)) for part in self.op.of_role(role)]

    def store_sizes(self, roles: Sequence[Role]) -> Iterator[py.Statement]:
        """The attributes that say how long the variadic parts of these roles are, or the check that they are alike."""
        for role in roles:
            for part in self.op.of_role(role):
                if part.sizes_attribute:
                    yield py.Assign(stored(part.sizes_attribute), py.call("rt.sizes", py.starred(self.variable(part))))
            if self.op.grouping(role) is Grouping.EQUAL:
                sizes = zip(self.op.of_role(role), self.sizes(role), strict=True)
                tied = py.dict_of((part.name, items) for part, items in sizes if part.arity is not Arity.ONE)
                if len(tied.items) > 1:
                    yield py.do("rt.check_same_size", self.owner, py.Text(f"{role.value}s"), tied)
            if role in sized_roles(self.op):
                yield py.Assign(stored(SIZES_ATTRIBUTES[role]), py.call("rt.sizes", *self.sizes(role)))

    def infer(self, steps: Sequence[Inference]) -> py.Statements:
        body = Body([step.value for step in steps if not is_copy(step.value)], unbuilt=True, raising=True)
        return [each for step in steps for each in (*self._check_sources(step), *self._step(step, body))]

    def _check_sources(self, step: Inference) -> py.Statements:
        """What is more than copied must first be what its constraint says."""
        statements: py.Statements = []
        for part in [] if is_copy(step.value) else ex.parts_in(step.value):
            if part not in self._checked and (part in step.needs or part.role is Role.ATTRIBUTE):
                self._checked.add(part)
                statements += self._read_attribute(part) if part.role is Role.ATTRIBUTE else self._check_type(part)
        return statements

    def _read_attribute(self, part: Part) -> py.Statements:
        assert part.constraint
        self.variables[part] = name = self.translator.fresh(f"{part.name}_attribute")
        given = self.owner, "attributes", py.Text(part.name), self.module.constraint(part.constraint)
        read = py.Assign(name, py.call("rt.checked_attribute", *given, required=str(part.arity is Arity.ONE)))
        converted = read_attribute(self.module, part, name)
        return [read] if converted == name else [read, py.Assign(name, converted)]

    def _check_type(self, part: Part) -> py.Statements:
        assert part.constraint and part.constraint.sort.cls
        if part.constraint.predicate == ex.TRUE or part.arity is Arity.NESTED:
            return []
        name = self.type_variable(part)
        given = self.owner, py.Text(part.name), name, self.module.constraint(part.constraint)
        if part.is_list:
            return [py.Assign(name, py.call("rt.checked_types", *given))]
        check = py.Assign(name, py.call("rt.checked_type", *given, self.module.class_name(part.constraint.sort.cls)))
        return when(is_not_none(name), [check]) if part.may_be_absent else [check]

    def _step(self, step: Inference, body: Body) -> py.Statements:
        part, name, annotation = step.target, self.type_variable(step.target), self.type_annotation(step.target)
        if part.arity is Arity.ONE or step.value.sort.item:
            check, value = self._value(step, body)
            if part.arity is Arity.OPTIONAL:
                value = py.call("rt.only", value)
            elif part.arity is Arity.NESTED:  # Each group has these types.
                value = py.call("rt.for_each", self.variable(part), value)
            return [*check, py.Assign(name, value, annotation)]
        # One type for each item, which need not have a value if there is none.
        with body.branch():
            check, value = self._value(step, body)
        given = self.variable(part)
        if part.is_list:
            value = py.call("rt.for_groups" if part.arity is Arity.NESTED else "rt.for_each", given, value)
        if not (check or part.may_be_absent):
            return [py.Assign(name, value, annotation)]
        return [py.Assign(name, empty(part), annotation), *when(given, [*check, py.Assign(name, value)])]

    def _value(self, step: Inference, body: Body) -> tuple[py.Statements, py.Expr]:
        block, rule = body.value(step.value), [py.Text(step.rule.summary)] if step.rule else []
        regions = py.texts(part.name for part in step.regions_read) if step.regions_read else None
        failure = py.raising(
            "rt.cannot_infer", self.owner, py.Text(step.target.name), *rule, *py.named(regions=regions)
        )
        return self.translator.statements(block.steps, failure), self.translator.term(block.result)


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


def flat(codes: Mapping[Part, py.Expr]) -> py.Expr:
    """One sequence of the items of all the parts."""
    items = [code if part.arity is Arity.ONE else py.starred(items_of(part, code)) for part, code in codes.items()]
    return items[0].value if len(items) == 1 and isinstance(items[0], py.Labelled) else py.tuple_of(items)


def items_of(part: Part, code: py.Expr) -> py.Expr:
    """A flat sequence from the code for a part that is not always one item."""
    function = {Arity.OPTIONAL: "rt.listed", Arity.NESTED: "rt.flatten"}.get(part.arity)
    return py.call(function, code) if function else code


def empty(part: Part) -> py.Expr:
    return py.EMPTY if part.is_list else "None"
