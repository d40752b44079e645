"""The bases of all types and attributes: immutable, made once by `get`, and compared by identity."""

from __future__ import annotations

from odsgen.ir.writer.spelling import Speller, dialect_symbol, identifier
from odsgen.limits import deep_recursion

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import ClassVar, Self

    from odsgen.ir.reader.attributes import AttributeParser


class Unique:
    """Equal parameters give the same object, so `==` is `is`. No second one may be made by other means."""

    __slots__ = ()

    def __init__(self, *_: object, **__: object) -> None:
        raise TypeError(f"{type(self).__name__} is made with {type(self).__name__}.get(...)")

    def __copy__(self) -> Self:
        return self

    def __deepcopy__(self, memo: object) -> Self:
        return self

    def __reduce__(self) -> str:
        raise TypeError(f"cannot pickle {self!r}: use its text")


class Interned(Unique):
    """A type or an attribute."""

    __slots__ = ("_text",)
    _text: str

    def spell(self, show: Speller) -> str:
        """The text of this item, with what it contains spelled by `show`."""
        raise NotImplementedError

    def _verify(self) -> None:
        """For a dialect's class: raises `ValueError` unless the parameters keep its rules."""

    def _alias_stem(self) -> str:
        """What the printer's aliases for this item start with, such as `#map`; empty if it gets none."""
        return ""

    def _spell_stripped(self, show: Speller) -> str:
        """The text for a place where the reader knows which class to expect."""
        return show.spell(self)

    def __str__(self) -> str:
        try:
            return self._text
        except AttributeError:
            pass
        with deep_recursion():
            show = Speller(aliases=False)
            self._text = show.resolve(show.spell(self))
        return self._text

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self})"


class Type(Interned):
    """The type of a value."""

    __slots__ = ()


class Attribute(Interned):
    """A constant."""

    __slots__ = ()

    def _spell_without_type(self, show: Speller) -> str:
        """The text without a trailing `: type`."""
        return show.spell(self)

    def _spell_brief(self, show: Speller) -> str:
        """The text without a type that the reader would assume anyway."""
        return show.spell(self)


class TypedAttr(Attribute):
    """A constant that has a type."""

    __slots__ = ("type",)
    type: Type

    def spell(self, show: Speller) -> str:
        value = self._spell_without_type(show)
        type_text = show.spell(self.type)
        return value if type_text == "none" else f"{value} : {type_text}"

    def _spell_without_type(self, show: Speller) -> str:
        raise NotImplementedError


class _Generated(Interned):
    """What the types and attributes that a dialect defines have in common."""

    __slots__ = ()
    dialect: ClassVar[str]
    mnemonic: ClassVar[str]
    traits: ClassVar[frozenset[str]] = frozenset()

    @classmethod
    def _parse_body(cls, parser: AttributeParser, /) -> Self:
        """Reads what follows the mnemonic."""
        raise NotImplementedError

    def _spell_body(self, show: Speller) -> str | None:
        """Spells what follows the mnemonic. None if that would not read back."""
        raise NotImplementedError

    def _alias(self) -> str:
        """The name that it asks to be printed as; empty for none."""
        return self.mnemonic if "MnemonicAlias" in self.traits else ""

    def _alias_stem(self) -> str:
        name = self._alias()
        return name and ("!" if isinstance(self, Type) else "#") + identifier(name, "$_-")

    def _spell_symbol(self, show: Speller, sigil: str) -> str:
        body = self._spell_body(show)
        if body is None:
            from odsgen.ir.generic_symbols import spell_generic

            return dialect_symbol(sigil, self.dialect, spell_generic(show, self))
        return dialect_symbol(sigil, self.dialect, self.mnemonic + body)

    def _spell_stripped(self, show: Speller) -> str:
        """A body that is blank, or that starts as the whole would, cannot stand for the whole."""
        body = "" if show.is_aliased(self) else self._spell_body(show) or ""
        if show.needs_name(body):
            return show.spell(self)
        first = show.with_sigils(body).lstrip()[:1]
        return show.spell(self) if first in ("", "!" if isinstance(self, Type) else "#") else body


class DialectType(_Generated, Type):
    """The base of the types that a dialect defines."""

    __slots__ = ()

    def spell(self, show: Speller) -> str:
        return self._spell_symbol(show, "!")


class DialectAttribute(_Generated, Attribute):
    """The base of the attributes that a dialect defines.

    One that has a type lists `TypedAttr` as its second base, and finds the type that was written after it in
    `parser.self_type`.
    """

    __slots__ = ()

    def spell(self, show: Speller) -> str:
        return TypedAttr.spell(self, show) if isinstance(self, TypedAttr) else self._spell_without_type(show)

    def _spell_stripped(self, show: Speller) -> str:
        """MLIR leaves the type out too, and so loses it."""
        full = show.spell(self) if isinstance(self, TypedAttr) else ""
        return full if full and full != self._spell_without_type(show) else super()._spell_stripped(show)

    def _spell_without_type(self, show: Speller) -> str:
        return self._spell_symbol(show, "#")
