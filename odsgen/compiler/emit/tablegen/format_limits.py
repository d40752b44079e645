"""The formats that odsgen takes and `mlir-tblgen` refuses."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from odsgen.compiler.emit.tablegen.text import InexpressibleError
from odsgen.compiler.model import formats as fm
from odsgen.compiler.model.definitions import Format
from odsgen.compiler.model.expressions import Role
from odsgen.compiler.model.formats import Element


def check_format(format: Format) -> None:
    if any(step.target.role is Role.REGION for step in format.inferences) or any(s for _, s in format.before_regions):
        raise InexpressibleError("infers the types of a region's arguments")
    for first, second in _neighbours(format.elements, ()):
        if _may_take_a_type(first) and isinstance(second, fm.Token) and second.text == ":":
            raise InexpressibleError("has a ':' after an attribute, which ODS finds ambiguous")
        if isinstance(first, fm.AttrDict) and not first.keyword and _is_region(second):
            raise InexpressibleError("has a region after attr-dict, which ODS finds ambiguous")


def _may_take_a_type(element: Element) -> bool:
    if not (isinstance(element, fm.Variable) and element.part.role is Role.ATTRIBUTE and element.part.constraint):
        return False
    constraint = element.part.constraint
    return not constraint.value_type and (element.qualified or not (constraint.sort.cls and constraint.sort.cls.base))


def _is_region(element: Element) -> bool:
    return isinstance(element, fm.Variable) and element.part.role is Role.REGION


def _neighbours(elements: Sequence[Element], after: Sequence[Element]) -> Iterator[tuple[Element, Element]]:
    """Each element, with each that can come right after it."""
    for at, element in enumerate(elements):
        rest = (*elements[at + 1 :], *after)
        yield from ((element, following) for following in _firsts(rest))
        for branch in _branches(element):
            yield from _neighbours(branch, rest)


def _firsts(elements: Sequence[Element]) -> Iterator[Element]:
    for element in elements:
        for branch in _branches(element):
            yield from _firsts(branch)
        yield element
        is_optional = isinstance(element, fm.OptionalGroup) and not element.otherwise
        if not (is_optional or isinstance(element, fm.Whitespace | fm.AttrDict | fm.Oilist)):
            return


def _branches(element: Element) -> Sequence[Sequence[Element]]:
    if isinstance(element, fm.OptionalGroup):
        return element.then, element.otherwise
    return element.clauses if isinstance(element, fm.Oilist) else ()
