"""The bases of generated enums, and their keywords in IR text."""

from __future__ import annotations

import enum
from functools import cache

from odsgen.ir.writer.spelling import keyword_or_string, quote

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any, TypeAlias, TypeVar

    from odsgen.ir.reader.scanner import Scanner

    E = TypeVar("E", bound=enum.Enum)

_MOST_DIGITS = 400  # An enum is at most 1,024 bits wide.


class _Keywords:
    """An enum's `Keyword`, which a generated module states only for type checkers."""

    def __get__(self, member: object, cls: type[enum.Enum]) -> object:
        import typing

        literal: Any = typing.Literal
        return literal[tuple(syntax_of[cls].members)] if cls in syntax_of else str


class Enum(enum.Enum):
    """`str` gives a member's keyword."""

    if TYPE_CHECKING:
        Keyword: TypeAlias = str
    else:
        Keyword = _Keywords()

    def __str__(self) -> str:
        return syntax_of[type(self)].text(self)


class BitEnum(enum.Flag, boundary=enum.KEEP):
    """`str` gives the keywords of the bits that are set."""

    if TYPE_CHECKING:
        Keyword: TypeAlias = str
    else:
        Keyword = _Keywords()

    def __str__(self) -> str:
        return syntax_of[type(self)].text(self)

    @classmethod
    def _missing_(cls, value: object) -> Any:
        """Early releases of Python 3.11 make a new, unequal member each time for bits that only a group names."""
        member: Any = super()._missing_(value)
        return cls._value2member_map_.setdefault(member.value, member)


class EnumSyntax:
    def __init__(self, cls: Any, words: tuple[str, ...], separator: str | None, print_groups: bool) -> None:
        self.cls = cls
        self.members = dict(zip(words, cls.__members__.values(), strict=True))
        self.words = {member: word for word, member in self.members.items()}
        self.separator = separator
        self.print_groups = print_groups
        self.text: Callable[[enum.Enum], str] = cache(self._text)

    def _text(self, member: enum.Enum) -> str:
        if isinstance(member, Enum) or not member.value:
            return self.words.get(member, "")
        left, words = member.value, []
        groups = [item for item in reversed(self.words.items()) if item[0].value.bit_count() > 1]
        singles = [item for item in self.words.items() if item[0].value.bit_count() == 1]
        for case, word in (groups + singles) if self.print_groups else (singles + groups):
            if left & case.value == case.value:
                words.append(word)
                left &= ~case.value
        if left:  # Bits that only a group has a name for.
            words.append(str(left))
        return (self.separator or "|").join(words)

    def from_text(self, text: str) -> Any:
        """The member that `text` names, or None."""
        if text in self.members or not issubclass(self.cls, BitEnum):
            return self.members.get(text)
        value = 0
        for word in text.replace(",", "|").split("|") if text else ():
            bits = self._bits(word.strip())
            if bits is None:
                return None
            value |= bits
        return self.cls(value)

    def _bits(self, word: str) -> int | None:
        if word in self.members:
            return int(self.members[word].value)
        number = int(word) if word.isascii() and word.isdigit() and len(word) < _MOST_DIGITS else 0
        return number if number and self.holds(number) and self.text(self.cls(number)) == word else None

    def holds(self, bits: int) -> bool:
        """Whether each of the bits is in a case."""
        for member in self.members.values():
            bits &= ~member.value
        return not bits

    def choices(self) -> str:
        return ", ".join(self.members)


syntax_of: dict[type[enum.Enum], EnumSyntax] = {}


def keywords(
    *words: str, separator: str | None = None, print_groups: bool = False, synonyms: dict[str, str] | None = None
) -> Callable[[type[E]], type[E]]:
    """Gives an enum class the keyword of each member, in order."""

    def register(cls: type[E]) -> type[E]:
        syntax = syntax_of[cls] = EnumSyntax(cls, words, separator, print_groups)
        syntax.members |= {word: syntax.members[case] for word, case in (synonyms or {}).items()}
        return cls

    return register


def spell_enum(member: enum.Enum, *, in_op: bool = False) -> str:
    """Several bits are a string in an op's format, and also elsewhere unless the enum names a separator."""
    syntax = syntax_of[type(member)]
    text = syntax.text(member)
    if isinstance(member, BitEnum):
        if syntax.separator and not in_op:
            return (
                text if all(keyword_or_string(word) == word for word in text.split(syntax.separator)) else quote(text)
            )
        is_group = syntax.print_groups and member in syntax.words and not in_op
        if member.value.bit_count() != 1 and (in_op or member.value) and not is_group:
            return quote(text)
    return keyword_or_string(text)


def parse_enum(p: Scanner, cls: type[E], attribute: str | None = None) -> E:
    """Reads nothing if it fails at the first word. `attribute` is given in an op's format."""
    syntax, start = syntax_of[cls], p.pos
    text = p.optional_keyword_or_string()
    member: E | None = None if text is None else syntax.from_text(text)
    if member is None:
        p.pos, p.declined = start, (start, "", ())
        if attribute is None:
            error = p.error(f"expected {cls.__name__} to be one of: {syntax.choices()}")
        else:
            wanted = f"the following enum values for attribute '{attribute}' [{syntax.choices()}]"
            error = p.error(f"expected string or keyword containing one of {wanted}")
        p.declined = start, text or "", syntax.members  # For the next error, if the caller drops this one.
        raise error
    while issubclass(cls, BitEnum) and attribute is None and p.at((syntax.separator or "|").strip()):
        before = p.pos
        p.advance_to(before + 1)
        if p.peek_keyword() not in syntax.members and syntax.separator and "," in syntax.separator:
            p.declined = before, p.peek_keyword(), syntax.members
            p.pos = before  # The comma belongs to what follows.
            break
        word = p.peek_keyword()
        if word not in syntax.members:
            raise p.error(f"expected {cls.__name__} to be one of: {syntax.choices()}")
        member = cls(member.value | syntax.members[p.keyword()].value)
    return member
