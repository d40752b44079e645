"""Code that reads or prints one token, type or attribute of a format."""

from __future__ import annotations

from odsgen.compiler.emit.python.expressions import Emitter
from odsgen.compiler.emit.python.module import Module
from odsgen.compiler.emit.python.printed_text import Piece
from odsgen.compiler.emit.python.source import Computed, call, string
from odsgen.compiler.model import formats as fm
from odsgen.compiler.model.expressions import Part
from odsgen.compiler.model.spelling import is_dense_array, is_stripped, is_without_type
from odsgen.compiler.readback.guards import Guard
from odsgen.compiler.readback.plans import Plan
from odsgen.compiler.readback.tokens import Tokens, spelled


def expect_token(token: fm.Token) -> str:
    return call("p.expect_keyword" if token.is_keyword else "p.expect", string(token.text))


def accept_token(token: fm.Token) -> str:
    return call("p.accept_keyword" if token.is_keyword else "p.accept", string(token.text))


def spelled_tokens(tokens: Tokens) -> str:
    return string(spelled(tokens))


def not_before(tokens: Tokens) -> list[Piece]:
    return [Computed(call("rt.not_before", spelled_tokens(tokens)))] if tokens else []


def guarded(text: Computed, guard: Guard) -> Computed:
    cases = {"blank": guard.blank, "written": guard.written, "untyped": guard.untyped}
    arguments = [f"{case}={spelled_tokens(tokens)}" for case, tokens in cases.items() if tokens]
    return Computed(call("rt.guarded", text.code, *arguments)) if arguments else text


def seam(plan: Plan, element: fm.Element) -> list[Piece]:
    return [Computed("rt.SEAM")] if element in plan.seams else []


def read_type(module: Module, element: fm.TypeOf, part: Part) -> str:
    constraint = part.constraint
    assert constraint
    if is_stripped(constraint, qualified=element.qualified):
        return call("rt.stripped", "p", module.python_class(constraint.sort))
    if constraint.names_a_class and not element.qualified:
        return call("rt.type_of_class", "p", module.python_class(constraint.sort), string(constraint.summary))
    return "p.type()"


def read_attribute(emitter: Emitter, variable: fm.Variable) -> str:
    """An op's attribute."""
    module, part, constraint = emitter.module, variable.part, variable.part.constraint
    assert constraint
    if constraint.enum and constraint.conversion:
        member = call("rt.parse_enum", "p", module.class_name(constraint.enum), string(part.name))
        return call(module.function(constraint.conversion)[0], member)
    if constraint.syntax == "symbol":
        return "ir.StringAttr.get(p.symbol_name())"
    type = emitter.value(constraint.value_type).text if constraint.value_type else "ir.NoneType.get()"
    if is_dense_array(constraint, qualified=variable.qualified):
        return call("rt.dense_array", "p", type)
    if is_without_type(constraint):
        return f"p.attribute({type})"
    if is_stripped(constraint, qualified=variable.qualified):
        return call("rt.stripped", "p", module.python_class(constraint.sort))
    return "p.attribute()"


def print_attribute(variable: fm.Variable, value: str) -> str:
    """An op's attribute, from code for what its accessor gives."""
    constraint, qualified = variable.part.constraint, variable.qualified
    assert constraint
    if variable.part.is_unit:
        return "p.show.spell(ir.UnitAttr.get())"
    if constraint.enum:
        return f"rt.spell_enum({value}, in_op=True)"
    if constraint.syntax == "symbol":
        return f"rt.symbol({value}.value)"
    if is_without_type(constraint):
        return f"p.show.without_type({value})"
    is_short = is_dense_array(constraint, qualified=qualified) or is_stripped(constraint, qualified=qualified)
    return f"p.show.{'stripped' if is_short else 'spell'}({value})"
