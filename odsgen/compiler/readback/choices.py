"""The choices that the parser of one element makes, with all the tokens that decide them.

`readings.py` knows the same in outline, with a sample text for each case. This leaves nothing out.
"""

from __future__ import annotations

from collections.abc import Callable

from odsgen.compiler import frozen
from odsgen.compiler.frozen import replace
from odsgen.compiler.model import formats as fm
from odsgen.compiler.model import spelling
from odsgen.compiler.model.expressions import Arity, Part, Role
from odsgen.compiler.model.formats import Element
from odsgen.compiler.model.sorts import Class, Enum, Kind, Sort
from odsgen.compiler.readback import openings, tokens
from odsgen.compiler.readback.readings import Reader
from odsgen.compiler.readback.tokens import ANYTHING, NONE, Tokens

_COMMA, _COLON = Tokens(","), Tokens(":")
_INTEGER = tokens.INTEGER | {"-", "true", "false"}
_PLAIN = {
    Kind.INT: _INTEGER,
    Kind.BOOL: _INTEGER,
    Kind.FLOAT: tokens.FLOAT | {"-"},
    Kind.STR: Tokens('"'),
    Kind.SHAPE: tokens.INTEGER | {"?"},
    Kind.TYPE: tokens.TYPE,
    Kind.ATTRIBUTE: tokens.ATTRIBUTE,
}


@frozen.entity
class Choices:
    starts: Tokens  # What its text can start with.
    tried: Tokens  # What its parser takes for the start of that text.
    may_be_blank: bool = False
    beyond: Tokens = NONE  # What its parser takes after the text.
    beyond_untyped: Tokens = NONE  # And after an attribute that is written without a type.


@frozen.entity
class Body:
    """What follows the mnemonic of a dialect's type or attribute."""

    starts: Tokens = ANYTHING
    beyond: Tokens = NONE
    may_need_name: bool = True  # Whether some have to be written in full where the name could be left out.


