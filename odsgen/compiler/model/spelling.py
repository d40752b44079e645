"""How MLIR spells the elements of a format: where it puts spaces, and what it leaves unwritten."""

from __future__ import annotations

import re
from collections.abc import Sequence

from odsgen.compiler.model import formats as fm
from odsgen.compiler.model.definitions import Op
from odsgen.compiler.model.expressions import Constraint, ListOf, Part, Role


class Spacing:
    """Spaces depend on the elements before, in written order, whether or not those were printed."""

    def __init__(self) -> None:
        self.wants_space = True
        self.after_punctuation = False

    def token(self, token: fm.Token) -> str:
        text = token.text
        tight = ">)}]," if self.after_punctuation else "<>(){}[],"
        space = " " if self.wants_space and ((len(text) > 1 and text != "->") or text[0] not in tight) else ""
        self.wants_space, self.after_punctuation = text not in ("<", "(", "{", "["), not token.is_keyword
        return space + text

    def whitespace(self, text: str) -> str:
        self.wants_space, self.after_punctuation = False, not text
        return text

    def before_value(self) -> str:
        space = " " if self.wants_space or not self.after_punctuation else ""
        self.wants_space, self.after_punctuation = True, False
        return space


def silent_unit(group: fm.OptionalGroup) -> fm.Variable | None:
    """The anchor, if it is a unit attribute that the elements before it make needless to write."""
    anchor = group.anchor
    is_first = anchor is group.first or group.otherwise[:1] == (anchor,)
    return anchor if isinstance(anchor, fm.Variable) and anchor.part.is_unit and not is_first else None


def written_branches(group: fm.OptionalGroup) -> list[list[fm.Element]]:
    silent = silent_unit(group)
    return [[element for element in branch if element is not silent] for branch in (group.then, group.otherwise)]


def anchors(group: fm.OptionalGroup) -> tuple[Part, ...]:
    """The anchor's branch is printed if one of them is there. In a type, any parameter of that branch will do."""
    parts = fm.parts_in([group.anchor])
    if parts[0].role is Role.PARAMETER:
        parts = fm.parts_in(group.otherwise if group.inverted else group.then)
    return tuple(part for part in parts if part.may_be_empty)


def written_clause(clause: Sequence[fm.Element]) -> Sequence[fm.Element]:
    return clause[:1] if lone_unit(clause[1:]) else clause


def shows_empty_block(op: Op) -> bool:
    """Whether a block without ops needs its label, or else would read back as no block."""
    return op.has_trait("NoTerminator") and not op.has_trait("SingleBlock")


def is_empty_by_default(part: Part) -> bool:
    return isinstance(part.default, ListOf) and not part.default.items


def is_keyword(text: str) -> bool:
    return re.fullmatch(r"[A-Za-z_][A-Za-z0-9_$.]*", text) is not None


def lone_unit(clause: Sequence[fm.Element]) -> fm.Variable | None:
    """The unit attribute that is all there is after the keyword of an oilist's clause."""
    only = clause[0] if len(clause) == 1 else None
    return only if isinstance(only, fm.Variable) and only.part.is_unit else None


def has_commas_between_bits(part: Part) -> bool:
    """Whether it is a parameter whose enum cases are written `a, b`, without quotes around them."""
    enum = part.sort.leaf.enum
    return bool(enum and enum.bits and part.role is Role.PARAMETER and "," in (enum.separator or ""))


def is_stripped(constraint: Constraint | None, *, qualified: bool) -> bool:
    """Whether a dialect's type or attribute is written without its name."""
    return bool(
        constraint
        and not qualified
        and constraint.sort.cls
        and constraint.sort.cls.dialect
        and constraint.names_a_class
    )


def is_dense_array(constraint: Constraint | None, *, qualified: bool) -> bool:
    """Whether it is written as `[1, 2]`."""
    return bool(
        constraint and constraint.value_type and not qualified and constraint.sort.is_of_native("DenseArrayAttr")
    )


def is_without_type(constraint: Constraint) -> bool:
    is_typed = any(cls.name == "TypedAttr" for cls in constraint.sort.cls.ancestry()) if constraint.sort.cls else False
    return is_typed and bool(constraint.value_type or constraint.syntax)
