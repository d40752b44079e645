"""What templates see of a dialect. These names are public: docs/templates.md lists them, and they never change."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cached_property

from odsgen.compiler.model.definitions import Builder, Dialect, Interface, Method, Op, Rule, TypeDef
from odsgen.compiler.model.expressions import Arity, Part, Role
from odsgen.compiler.model.python_names import (
    case_name,
    function_name,
    member_name,
    method_name,
    module_name,
    parameter_name,
    python_name,
)
from odsgen.compiler.model.sorts import Enum

_ARITIES = {Arity.ONE: "one", Arity.OPTIONAL: "optional", Arity.VARIADIC: "variadic", Arity.NESTED: "groups"}


class PartView:
    def __init__(self, part: Part, accessor: str) -> None:
        self.name = part.name
        self.accessor = accessor
        self.summary = part.summary
        self.arity = _ARITIES[part.arity]
        self.constraint = part.constraint.name if part.constraint else str(part.sort)
        self.constraint_summary = part.constraint.summary if part.constraint else str(part.sort)
        self.has_default = part.default is not None


class RuleView:
    def __init__(self, rule: Rule) -> None:
        self.message = rule.summary
        self.expression = rule.source
        self.stage = rule.stage.value
        self.trait = rule.trait.name if rule.trait else ""


class FunctionView:
    """A builder, or a method of an interface."""

    def __init__(self, function: Builder | Method, accessor: str) -> None:
        self.name = function.name
        self.accessor = accessor
        self.summary = function.summary
        self.description = function.description
        self.parameters = _parts(function.parameters)


class OpView:
    def __init__(self, op: Op) -> None:
        self._op = op
        self.name = op.name
        self.mnemonic = op.mnemonic
        self.class_name = python_name(op.class_name)
        self.function_name = function_name(op.mnemonic)
        self.summary = op.summary
        self.description = op.description
        self.examples = op.examples
        self.format = op.format.source if op.format else ""
        self.bases = op.bases

    @property
    def operands(self) -> list[PartView]:
        return _parts(self._op.of_role(Role.OPERAND))

    @property
    def attributes(self) -> list[PartView]:
        return _parts(self._op.of_role(Role.ATTRIBUTE))

    @property
    def results(self) -> list[PartView]:
        return _parts(self._op.of_role(Role.RESULT))

    @property
    def regions(self) -> list[PartView]:
        return _parts(self._op.of_role(Role.REGION))

    @property
    def successors(self) -> list[PartView]:
        return _parts(self._op.of_role(Role.SUCCESSOR))

    @property
    def traits(self) -> list[str]:
        return list(dict.fromkeys(trait.name for trait in self._op.traits))

    @property
    def interfaces(self) -> list[str]:
        return [interface.name for interface in self._op.interfaces]

    @property
    def rules(self) -> list[RuleView]:
        return [*map(RuleView, self._op.rules)]

    @property
    def builders(self) -> list[FunctionView]:
        return [FunctionView(builder, member_name(builder.name)) for builder in self._op.builders]


class TypeView:
    """A type or an attribute."""

    def __init__(self, definition: TypeDef) -> None:
        cls = definition.cls
        self.name = f"{cls.dialect}.{cls.mnemonic}"
        self.mnemonic = cls.mnemonic or ""
        self.class_name = python_name(cls.name)
        self.summary = definition.summary
        self.description = definition.description
        self.examples = definition.examples
        self.format = definition.format.source if definition.format else ""
        self.parameters = [PartView(part, parameter_name(part.name)) for part in definition.parameters]
        self.traits = list(dict.fromkeys(trait.name for trait in definition.traits))
        self.interfaces = [interface.name for interface in definition.interfaces]
        self.rules = [*map(RuleView, definition.rules)]
        self.builders = [FunctionView(builder, parameter_name(builder.name)) for builder in definition.builders]


class CaseView:
    def __init__(self, name: str, value: int) -> None:
        self.name = name
        self.accessor = case_name(name)
        self.value = value


class EnumView:
    def __init__(self, enum: Enum) -> None:
        self.name = enum.name
        self.class_name = python_name(enum.name)
        self.summary = enum.summary
        self.description = enum.description
        self.cases = [CaseView(*case) for case in enum.cases]
        self.bits = enum.bits
        self.width = enum.width


class InterfaceView:
    def __init__(self, interface: Interface) -> None:
        self.name = interface.name
        self.class_name = python_name(interface.name)
        self.summary = interface.summary
        self.description = interface.description
        self.methods = [FunctionView(method, method_name(method.name, method.kind)) for method in interface.methods]


class DialectView:
    def __init__(self, dialect: Dialect) -> None:
        self._dialect = dialect
        self.name = dialect.name
        self.module_name = module_name(dialect.name)
        self.summary = dialect.summary
        self.description = dialect.description

    @cached_property
    def ops(self) -> list[OpView]:
        return [*map(OpView, self._dialect.ops)]

    @cached_property
    def types(self) -> list[TypeView]:
        return [*map(TypeView, self._dialect.types)]

    @cached_property
    def attributes(self) -> list[TypeView]:
        return [*map(TypeView, self._dialect.attributes)]

    @cached_property
    def enums(self) -> list[EnumView]:
        return [*map(EnumView, self._dialect.enums)]

    @cached_property
    def interfaces(self) -> list[InterfaceView]:
        return [*map(InterfaceView, self._dialect.interfaces)]


def _parts(parts: Iterable[Part]) -> list[PartView]:
    return [PartView(part, member_name(part.name)) for part in parts]
