"""Sorts: the types of expressions, so called to keep them apart from the types of the IR."""

from __future__ import annotations

from collections.abc import Iterator

from odsgen.compiler import frozen
from odsgen.compiler.diagnostics import Span


class Kind(frozen.Choice):
    """Each value is the kind's name in messages."""

    BOOL = "truth value"
    INT = "integer"
    FLOAT = "float"
    STR = "string"
    ENUM = "enum"
    SHAPE = "shape"
    LIST = "list"
    TYPE = "type"
    ATTRIBUTE = "attribute"
    VALUE = "value"
    REGION = "region"
    BLOCK = "block"
    OP = "op"
    NOTHING = "nothing"  # The items of `[]`.


@frozen.entity
class Class:
    """A class of types or attributes: the runtime's if `dialect` is None."""

    name: str
    kind: Kind
    base: Class | None
    dialect: str | None = None
    mnemonic: str | None = None

    def ancestry(self) -> Iterator[Class]:
        """Itself, then its bases."""
        yield self
        if self.base:
            yield from self.base.ancestry()

    def extends(self, other: Class) -> bool:
        return self is other or (self.base is not None and self.base.extends(other))

    def common_base(self, other: Class) -> Class:
        return next((cls for cls in self.ancestry() if other.extends(cls)), self)


@frozen.entity
class Enum:
    name: str
    dialect: str
    summary: str
    description: str
    cases: tuple[tuple[str, int], ...]
    bits: bool
    width: int
    separator: str | None
    print_groups: bool
    span: Span
    synonyms: tuple[tuple[str, str], ...] = ()  # Keywords that are only read, each with its case.


@frozen.tree
class Sort:
    kind: Kind
    cls: Class | None = None  # Of a type or attribute, or of a value's type.
    enum: Enum | None = None
    item: Sort | None = None
    float_array: bool = False  # Of a dense array that is known to hold floats, and of the numbers that come from it.

    def __str__(self) -> str:
        if self.item:
            plural = f"{self.item}s" if not self.item.item else str(self.item).replace("list", "lists", 1)
            return "empty list" if self.item.kind is Kind.NOTHING else f"list of {plural}"
        return self.enum.name if self.enum else self.kind.value

    @property
    def with_article(self) -> str:
        return f"{'an' if str(self)[0].lower() in 'aeiou' else 'a'} {self}"

    def is_of_native(self, name: str) -> bool:
        """Whether its class is that very one of the runtime, and not a dialect's of the same name."""
        return self.cls is not None and self.cls.name == name and not self.cls.dialect

    @property
    def leaf(self) -> Sort:
        """What is left when all levels of list are taken off."""
        return self.item.leaf if self.item else self

    @property
    def depth(self) -> int:
        """How many levels of list it has. A shape is one."""
        return 1 + self.item.depth if self.item else int(self.kind is Kind.SHAPE)


def list_of(item: Sort) -> Sort:
    return Sort(Kind.LIST, item=item)


def sort_of(cls: Class) -> Sort:
    return Sort(cls.kind, cls if cls.kind in (Kind.TYPE, Kind.ATTRIBUTE) else None)


ANY_TYPE = Class("Type", Kind.TYPE, None)
ANY_ATTRIBUTE = Class("Attribute", Kind.ATTRIBUTE, None)

BOOL, INT, FLOAT, STR = Sort(Kind.BOOL), Sort(Kind.INT), Sort(Kind.FLOAT), Sort(Kind.STR)
SHAPE, NOTHING = Sort(Kind.SHAPE), Sort(Kind.NOTHING)
TYPE, ATTRIBUTE, VALUE = sort_of(ANY_TYPE), sort_of(ANY_ATTRIBUTE), Sort(Kind.VALUE, ANY_TYPE)
REGION, BLOCK, OP = Sort(Kind.REGION), Sort(Kind.BLOCK), Sort(Kind.OP)
