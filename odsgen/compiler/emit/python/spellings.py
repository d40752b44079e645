"""How tokens, types and attributes are read and printed, and where MLIR puts spaces between format elements."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from odsgen.compiler.emit.python.expressions import Emitter
from odsgen.compiler.emit.python.module import Module
from odsgen.compiler.emit.python.source import call, string
from odsgen.compiler.model import formats as fm
from odsgen.compiler.model.expressions import Constraint, Part


@dataclass
class Spacing:
    """Spaces depend on the elements before, in written order, whether or not those were printed."""

    wants_space: bool = True
    after_punctuation: bool = False

    def token(self, token: fm.Token) -> str:
        text = token.text
        tight = ">)}]," if self.after_punctuation else "<>(){}[],"
        space = " " if self.wants_space and ((len(text) > 1 and text != "->") or text[0] not in tight) else ""
        self.wants_space, self.after_punctuation = text not in ("<", "(", "{", "["), not token.is_keyword
        return space + text

    def whitespace(self, text: str) -> str:
        self.wants_space, self.after_punctuation = False, not text
        return text

    def before_value(self) -> str:
        space = " " if self.wants_space or not self.after_punctuation else ""
        self.wants_space, self.after_punctuation = True, False
        return space


def expect_token(token: fm.Token) -> str:
    return call("p.expect_keyword" if token.is_keyword else "p.expect", string(token.text))


def accept_token(token: fm.Token) -> str:
    return call("p.accept_keyword" if token.is_keyword else "p.accept", string(token.text))


def silent_unit(group: fm.OptionalGroup) -> fm.Variable | None:
    """The anchor, if it is a unit attribute that the elements before it make needless to write."""
    anchor = group.anchor
    is_first = anchor is group.first or group.otherwise[:1] == (anchor,)
    return anchor if isinstance(anchor, fm.Variable) and anchor.part.is_unit and not is_first else None


def lone_unit(clause: Sequence[fm.Element]) -> fm.Variable | None:
    """The unit attribute that is all there is after the keyword of an oilist's clause."""
    only = clause[0] if len(clause) == 1 else None
    return only if isinstance(only, fm.Variable) and only.part.is_unit else None


def is_stripped(constraint: Constraint | None, *, qualified: bool) -> bool:
    """Whether a dialect's type or attribute is written without its name."""
    return bool(
        constraint
        and not qualified
        and constraint.sort.cls
        and constraint.sort.cls.dialect
        and constraint.names_a_class
    )


def is_dense_array(constraint: Constraint | None, *, qualified: bool) -> bool:
    """Whether it is written as `[1, 2]`."""
    cls = constraint.sort.cls if constraint and constraint.value_type and not qualified else None
    return bool(cls and cls.name == "DenseArrayAttr" and not cls.dialect)


def is_without_type(constraint: Constraint) -> bool:
    is_typed = any(cls.name == "TypedAttr" for cls in constraint.sort.cls.ancestry()) if constraint.sort.cls else False
    return is_typed and bool(constraint.value_type or constraint.syntax)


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
