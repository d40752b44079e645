"""Whole formats: each part in its one place, optional groups that can be decided, and every type known."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from odsgen.compiler.diagnostics import Note, Report, Span
from odsgen.compiler.diagnostics.mistake import AlreadyReported, Mistake, reporting
from odsgen.compiler.load.nodes import Text
from odsgen.compiler.model import formats as fm
from odsgen.compiler.model.definitions import Format, Inference
from odsgen.compiler.model.expressions import Arity, Part, Role, parts_in
from odsgen.compiler.model.formats import Element
from odsgen.compiler.resolve.formats.elements import resolve_elements, unmentioned
from odsgen.compiler.resolve.formats.pieces import expanded_format
from odsgen.compiler.resolve.inference import plan
from odsgen.compiler.resolve.scope import Scope

Slot = tuple[str, Part | None]
"""What an element fills: a part's "value", "type" or "arguments", or the "attr-dict" or "prop-dict"."""

_ALWAYS_WRITTEN = (Role.OPERAND, Role.REGION, Role.SUCCESSOR)


def resolve_op_format(text: Text, scope: Scope, equations: Sequence[Inference] | None) -> Format:
    """`equations` is None if a rule has a mistake, and so might have given a type."""
    report, parts = scope.space.report, [part for part in scope.parts.values() if part]
    elements = _elements(text, scope)
    errors = report.error_count
    filled = _check_placement(elements, parts, report)
    if ("attr-dict", None) not in filled:
        _report_missing(None, text.span, report)
    for part in parts:
        if part.role in _ALWAYS_WRITTEN and ("value", part) not in filled:
            _report_missing(part, text.span, report)
    if report.error_count > errors:
        raise AlreadyReported
    if equations is None:
        return Format(elements, text.value, text.span)
    before_regions = tuple(_region_inferences(elements, parts, equations))
    known = [part for kind, part in filled if kind == "type" and part]
    known += [step.target for _, steps in before_regions for step in steps]
    typed = [part for part in parts if part.role in (Role.OPERAND, Role.RESULT)]
    inferences = plan(equations, known, typed)
    unknown = [part for part in typed if part not in (*known, *(step.target for step in inferences))]
    if unknown:
        raise UnknownTypes(unknown, text.span)
    return Format(elements, text.value, text.span, inferences, before_regions)


def resolve_type_format(text: Text, scope: Scope) -> Format:
    report, parts = scope.space.report, [part for part in scope.parts.values() if part]
    elements = _elements(text, scope)
    errors = report.error_count
    filled = _check_placement(elements, parts, report)
    for part in parts:
        if ("value", part) not in filled:
            _report_missing(part, text.span, report)
    if report.error_count > errors:
        raise AlreadyReported
    return Format(elements, text.value, text.span)


def _elements(text: Text, scope: Scope) -> tuple[Element, ...]:
    """Even where an element has a mistake, what the format does not so much as mention is missing."""
    format = expanded_format(text, scope)
    try:
        return resolve_elements(format, scope)
    except AlreadyReported:
        for part in unmentioned(format, scope):
            if part is None or part.role in (*_ALWAYS_WRITTEN, Role.PARAMETER):
                _report_missing(part, text.span, scope.space.report)
        raise


def _report_missing(part: Part | None, format: Span, report: Report) -> None:
    """None stands for `attr-dict`."""
    if part is None:
        advice = "add attr-dict where other attributes should be written, usually before the types"
        report.error("missing-attr-dict", format, "the format has no 'attr-dict'", help=advice)
        return
    message = f"{part.role.value} '{part.name}' is missing from the format"
    report.error("missing-from-format", format, message, help=f"add ${part.name}", notes=[_declared(part)])


def _declared(part: Part) -> Note:
    return Note(part.span, f"'{part.name}' is declared here")


class UnknownTypes(Mistake):
    def __init__(self, parts: Sequence[Part], format: Span) -> None:
        names = ", ".join(f"{part.role.value} '{part.name}'" for part in parts)
        advice = f"add type(${parts[0].name}) to the format, or a rule of the form '{typing_rule(parts[0])}'"
        message = f"the parser cannot know the type of {names}"
        super().__init__("unknown-type", format, message, help=advice, notes=[_declared(part) for part in parts])
        self.parts = tuple(parts)


def typing_rule(part: Part) -> str:
    """An equation holds over an absent part, so it does not say whether an optional result is there."""
    is_optional_result = part.role is Role.RESULT and part.may_be_absent
    return f"type([${part.name}]) == [...]" if is_optional_result else f"type(${part.name}) == ..."


