"""Where the parser could take what follows an element for part of it, and which tokens may then not come next."""

from __future__ import annotations

from collections.abc import Collection, Sequence

from odsgen.compiler import frozen
from odsgen.compiler.frozen import replace
from odsgen.compiler.model import formats as fm
from odsgen.compiler.model import spelling
from odsgen.compiler.model.definitions import Op
from odsgen.compiler.model.expressions import Arity, Part, Role
from odsgen.compiler.model.formats import Element
from odsgen.compiler.model.sorts import Kind
from odsgen.compiler.readback import tokens
from odsgen.compiler.readback.choices import Choices, Chooser
from odsgen.compiler.readback.tokens import ANYTHING, NONE, Tokens

END = Tokens({"<end>"})
"""What follows the body of a type or attribute."""

_COMMA = Tokens(",")
_MOST_FOLLOWING = 300  # Without a bound, a run of optional elements takes quadratic time.


@frozen.entity
class Guard:
    """The tokens that may not come next, in each case."""

    left_out: Tokens = NONE  # The printer skips the element, or the first branch of a group.
    blank: Tokens = NONE  # It prints the element, and that gives no text.
    written: Tokens = NONE
    untyped: Tokens = NONE  # The text is of an attribute, without a type.

    def __bool__(self) -> bool:
        return bool(self.left_out or self.blank or self.written or self.untyped)


def after_op(op: Op) -> Tokens:
    """Its location or the end of its block; or the next op's results, generic name or bare name."""
    ends = Tokens({"loc", "^", "}"})
    return ends if op.has_trait("Terminator") else ends | {"%", '"'} | tokens.KEYWORD


