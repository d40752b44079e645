"""The parameters of an op's constructor or named builder, with the plain numbers and mixed lists that they take."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import takewhile

from odsgen.compiler.emit.python import arguments
from odsgen.compiler.emit.python.code import tree as py
from odsgen.compiler.emit.python.mixed_lists import mixed_lists
from odsgen.compiler.emit.python.module import Module
from odsgen.compiler.emit.python.number_operands import number_type
from odsgen.compiler.model.definitions import Builder, Op
from odsgen.compiler.model.expressions import Arity, Part, PartRef, Role, in_call_order
from odsgen.compiler.model.python_names import member_name


class Parameters:
    """Those of the builder, or without one, of the constructor."""

    def __init__(self, module: Module, op: Op, builder: Builder | None = None) -> None:
        self.module, self.is_constructor = module, builder is None
        self.listed = in_call_order(builder.parameters if builder else op.arguments)
        sets = builder.sets if builder else [(part, PartRef(part)) for part in op.arguments]
        filling = {part: value.part for part, value in sets if isinstance(value, PartRef)}  # A part's parameter.
        names = {part: member_name(parameter.name) for part, parameter in filling.items()}
        results = op.of_role(Role.RESULT)
        if self.is_constructor and len(results) == 1 and results[0] not in names:
            names[results[0]] = "results"
        self.mixed = {
            filling[values]: filling[numbers]
            for values, numbers in mixed_lists(op).items()
            if values in filling and numbers in filling and _is_plain_pair(filling[values], filling[numbers])
        }
        self.numbers = {
            parameter: found
            for part, parameter in filling.items()
            if parameter not in self.mixed
            and (found := number_type(module, op, part, names, "attributes" * self.is_constructor))
        }

    def declare(self) -> Iterator[tuple[Part, py.Expr]]:
        """Of the two parts of a mixed list, the first takes the whole list, and then the second is left out."""
        pairs = [sorted(pair, key=self.listed.index) for pair in self.mixed.items()]
        first, second = {part for part, _ in pairs}, {part for _, part in pairs}
        required = [part for part in reversed(self.listed) if part.arity is not Arity.OPTIONAL]
        lists = set(takewhile(lambda part: part.is_list and self.is_constructor, required))
        omissible = set(takewhile(lambda part: part in lists or part in second, required))
        for part in self.listed:
            name = member_name(part.name)
            if part not in self.mixed.values():
                takes_numbers = part in self.numbers or (part in first and part in self.mixed)
                yield part, arguments.declare(self.module, part, name, part in omissible, takes_numbers)
            elif part in first:
                mixed = arguments.iterable_of(self.module, "ir.ValueOrNumber")
                yield part, py.parameter(name, f"ir.Attribute | {mixed}" if part.role is Role.ATTRIBUTE else mixed)
            else:
                annotation = f"{arguments.accepted(self.module, part)} | None"
                yield part, py.parameter(name, annotation, "None" if part in omissible else None)

    def is_late(self, part: Part) -> bool:
        """Whether it can be checked only when the attributes are made."""
        return part in self.numbers and self.numbers[part].reads_attributes

    def split_mixed(self, owner: str) -> py.Statements:
        """It goes ahead of all checks, and is the check of the operands."""
        statements: py.Statements = []
        for values, numbers in self.mixed.items():
            names = member_name(values.name), member_name(numbers.name)
            statements.append(py.unpacking(names, py.call("rt.mixed", owner, py.Text(values.name), *names)))
        return statements

    def check(self, part: Part, owner: str, default: py.Expr | None = None) -> py.Statements:
        if part in self.mixed:
            return []
        number = self.numbers[part].arguments if part in self.numbers else ()
        return arguments.check_in_place(self.module, part, member_name(part.name), owner, default, number)


def _is_plain_pair(values: Part, numbers: Part) -> bool:
    return Arity.OPTIONAL not in (values.arity, numbers.arity) and bool(numbers.conversion or numbers.sort.item)
