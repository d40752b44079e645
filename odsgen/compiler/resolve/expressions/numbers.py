"""The functions that read the bits of a number: `signed`, `unsigned`, `bits` and `from_bits`."""

from __future__ import annotations

from odsgen.compiler.diagnostics.mistake import Mistake
from odsgen.compiler.model import expressions as ex
from odsgen.compiler.model.expressions import Expr
from odsgen.compiler.model.meanings import NUMBER_MODULE
from odsgen.compiler.model.sorts import FLOAT, INT, TYPE, Kind, Sort, sort_of
from odsgen.compiler.resolve.scope import Scope, check_count
from odsgen.compiler.resolve.sorts import classes, coercion, typed
from odsgen.compiler.syntax.tree import Node

_STORED_TYPE = ex.Hook(NUMBER_MODULE, "stored_type")


def _call(function: str, sort: Sort, *arguments: Expr, optional: bool = False) -> Expr:
    return ex.HookCall(ex.Hook(NUMBER_MODULE, function), arguments, sort, optional)


def stored(type: Expr) -> Expr:
    """A type that is known to be a dialect's gives way to the type of the number that it is stored as."""
    is_own = type.sort.kind is Kind.TYPE and type.sort.cls and type.sort.cls.dialect
    return ex.HookCall(_STORED_TYPE, (type,), TYPE, optional=False) if is_own else type


def held(number: Expr, type: Expr, *, is_float: bool = False) -> Expr:
    """The number as a value of the type holds it."""
    type = stored(type)
    if is_float:
        return _call("rounded", FLOAT, number, type, optional=True)
    return _call("wrapped", INT, number, type)


def _read(word: str, number: Expr, type: Expr) -> Expr:
    if number.sort.item:
        return coercion.mapped(number, lambda item: _read(word, item, type))
    if type.sort.is_of_native("IntegerType"):
        return _call(word, INT, number, type)
    return _call(word, INT, number, _call("integer_type", TYPE, stored(type), optional=True))


def reading(node: Node, scope: Scope) -> Expr:
    """`signed(x)` of an element or an attribute, or `signed(number, type)`; `unsigned` likewise."""
    check_count(node, ["number", "type"], optional=1)
    first = node.children[0]
    if len(node.children) == 2:
        return _read(node.word, typed.resolve_as(first, scope, INT), typed.resolve_as(node.children[1], scope, TYPE))
    subject = scope.expression(first)
    if subject.sort.kind is Kind.ATTRIBUTE:
        attribute = coercion.require(subject, sort_of(classes.native(scope.space, "IntegerAttr")), scope, first)
        return ex.Field(attribute, node.word, INT)
    if subject.sort.leaf == INT and (type := coercion.type_of_element(subject)):
        return _read(node.word, subject, type)
    message = f"'{first.text}' is {subject.sort.with_article}, but '{node.word}' needs an integer that has a width"
    advice = {
        Kind.INT: f"give it a type: {node.word}({first.text}, $x)",
        Kind.VALUE: "an operand is a number only under 'computes' and its conditions",
        Kind.TYPE: "a result is a number only under 'poison_if', 'approximate_if' and 'fold_if'",
    }
    raise Mistake("ill-typed", first.span, message, help=advice.get(subject.sort.kind))


def bits(node: Node, scope: Scope) -> Expr:
    check_count(node, ["number"])
    subject = scope.expression(node.children[0])
    if subject.sort == INT and (type := coercion.type_of_element(subject)):
        return _read("unsigned", subject, type)
    number = coercion.unwrapped(subject, scope)
    if number.sort.kind is not Kind.FLOAT:
        message = f"'{node.children[0].text}' is {number.sort.with_article}, but 'bits' needs an operand or a float"
        raise Mistake("ill-typed", node.span, message)
    return _call("float_bits", INT, number)


def from_bits(node: Node, scope: Scope) -> Expr:
    """A float, unless the type is known to be an integer type."""
    check_count(node, ["bits", "type"])
    number, type = typed.resolve_as(node.children[0], scope, INT), typed.resolve_as(node.children[1], scope, TYPE)
    if type.sort.is_of_native("IntegerType"):
        return held(number, type)
    return _call("float_from_bits", FLOAT, number, stored(type), optional=True)
