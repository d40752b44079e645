"""An op's printer, from its format. It declines an op that the format would not give back as it is."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import partial
from typing import assert_never

from odsgen.compiler.emit.python import format_elements, views
from odsgen.compiler.emit.python.accessors import SIZES_ATTRIBUTES, STORAGE, sized_roles
from odsgen.compiler.emit.python.code import tree as py
from odsgen.compiler.emit.python.code.conditions import ALWAYS, NEVER, all_of, any_of, compare, is_not_none, negated
from odsgen.compiler.emit.python.code.texts import Choice, Piece, returning_text
from odsgen.compiler.emit.python.guards import guarded, not_before, seam
from odsgen.compiler.emit.python.inference import flat
from odsgen.compiler.emit.python.module import Module
from odsgen.compiler.emit.python.primitives import types_of
from odsgen.compiler.emit.python.translator import Translator, accessor
from odsgen.compiler.model import formats as fm
from odsgen.compiler.model import spelling
from odsgen.compiler.model.definitions import Format, Op
from odsgen.compiler.model.expressions import Arity, Part, Role
from odsgen.compiler.model.formats import Element
from odsgen.compiler.readback.requirements import Fact, HasBlocks, HasNoType, Holds, Presence

_PRINTERS = {
    Role.OPERAND: {
        Arity.ONE: "value",
        Arity.OPTIONAL: "values",
        Arity.VARIADIC: "values",
        Arity.NESTED: "value_groups",
    },
    Role.SUCCESSOR: {Arity.ONE: "successor", Arity.VARIADIC: "successors"},
}


def emit_printer(module: Module, op: Op) -> views.Printer | None:
    declines: py.Expr = NEVER
    if op.format:
        writer = _PrinterWriter(module, op, op.format)
        declines, body = negated(writer.keeps_everything()), writer.body()
    elif "print" in op.hooks:
        body = [py.returning(py.call(module.checked_hook(op.hooks["print"], "str | None"), "p", "self"))]
    else:
        return None
    printer = module.printer
    return printer.function(
        lambda: views.Printer(
            "" if declines == NEVER else printer.expression(declines, 2, len("if :")), printer.statements(body)
        )
    )


class _PrinterWriter:
    def __init__(self, module: Module, op: Op, format: Format) -> None:
        self.module = module
        self.op = op
        self.format = format
        self.translator = Translator(module, taken=["p", "text"])
        self.spacing = spelling.Spacing()
        self.everything = list(fm.flattened(format.elements))
        self.plan = module.planner.plan_op(op)

    def keeps_everything(self) -> py.Expr:
        return all_of(any_of(map(self._fact, facts)) for facts in self.plan.requirements)

    def body(self) -> py.Statements:
        finish = partial(py.call, "p.settled", "self") if self.plan.must_settle else None
        return returning_text(self.elements(self.format.elements, frozenset()), finish)

    def elements(self, elements: Iterable[Element], present: frozenset[Part]) -> list[Piece]:
        """`present` holds the optional parts that are known to be there."""
        return [piece for element in elements for piece in seam(self.plan, element) + self._guarded(element, present)]

    def _guarded(self, element: Element, present: frozenset[Part]) -> list[Piece]:
        """The last piece of an element is its text."""
        pieces, guard = self.element(element, present), self.plan.guard(element)
        if isinstance(element, fm.Oilist):
            return pieces + not_before(guard.written)
        text = pieces[-1]
        return pieces if isinstance(text, py.Text | Choice) else [*pieces[:-1], guarded(text, guard)]

    def element(self, element: Element, present: frozenset[Part]) -> list[Piece]:
        match element:
            case fm.Token():
                return [py.Text(self.spacing.token(element))]
            case fm.Whitespace(text=text):
                return ["p.newline" if text == "\n" else py.Text(self.spacing.whitespace(text))]
            case fm.AttrDict(keyword=keyword):
                self.spacing.after_punctuation = False
                return [py.call("p.attribute_dictionary", "self", *self._elided(), keyword=py.flag(keyword))]
            case fm.PropDict():
                self.spacing.after_punctuation = False
                return [py.Text(" "), py.call("p.property_dictionary", "self", *self._elided(properties=True))]
            case fm.OptionalGroup():
                return [self._optional_group(element, present)]
            case fm.Oilist(clauses=clauses):
                return [self._clause(clause, present) for clause in clauses]
            case fm.Variable():
                return [self._space(), self._variable(element, present)]
            case fm.Every(role=role):
                return [self._space(), self._every(role)]
            case fm.TypeOf():
                return [self._space(), self._type_of(element)]
            case fm.FunctionalType(inputs=inputs, results=results):
                types = [py.call("rt.types", _values(side)) for side in (inputs, results)]
                return [self._space(), py.call("p.show.function_type", *types)]
            case fm.Custom(directive=directive, arguments=arguments):
                passed = map(self._argument, arguments)
                printed, space = (
                    format_elements.print_directive(self.module, element, "p", "self", *passed),
                    self._space(),
                )
                return [py.call("rt.spaced", printed)] if directive.optional and space.value else [space, printed]
            case fm.Ref() | fm.Arguments() | fm.Constant() | fm.Params():
                raise AssertionError("only a directive or a type's format has these")
            case _:
                assert_never(element)

    def _space(self) -> py.Text:
        return py.Text(self.spacing.before_value())

    def _elided(self, *, properties: bool = False) -> list[py.Expr]:
        """The argument that names the attributes which are printed elsewhere, if there are any."""
        if not properties and any(isinstance(element, fm.PropDict) for element in self.everything):
            return ["self._property_names"]
        parts = (element.part for element in self.everything if isinstance(element, fm.Variable))
        names = [*filter(None, (part.name if part.role is Role.ATTRIBUTE else part.sizes_attribute for part in parts))]
        typed = (element.subject for element in self.everything if isinstance(element, fm.TypeOf))
        unsized = {e.role for e in self.everything if isinstance(e, fm.Every)}
        unsized |= {e.role for e in typed if isinstance(e, fm.Every) and e.role is Role.RESULT}
        names += [SIZES_ATTRIBUTES[role] for role in sized_roles(self.op) if role not in unsized]
        return [py.texts(names)] if names else []

    def _variable(self, variable: fm.Variable, present: frozenset[Part]) -> Piece:
        part, value = variable.part, accessor(variable.part)
        if part.role is Role.REGION:
            if part.is_list and self.op.implicit_terminator:
                return self._regions(value, part)
            if part.is_list:
                return py.call("p.regions", value, empty=py.flag(spelling.shows_empty_block(self.op)))
            return self._region(value, part)
        if part.role is not Role.ATTRIBUTE:
            if part in present and part.may_be_absent:
                return py.call("p.value", value)
            return py.call(
                f"p.{_PRINTERS[part.role][part.arity]}", py.call("rt.listed", value) if part.may_be_absent else value
            )
        text, guard = format_elements.print_attribute(variable, value), self.plan.guard(variable)
        if (part.may_be_absent or part.is_unit) and part not in present:
            return Choice(self._is_present(part), [guarded(text, guard)], not_before(guard.left_out))
        return text

    def _region(self, region: str, part: Part | None) -> py.Expr:
        names_arguments = any(
            isinstance(element, fm.Arguments) and element.region is part for element in self.everything
        )
        return py.call(
            "p.region",
            region,
            arguments="False" if names_arguments else None,
            terminator=py.call("rt.shows_terminator", region) if self.op.implicit_terminator else None,
            empty=py.flag(spelling.shows_empty_block(self.op) and not (names_arguments or self.op.implicit_terminator)),
        )

    def _regions(self, regions: str, part: Part | None) -> py.Expr:
        return py.call(
            py.attribute(py.Text(", "), "join"), py.Generator(self._region("region", part), ("region",), regions)
        )

    def _every(self, role: Role) -> py.Expr:
        if role is Role.REGION:
            return self._regions("self.regions", None)
        return py.call(f"p.{_PRINTERS[role][Arity.VARIADIC]}", STORAGE[role])

    def _type_of(self, element: fm.TypeOf) -> py.Expr:
        subject = element.subject
        if isinstance(subject, fm.Variable) and subject.part.arity is Arity.ONE:
            is_short = spelling.is_stripped(subject.part.constraint, qualified=element.qualified)
            return py.call("p.show.stripped" if is_short else "p.show.spell", f"{accessor(subject.part)}.type")
        if isinstance(subject, fm.Variable) and subject.part.arity is Arity.NESTED:
            return py.call("p.type_groups", accessor(subject.part))
        return py.call("p.types_of", _values(element))

    def _argument(self, element: Element) -> py.Expr:
        match element:
            case fm.Ref(target=target):
                return self._argument(target)
            case fm.Constant(value=value):
                return self.translator.constant(value)
            case fm.Arguments(region=region):
                return f"{accessor(region)}.arguments"
            case fm.Variable(part=part):
                return accessor(part)
            case fm.TypeOf(subject=fm.Variable(part=part)) if part.may_be_absent:
                return py.call("rt.only", py.call("rt.types", py.call("rt.listed", accessor(part))))
            case fm.TypeOf(subject=fm.Variable(part=part)):
                return types_of(accessor(part), part.sort.depth)
        return py.call("p.other_attributes", "self", *self._elided())

    def _is_present(self, part: Part) -> py.Expr:
        """An attribute that has its default value counts as absent."""
        value = accessor(part)
        if part.default:
            return py.call("rt.differs_from_default", "self", py.Text(part.name))
        if part.may_be_absent:
            return is_not_none(value)
        if part.role is Role.REGION and not part.is_list:
            return f"{value}.blocks"
        return value if part.is_list or part.is_unit else ALWAYS

    def _any_present(self, parts: Iterable[Part]) -> py.Expr:
        return any_of(map(self._is_present, parts))

    def _fact(self, fact: Fact) -> py.Expr:
        match fact:
            case Presence(parts, is_there):
                return self._any_present(parts) if is_there else negated(self._any_present(parts))
            case HasBlocks(part) if part.is_list:
                return py.call("all", py.Generator("region.blocks", ("region",), accessor(part)))
            case HasBlocks(part):
                return f"{accessor(part)}.blocks"
            case HasNoType(part):
                return compare(f"{accessor(part)}.type", "is", py.call("ir.NoneType.get"))
            case Holds(condition):
                return self.translator.holds(condition)
            case _:
                assert_never(fact)

    def _optional_group(self, group: fm.OptionalGroup, present: frozenset[Part]) -> Choice:
        anchors = spelling.anchors(group)
        is_anchored, inside = self._any_present(anchors), present | set(anchors) if len(anchors) == 1 else present
        then, otherwise = spelling.written_branches(group)
        return Choice(
            negated(is_anchored) if group.inverted else is_anchored,
            self.elements(then, present if group.inverted else inside),
            not_before(self.plan.guard(group).left_out)
            + self.elements(otherwise, inside if group.inverted else present),
        )

    def _clause(self, clause: Sequence[Element], present: frozenset[Part]) -> Choice:
        parts = fm.parts_in(clause)
        inside = present | set(parts) if len(parts) == 1 else present
        return Choice(self._any_present(parts), self.elements(spelling.written_clause(clause), inside))


def _values(element: fm.TypeOf) -> py.Expr:
    """Code for a flat sequence of the values whose types `element` is."""
    subject = element.subject
    return STORAGE[subject.role] if isinstance(subject, fm.Every) else flat({subject.part: accessor(subject.part)})
