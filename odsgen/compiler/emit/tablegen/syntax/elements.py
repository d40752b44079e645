"""What ops and types share: the way to write one value, and the marks that a printer leaves."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import groupby

from odsgen.compiler.emit.tablegen import constraints, enums, text
from odsgen.compiler.emit.tablegen.cpp.values import cpp_class, cpp_type
from odsgen.compiler.emit.tablegen.unit import Unit
from odsgen.compiler.model import formats as fm
from odsgen.compiler.model import spelling
from odsgen.compiler.model.definitions import Format
from odsgen.compiler.model.expressions import Constraint, Expr, Part
from odsgen.compiler.model.sorts import INT, Kind, Sort
from odsgen.compiler.readback.guards import Guard
from odsgen.compiler.readback.plans import Plan
from odsgen.compiler.readback.tokens import Tokens, spelled

_PLAIN = {
    Kind.INT: "syntax::Integer()",
    Kind.BOOL: "syntax::Boolean()",
    Kind.FLOAT: "syntax::Double()",
    Kind.STR: "syntax::String()",
}
_TAGGED = (Kind.FLOAT, Kind.TYPE, Kind.ATTRIBUTE)


class Statement(str):
    """Among the pieces of a printer's text: C++ that adds to `text` by itself."""


def token_names(tokens: Tokens) -> str:
    return text.cpp_string(spelled(tokens))


def handle_syntax(unit: Unit, constraint: Constraint | None, sort: Sort, context: str, *, qualified: bool) -> str:
    """For a type or attribute."""
    if constraint and constraint.value_type and spelling.is_dense_array(constraint, qualified=qualified):
        return f"syntax::DenseArray{{{constraints.built(unit, constraint.value_type, context)}}}"
    if sort.cls and sort.cls.dialect:
        is_short = spelling.is_stripped(constraint, qualified=qualified)
        return f"syntax::{'Stripped' if is_short else 'Whole'}<{cpp_class(sort.cls)}>()"
    return f"syntax::Whole<{cpp_type(sort)}>()"


def attribute_syntax(unit: Unit, variable: fm.Variable, context: str) -> str:
    """For an op's attribute."""
    constraint, qualified = variable.part.constraint, variable.qualified
    assert constraint
    if constraint.enum:
        return f"syntax::EnumInteger{{{enums.table_of(unit, constraint.enum)}, {min(constraint.enum.width, 64)}}}"
    if constraint.syntax == "symbol":
        return "syntax::Symbol()"
    if spelling.is_without_type(constraint):
        type = constraint.value_type and constraints.built(unit, constraint.value_type, context)
        return f"syntax::Untyped{{{type or f'::mlir::NoneType::get({context})'}}}"
    return handle_syntax(unit, constraint, constraint.sort, context, qualified=qualified)


def type_syntax(element: fm.TypeOf, part: Part) -> str:
    """For the type of one operand or result."""
    constraint = part.constraint
    if not (constraint and constraint.sort.cls and constraint.names_a_class and not element.qualified):
        return "syntax::Whole<::mlir::Type>()"
    return f"syntax::{'Stripped' if constraint.sort.cls.dialect else 'Whole'}<{cpp_class(constraint.sort.cls)}>()"


def parameter_syntax(unit: Unit, variable: fm.Variable, tried: Tokens, context: str) -> str:
    """`tried` are the tokens that an item of a list starts with."""
    part, sort = variable.part, variable.part.sort.leaf
    if sort.enum:
        syntax = f"syntax::Enum<{enums.cpp_enum(unit, sort.enum)}>{{{enums.table_of(unit, sort.enum)}}}"
    elif sort.kind is Kind.SHAPE:
        syntax = f"syntax::Shape{{{'true' * bool(part.sort.item)}}}"
    else:
        syntax = _PLAIN.get(sort.kind) or handle_syntax(
            unit, part.constraint, sort, context, qualified=variable.qualified
        )
    levels = part.sort.depth - sort.depth
    for level in reversed(range(levels)):
        syntax = f"syntax::listOf({syntax})" if level else f"syntax::listOf({syntax}, {token_names(tried)})"
    return syntax


def generic_syntax(unit: Unit, sort: Sort) -> str:
    """For a parameter in the generic form of a type or attribute."""
    if sort.depth:
        return f"syntax::listOf({generic_syntax(unit, sort.item or INT)})"
    if sort.enum:
        return f"syntax::Enum<{enums.cpp_enum(unit, sort.enum)}>{{{enums.table_of(unit, sort.enum)}, true}}"
    syntax = _PLAIN.get(sort.kind) or handle_syntax(unit, None, sort, "", qualified=True)
    return f'syntax::tagged("{sort.kind.value}", {syntax})' if sort.kind in _TAGGED else syntax


def can_settle(plan: Plan, format: Format) -> bool:
    """Whether the text has to be looked at, and can be: what a directive prints is not known beforehand."""
    return plan.must_settle and not any(isinstance(each, fm.Custom) for each in fm.flattened(format.elements))


def constant_argument(unit: Unit, value: Expr, context: str) -> str:
    """Of a directive."""
    return constraints.plain_constant(unit, value) or constraints.built(unit, value, context)


def seam(plan: Plan, element: fm.Element) -> list[str]:
    return ["syntax::Text::seam()"] if element in plan.seams else []


def not_before(tokens: Tokens) -> list[str]:
    return [f"syntax::Text::notBefore({token_names(tokens)})"] if tokens else []


def guarded(piece: str, guard: Guard) -> str:
    cases = guard.blank, guard.written, guard.untyped
    return f"{piece}.guarded({', '.join(map(token_names, cases))})" if any(cases) else piece


def written(fixed: str) -> list[str]:
    return [text.cpp_string(fixed)] if fixed else []


def choice(condition: str, then: Iterable[str], otherwise: Iterable[str] = ()) -> Statement:
    return Statement(text.branches(condition, appending(then), appending(otherwise)))


def appending(pieces: Iterable[str]) -> Iterator[str]:
    """The statements that add the pieces to `text`."""
    for is_statement, run in groupby(pieces, lambda piece: isinstance(piece, Statement)):
        listed = list(run)
        yield from listed if is_statement else [f"text << {' << '.join(listed)};"]


def any_of(conditions: Iterable[str]) -> str:
    first, *others = dict.fromkeys(conditions) or ["false"]
    return f"({' || '.join([first, *others])})" if others else first
