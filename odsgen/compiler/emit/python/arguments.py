"""The parameters of constructors, builders and `get`: their annotations, and the checks on what is passed."""

from __future__ import annotations

from collections.abc import Sequence

from odsgen.compiler.emit.python.code import tree as py
from odsgen.compiler.emit.python.code.conditions import chosen, is_none, is_not_none, when
from odsgen.compiler.emit.python.module import Module
from odsgen.compiler.model.expressions import Arity, Constraint, Function, Part, Role
from odsgen.compiler.model.python_names import case_name
from odsgen.compiler.model.sorts import TYPE, Enum, Kind, Sort, list_of

_ACCEPTED = {Kind.TYPE: "ir.Type", Kind.ATTRIBUTE: "ir.Attribute"}
_NAMES_IN_ALIAS = ("Keyword", "Literal", "TypeAlias", "TYPE_CHECKING")


def passed_sort(part: Part) -> Sort:
    """A result is given by its type, and variadic regions by their number."""
    if part.role is Role.RESULT:
        return list_of(TYPE) if part.is_list else TYPE
    return Sort(Kind.INT) if part.role is Role.REGION else part.sort


def conversion_of(part: Part) -> Function | None:
    is_stored = part.role is Role.ATTRIBUTE or part.sort.kind is Kind.ATTRIBUTE
    return part.conversion if is_stored and not part.is_unit else None


def _array_item(part: Part) -> Constraint | None:
    """Of an array whose items are converted one by one, since it does not say how to convert the whole."""
    constraint = part.constraint
    return constraint.item if constraint and conversion_of(part) and not constraint.conversion else None


def iterable_of(module: Module, item: str) -> str:
    return f"{module.typing('Iterable')}[{item}]"


def has_keyword_alias(enum: Enum) -> bool:
    """Not if a case would hide a name that the alias needs."""
    return bool(enum.cases) and not any(case_name(word) in _NAMES_IN_ALIAS for word, _ in enum.cases)


def _of_sort(module: Module, sort: Sort, value: str, only_keywords: bool) -> str:
    if sort.item or sort.kind is Kind.SHAPE:
        return iterable_of(module, _of_sort(module, sort.item, value, only_keywords) if sort.item else "int")
    if sort.enum:
        cls, has_alias = module.class_name(sort.enum), has_keyword_alias(sort.enum)
        is_closed = only_keywords and has_alias and not sort.enum.bits  # Flags can be joined.
        return " | ".join([cls, *[f"{cls}.Keyword"] * has_alias, *["str"] * (not is_closed)])
    return value if sort.kind is Kind.VALUE else _ACCEPTED.get(sort.kind) or module.annotation(sort)


def accepted(module: Module, part: Part, *, takes_numbers: bool = False, only_keywords: bool = False) -> str:
    """The annotation of what can be given for it. A parameter takes any `str` for an enum, as callers rely on that."""

    def of_sort(sort: Sort) -> str:
        return _of_sort(module, sort, "ir.ValueOrNumber" if takes_numbers else "ir.ValueLike", only_keywords)

    def convertible(conversion: Function) -> str:
        return " | ".join(dict.fromkeys(["ir.Attribute", of_sort(conversion.parameters[0].sort)]))

    if (item := _array_item(part)) and item.conversion:
        return f"ir.Attribute | {iterable_of(module, convertible(item.conversion))}"
    return convertible(conversion) if (conversion := conversion_of(part)) else of_sort(passed_sort(part))


def declare(module: Module, part: Part, name: str, may_be_empty: bool = False, takes_numbers: bool = False) -> py.Expr:
    """A parameter of a `def`."""
    if part.is_unit:
        return py.parameter(name, "bool", "False")
    annotation = accepted(module, part, takes_numbers=takes_numbers)
    if part.arity is Arity.OPTIONAL:
        return py.parameter(name, f"{annotation} | None", "None")
    return py.parameter(name, annotation, ("0" if part.role is Role.REGION else "()") if may_be_empty else None)


def _leaf_class(module: Module, sort: Sort) -> str:
    return "int" if sort.leaf.kind is Kind.SHAPE else module.python_class(sort)


def checked(module: Module, part: Part, name: str, owner: str, number_type: Sequence[py.Expr] = ()) -> py.Call:
    """Code for the value of variable `name` in the form that the op or type keeps; it raises for a wrong kind."""
    sort, head = passed_sort(part), (owner, py.Text(part.name), name)
    if conversion := conversion_of(part):
        function, constraint = "rt.attribute", part.constraint
        if (item := _array_item(part)) and item.conversion:
            function, constraint, conversion = "rt.array_attribute", item, item.conversion
        assert constraint
        plain, cls = conversion.parameters[0].sort, module.python_class(constraint.sort)
        depth = [str(plain.depth)] if plain.depth else []
        return py.call(function, *head, cls, module.function(conversion), _leaf_class(module, plain), *depth)
    if sort.leaf.kind is Kind.VALUE and sort.depth < 2:
        return py.call("rt.operands" if sort.item else "rt.operand", *head, *number_type)
    if sort.depth:
        depth = [str(sort.depth)] if sort.depth > 1 else []
        return py.call("rt.arguments", *head, _leaf_class(module, sort), *depth)
    return py.call("rt.argument", *head, module.python_class(sort))


def check_in_place(
    module: Module,
    part: Part,
    name: str,
    owner: str,
    default: py.Expr | None = None,
    number_type: Sequence[py.Expr] = (),
) -> py.Statements:
    value = checked(module, part, name, owner, number_type)
    if part.arity is not Arity.OPTIONAL:
        return [py.Assign(name, value)]
    if default is None:
        return when(is_not_none(name), [py.Assign(name, value)])
    return [py.Assign(name, chosen(is_none(name), default, value))]
