"""Which formats can be an `assemblyFormat`: those for which `mlir-tblgen` makes the choices that odsgen makes."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from odsgen.compiler.emit.tablegen import constraints, enums, segments
from odsgen.compiler.emit.tablegen.unit import Unit
from odsgen.compiler.model import formats as fm
from odsgen.compiler.model import spelling
from odsgen.compiler.model.definitions import Format, Grouping, Op, TypeDef
from odsgen.compiler.model.expressions import Arity, Part, Role
from odsgen.compiler.model.formats import Element
from odsgen.compiler.model.sorts import Kind

_UNKNOWN_TO_ODS = ("|", "/")


def suits_type(unit: Unit, definition: TypeDef, format: Format) -> bool:
    """ODS takes an empty list for a mistake, and tries no optional parameter without reporting an error."""
    elements = [each for each in format.elements if not (isinstance(each, fm.Whitespace) and each.text != "\n")]
    for element in fm.flattened(elements):
        match element:
            case fm.Token(text=text) if text not in _UNKNOWN_TO_ODS:
                pass
            case fm.Variable() if _is_plain_parameter(unit, element) and element.part is not definition.own_type:
                pass
            case fm.Params(variables=variables, keyed=keyed) if variables and not definition.own_type:
                if keyed and any(unit.names.of(each.part) != each.part.name for each in variables):
                    return False
            case fm.Custom(arguments=arguments) if arguments:
                pass
            case fm.Ref() | fm.Constant():
                pass
            case _:
                return False
    # Without brackets, the parser of the last parameter could run on into what follows the type.
    is_open_ended = bool(elements) and not isinstance(elements[-1], fm.Token)
    return not (is_open_ended and any(part.sort.kind is Kind.ATTRIBUTE for part in definition.parameters))


def _is_plain_parameter(unit: Unit, variable: fm.Variable) -> bool:
    part, sort = variable.part, variable.part.sort
    if part.arity is not Arity.ONE or sort.depth or spelling.is_dense_array(part.constraint, qualified=False):
        return False
    if sort.enum:
        return enums.is_written_bare(sort.enum) and not sort.enum.bits
    is_named = spelling.is_stripped(part.constraint, qualified=False)
    return not (sort.cls and sort.cls.dialect) or (
        is_named and _strips_plainly(unit, part, qualified=variable.qualified)
    )


def _strips_plainly(unit: Unit, part: Part, *, qualified: bool) -> bool:
    """ODS leaves a dialect's name out even where what remains could not stand for the whole."""
    if not (
        part.constraint and part.constraint.sort.cls and spelling.is_stripped(part.constraint, qualified=qualified)
    ):
        return True
    definition = unit.dialect.find_definition(part.constraint.sort.cls)
    elements = definition.format.elements if definition.format else ()
    return not definition.own_type and (not elements or isinstance(elements[0], fm.Token))


def suits_op(unit: Unit, op: Op, format: Format) -> bool:
    has_odd_blocks = spelling.shows_empty_block(op) and op.of_role(Role.REGION)
    if has_odd_blocks or segments.sized_by_hand(op) or sum(isinstance(e, fm.Oilist) for e in format.elements) > 1:
        return False
    if any(_is_ambiguous(first, second) for first, second in _neighbours(format.elements, ())):
        return False
    return all(_OpFormat(unit, op, format).suits(element, anchor=None) for element in format.elements)


