"""What generated code needs of a hook's result, as annotations that Python can evaluate. None asks for no check.

They ask for no more than keeps that code from failing. Whether an attribute is of the right class, say, is for the
verifier.
"""

from __future__ import annotations

from odsgen.compiler.model import formats as fm
from odsgen.compiler.model.expressions import Arity, Constraint, Function, Part, Role
from odsgen.compiler.model.python_types import Qualifier, item_class
from odsgen.compiler.model.sorts import BOOL, Kind, Sort

NAMES = "list[tuple[ir.Value, str]]"

_ITEMS = {Role.OPERAND: "ir.Reference", Role.REGION: "ir.Region", Role.SUCCESSOR: "ir.Block"}
_OF_ARITY = {Arity.ONE: "{}", Arity.OPTIONAL: "{} | None", Arity.VARIADIC: "list[{}]", Arity.NESTED: "list[list[{}]]"}


def of_sort(sort: Sort | None, qualify: Qualifier, optional: bool) -> str | None:
    """For a function or method. Anything can be taken for true or false."""
    return None if sort is None or sort == BOOL else _of_sort(sort, qualify) + " | None" * optional


def of_directive(custom: fm.Custom, qualify: Qualifier, may_decline: bool) -> str | None:
    """For its parser. One that starts an optional group may decline, with None."""
    outputs = [
        _OF_ARITY[part.arity].format("ir.Type") if isinstance(argument, fm.TypeOf) else _of_part(part, qualify)
        for argument in custom.arguments
        if (part := fm.part_of(argument))
    ]
    if not outputs:
        return None
    is_alone = len(outputs) == 1 and not custom.directive.parse.told
    wanted = outputs[0] if is_alone else f"tuple[{', '.join(outputs)}]"
    return wanted.removesuffix(" | None") + " | None" if may_decline else wanted


def _of_part(part: Part, qualify: Qualifier) -> str:
    if part.role in _ITEMS:
        return _OF_ARITY[part.arity].format(_ITEMS[part.role])
    if part.sort.kind is not Kind.ATTRIBUTE:
        wanted = _of_sort(part.sort, qualify)
    elif part.role is Role.PARAMETER and part.constraint and part.conversion:
        wanted = _convertible(part.constraint, part.conversion, qualify)
    else:
        wanted = "ir.Attribute"
    return wanted + " | None" * (part.arity is Arity.OPTIONAL)


def _convertible(constraint: Constraint, conversion: Function, qualify: Qualifier) -> str:
    """The `get` of a type or attribute makes a parameter from a plain value too."""
    if constraint.item and constraint.item.conversion and not constraint.conversion:
        return f"ir.Attribute | list[{_convertible(constraint.item, constraint.item.conversion, qualify)}]"
    return f"ir.Attribute | {_of_sort(conversion.parameters[0].sort, qualify)}".removesuffix(" | ir.Attribute")


def _of_sort(sort: Sort, qualify: Qualifier) -> str:
    return f"tuple[{_of_sort(sort.item, qualify)}, ...]" if sort.item else item_class(sort, qualify)
