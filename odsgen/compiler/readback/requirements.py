"""What must hold of an op, type or attribute for its format to lose nothing of it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TypeAlias

from odsgen.compiler import frozen
from odsgen.compiler.model import expressions as ex
from odsgen.compiler.model import formats as fm
from odsgen.compiler.model import spelling
from odsgen.compiler.model.definitions import Inference, Op, Stage
from odsgen.compiler.model.expressions import Arity, Expr, Part, Role
from odsgen.compiler.model.formats import Element
from odsgen.compiler.model.sorts import BOOL, TYPE, VALUE, list_of


@frozen.value
class Presence:
    """One of the parts is there, or none is. One that is empty or has its default value is not there."""

    parts: tuple[Part, ...]
    is_there: bool

    def negated(self) -> Presence:
        return Presence(self.parts, not self.is_there)


@frozen.value
class HasBlocks:
    """The region, or each of the regions, has a block."""

    part: Part


@frozen.value
class HasNoType:
    """The attribute's type is `none`."""

    part: Part


@frozen.value
class Holds:
    condition: Expr


Fact: TypeAlias = Presence | HasBlocks | HasNoType | Holds
Requirement: TypeAlias = tuple[Fact, ...]
"""One of them must be so. Each can rely on those before it being false."""


def of_op(op: Op) -> Iterator[Requirement]:
    assert op.format
    yield from of_elements(op.format.elements, op)
    for step in (*(early for _, steps in op.format.before_regions for early in steps), *op.format.inferences):
        if not step.exact or _may_have_no_value(step):
            yield _is_as_inferred(step)
    yield from ((Holds(rule.holds_for_each),) for rule in op.rules if rule.stage is Stage.PRINTING)


def of_elements(
    elements: Sequence[Element], op: Op | None = None, hidden: Requirement = (), anchors: Sequence[Part] = ()
) -> Iterator[Requirement]:
    """The elements are not printed if one of `hidden` is so. If they are, `anchors` are known to be there."""
    for element in elements:
        match element:
            case fm.OptionalGroup():
                is_anchored = Presence(spelling.anchors(element), is_there=True)
                branches = (element.otherwise, element.then) if element.inverted else (element.then, element.otherwise)
                for branch, is_shown in zip(branches, (is_anchored, is_anchored.negated()), strict=True):
                    yield from _of_branch(branch, op, hidden, is_shown)
            case fm.Oilist(clauses=clauses):
                keywords = [clause[0].text for clause in clauses if isinstance(clause[0], fm.Token)]
                for at, clause in enumerate(clauses):
                    is_shown = Presence(tuple(fm.parts_in(clause)), is_there=True)
                    yield from _of_branch(clause, op, hidden, is_shown)
                    if keywords[at] in keywords[:at]:  # It would be read as the earlier clause.
                        yield (is_shown.negated(),)
            case fm.Params(keyed=True):
                unwritable = (part for part in fm.parts_in([element]) if not spelling.is_keyword(part.name))
                yield from ((Presence((part,), is_there=False),) for part in unwritable)
            case fm.Variable(part=part) if op and part.role is Role.ATTRIBUTE:
                yield from _of_attribute(part, hidden, is_anchor=part in anchors)
            case fm.Variable(part=part) if op and part.role is Role.REGION and _gives_blocks(op):
                if part.is_list or not (part in anchors or _has_blocks(part)):
                    yield *hidden, HasBlocks(part)
            case fm.Every(role=Role.REGION) if op and _gives_blocks(op):
                yield from ((HasBlocks(part),) for part in op.of_role(Role.REGION) if not _has_blocks(part))


def _of_branch(
    elements: Sequence[Element], op: Op | None, hidden: Requirement, is_shown: Presence
) -> Iterator[Requirement]:
    """What stands in a branch can be there only if the branch is shown."""
    deciding = is_shown.parts if is_shown.is_there else ()
    for part in fm.parts_in(elements):
        if part not in deciding:
            yield is_shown, Presence((part,), is_there=False)
    yield from of_elements(elements, op, (*hidden, is_shown.negated()), deciding if len(deciding) == 1 else ())


def _of_attribute(part: Part, hidden: Requirement, *, is_anchor: bool) -> Iterator[Requirement]:
    assert part.constraint
    is_optional, is_there = part.may_be_absent or part.is_unit, Presence((part,), is_there=True)
    if hidden and is_optional and not is_anchor:  # In a group, the parser needs each attribute.
        yield *hidden, is_there
    if spelling.is_without_type(part.constraint) and not part.constraint.value_type:
        yield *[is_there.negated()] * is_optional, HasNoType(part)


def _gives_blocks(op: Op) -> bool:
    """Whether its parser gives an empty region a block."""
    return bool(op.implicit_terminator) or op.has_trait("SingleBlock")


def _has_blocks(region: Part) -> bool:
    """Whether its constraint plainly says so."""
    for test in ex.conjuncts(region.constraint.predicate) if region.constraint else ():
        match test:
            case ex.Compare("==" | ">=", ex.Call("count", (ex.Field(name="blocks"),)), ex.Literal(int(count))) if count:
                return True
    return False


def _may_have_no_value(step: Inference) -> bool:
    """Whether a valid op can lack what the type is taken from: its rule then says nothing."""
    facts = ex.conjuncts(step.rule.holds) if step.rule else ()
    excused = {part for fact in facts if isinstance(fact, ex.UnlessAbsent) for part in fact.parts}
    sources = ex.parts_in(step.value)
    return bool(step.assumes_present) or any(part in excused or part.arity is Arity.NESTED for part in sources)


def _is_as_inferred(step: Inference) -> Requirement:
    target, value = step.target, step.value
    values: Expr = ex.PartRef(target)
    if target.role is Role.REGION:
        arguments = ex.Call("arguments", (values,), list_of(VALUE))
        return (Holds(ex.Compare("==", ex.Call("type", (arguments,), list_of(TYPE)), value)),)
    if target.arity is Arity.ONE:
        return (Holds(ex.Compare("==", ex.Call("type", (values,), TYPE), value)),)
    if target.arity is Arity.NESTED and value.sort.item:
        return (Holds(_all_are(ex.Call("type", (values,), list_of(value.sort)), value)),)
    if target.arity is not Arity.VARIADIC:
        values = ex.Call("listed" if target.may_be_absent else "flatten", (values,), list_of(VALUE))
    types = ex.Call("type", (values,), list_of(TYPE))
    if value.sort.item:
        return (Holds(ex.Compare("==", types, value)),)
    return Presence((target,), is_there=False), Holds(_all_are(types, value))


def _all_are(items: Expr, value: Expr) -> Expr:
    return ex.Call("same", (ex.ListOf((ex.Splice(items), value), items.sort),), BOOL)
