"""An op's accessors: their annotations, and the decorators through which they can be set."""

from __future__ import annotations

from odsgen.compiler.emit.python import arguments, views
from odsgen.compiler.emit.python.accessors import read_part
from odsgen.compiler.emit.python.code import tree as py
from odsgen.compiler.emit.python.code.literals import docstring
from odsgen.compiler.emit.python.mixed_lists import mixed_lists
from odsgen.compiler.emit.python.module import Module
from odsgen.compiler.emit.python.number_operands import number_type
from odsgen.compiler.model import expressions as ex
from odsgen.compiler.model.definitions import Op
from odsgen.compiler.model.expressions import Arity, Constraint, Part, Role
from odsgen.compiler.model.python_names import member_name
from odsgen.compiler.model.sorts import Kind

_CONTAINERS = {"TypeAttr": "value", "ArrayAttr": "elements"}  # Each with the field that has what it holds.


def emit_accessors(module: Module, op: Op) -> tuple[views.Accessor, ...]:
    return tuple(
        views.Accessor(
            member_name(part.name),
            _annotation(module, part),
            module.printer.expression(read_part(module, op, part), 2, len("return ")),
            docstring(part.summary),
            module.printer.flat(_decorator(module, op, part)),
        )
        for part in op.parts
    )


def _annotation(module: Module, part: Part) -> str:
    if part.sort.kind is not Kind.ATTRIBUTE or part.constraint is None:
        return module.annotation(part.sort, optional=part.may_be_absent)
    return _precise(module, part.constraint) + " | None" * part.may_be_absent


def _precise(module: Module, constraint: Constraint) -> str:
    """With the class of what a type attribute or an array holds, if the constraint names one."""
    cls = constraint.sort.cls
    field = _CONTAINERS.get(cls.name) if cls and not cls.dialect else None
    held = _held(module, constraint, field) if field else None
    return module.annotation(constraint.sort) + (f"Of[{held}]" if held else "")


def _held(module: Module, constraint: Constraint, field: str) -> str | None:
    for test in ex.conjuncts(constraint.predicate):
        match test:
            case ex.Satisfies(subject, narrowed) if _is_subject(subject, constraint):
                if held := _held(module, narrowed, field):
                    return held
            case ex.Satisfies(ex.Field(subject, name), inner) | ex.Quantifier(
                True, ex.Satisfies(ex.Local(), inner), ex.Loop(_, (ex.Field(subject, name),), None)
            ) if name == field and _is_subject(subject, constraint) and inner.sort.cls and inner.sort.cls.base:
                return _precise(module, inner)
    return None


def _is_subject(expr: ex.Expr, constraint: Constraint) -> bool:
    return (expr.subject if isinstance(expr, ex.Cast) else expr) is constraint.subject


def _decorator(module: Module, op: Op, part: Part) -> py.Expr:
    """What a constructor takes can be set, but for result types and regions."""
    if part.role is Role.SUCCESSOR:
        return "rt.settable_successors" if part.is_list else "rt.settable_successor"
    if part.role is Role.OPERAND:
        return _of_operand(module, op, part)
    return _of_attribute(module, part) if part.role is Role.ATTRIBUTE and part in op.arguments else "property"


def _of_operand(module: Module, op: Op, part: Part) -> py.Expr:
    """A number for a single operand needs no rule, as it takes the type of the value that it replaces."""
    if part.arity is Arity.ONE:
        return "rt.settable_operand"
    if part.sizes_attribute:
        return py.call("rt.settable_groups", py.Text(part.sizes_attribute))
    if numbers := mixed_lists(op).get(part):
        return py.call("rt.settable_mixed", py.Text(numbers.name))
    names = {each: f"op.{member_name(each.name)}" for each in op.parts}
    found = number_type(module, op, part, names, "op._attributes.entries")
    types = [f"lambda op: {module.printer.flat(py.tuple_of(found.arguments))}"] if found else []
    return py.call("rt.settable_operands" if part.is_list else "rt.settable_optional", *types)


def _of_attribute(module: Module, part: Part) -> py.Expr:
    name = py.named(name=py.Text(part.name) if member_name(part.name) != part.name else None)
    if part.is_unit:
        return py.call("rt.settable_flag", *name)
    check = arguments.checked(module, part, "value", "op")
    is_array = py.named(is_array=py.flag(check.function == "rt.array_attribute"))
    cls = "rt.SettableOrNone" if part.arity is Arity.OPTIONAL else "rt.Settable"
    plain = arguments.accepted(module, part, only_keywords=True).removeprefix("ir.Attribute | ")
    return py.call(py.item(cls, py.Text(plain)), py.Lambda(py.tuple_of(check.arguments[3:])), *name, *is_array)
