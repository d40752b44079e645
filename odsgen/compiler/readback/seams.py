"""Where a format leaves no space between two pieces of text that could be read as one token."""

from __future__ import annotations

from collections.abc import Sequence

from odsgen.compiler.model import formats as fm
from odsgen.compiler.model import spelling
from odsgen.compiler.model.expressions import Role
from odsgen.compiler.model.formats import Element
from odsgen.compiler.readback import tokens
from odsgen.compiler.readback.choices import Chooser
from odsgen.compiler.readback.tokens import NONE, Tokens

# What would run into a keyword or number, into the name of a value or block, and into that of a type or attribute.
_AFTER_WORD = tokens.KEYWORD | tokens.INTEGER | {"..."}
_AFTER_VALUE = _AFTER_WORD | {"-", "->", "#"}
_AFTER_SYMBOL = _AFTER_VALUE | {"<"}
_AFTER_PUNCTUATION = {"-": Tokens(">#"), "/": Tokens("/")}


class SeamFinder:
    """Goes through a format from its start, keeping what would run into the text so far."""

    def __init__(self, chooser: Chooser, *, is_op: bool) -> None:
        self.chooser = chooser
        self.is_op = is_op
        self.spacing = spelling.Spacing()
        self.seams: set[Element] = set()

    def sequence(self, elements: Sequence[Element], joining: Tokens = _AFTER_WORD) -> Tokens:
        for element in elements:
            match element:
                case fm.Whitespace(text=text):
                    joining = NONE if text == "\n" or self.spacing.whitespace(text) else joining
                case fm.Token(text=text):
                    self._note(element, Tokens({text}), NONE if self.spacing.token(element) != text else joining)
                    joining = _AFTER_WORD if element.is_keyword else _AFTER_PUNCTUATION.get(text, NONE)
                case fm.AttrDict() | fm.PropDict():  # These bring their own space.
                    self.spacing.after_punctuation = False
                case fm.OptionalGroup():
                    joining = NONE.union(*[self.sequence(b, joining) for b in spelling.written_branches(element)])
                case fm.Oilist(clauses=clauses):
                    for clause in clauses:
                        joining |= self.sequence(spelling.written_clause(clause), joining)
                case _:
                    joining = self._value(element, joining)
        return joining

    def _value(self, element: Element, joining: Tokens) -> Tokens:
        is_spaced = bool(self.spacing.before_value())
        if isinstance(element, fm.Params):
            self._note(element, tokens.ANYTHING, NONE if is_spaced else joining)
            return joining | _AFTER_SYMBOL
        choices = self.chooser.choices(element)
        self._note(element, choices.starts, NONE if is_spaced else joining)
        # In an op, the space is there even if the element has no text.
        keeps_space = is_spaced and self.is_op and not isinstance(element, fm.Custom)
        return _after(element, choices.starts) | (joining if choices.may_be_blank and not keeps_space else NONE)

    def _note(self, element: Element, starts: Tokens, joining: Tokens) -> None:
        if tokens.may_meet(starts, joining):
            self.seams.add(element)


def _after(element: Element, starts: Tokens) -> Tokens:
    if isinstance(element, fm.Variable | fm.Every):
        role = element.part.role if isinstance(element, fm.Variable) else element.role
        if role in (Role.OPERAND, Role.SUCCESSOR):
            return _AFTER_VALUE
        if role is Role.REGION or starts == {"["}:
            return NONE
    return _AFTER_SYMBOL