class Guarder:
    """Goes through a format from its end, keeping what can come next."""

    def __init__(self, chooser: Chooser, telling_lists: Collection[fm.Variable] = ()) -> None:
        self.chooser = chooser
        self.telling_lists = telling_lists
        self.guards: dict[Element, Guard] = {}
        self.beyond_end = NONE  # What the parser would take after the whole.

    def sequence(self, elements: Sequence[Element], follow: Tokens, present: Collection[Part] | None = None) -> Tokens:
        """What the elements, and then `follow`, can start with. In a group, `present` has what is known to be there."""
        for element in reversed(elements):
            match element:
                case fm.Whitespace():
                    continue
                case fm.Token(text="," | ":" as separator):
                    follow = tokens.after(separator, follow) | {separator}
                case fm.OptionalGroup():
                    follow = self._group(element, follow, present or ())
                case fm.Oilist():
                    follow = self._oilist(element, follow, present or ())
                case fm.Params():
                    follow = self._struct(element, follow) if element.keyed else self._positional(element, follow)
                case _:
                    follow = self._simple(element, follow, present)
            follow = ANYTHING | follow & END if len(follow) > _MOST_FOLLOWING else follow
        return follow

    def _guard(self, element: Element, guard: Guard) -> None:
        if guard:
            self.guards[element] = guard

    def _at_risk(self, taken: Tokens, follow: Tokens) -> Tokens:
        """`taken`, unless none of it can come next."""
        self.beyond_end |= taken if follow >= END else NONE
        for separator in ",:":
            self.beyond_end |= tokens.past(separator, taken) if tokens.past(separator, follow) >= END else NONE
        return taken if tokens.may_meet(taken, follow) else NONE

    def _once_written(self, choices: Choices, follow: Tokens) -> Guard:
        return Guard(
            written=self._at_risk(choices.beyond, follow), untyped=self._at_risk(choices.beyond_untyped, follow)
        )

    def _simple(self, element: Element, follow: Tokens, present: Collection[Part] | None) -> Tokens:
        choices, part = self.chooser.choices(element, in_group=present is not None), fm.part_of(element)
        guard, is_present = self._once_written(choices, follow), part in (present or ())
        may_be_blank = choices.may_be_blank and (not is_present or _is_listed(element))
        absent = self._at_risk(choices.tried, follow) if may_be_blank else NONE
        if part and part.role in (Role.ATTRIBUTE, Role.PARAMETER):
            is_optional = part.arity is Arity.OPTIONAL and not is_present
            guard = replace(guard, left_out=absent if is_optional else NONE, blank=self._if_empty(element, absent))
        else:
            guard = replace(guard, blank=absent)
        self._guard(element, guard)
        # In the body of a type, it is what the parser takes that matters to an op that may lack the type.
        starts = choices.starts | choices.tried if part and part.role is Role.PARAMETER else choices.starts
        starts |= NONE.union(*(tokens.after(separator, ANYTHING) for separator in ",:" if separator in starts))
        return starts | follow if may_be_blank else starts

    def _if_empty(self, variable: Element, absent: Tokens) -> Tokens:
        """The guard for a list of parameters that is printed without an item."""
        return ANYTHING if variable in self.telling_lists else absent if _is_listed(variable) else NONE

    def _group(self, group: fm.OptionalGroup, follow: Tokens, present: Collection[Part]) -> Tokens:
        anchors = spelling.anchors(group)
        anchored = [*present, *anchors] if len(anchors) == 1 else present
        in_then, in_otherwise = (present, anchored) if group.inverted else (anchored, present)
        then, otherwise = spelling.written_branches(group)
        without = self.sequence(otherwise, follow, in_otherwise)
        starts = self.sequence(then, follow, in_then)
        first = group.first
        self._guard(group, Guard(left_out=self._at_risk(self.chooser.tried(first), without)))
        # The parser knows the branch only by its first element, which therefore must have text.
        if isinstance(first, fm.Params):
            self._guard(first, replace(self.guards.get(first, Guard()), left_out=ANYTHING, blank=ANYTHING))
        elif not self._is_always_written(first, group, in_then):
            is_held = (part := fm.part_of(first)) and part.role in (Role.ATTRIBUTE, Role.PARAMETER)
            left_out = ANYTHING if is_held and part not in in_then else NONE
            self._guard(first, replace(self.guards.get(first, Guard()), left_out=left_out, blank=ANYTHING))
        return starts | without

    def _is_always_written(self, first: Element, group: fm.OptionalGroup, present: Collection[Part]) -> bool:
        if isinstance(first, fm.Custom):
            return first is group.anchor
        is_present = fm.part_of(first) in present and not _is_listed(first)
        return is_present or not self.chooser.choices(first, in_group=True).may_be_blank

    def _oilist(self, oilist: fm.Oilist, follow: Tokens, present: Collection[Part]) -> Tokens:
        """A keyword is taken even if its clause has been read already."""
        self._guard(oilist, Guard(written=self._at_risk(self.chooser.tried(oilist), follow)))
        for clause in reversed(oilist.clauses):
            parts = fm.parts_in(clause)
            known = [*present, *parts] if len(parts) == 1 else present
            follow = follow | self.sequence(spelling.written_clause(clause), follow, known)
        return follow

    def _struct(self, struct: fm.Params, follow: Tokens) -> Tokens:
        keys, is_optional = (
            self.chooser.tried(struct),
            all(each.part.arity is Arity.OPTIONAL for each in struct.variables),
        )
        for at, variable in enumerate(struct.variables):
            later = Tokens(each.part.name for each in struct.variables[at + 1 :])
            next_ = follow | (_after_comma(later) if later else NONE)
            choices = self.chooser.choices(variable)
            blank = self._at_risk(choices.tried, next_) if _is_listed(variable) else NONE
            self._guard(variable, replace(self._once_written(choices, next_), blank=blank))
        left_out = self._at_risk(keys, follow) if is_optional else NONE
        self._guard(struct, Guard(left_out=left_out, written=self._at_risk(_COMMA, follow) if keys else NONE))
        return keys | follow if is_optional else keys

    def _positional(self, params: fm.Params, follow: Tokens) -> Tokens:
        later, may_end = NONE, True  # How the next parameter that is written can start; whether there may be none.
        for variable in reversed(params.variables):
            choices, is_optional = self.chooser.choices(variable), variable.part.arity is Arity.OPTIONAL
            next_ = (_after_comma(later) if later else NONE) | (follow if may_end else NONE)
            left_out = self._at_risk(choices.tried, later) if is_optional else NONE
            if is_optional and variable is params.variables[-1] and len(params.variables) > 1:
                left_out |= self._at_risk(_COMMA, follow)
            blank = self._at_risk(choices.tried, next_) if _is_listed(variable) else NONE
            guard = replace(
                self._once_written(choices, next_), left_out=left_out, blank=self._if_empty(variable, blank)
            )
            self._guard(variable, guard)
            later = choices.tried | choices.starts | (later if is_optional else NONE)
            later |= next_ if _is_listed(variable) else NONE
            may_end = may_end and is_optional
        self._guard(params, Guard(left_out=self._at_risk(self.chooser.tried(params), follow) if may_end else NONE))
        return later | follow if may_end else later


def _is_listed(element: Element) -> bool:
    """Whether it is a parameter that has no text when it is empty."""
    part = fm.part_of(element)
    return bool(part and part.role is Role.PARAMETER and (part.sort.item or part.sort.kind is Kind.SHAPE))


def _after_comma(following: Tokens) -> Tokens:
    return _COMMA | tokens.after(",", following)