class _OpFormat:
    def __init__(self, unit: Unit, op: Op, format: Format) -> None:
        self.unit, self.op, self.format = unit, op, format

    def suits(self, element: Element, anchor: Part | None) -> bool:
        """In a group or clause, `anchor` is the one part that it may write."""
        part = fm.part_of(element)
        if anchor and part and part is not anchor:
            return False
        match element:
            case fm.Token(text=text):
                return text not in _UNKNOWN_TO_ODS
            case fm.Whitespace() | fm.AttrDict():
                return True
            case fm.Variable(part=part) if part.role is Role.ATTRIBUTE:
                return self._suits_attribute(element, is_anchor=part is anchor)
            case fm.Variable(part=part):
                return part.arity is not Arity.NESTED and not (part.is_list and part.role is Role.REGION)
            case fm.Every(role=role):
                return role is Role.OPERAND and self._suits_whole(role) and self._has_whole_types(role)
            case fm.TypeOf(subject=fm.Variable(part=part)) if part.arity is Arity.ONE:
                return _strips_plainly(self.unit, part, qualified=element.qualified)
            case fm.TypeOf(subject=fm.Variable(part=part)):  # ODS reads no list of no types.
                return part.arity is Arity.OPTIONAL or (part is anchor and part.arity is Arity.VARIADIC)
            case fm.TypeOf(subject=fm.Every(role=role)):
                return self._suits_whole(role) and any(each.arity is Arity.ONE for each in self.op.of_role(role))
            case fm.FunctionalType(inputs=inputs, results=results):
                return not anchor and all(map(self._suits_signature, (inputs.subject, results.subject)))
            case fm.OptionalGroup():
                return not anchor and self._suits_group(element)
            case fm.Oilist(clauses=clauses):
                keywords = {clause[0].text for clause in clauses if isinstance(clause[0], fm.Token)}
                is_named = len(keywords) == len(clauses) and all(word.isidentifier() for word in keywords)
                return not anchor and is_named and all(map(self._suits_clause, clauses))
            case fm.Custom(arguments=arguments):
                return not anchor and not any(isinstance(getattr(a, "target", a), fm.Arguments) for a in arguments)
        return False

    def _suits_attribute(self, variable: fm.Variable, *, is_anchor: bool) -> bool:
        """ODS's printer counts on an attribute to be there."""
        part, constraint = variable.part, variable.part.constraint
        assert constraint
        is_always_stored = part.arity is Arity.ONE or (part.default is not None and part.stores_default)
        if enum := constraint.enum:
            is_plain = not enum.bits and enums.is_written_bare(enum) and constraint.name == enum.name
            return is_plain and (is_always_stored or (is_anchor and not part.default))
        # A symbol's name has a syntax in ODS too, which cannot write the empty one.
        is_plain = not (variable.qualified or constraint.syntax) and _strips_plainly(self.unit, part, qualified=False)
        return is_plain and (is_always_stored or is_anchor) and constraints.has_its_syntax_in_ods(self.unit, constraint)

    def _suits_whole(self, role: Role) -> bool:
        parts = self.op.of_role(role)
        return self.op.grouping(role) is not Grouping.SIZES and all(part.arity is not Arity.NESTED for part in parts)

    def _has_whole_types(self, role: Role) -> bool:
        subjects = (each.subject for each in fm.flattened(self.format.elements) if isinstance(each, fm.TypeOf))
        return any(isinstance(subject, fm.Every) and subject.role is role for subject in subjects)

    def _suits_signature(self, subject: fm.Variable | fm.Every) -> bool:
        if isinstance(subject, fm.Variable):
            return subject.part.arity is Arity.VARIADIC or subject.part.arity is Arity.ONE
        return subject.role is Role.OPERAND or self._suits_whole(subject.role)

    def _suits_group(self, group: fm.OptionalGroup) -> bool:
        anchor, first = fm.part_of(group.anchor), group.first
        if anchor is None or anchor.role is Role.SUCCESSOR or group.inverted:
            return False
        starts_well = isinstance(first, fm.Token) or (
            first is group.anchor and isinstance(first, fm.Variable) and anchor.role is not Role.ATTRIBUTE
        )
        is_plain = all(isinstance(each, fm.Token | fm.Whitespace) for each in group.otherwise)
        return starts_well and is_plain and all(self.suits(each, anchor) for each in (*group.then, *group.otherwise))

    def _suits_clause(self, clause: Sequence[Element]) -> bool:
        parts = [each.part for each in clause if isinstance(each, fm.Variable)]
        is_plain = len(parts) == 1 and parts[0].role in (Role.OPERAND, Role.ATTRIBUTE)
        return is_plain and all(self.suits(each, parts[0]) for each in clause)


def _is_ambiguous(first: Element, second: Element) -> bool:
    """By the rules of `mlir-tblgen`, which does not look at what the text can be."""
    if isinstance(first, fm.AttrDict):
        return not first.keyword and isinstance(second, fm.Variable) and second.part.role is Role.REGION
    if isinstance(first, fm.Oilist):
        return isinstance(second, fm.Token) and any(getattr(c[0], "text", "") == second.text for c in first.clauses)
    if not (isinstance(first, fm.Variable) and first.part.role is Role.ATTRIBUTE and first.part.constraint):
        return False
    cls = first.part.constraint.sort.cls
    may_take_a_type = not first.part.constraint.value_type and not (cls and cls.base)
    return may_take_a_type and isinstance(second, fm.Token) and second.text == ":"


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
        if not isinstance(element, fm.Whitespace | fm.AttrDict | fm.Oilist | fm.OptionalGroup):
            return


def _branches(element: Element) -> Sequence[Sequence[Element]]:
    if isinstance(element, fm.OptionalGroup):
        return element.then, element.otherwise
    return element.clauses if isinstance(element, fm.Oilist) else ()
