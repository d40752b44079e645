"""The terms that stand for the parts of an op, type or builder."""

from __future__ import annotations

from odsgen.compiler.check.logic import formulas as f
from odsgen.compiler.check.logic.formulas import Formula, Term
from odsgen.compiler.model.expressions import Arity, Part, Role


def whole_part(part: Part) -> Term:
    """An optional part is a list here, of one item or none."""
    return f.Unknown((part.role is Role.PARAMETER, part.name))


def count_of_part(part: Part) -> Term:
    """For a region, of its blocks."""
    whole = whole_part(part)
    if part.role is Role.REGION and not part.is_list:
        return f.count_of(f.Member(whole, "blocks"))
    return f.Constant(1) if part.arity is Arity.ONE and not part.sort.item else f.count_of(whole)


def is_there(part: Part, present: bool = True) -> Formula:
    """That an optional part is present, a list not empty, or a region has a block; or the opposite."""
    return (f.positive if present else f.zero)(count_of_part(part))


def fits_arity(part: Part) -> Formula:
    return f.at_most(count_of_part(part), f.Constant(1)) if part.may_be_absent or part.is_unit else f.ALWAYS
