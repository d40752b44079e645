"""Formats whose printed text would be read back differently."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence

from odsgen.compiler import frozen
from odsgen.compiler.check.context import Context, in_words, parts_of
from odsgen.compiler.check.logic.parts import is_there
from odsgen.compiler.diagnostics import Diagnostic, Note
from odsgen.compiler.frozen import replace
from odsgen.compiler.model import formats as fm
from odsgen.compiler.model import spelling
from odsgen.compiler.model.definitions import Op, TypeDef
from odsgen.compiler.model.expressions import Part
from odsgen.compiler.model.formats import Element
from odsgen.compiler.readback.readings import Overreach, Presence, Reader, Reading, up_to_first_needed

_FARTHEST = 300  # Of what can come next. Without a bound, a run of optional elements takes quadratic time.


@frozen.entity
class _Next:
    """Something that can come next in the text."""

    token: str
    text: str
    element: Element | None  # None for what comes after the op.
    given: Presence = ()
    then: tuple[_Next, ...] = ()  # What can follow a comma.


@frozen.entity
class _Collision:
    element: Element
    overreach: Overreach
    next: _Next
    given: Presence


def find_ambiguities(owner: Op | TypeDef, context: Context) -> Iterator[Diagnostic]:
    if owner.format is None:
        return
    walker, reported = _Walker(Reader(parts_of(owner), context.definitions)), set[object]()
    walker.sequence(owner.format.elements, _after(owner), ())
    for collision in walker.collisions:
        # One cause is enough for an element, and one victim for a token.
        keys = {collision.element, (collision.next.element, collision.next.token)}
        if reported.isdisjoint(keys) and context.allows(
            owner, *(is_there(*item) for item in collision.given), in_custom_form=True
        ):
            reported |= keys
            sample = _sample(owner, collision, walker.reader)
            yield (_ambiguous if collision.next.element else _trailing)(collision, sample)
    for element in fm.flattened(owner.format.elements):
        if isinstance(element, fm.Oilist):
            yield from _repeated_keywords(element)
        elif isinstance(element, fm.Variable | fm.Params):
            yield from _commas_of_bits(element)


def _after(owner: Op | TypeDef) -> list[_Next]:
    if not isinstance(owner, Op):
        return []
    return [_Next("^", "^next:", None) if owner.has_trait("Terminator") else _Next("%", "%next = ...", None)]


class _Walker:
    """Goes through a format from its end, keeping what can come next."""

    def __init__(self, reader: Reader) -> None:
        self.reader = reader
        self.collisions: list[_Collision] = []

    def sequence(
        self, elements: Sequence[Element], follow: list[_Next], given: Presence, first: Element | None = None
    ) -> list[_Next]:
        """What the elements, and then `follow`, can start with. `first` is an element that is known to be written."""
        for element in reversed(elements):
            if isinstance(element, fm.OptionalGroup):
                follow = self._group(element, follow, given)
            elif isinstance(element, fm.Oilist):
                follow = self._oilist(element, follow, given)
            else:
                reading = self.reader.read(element, in_group=first is not None)
                if element is first:
                    reading = _written(reading)
                follow = self._simple(element, reading, follow, given)
            follow = follow[:_FARTHEST]
        return follow

    def _simple(self, element: Element, reading: Reading, follow: list[_Next], given: Presence) -> list[_Next]:
        for overreach in reading.overreaches:
            self._collide(element, overreach, follow, given)
        if isinstance(element, fm.Params) and not element.keyed:
            self._between_parameters(element, given)
        then = tuple(follow) if "," in reading.openings else ()
        own = [_Next(token, text, element, reading.when_written, then) for token, text in reading.openings.items()]
        return own + (_under(follow, reading.when_blank) if reading.may_be_blank else [])

    def _collide(self, element: Element, overreach: Overreach, follow: list[_Next], given: Presence) -> None:
        for following in follow:
            if following.token in overreach.tokens:
                ahead = overreach.only_before
                is_taken = ahead is None or any(each.token in ahead for each in following.then)
                together = (*given, *overreach.given, *following.given)
                if is_taken and _agree(together):
                    self.collisions.append(_Collision(element, overreach, following, together))

    def _between_parameters(self, element: fm.Params, given: Presence) -> None:
        """A default is written out where a later parameter could be taken for it."""
        readings = [self.reader.read(variable) for variable in element.variables]
        for at, variable in enumerate(element.variables):
            later = zip(element.variables[at + 1 :], up_to_first_needed(readings[at + 1 :]), strict=False)
            follow = [_Next(*item, other, r.when_written) for other, r in later for item in r.openings.items()]
            for overreach in readings[at].overreaches:
                if overreach.only_before:
                    self._collide(
                        variable, replace(overreach, tokens=overreach.only_before, only_before=None), follow, given
                    )
                elif overreach.kind == "absent" and variable.part.may_be_absent:
                    self._collide(variable, overreach, follow, given)

    def _group(self, group: fm.OptionalGroup, follow: list[_Next], given: Presence) -> list[_Next]:
        anchors = _optional_parts([group.anchor])
        present = tuple((part, True) for part in anchors) if len(anchors) == 1 else ()
        absent = tuple((part, False) for part in anchors)
        taken, skipped = (absent, present) if group.inverted else (present, absent)
        then, otherwise = spelling.written_branches(group)
        without = self.sequence(otherwise, follow, given + skipped, group.anchor)
        for overreach in self.reader.read(group.first, decides=True).overreaches:
            if overreach.kind == "absent":
                self._collide(group, replace(overreach, given=skipped), without, given)
        return _under(self.sequence(then, follow, given + taken, group.first), taken) + _under(without, skipped)

    def _oilist(self, oilist: fm.Oilist, follow: list[_Next], given: Presence) -> list[_Next]:
        keywords = []
        for keyword, *rest in oilist.clauses:
            parts = _optional_parts(rest)
            reading = self.reader.read(keyword, decides=True)
            self._collide(
                keyword, replace(reading.overreaches[0], given=tuple((p, False) for p in parts)), follow, given
            )
            present = ((parts[0], True),) if len(parts) == 1 else ()
            keywords += [_Next(token, text, keyword, present) for token, text in reading.openings.items()]
        for own, (keyword, *rest) in zip(keywords, oilist.clauses, strict=True):
            others = [other for other in keywords if other is not own]
            self.sequence([] if spelling.lone_unit(rest) else rest, others + follow, given + own.given, keyword)
        return keywords + follow


def _written(reading: Reading) -> Reading:
    overreaches = tuple(overreach for overreach in reading.overreaches if overreach.kind != "absent")
    return replace(reading, may_be_blank=False, overreaches=overreaches)


def _under(follow: list[_Next], given: Presence) -> list[_Next]:
    return [replace(each, given=given + each.given) for each in follow] if given else follow


def _agree(given: Presence) -> bool:
    return len(set(given)) == len(dict(given))


def _optional_parts(elements: Sequence[Element]) -> list[Part]:
    return [part for part in fm.parts_in(elements) if part.may_be_empty]


def _sample(owner: Op | TypeDef, collision: _Collision, reader: Reader) -> str:
    """A text of the op, type or attribute in which the collision happens."""
    assert owner.format
    texts = {collision.element: collision.overreach.text}
    if collision.next.element:
        texts[collision.next.element] = collision.next.text
    spacing = spelling.Spacing()
    body = "".join(_pieces(owner.format.elements, texts, dict(collision.given), reader, spacing))
    return owner.name + body


def _pieces(
    elements: Sequence[Element],
    texts: Mapping[Element, str],
    there: Mapping[Part, bool],
    reader: Reader,
    spacing: spelling.Spacing,
) -> Iterator[str]:
    def is_shown(inner: Sequence[Element]) -> bool:
        return any(texts.get(each) for each in fm.flattened(inner)) or any(map(there.get, _optional_parts(inner)))

    for element in elements:
        if isinstance(element, fm.OptionalGroup):
            is_taken = is_shown(element.then) or (element.inverted and not is_shown(element.otherwise))
            then, otherwise = spelling.written_branches(element)
            yield from _pieces(then if is_taken else otherwise, texts, there, reader, spacing)
        elif isinstance(element, fm.Oilist):
            for clause in filter(is_shown, element.clauses):
                yield from _pieces(spelling.written_clause(clause), texts, there, reader, spacing)
        elif isinstance(element, fm.Token):
            yield spacing.token(element)
        elif isinstance(element, fm.Params) and not texts.keys().isdisjoint(element.variables):
            shown = (texts.get(variable, reader.read(variable).sample) for variable in element.variables)
            yield spacing.before_value() + ", ".join(filter(None, shown))
        else:
            reading = reader.read(element)
            is_written = not reading.may_be_blank or any(map(there.get, reading.parts))
            if text := texts.get(element, reading.sample if is_written else ""):
                yield spacing.before_value() + text


def _named(element: Element) -> str:
    if isinstance(element, fm.Variable):
        return f"${element.part.name}"
    text = " ".join(element.span.text.split())
    return f"the optional group {text}" if isinstance(element, fm.OptionalGroup) else text


def _ambiguous(collision: _Collision, sample: str) -> Diagnostic:
    element, following = collision.element, collision.next
    assert following.element
    what, victim = _named(element), _named(following.element)
    if collision.overreach.kind == "list":
        reason = f"the list {what} takes the {victim} after it for more of its own"
        cure = "put the list in brackets, move it to the end, or separate with a keyword"
    elif collision.overreach.kind == "typed":
        reason = f"the {victim} after attribute {what} is read as the start of the attribute's own type"
        cure = "give the attribute a constraint that fixes its type, or put something else before the colon"
    else:
        reason = f"where {what} is left out, the {victim} after it is read as its start"
        cure = "let one of them start with a keyword of its own"
        if any(isinstance(each, fm.AttrDict) for each in (element, following.element)) and following.token == "{":
            cure = "write attr-dict-with-keyword"
    notes = (Note(following.element.span, "this can come next"),)
    advice = f"'{sample}' would be misread; {cure}"
    return Diagnostic("error", "ambiguous-format", element.span, f"ambiguous format: {reason}", advice, notes)


def _trailing(collision: _Collision, sample: str) -> Diagnostic:
    parts = [part for part, _ in collision.overreach.given]
    names = in_words([f"'{part.name}'" for part in parts]) or _named(collision.element)
    state = "absent" if any(part.may_be_absent for part in parts) else "empty"
    victim = "the next op's results" if collision.next.token == "%" else "the next block's label"
    message = f"ambiguous end of format: when {names} is {state}, the parser takes {victim} for it"
    cure = "put it in brackets or after a keyword, or add a rule that it is never " + state
    advice = f"'{sample}' with '{collision.next.text}' on the next line would be misread; {cure}"
    return Diagnostic("warning", "trailing-list", collision.element.span, message, advice)


def _repeated_keywords(oilist: fm.Oilist) -> Iterator[Diagnostic]:
    first: dict[str, Element] = {}
    for keyword, *_ in oilist.clauses:
        if isinstance(keyword, fm.Token) and first.setdefault(keyword.text, keyword) is not keyword:
            message = f"ambiguous format: two clauses of the oilist start with `{keyword.text}`"
            advice = f"'{keyword.text} ...' is always read as the first; give each clause a keyword of its own"
            notes = (Note(first[keyword.text].span, "the first is here"),)
            yield Diagnostic("error", "ambiguous-format", keyword.span, message, advice, notes)


def _commas_of_bits(element: fm.Variable | fm.Params) -> Iterator[Diagnostic]:
    """A bit enum with commas between its cases takes the next item of its list, or a key named like a case."""
    is_struct = isinstance(element, fm.Params) and element.keyed
    parts = fm.parts_in([element]) if is_struct or isinstance(element, fm.Variable) else []
    for part in parts:
        enum = part.sort.leaf.enum
        if not (enum and spelling.has_commas_between_bits(part)):
            continue
        keys = [other.name for other in parts if other is not part and other.name in dict(enum.cases)]
        if keys or (part.sort.item and not is_struct):
            victim = f"the key '{keys[0]}'" if keys else "the next item"
            message = f"ambiguous format: ${part.name} takes {victim} for another of its cases"
            advice = f"give enum '{enum.name}' the separator '|'" + (", or rename the parameter" if keys else "")
            yield Diagnostic("error", "ambiguous-format", part.span, message, advice)
