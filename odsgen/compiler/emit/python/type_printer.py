"""The printer of a dialect's type or attribute, from its format."""

from __future__ import annotations

from collections.abc import Iterable
from functools import partial

from odsgen.compiler.emit.python import format_elements
from odsgen.compiler.emit.python.code import tree as py
from odsgen.compiler.emit.python.code.conditions import (
    ALWAYS,
    all_of,
    any_of,
    chosen,
    compare,
    is_not_none,
    negated,
    unless,
)
from odsgen.compiler.emit.python.code.texts import Choice, Piece, concatenation, returning_text
from odsgen.compiler.emit.python.guards import guarded, not_before, seam, spelled_tokens
from odsgen.compiler.emit.python.module import Module
from odsgen.compiler.emit.python.translator import Translator
from odsgen.compiler.model import formats as fm
from odsgen.compiler.model import spelling
from odsgen.compiler.model.definitions import Format, TypeDef
from odsgen.compiler.model.expressions import Part
from odsgen.compiler.model.formats import Element
from odsgen.compiler.model.python_names import parameter_name
from odsgen.compiler.model.sorts import Kind, Sort
from odsgen.compiler.readback.requirements import Fact, Presence

_PRINTERS = {
    Kind.INT: "rt.spell_integer",
    Kind.STR: "rt.quote",
    Kind.BOOL: "rt.text",
    Kind.ENUM: "rt.spell_enum",
}


def field(part: Part) -> str:
    return f"self.{parameter_name(part.name)}"


def emit_type_printer(module: Module, definition: TypeDef) -> str:
    if definition.format:
        return module.code(_PrinterWriter(module, definition).body(definition.format))
    return module.code([py.returning(py.call(module.checked_hook(definition.hooks["print"], "str"), "show", "self"))])


class _PrinterWriter:
    def __init__(self, module: Module, definition: TypeDef) -> None:
        self.module = module
        self.translator = Translator(module, field, taken=["show", "text"])
        self.spacing = spelling.Spacing()
        self.plan = module.planner.plan_type(definition)

    def body(self, format: Format) -> py.Statements:
        keeps_everything = all_of(any_of(map(self._fact, facts)) for facts in self.plan.requirements)
        finish = partial(py.call, "rt.settled_body", "show") if self.plan.must_settle else None
        return [
            *unless(keeps_everything, py.returning("None")),
            *returning_text(self.elements(format.elements), finish),
        ]

    def _fact(self, fact: Fact) -> py.Expr:
        assert isinstance(fact, Presence)
        is_given = any_of(map(self._is_given, fact.parts))
        return is_given if fact.is_there else negated(is_given)

    def elements(self, elements: Iterable[Element], present: Part | None = None) -> list[Piece]:
        pieces: list[Piece] = []
        for element in elements:
            guard = self.plan.guard(element)
            pieces += seam(self.plan, element)
            match element:
                case fm.Token():
                    pieces.append(py.Text(self.spacing.token(element)))
                case fm.Whitespace(text=text):
                    pieces.append(py.Text(" " if text == "\n" else self.spacing.whitespace(text)))
                case fm.Variable(part=part):
                    is_given = ALWAYS if part is present else self._is_given(part)
                    pieces.append(Choice(is_given, [self._space(), self._value(element)], not_before(guard.left_out)))
                case fm.Params(variables=variables):
                    any_given = any_of(self._is_given(variable.part) for variable in variables) if variables else ALWAYS
                    listed = [self._space(), *self._params(element), *not_before(guard.written)]
                    pieces.append(Choice(any_given, listed, not_before(guard.left_out)))
                case fm.Custom(arguments=arguments):
                    passed = (format_elements.type_argument(self.translator, argument) for argument in arguments)
                    by_hand = format_elements.print_directive(self.module, element, "show", *passed)
                    pieces += [self._space(), guarded(by_hand, guard)]
                case fm.OptionalGroup():
                    pieces.append(self._optional_group(element))
        return pieces

    def _space(self) -> py.Text:
        return py.Text(self.spacing.before_value())

    def _optional_group(self, group: fm.OptionalGroup) -> Choice:
        anchors = spelling.anchors(group)
        is_shown, only = any_of(map(self._is_given, anchors)), anchors[0] if len(anchors) == 1 else None
        then = self.elements(group.then, None if group.inverted else only)
        otherwise = not_before(self.plan.guard(group).left_out) + self.elements(group.otherwise, only)
        return Choice(negated(is_shown) if group.inverted else is_shown, then, otherwise)

    def _is_given(self, part: Part) -> py.Expr:
        """Always, for one that is required; and for one with a default, if it differs from that."""
        default = self.translator.default(part)
        if default is None:
            return is_not_none(field(part)) if part.may_be_absent else ALWAYS
        if part.sort.leaf.kind is Kind.FLOAT:
            return negated(py.call("rt.identical", field(part), default))
        return compare(field(part), "is not" if part.sort.kind is Kind.BOOL else "!=", default)

    def _params(self, element: fm.Params) -> list[py.Expr]:
        texts = {
            each: [py.Text(f"{each.part.name} = " * element.keyed), self._value(each)] for each in element.variables
        }
        if len(texts) == 1 or all(self._is_given(each.part) == ALWAYS for each in texts):  # At least one is given.
            return [piece for text in texts.values() for piece in (py.Text(", "), *text)][1:]
        shown = (
            chosen(self._is_given(each.part), concatenation(text), self._left_out(each)) for each, text in texts.items()
        )
        return [py.call("rt.parameters", "show", *shown)]

    def _left_out(self, variable: fm.Variable) -> py.Expr:
        tokens = self.plan.guard(variable).left_out
        has_text = variable.part.default and not spelling.is_empty_by_default(variable.part)
        default = [self._value(variable)] if has_text else []
        return py.call("rt.LeftOut", spelled_tokens(tokens), *default) if tokens else "None"

    def _value(self, variable: fm.Variable) -> py.Expr:
        text = self._spelled(variable, variable.part.sort, field(variable.part), depth=0)
        return guarded(text, self.plan.guard(variable))

    def _spelled(self, variable: fm.Variable, sort: Sort, value: str, depth: int) -> py.Expr:
        if sort.item:
            item = "item" + "s" * bool(sort.item.item) + "_" * max(sort.depth - 2, 0)
            each = py.Generator(self._spelled(variable, sort.item, item, depth + 1), (item,), value)
            items = py.call(py.attribute(py.Text(", "), "join"), each)
            return concatenation([py.Text("["), items, py.Text("]")]) if depth else items
        if sort.kind is Kind.SHAPE:
            return py.call("rt.shape_text", value, in_list=py.flag(depth))
        if sort.kind is Kind.FLOAT:
            return py.call("rt.spell_float", "show", value)
        constraint, qualified = variable.part.constraint, variable.qualified
        is_short = spelling.is_stripped(constraint, qualified=qualified) or spelling.is_dense_array(
            constraint, qualified=qualified
        )
        return py.call(_PRINTERS.get(sort.kind, "show.stripped" if is_short else "show.spell"), value)