class Chooser:
    def __init__(self, reader: Reader, body_of: Callable[[Class], Body]) -> None:
        self.reader = reader
        self.body_of = body_of

    def choices(self, element: Element, *, in_group: bool = False) -> Choices:
        """Of an element that is not made of others."""
        match element:
            case fm.Token(text=text):
                return Choices(Tokens({text}), Tokens({text}))
            case fm.Custom(directive=directive):
                starts = Tokens(directive.starts)
                # One that refers to what came before may go by that, and then its reading has no openings.
                tried = starts if self.reader.read(element).openings else NONE
                return Choices(starts or ANYTHING, tried, directive.optional)
            case fm.Variable(part=part) if part.role in (Role.ATTRIBUTE, Role.PARAMETER):
                return self._held(element, in_group=in_group)
            case fm.TypeOf(subject=fm.Variable(part=part)) if part.arity is Arity.ONE:
                return self._stripped(part, qualified=element.qualified) or Choices(tokens.TYPE, tokens.TYPE)
        reading = self.reader.read(element)
        is_nested = any(each.arity is Arity.NESTED for each in fm.parts_in([element]))
        starts = tokens.TYPE if isinstance(element, fm.TypeOf) and not is_nested else Tokens(reading.openings)
        is_list = any(overreach.kind == "list" for overreach in reading.overreaches)
        is_whole = isinstance(getattr(element, "subject", element), fm.Every)
        return Choices(starts, starts, reading.may_be_blank, _COMMA if is_list or is_whole else NONE)

    def tried(self, element: Element) -> Tokens:
        """What the parser takes for the start of an element, which may also be an oilist or a run of parameters."""
        match element:
            case fm.Oilist(clauses=clauses):
                return NONE.union(*(self.tried(clause[0]) for clause in clauses))
            case fm.Params(variables=variables, keyed=True):
                return Tokens(variable.part.name for variable in variables)
            case fm.Params(variables=variables):
                return NONE.union(*map(self.tried, variables))
        return self.choices(element).tried

    def _held(self, variable: fm.Variable, *, in_group: bool) -> Choices:
        part = variable.part
        if part.role is Role.ATTRIBUTE:
            is_optional = (part.may_be_absent or part.is_unit) and not in_group
            return replace(self._attribute(variable), may_be_blank=is_optional)
        item = self._parameter(variable, part.sort.item or part.sort)
        if not part.sort.item:
            return replace(item, may_be_blank=part.arity is Arity.OPTIONAL or part.sort.kind is Kind.SHAPE)
        beyond = item.beyond | item.beyond_untyped | tokens.after(",", item.tried)
        return Choices(item.starts, item.tried, True, beyond)

    def _attribute(self, variable: fm.Variable) -> Choices:
        constraint = variable.part.constraint
        assert constraint and constraint.sort.cls
        if constraint.enum:
            return Choices(_cases(constraint.enum), _cases(constraint.enum))
        if constraint.syntax == "symbol":
            return Choices(Tokens("@"), Tokens("@"))
        return self._any_attribute(variable, tokens.of_class(constraint.sort.cls))

    def _parameter(self, variable: fm.Variable, sort: Sort) -> Choices:
        """Of one item, if it is a list."""
        if sort.item:
            return Choices(Tokens("["), Tokens("["))
        if sort.enum:
            cases = _cases(sort.enum)
            more = tokens.after(",", cases) if spelling.has_commas_between_bits(variable.part) else Tokens("|")
            return Choices(cases, cases, beyond=more if sort.enum.bits else NONE)
        if sort.kind is Kind.ATTRIBUTE:
            return self._any_attribute(variable, tokens.ATTRIBUTE)
        plain = Choices(_PLAIN[sort.kind], _PLAIN[sort.kind])
        if sort.kind is Kind.SHAPE:
            return replace(plain, beyond=tokens.WORD_WITH_X)
        return self._stripped(variable.part, qualified=variable.qualified) or plain

    def _any_attribute(self, variable: fm.Variable, tried: Tokens) -> Choices:
        part, constraint = variable.part, variable.part.constraint
        if spelling.is_dense_array(constraint, qualified=variable.qualified):
            return Choices(Tokens("["), Tokens({"[", "#", "array"}))
        is_bare = part.role is Role.ATTRIBUTE and constraint is not None and spelling.is_without_type(constraint)
        if not is_bare and (stripped := self._stripped(part, qualified=variable.qualified)):
            return replace(stripped, beyond_untyped=_COLON if "#" in stripped.starts else NONE)
        classes = list(openings.classes_of(constraint) if constraint else filter(None, [part.sort.leaf.cls]))
        starts = NONE.union(*map(tokens.of_class, classes))
        may_lack_type = any(map(_may_be_of_a_dialect, classes)) or (
            not is_bare and tokens.may_meet(starts, Tokens('"'))
        )
        nested_symbol = tokens.after(":", ":") if tokens.may_meet(starts, Tokens("@")) else NONE
        return Choices(starts, tried, beyond=nested_symbol, beyond_untyped=_COLON if may_lack_type else NONE)

    def _stripped(self, part: Part, *, qualified: bool) -> Choices | None:
        cls = part.constraint.sort.cls if part.constraint else None
        if not (cls and spelling.is_stripped(part.constraint, qualified=qualified)):
            return None
        body, in_full = self.body_of(cls), {tokens.sigil_of(cls)}
        # Hand-written syntax that does not say how it starts is taken to start as most does.
        tried = body.starts - ANYTHING | {"<"} if body.starts >= ANYTHING else body.starts
        return Choices(
            body.starts | in_full if body.may_need_name else body.starts, tried | in_full, beyond=body.beyond
        )


def tokens_tried(variable: fm.Variable) -> Tokens:
    """Those on which an op's parser reads an optional attribute; none if the way to read it decides that."""
    constraint, qualified = variable.part.constraint, variable.qualified
    assert constraint and constraint.sort.cls
    is_short = spelling.is_dense_array(constraint, qualified=qualified) or (
        spelling.is_stripped(constraint, qualified=qualified) and not spelling.is_without_type(constraint)
    )
    return NONE if constraint.enum or is_short else tokens.of_class(constraint.sort.cls)


def _cases(enum: Enum) -> Tokens:
    keywords = Tokens(word for word, _ in enum.cases if spelling.is_keyword(word))
    return keywords | (tokens.CASES if len(keywords) == len(enum.cases) else {'"'})


def _may_be_of_a_dialect(cls: Class) -> bool:
    return bool(cls.dialect) or cls.name in ("Attribute", "TypedAttr", "OpaqueAttr")
