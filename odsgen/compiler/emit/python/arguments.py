"""The parameters of constructors, builders and `get`: their annotations, and the checks on what is passed."""

from __future__ import annotations

from odsgen.compiler.emit.python.module import Module
from odsgen.compiler.emit.python.source import Lines, block, call, string
from odsgen.compiler.model.expressions import Arity, Constraint, Function, Part, Role
from odsgen.compiler.model.sorts import TYPE, Kind, Sort, list_of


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


def _convertible(module: Module, conversion: Function) -> str:
    return f"ir.Attribute | {_accepted(module, conversion.parameters[0].sort)}".removesuffix(" | ir.Attribute")


def _accepted(module: Module, sort: Sort) -> str:
    if sort.item or sort.kind is Kind.SHAPE:
        return f"Iterable[{_accepted(module, sort.item) if sort.item else 'int'}]"
    if sort.enum:
        return f"{module.class_name(sort.enum)} | str"
    return {Kind.VALUE: "ir.Operand", Kind.TYPE: "ir.Type", Kind.ATTRIBUTE: "ir.Attribute"}.get(
        sort.kind
    ) or module.annotation(sort)


def declare(module: Module, part: Part, name: str, *, may_be_empty: bool = False) -> str:
    """A parameter of a `def`."""
    conversion = conversion_of(part)
    annotation = _accepted(module, passed_sort(part))
    if (item := _array_item(part)) and item.conversion:
        annotation = f"ir.Attribute | Iterable[{_convertible(module, item.conversion)}]"
    elif conversion:
        annotation = _convertible(module, conversion)
    if part.is_unit:
        return f"{name}: bool = False"
    if part.arity is Arity.OPTIONAL:
        return f"{name}: {annotation} | None = None"
    return f"{name}: {annotation}" + ((" = 0" if part.role is Role.REGION else " = ()") if may_be_empty else "")


def _leaf_class(module: Module, sort: Sort) -> str:
    return "int" if sort.leaf.kind is Kind.SHAPE else module.python_class(sort)


def checked(module: Module, part: Part, name: str, owner: str) -> str:
    """Code for the value of variable `name` in the form that the op or type keeps; it raises for a wrong kind."""
    sort, head = passed_sort(part), (owner, string(part.name), name)
    if conversion := conversion_of(part):
        function, constraint = "rt.attribute", part.constraint
        if (item := _array_item(part)) and item.conversion:
            function, constraint, conversion = "rt.array_attribute", item, item.conversion
        assert constraint
        plain, make = conversion.parameters[0].sort, module.function(conversion)[0]
        depth = [str(plain.depth)] if plain.depth else []
        return call(function, *head, module.python_class(constraint.sort), make, _leaf_class(module, plain), *depth)
    if sort.leaf.kind is Kind.VALUE and sort.depth < 2:
        return call("rt.operands" if sort.item else "rt.operand", *head)
    if sort.depth:
        return call("rt.arguments", *head, _leaf_class(module, sort), *([str(sort.depth)] if sort.depth > 1 else []))
    return call("rt.argument", *head, module.python_class(sort))


def check_in_place(module: Module, part: Part, name: str, owner: str, default: str | None = None) -> Lines:
    statement = f"{name} = {checked(module, part, name, owner)}"
    if part.arity is not Arity.OPTIONAL:
        return [statement]
    if default is None:
        return block(f"if {name} is not None", [statement])
    return [f"{name} = {default} if {name} is None else {checked(module, part, name, owner)}"]
