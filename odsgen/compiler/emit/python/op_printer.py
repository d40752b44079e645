"""An op's printer, from its format. It declines an op that the format would not give back as it is."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import assert_never

from odsgen.compiler.emit.python import format_elements
from odsgen.compiler.emit.python.accessors import SIZES_ATTRIBUTES, STORAGE, sized_roles
from odsgen.compiler.emit.python.conditions import Condition, all_of, any_of, comparison, negated, truthy, unless
from odsgen.compiler.emit.python.expressions import Emitter, accessor
from odsgen.compiler.emit.python.format_elements import guarded, not_before, seam
from odsgen.compiler.emit.python.inference import items_of
from odsgen.compiler.emit.python.module import Module
from odsgen.compiler.emit.python.printed_text import Choice, Piece, returning_text
from odsgen.compiler.emit.python.source import Computed, Def, Lines, call, string, tuple_of
from odsgen.compiler.model import expressions as ex
from odsgen.compiler.model import formats as fm
from odsgen.compiler.model import spelling
from odsgen.compiler.model.definitions import Format, Op
from odsgen.compiler.model.expressions import Arity, Part, Role
from odsgen.compiler.model.formats import Element
from odsgen.compiler.model.sorts import TYPE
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


def emit_printer(module: Module, op: Op) -> Def | None:
    if op.format:
        body = _PrinterWriter(module, op, op.format).body()
    elif "print" in op.hooks:
        body = [f"return {module.checked_hook(op.hooks['print'], 'str | None')}(p, self)"]
    else:
        return None
    return Def("_print", ["self", "p: ir.OpPrinter"], "str | None", body)


class _PrinterWriter:
    def __init__(self, module: Module, op: Op, format: Format) -> None:
        self.module = module
        self.op = op
        self.format = format
        self.emitter = Emitter(module)
        self.spacing = spelling.Spacing()
        self.everything = list(fm.flattened(format.elements))
        self.plan = module.planner.plan_op(op)

    def body(self) -> Lines:
        requirements = (any_of(map(self._fact, facts)) for facts in self.plan.requirements)
        finish = "p.settled(self, {})" if self.plan.must_settle else "{}"
        pieces = self.elements(self.format.elements, frozenset())
        return [*unless(all_of(*requirements), "return None"), *returning_text(pieces, finish)]

    def elements(self, elements: Iterable[Element], present: frozenset[Part]) -> list[Piece]:
        """`present` holds the optional parts that are known to be there."""
        return [piece for element in elements for piece in seam(self.plan, element) + self._guarded(element, present)]

    def _guarded(self, element: Element, present: frozenset[Part]) -> list[Piece]:
        """The last piece of an element is its text."""
        pieces, guard = self.element(element, present), self.plan.guard(element)
        if isinstance(element, fm.Oilist):
            return pieces + not_before(guard.written)
        return [*pieces[:-1], guarded(pieces[-1], guard)] if isinstance(pieces[-1], Computed) else pieces

    def element(self, element: Element, present: frozenset[Part]) -> list[Piece]:
        match element:
            case fm.Token():
                return [self.spacing.token(element)]
            case fm.Whitespace(text=text):
                return [Computed("p.newline") if text == "\n" else self.spacing.whitespace(text)]
            case fm.AttrDict(keyword=keyword):
                self.spacing.after_punctuation = False
                return [Computed(call("p.attribute_dictionary", "self", *self._elided(), *["keyword=True"] * keyword))]
            case fm.PropDict():
                self.spacing.after_punctuation = False
                return [" ", Computed(call("p.property_dictionary", "self", *self._elided(properties=True)))]
            case fm.OptionalGroup():
                return [self._optional_group(element, present)]
            case fm.Oilist(clauses=clauses):
                return [self._clause(clause, present) for clause in clauses]
            case fm.Variable():
                return [self.spacing.before_value(), self._variable(element, present)]
            case fm.Every(role=role):
                return [self.spacing.before_value(), Computed(self._every(role))]
            case fm.TypeOf():
                return [self.spacing.before_value(), Computed(self._type_of(element))]
            case fm.FunctionalType(inputs=inputs, results=results):
                types = [f"rt.types({_values(side)})" for side in (inputs, results)]
                return [self.spacing.before_value(), Computed(call("p.show.function_type", *types))]
            case fm.Custom(directive=directive, arguments=arguments):
                piece = self.module.printed_by(directive.print, "p", "self", *map(self._argument, arguments))
                space = self.spacing.before_value()
                return [Computed(f"rt.spaced({piece.code})")] if directive.optional and space else [space, piece]
            case fm.Ref() | fm.Arguments() | fm.Constant() | fm.Params():
                raise AssertionError("only a directive or a type's format has these")
            case _:
                assert_never(element)

    def _elided(self, *, properties: bool = False) -> list[str]:
        """The argument that names the attributes which are printed elsewhere, if there are any."""
        variables = (element.part for element in self.everything if isinstance(element, fm.Variable))
        names = [
            name
            for part in variables
            for name in (part.name if part.role is Role.ATTRIBUTE else part.sizes_attribute,)
            if name
        ]
        wholes = [e.subject if isinstance(e, fm.TypeOf) else e for e in self.everything]
        unsized = (
            {Role.OPERAND}
            if any(isinstance(e, fm.Every) and e.role is Role.OPERAND for e in self.everything)
            else set()
        )
        unsized |= {e.role for e in wholes if isinstance(e, fm.Every) and e.role is Role.RESULT}
        names += [SIZES_ATTRIBUTES[role] for role in sized_roles(self.op) if role not in unsized]
        if not properties and any(isinstance(element, fm.PropDict) for element in self.everything):
            return ["self._property_names"]
        return [tuple_of(map(string, names))] if names else []

    def _variable(self, variable: fm.Variable, present: frozenset[Part]) -> Piece:
        part, value = variable.part, accessor(variable.part)
        if part.role is Role.REGION:
            if part.is_list and self.op.implicit_terminator:
                return Computed(f'", ".join({self._region("region", part)} for region in {value})')
            if part.is_list:
                return Computed(call("p.regions", value, *["empty=True"] * spelling.shows_empty_block(self.op)))
            return Computed(self._region(value, part))
        if part.role is not Role.ATTRIBUTE:
            if part in present and part.may_be_absent:
                return Computed(f"p.value({value})")
            return Computed(
                call(f"p.{_PRINTERS[part.role][part.arity]}", f"rt.listed({value})" if part.may_be_absent else value)
            )
        text, guard = Computed(format_elements.print_attribute(variable, value)), self.plan.guard(variable)
        if (part.may_be_absent or part.is_unit) and part not in present:
            return Choice(self._is_present(part), [guarded(text, guard)], not_before(guard.left_out))
        return text

    def _region(self, region: str, part: Part | None) -> str:
        flags = []
        if any(isinstance(element, fm.Arguments) and element.region is part for element in self.everything):
            flags.append("arguments=False")
        if self.op.implicit_terminator:
            flags.append(f"terminator=rt.shows_terminator({region})")
        elif spelling.shows_empty_block(self.op) and not flags:
            flags.append("empty=True")
        return call("p.region", region, *flags)

    def _every(self, role: Role) -> str:
        if role is Role.REGION:
            return f'", ".join({self._region("region", None)} for region in self.regions)'
        return f"p.{_PRINTERS[role][Arity.VARIADIC]}({STORAGE[role]})"

    def _type_of(self, element: fm.TypeOf) -> str:
        subject = element.subject
        if isinstance(subject, fm.Variable) and subject.part.arity is Arity.ONE:
            is_short = spelling.is_stripped(subject.part.constraint, qualified=element.qualified)
            return f"p.show.{'stripped' if is_short else 'spell'}({accessor(subject.part)}.type)"
        if isinstance(subject, fm.Variable) and subject.part.arity is Arity.NESTED:
            return f"p.type_groups({accessor(subject.part)})"
        return f"p.types_of({_values(element)})"

    def _argument(self, element: Element) -> str:
        match element:
            case fm.Ref(target=target):
                return self._argument(target)
            case fm.Constant(value=value):
                return self.emitter.value(value).text
            case fm.Arguments(region=region):
                return f"{accessor(region)}.arguments"
            case fm.Variable(part=part):
                return accessor(part)
            case fm.TypeOf(subject=fm.Variable(part=part)) if part.may_be_absent:
                return f"rt.only(rt.types(rt.listed({accessor(part)})))"
            case fm.TypeOf(subject=fm.Variable(part=part)):
                return self.emitter.value(ex.Call("type", (ex.PartRef(part),), TYPE)).text
        return call("p.other_attributes", "self", *self._elided())

    def _is_present(self, part: Part) -> Condition:
        """An attribute that has its default value counts as absent."""
        value = accessor(part)
        if part.default:
            stored = value if not part.sort.enum else f"self._attributes.entries.get({string(part.name)})"
            default = f"self._default_attributes()[{string(part.name)}]"
            return (
                comparison(stored, "not in", f"(None, {default})")
                if part.sort.enum
                else comparison(stored, "is not", default),
            )
        if part.may_be_absent:
            return (comparison(value, "is not", "None"),)
        if part.role is Role.REGION and not part.is_list:
            return (truthy(f"{value}.blocks"),)
        return (truthy(value),) if part.is_list or part.is_unit else ()

    def _any_present(self, parts: Iterable[Part]) -> Condition:
        return any_of(map(self._is_present, parts))

    def _fact(self, fact: Fact) -> Condition:
        match fact:
            case Presence(parts, is_there):
                return self._any_present(parts) if is_there else negated(self._any_present(parts))
            case HasBlocks(part):
                value = accessor(part)
                return (truthy(f"all(region.blocks for region in {value})" if part.is_list else f"{value}.blocks"),)
            case HasNoType(part):
                return (comparison(f"{accessor(part)}.type", "is", "ir.NoneType.get()"),)
            case Holds(condition):
                return self.emitter.truth(condition)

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


def _values(element: fm.TypeOf) -> str:
    """Code for a flat sequence of the values whose types `element` is."""
    subject = element.subject
    if isinstance(subject, fm.Every):
        return STORAGE[subject.role]
    value = accessor(subject.part)
    return tuple_of([value]) if subject.part.arity is Arity.ONE else items_of(subject.part, value)
