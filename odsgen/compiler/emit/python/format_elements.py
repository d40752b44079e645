"""Code that reads or prints one token, type, attribute or directive of a format."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from odsgen.compiler.emit.python.code import tree as py
from odsgen.compiler.emit.python.module import Module
from odsgen.compiler.emit.python.translator import Translator
from odsgen.compiler.model import formats as fm
from odsgen.compiler.model import hook_results
from odsgen.compiler.model.expressions import Hook, Part
from odsgen.compiler.model.spelling import is_dense_array, is_stripped, is_without_type


def expect_token(token: fm.Token) -> py.Statement:
    return py.do("p.expect_keyword" if token.is_keyword else "p.expect", py.Text(token.text))


def accept_token(token: fm.Token) -> py.Expr:
    return py.call("p.accept_keyword" if token.is_keyword else "p.accept", py.Text(token.text))


def call_directive(module: Module, custom: fm.Custom, inputs: Iterable[py.Expr], may_decline: bool) -> py.Expr:
    parse, returns = custom.directive.parse, hook_results.of_directive(custom, module.class_name, may_decline)
    return py.call(module.checked_hook(parse, returns), "p", *inputs, **_told(parse, custom))


def print_directive(module: Module, custom: fm.Custom, *arguments: py.Expr) -> py.Expr:
    hook = custom.directive.print
    return py.call(module.checked_hook(hook, "str"), *arguments, **_told(hook, custom))


def _told(hook: Hook, custom: fm.Custom) -> dict[str, py.Expr]:
    count = sum(isinstance(argument, fm.Variable | fm.TypeOf) for argument in custom.arguments)
    facts: dict[str, py.Expr] = {"outputs": str(count), "kinds": py.texts(custom.directive.kinds)}
    return {word: facts[word] for word in hook.told}


def take_outputs(custom: fm.Custom, targets: Sequence[py.Expr], outputs: py.Expr) -> py.Statement:
    is_first_of_one = len(targets) == 1 and custom.directive.parse.told
    return py.unpacking(targets, py.item(outputs, 0) if is_first_of_one else outputs)


def read_type(module: Module, element: fm.TypeOf, part: Part) -> py.Expr:
    constraint = part.constraint
    assert constraint
    if is_stripped(constraint, qualified=element.qualified):
        return py.call("rt.stripped", "p", module.python_class(constraint.sort))
    if constraint.names_a_class and not element.qualified:
        return py.call("rt.type_of_class", "p", module.python_class(constraint.sort), py.Text(constraint.summary))
    return py.call("p.type")


def read_attribute(translator: Translator, variable: fm.Variable) -> py.Expr:
    """An op's attribute."""
    module, part, constraint = translator.module, variable.part, variable.part.constraint
    assert constraint
    if constraint.enum and constraint.conversion:
        member = py.call("rt.parse_enum", "p", module.class_name(constraint.enum), py.Text(part.name))
        return py.call(module.function(constraint.conversion), member)
    if constraint.syntax == "symbol":
        return py.call("ir.StringAttr.get", py.call("p.symbol_name"))
    type = translator.constant(constraint.value_type) if constraint.value_type else py.call("ir.NoneType.get")
    if is_dense_array(constraint, qualified=variable.qualified):
        return py.call("rt.dense_array", "p", type)
    if is_without_type(constraint):
        return py.call("p.attribute", type)
    if is_stripped(constraint, qualified=variable.qualified):
        return py.call("rt.stripped", "p", module.python_class(constraint.sort))
    return py.call("p.attribute")


def print_attribute(variable: fm.Variable, value: py.Expr) -> py.Expr:
    """An op's attribute, from code for what its accessor gives."""
    constraint, qualified = variable.part.constraint, variable.qualified
    assert constraint
    if variable.part.is_unit:
        return py.call("p.show.spell", py.call("ir.UnitAttr.get"))
    if constraint.enum:
        return py.call("rt.spell_enum", value, in_op="True")
    if constraint.syntax == "symbol":
        return py.call("rt.symbol", py.attribute(value, "value"))
    if is_without_type(constraint):
        return py.call("p.show.without_type", value)
    is_short = is_dense_array(constraint, qualified=qualified) or is_stripped(constraint, qualified=qualified)
    return py.call("p.show.stripped" if is_short else "p.show.spell", value)


def type_argument(translator: Translator, element: fm.Element) -> py.Expr:
    """An input of a directive in the format of a type or attribute."""
    target = element.target if isinstance(element, fm.Ref) else element
    if isinstance(target, fm.Constant):
        return translator.constant(target.value)
    assert isinstance(target, fm.Variable)
    return translator.read(target.part)
