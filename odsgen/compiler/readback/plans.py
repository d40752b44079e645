"""All that the printer of one format must watch."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence

from odsgen.compiler import frozen
from odsgen.compiler.model import formats as fm
from odsgen.compiler.model import spelling
from odsgen.compiler.model.definitions import Op, TypeDef
from odsgen.compiler.model.expressions import Arity, Part
from odsgen.compiler.model.formats import Element
from odsgen.compiler.model.sorts import Class, Kind
from odsgen.compiler.readback import brackets, requirements, tokens
from odsgen.compiler.readback.choices import Body, Chooser
from odsgen.compiler.readback.guards import END, Guard, Guarder, after_op
from odsgen.compiler.readback.readings import Reader
from odsgen.compiler.readback.requirements import Requirement
from odsgen.compiler.readback.seams import SeamFinder

_NO_GUARD = Guard()


@frozen.entity
class Plan:
    """Where a requirement or a guard fails, the generic form is printed."""

    requirements: tuple[Requirement, ...]
    guards: Mapping[Element, Guard]
    seams: frozenset[Element]  # These need a space in front if they would run into the text before them.
    must_settle: bool  # Whether the finished text has to be looked at.

    def guard(self, element: Element) -> Guard:
        return self.guards.get(element, _NO_GUARD)


class Planner:
    def __init__(self, find_definition: Callable[[Class], TypeDef]) -> None:
        self._find_definition = find_definition
        self._bodies: dict[Class, Body] = {}

    def plan_op(self, op: Op) -> Plan:
        assert op.format
        chooser = self.chooser(op.parts)
        guarder, finder = Guarder(chooser), SeamFinder(chooser, is_op=True)
        guarder.sequence(op.format.elements, after_op(op))
        finder.sequence(op.format.elements)
        needs = tuple(dict.fromkeys(requirements.of_op(op)))
        return Plan(needs, guarder.guards, frozenset(finder.seams), bool(guarder.guards or finder.seams))

    def plan_type(self, definition: TypeDef) -> Plan:
        return self._analyse(definition)[0]

    def _analyse(self, definition: TypeDef) -> tuple[Plan, Body]:
        assert definition.format
        elements, chooser = definition.format.elements, self.chooser(definition.parameters)
        guarder, finder = Guarder(chooser, telling_lists(elements)), SeamFinder(chooser, is_op=False)
        starts = tokens.firsts(guarder.sequence(elements, END))
        may_join_closing = tokens.may_meet(finder.sequence(elements), tokens.Tokens(">/"))
        has_shapes = any(part.sort.leaf.kind is Kind.SHAPE for part in definition.parameters)
        is_marked = bool(guarder.guards or finder.seams or has_shapes)
        must_settle = is_marked or may_join_closing or not brackets.always_enclose(elements)
        needs = tuple(dict.fromkeys(requirements.of_elements(elements)))
        may_seem_whole = tokens.may_meet(starts, END | {tokens.sigil_of(definition.cls)})
        body = Body(
            starts - END, guarder.beyond_end, bool(needs or must_settle or may_seem_whole or definition.own_type)
        )
        return Plan(needs, guarder.guards, frozenset(finder.seams), must_settle), body

    def chooser(self, parts: Sequence[Part]) -> Chooser:
        return Chooser(Reader(parts, {}), self._body)

    def _body(self, cls: Class) -> Body:
        if cls not in self._bodies:
            self._bodies[cls] = Body()  # For a type that holds its own kind.
            if (definition := self._find_definition(cls)).format:
                self._bodies[cls] = self._analyse(definition)[1]
        return self._bodies[cls]


def telling_lists(elements: Sequence[Element]) -> frozenset[fm.Variable]:
    """The optional lists that only an item shows to be there. Without one they are left out, which is not empty."""
    return frozenset(
        variable
        for variable in _unannounced(elements)
        if variable.part.sort.depth and variable.part.arity is Arity.OPTIONAL
        if not spelling.is_empty_by_default(variable.part)
    )


def _unannounced(elements: Sequence[Element]) -> Iterator[fm.Variable]:
    """The parameters that no key, keyword or comma of their own stands before."""
    for element in elements:
        match element:
            case fm.Variable():
                yield element
            case fm.Params(variables=variables, keyed=False):
                has_own_comma = any(each.part.arity is Arity.ONE for each in variables[:-1])
                yield from variables[:-1] if has_own_comma else variables
            case fm.OptionalGroup():
                anchors = spelling.anchors(element)
                is_announced = len(anchors) == 1 and (element.inverted or isinstance(element.first, fm.Token))
                inside = _unannounced(element.then + element.otherwise)
                yield from (each for each in inside if not (is_announced and each is element.anchor))
