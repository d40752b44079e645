"""Type converters, which say what each type becomes."""

from __future__ import annotations

from odsgen.ir import FunctionType, Type, TypeAttr

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Sequence
    from typing import Any, TypeVar

    from odsgen.ir import Operation, Value

    TypeT = TypeVar("TypeT", bound=Type)
    Outcome = Type | Sequence[Type] | None
    Materialization = Callable[[Sequence[Type], Sequence[Value]], Sequence[Value] | None]


class TypeConverter:
    """A type stays as it is unless there is a rule for its class.

    A rule gives a type, any number of types, or None to leave it to the rules added before it. If none of those
    answers either, the type cannot be converted.
    """

    def __init__(self) -> None:
        self._rules: list[tuple[type[Type], Callable[[Any], Outcome]]] = []
        self._materializations: list[Materialization] = []
        self._known: dict[Type, tuple[Type, ...] | None] = {}

    def add_rule(self, type_class: type[TypeT], rule: Callable[[TypeT], Outcome]) -> None:
        if isinstance(type_class, Type):
            raise TypeError(
                f"a rule is for a class of types, such as {type(type_class).__name__}, not for '{type_class}'"
            )
        self._rules.insert(0, (type_class, rule))
        self._known.clear()

    def add_materialization(self, build: Materialization) -> None:
        """Where a cast would remain, `build(types, values)` may construct ops that give values of those types."""
        self._materializations.insert(0, build)

    def expand(self, type: Type) -> tuple[Type, ...] | None:
        """The types that stand for `type`; None if it cannot be converted."""
        if type not in self._known:
            self._known[type] = self._apply_rules(type)
        return self._known[type]

    def convert(self, type: Type) -> Type | None:
        """The one type that stands for `type`, if it is one."""
        types = self.expand(type)
        return types[0] if types is not None and len(types) == 1 else None

    def keeps(self, types: Iterable[Type]) -> bool:
        """Whether none of the types needs converting."""
        return all(self.convert(type) is type for type in types)

    def is_legal(self, op: Operation) -> bool:
        """Whether it keeps the types of the op's operands, results, block arguments and function signature."""
        return self.keeps(types_in(op))

    def _apply_rules(self, type: Type) -> tuple[Type, ...] | None:
        rules = [rule for type_class, rule in self._rules if isinstance(type, type_class)]
        for rule in rules:
            if (outcome := rule(type)) is not None:
                types = (outcome,) if isinstance(outcome, Type) else tuple(outcome)
                if not all(isinstance(each, Type) for each in types):
                    raise TypeError(f"the rule for '{type}' must give a type, a list of types or None, not {outcome!r}")
                return types
        return None if rules else (type,)


def types_in(op: Operation) -> list[Type]:
    """Those that a conversion of the op's types would change."""
    values: list[Value] = [*op.operands, *op.results]
    values += [argument for region in op.regions for block in region.blocks for argument in block.arguments]
    types = [value._type for value in values]
    signature = signature_of(op)
    return types if signature is None else [*types, *signature.inputs, *signature.results]


def signature_of(op: Operation) -> FunctionType | None:
    """The type of a function-like op."""
    attribute = op._attributes.entries.get("function_type")
    return attribute.value if isinstance(attribute, TypeAttr) and isinstance(attribute.value, FunctionType) else None
