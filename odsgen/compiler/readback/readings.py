"""For each element of a format: how its text can start, and what its parser would take beyond that text."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence

from odsgen.compiler import frozen
from odsgen.compiler.frozen import replace
from odsgen.compiler.model import formats as fm
from odsgen.compiler.model import spelling
from odsgen.compiler.model.definitions import TypeDef
from odsgen.compiler.model.expressions import Arity, Part, Role
from odsgen.compiler.model.formats import Element
from odsgen.compiler.model.sorts import Class, Kind
from odsgen.compiler.readback import openings
from odsgen.compiler.readback.openings import Openings

Presence = tuple[tuple[Part, bool], ...]
"""Parts that are there, or are not."""

_SIGILS = {Role.OPERAND: "%", Role.SUCCESSOR: "^", Role.REGION: "{"}


@frozen.entity
class Overreach:
    """Tokens that an element's parser takes where the element's own text is over, or is not there at all."""

    tokens: frozenset[str]
    kind: str  # "absent", "list" or "typed"
    given: Presence = ()
    text: str = ""  # The element's own text, in such a case.
    only_before: frozenset[str] | None = None  # If the parser looks at the next token too.


@frozen.entity
class Reading:
    openings: Openings
    parts: tuple[Part, ...] = ()  # Those that are absent or empty if it has no text.
    may_be_blank: bool = False
    overreaches: tuple[Overreach, ...] = ()

    @property
    def sample(self) -> str:
        return next(iter(self.openings.values()), "...")

    @property
    def when_blank(self) -> Presence:
        return tuple((part, False) for part in self.parts)

    @property
    def when_written(self) -> Presence:
        return ((self.parts[0], True),) if len(self.parts) == 1 else ()


class Reader:
    def __init__(self, parts: Sequence[Part], definitions: Mapping[Class, TypeDef]) -> None:
        self.parts = parts
        self.definitions = definitions

    def read(self, element: Element, *, decides: bool = False, in_group: bool = False) -> Reading:
        """`decides` is for the first element of an optional group, which is looked for even if it is a token."""
        match element:
            case fm.Token(text=text):
                return _simple({openings.token_of(text): text}, optional=decides)
            case fm.AttrDict(keyword=keyword):
                return _simple({"attributes": "attributes {key}"} if keyword else {"{": "{key}"}, optional=True)
            case fm.PropDict():
                return _simple({"<": "<{key}>"}, optional=True)
            case fm.FunctionalType():
                return _simple({"(": "(...) -> ..."}, optional=decides)
            case fm.Custom(directive=directive, arguments=arguments):
                # One that refers to what came before may go by that, rather than by the next token.
                refers = any(isinstance(a, fm.Ref) and not isinstance(a.target, fm.Arguments) for a in arguments)
                starts = {} if refers else {openings.token_of(start): f"{start}..." for start in directive.starts}
                return _simple(starts, optional=directive.optional or decides)
            case fm.TypeOf():
                return self._types(element)
            case fm.Variable(part=part) if part.role not in _SIGILS:
                return self._attribute(element, decides=decides, in_group=in_group)
            case fm.Variable() | fm.Every():
                return self._values(element, decides=decides)
            case fm.Params():
                return self._parameters(element)
        return Reading({}, may_be_blank=True)

    def _named(self, subject: fm.Variable | fm.Every) -> tuple[Part, ...]:
        return (
            (subject.part,)
            if isinstance(subject, fm.Variable)
            else tuple(p for p in self.parts if p.role is subject.role)
        )

    def _values(self, element: fm.Variable | fm.Every, *, decides: bool) -> Reading:
        parts, role = self._named(element), element.part.role if isinstance(element, fm.Variable) else element.role
        sigil = _SIGILS[role]
        text = "{...}" if role is Role.REGION else sigil + (parts[0].name if parts else "")
        starts = {"(": f"({text})"} if _is_nested(element) else {sigil: text}
        return _repeated(element, parts, starts, frozenset(starts), decides=decides)

    def _types(self, element: fm.TypeOf) -> Reading:
        parts = self._named(element.subject)
        if _is_nested(element.subject):
            return _repeated(element.subject, parts, {"(": "(i32)"}, frozenset("("))
        # Only a single type is written without its dialect's name.
        is_single = isinstance(element.subject, fm.Variable) and parts[0].arity is Arity.ONE
        written = element if is_single else replace(element, qualified=True)
        starts = {k: v for part in parts for k, v in openings.written_openings(written, part, self.definitions).items()}
        return _repeated(element.subject, parts, starts, frozenset(openings.ANY_TYPE))

    def _attribute(self, variable: fm.Variable, *, decides: bool, in_group: bool) -> Reading:
        part = variable.part
        starts = openings.written_openings(variable, part, self.definitions)
        if part.sort.item and part.sort.item.item:
            starts = {"[": "[...]"}
        is_list = part.sort.item is not None or part.sort.kind is Kind.SHAPE
        is_optional = (
            part.arity is Arity.OPTIONAL if part.role is Role.PARAMETER else part.may_be_absent and not in_group
        )
        reading = Reading(starts, (part,), decides or is_optional or is_list)
        tried = frozenset(starts if "[" in starts and is_list else openings.tried_openings(variable, self.definitions))
        found = [Overreach(tried, "absent", reading.when_blank)] if reading.may_be_blank else []
        if part.sort.item:
            found.append(Overreach(frozenset(","), "list", reading.when_written, reading.sample, tried))
        elif is_list:
            found.append(Overreach(frozenset("x"), "list", (), reading.sample))
        if spelling.has_commas_between_bits(part):
            found.append(Overreach(frozenset(","), "list", reading.when_written, reading.sample, frozenset(starts)))
        if text := openings.text_that_takes_a_type(variable):
            found.append(Overreach(frozenset(":"), "typed", reading.when_written, text))
        return replace(reading, overreaches=tuple(found))

    def _parameters(self, element: fm.Params) -> Reading:
        readings = [self.read(variable) for variable in element.variables]
        optional = tuple(variable.part for variable in element.variables if variable.part.arity is Arity.OPTIONAL)
        may_be_blank = len(optional) == len(readings)
        if not readings:
            return Reading({}, may_be_blank=True)
        if element.keyed:
            starts = {
                v.part.name: f"{v.part.name} = {r.sample}" for v, r in zip(element.variables, readings, strict=True)
            }
            found = [Overreach(frozenset(","), "list", (), next(iter(starts.values())))]
            found += [Overreach(frozenset(starts), "absent")] if may_be_blank else []
            return Reading(starts, optional, may_be_blank, tuple(found))
        text = ", ".join(reading.sample for reading in readings if not reading.may_be_blank) or readings[0].sample
        found = [replace(each, text=text) for each in readings[-1].overreaches if each.kind != "absent" or may_be_blank]
        if element.variables[-1].part in optional and len(readings) > 1:
            found.append(Overreach(frozenset(","), "list", readings[-1].when_blank, text))
        starts = dict(item for reading in up_to_first_needed(readings) for item in reading.openings.items())
        return Reading({**starts, next(iter(starts), "..."): text}, optional, may_be_blank, tuple(found))


def up_to_first_needed(readings: Sequence[Reading]) -> Iterator[Reading]:
    for reading in readings:
        yield reading
        if not reading.may_be_blank:
            return


def _is_nested(subject: fm.Variable | fm.Every) -> bool:
    return isinstance(subject, fm.Variable) and subject.part.arity is Arity.NESTED


def _simple(starts: Openings, *, optional: bool) -> Reading:
    return Reading(starts, (), optional, (Overreach(frozenset(starts), "absent"),) if optional else ())


def _repeated(
    subject: fm.Variable | fm.Every,
    parts: tuple[Part, ...],
    starts: Openings,
    tried: frozenset[str],
    *,
    decides: bool = False,
) -> Reading:
    """Operands, regions, successors or types: one, perhaps one, or a list."""
    reading = Reading(starts, parts, decides or all(part.arity is not Arity.ONE for part in parts))
    found = [Overreach(tried, "absent", reading.when_blank)] if reading.may_be_blank else []
    if parts and (isinstance(subject, fm.Every) or parts[0].is_list):
        found.append(Overreach(frozenset(","), "list", reading.when_written, reading.sample))
    return replace(reading, overreaches=tuple(found))
