"""Formats that no text can match. What has one is always printed in generic form."""

from __future__ import annotations

from collections.abc import Iterator

from odsgen.compiler.check.context import parts_of
from odsgen.compiler.diagnostics import Diagnostic, Note, Span
from odsgen.compiler.model import formats as fm
from odsgen.compiler.model import spelling
from odsgen.compiler.model.definitions import Op, TypeDef
from odsgen.compiler.model.expressions import Arity
from odsgen.compiler.model.formats import Element
from odsgen.compiler.readback import brackets
from odsgen.compiler.readback.choices import Body, Chooser
from odsgen.compiler.readback.readings import Reader
from odsgen.compiler.readback.tokens import NONE, Tokens


def find_unmatchable(owner: Op | TypeDef) -> Iterator[Diagnostic]:
    if owner.format is None:
        return
    elements = [element for element in owner.format.elements if not isinstance(element, fm.Whitespace)]
    if isinstance(owner, TypeDef) and not brackets.can_nest(elements):
        advice = "close each bracket, in order; the end of a type or attribute is found by them"
        yield _finding(owner.format.span, "its brackets do not nest", advice)
    chooser = Chooser(Reader(parts_of(owner), {}), lambda _: Body())
    texts = [element.text if isinstance(element, fm.Token) else "" for element in elements]
    for at, element in enumerate(elements[:-1]):
        if texts[at + 1] and _always_taken(element, chooser) & {texts[at + 1], "".join(texts[at + 1 : at + 3])}:
            reason = f"`{texts[at + 1]}` is always read as more of what comes before it"
            note = Note(element.span, "this takes it")
            yield _finding(elements[at + 1].span, reason, "use another token, or put brackets between them", note)
    for struct in (element for element in elements if isinstance(element, fm.Params) and element.keyed):
        for part in fm.parts_in([struct]):
            if part.arity is Arity.ONE and not spelling.is_keyword(part.name):
                yield _finding(part.span, f"'{part.name}' is a key, but no keyword", "rename the parameter")


def _always_taken(element: Element, chooser: Chooser) -> Tokens:
    if isinstance(element, fm.Oilist):
        return chooser.tried(element)
    if not isinstance(element, fm.Variable):
        return NONE
    choices = chooser.choices(element)
    is_certain = element.part.sort.enum or choices.starts == {"@"}  # Of other attributes, only some go on.
    return choices.beyond if is_certain and not choices.may_be_blank else NONE


def _finding(span: Span, reason: str, advice: str, *notes: Note) -> Diagnostic:
    return Diagnostic("warning", "unmatchable-format", span, f"no text can match this format: {reason}", advice, notes)