def slots(element: Element, parts: Sequence[Part]) -> list[Slot]:
    """What the element itself fills, without those inside it."""
    match element:
        case fm.Variable(part=part):
            return [("value", part)]
        case fm.Every(role=role):
            return [("value", part) for part in parts if part.role is role]
        case fm.TypeOf(subject=subject):
            return [("type", part) for _, part in slots(subject, parts)]
        case fm.Arguments(region=region):
            return [("arguments", region)]
        case fm.AttrDict() | fm.PropDict():
            return [("attr-dict" if isinstance(element, fm.AttrDict) else "prop-dict", None)]
    return []


def _check_placement(elements: Sequence[Element], parts: Sequence[Part], report: Report) -> dict[Slot, Element]:
    filled: dict[Slot, Element] = {}
    for element in fm.flattened(elements):
        with reporting(report):
            for slot in slots(element, parts):
                if filled.setdefault(slot, element) is not element and slot[0] != "arguments":
                    note = Note(filled[slot].span, "it is first written here")
                    raise Mistake(
                        "repeated-in-format", element.span, f"{_shown(slot)} is in the format twice", notes=[note]
                    )
            _check_order(element, filled, parts)
            _check_conditional(element)
    return filled


def _shown(slot: Slot) -> str:
    kind, part = slot
    return f"'{kind}'" if part is None else f"'{part.name}'" if kind == "value" else f"the {kind} of '{part.name}'"


def _check_order(element: Element, filled: dict[Slot, Element], parts: Sequence[Part]) -> None:
    if isinstance(element, fm.Ref):
        for slot in slots(element.target, parts):
            if slot not in filled:
                raise Mistake(
                    "bad-format", element.span, f"{_shown(slot)} must be in the format before it is referred to"
                )
    elif isinstance(element, fm.Arguments) and ("value", element.region) in filled:
        raise Mistake(
            "bad-format", element.span, f"the arguments of '{element.region.name}' must come before the region"
        )


def _check_conditional(element: Element) -> None:
    if isinstance(element, fm.OptionalGroup):
        if isinstance(getattr(element.anchor, "subject", element.anchor), fm.Every):
            raise Mistake("bad-format", element.anchor.span, "an anchor names one part", help="write its $name")
        if not _can_be_absent(element.anchor):
            advice = "an anchor is optional, variadic, has a default or is a region"
            raise Mistake(
                "bad-format", element.anchor.span, "this is always present, so it cannot be an anchor", help=advice
            )
        if not (isinstance(element.first, fm.Token) or _can_be_absent(element.first)):
            message = "an optional group must start with a literal or with something that can be absent"
            raise Mistake("bad-format", element.first.span, message)
    elif isinstance(element, fm.Oilist):
        for clause in element.clauses:
            if not any(_can_be_absent(inner) for inner in fm.flattened(clause)):
                raise Mistake("bad-format", clause[0].span, "this clause has no variable, so it would never be printed")
    else:
        return
    for inner in fm.flattened(fm.nested(element)):
        part = fm.part_of(inner)
        is_needed = part and part.arity is Arity.ONE and part.role not in (Role.ATTRIBUTE, Role.REGION)
        if is_needed or isinstance(inner, fm.AttrDict | fm.PropDict | fm.Every):
            raise Mistake(
                "bad-format", inner.span, "this is always needed, so it cannot be in an optional group or oilist"
            )


def _can_be_absent(element: Element) -> bool:
    if isinstance(element, fm.Custom | fm.FunctionalType | fm.Params):
        return any(_can_be_absent(inner) for inner in fm.nested(element))
    part = fm.part_of(element)
    return bool(part and part.may_be_empty)


def _region_inferences(
    elements: Sequence[Element], parts: Sequence[Part], equations: Sequence[Inference]
) -> Iterator[tuple[Part, tuple[Inference, ...]]]:
    """For each region whose arguments a directive names, the steps that give their types from what comes before it."""
    filled: set[Slot] = set()
    for element in elements:
        here = [slot for inner in fm.flattened([element]) for slot in slots(inner, parts)]
        for kind, region in here:
            if kind == "value" and region and ("arguments", region) in filled:
                known = [part for kind, part in filled if kind == "type" and part]
                usable = [e for e in equations if _is_read(e, filled)]
                steps = plan(usable, known, [region])
                filled.update(("type", step.target) for step in steps)
                yield region, steps
        filled.update(here)


def _is_read(equation: Inference, filled: set[Slot]) -> bool:
    named = [equation.target, *parts_in(equation.value)]
    return all(("value", part) in filled for part in named if part.role in (Role.OPERAND, Role.ATTRIBUTE))
