"""The elements of an assembly format."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import TypeAlias

from odsgen.compiler.diagnostics import Span
from odsgen.compiler.model.expressions import Expr, Hook, Part, Role


@dataclass(frozen=True, eq=False)
class Token:
    """A keyword or a piece of punctuation."""

    span: Span
    text: str

    @property
    def is_keyword(self) -> bool:
        return self.text[0].isalpha() or self.text[0] == "_"


@dataclass(frozen=True, eq=False)
class Whitespace:
    span: Span
    text: str  # Nothing, a space or a line break.


@dataclass(frozen=True, eq=False)
class Variable:
    span: Span
    part: Part
    qualified: bool = False


@dataclass(frozen=True, eq=False)
class Every:
    """`operands`, `results`, `regions` or `successors`."""

    span: Span
    role: Role


@dataclass(frozen=True, eq=False)
class TypeOf:
    span: Span
    subject: Variable | Every
    qualified: bool = False


@dataclass(frozen=True, eq=False)
class FunctionalType:
    span: Span
    inputs: TypeOf
    results: TypeOf


@dataclass(frozen=True, eq=False)
class AttrDict:
    span: Span
    keyword: bool


@dataclass(frozen=True, eq=False)
class PropDict:
    span: Span


@dataclass(frozen=True, eq=False)
class OptionalGroup:
    """`(then)?` or `(then):(otherwise)?`. With the anchor in `otherwise`, the group is `inverted`."""

    span: Span
    then: tuple[Element, ...]
    otherwise: tuple[Element, ...]
    anchor: Element
    inverted: bool

    @property
    def first(self) -> Element:
        """The element that tells the parser whether the group is there."""
        return next(element for element in self.then if not isinstance(element, Whitespace))


@dataclass(frozen=True, eq=False)
class Oilist:
    """Clauses in any order, each at most once. A clause starts with a `Token`."""

    span: Span
    clauses: tuple[tuple[Element, ...], ...]


@dataclass(frozen=True, eq=False)
class Directive:
    name: str
    parse: Hook
    print: Hook
    optional: bool = False
    starts: tuple[str, ...] = ()


@dataclass(frozen=True, eq=False)
class Custom:
    span: Span
    directive: Directive
    arguments: tuple[Element, ...]


@dataclass(frozen=True, eq=False)
class Ref:
    """An argument of a directive that was parsed earlier."""

    span: Span
    target: Element


@dataclass(frozen=True, eq=False)
class Arguments:
    """An argument of a directive: the arguments of a region's entry block, which it names."""

    span: Span
    region: Part


@dataclass(frozen=True, eq=False)
class Constant:
    """An argument of a directive that is fixed in the definition."""

    span: Span
    value: Expr


@dataclass(frozen=True, eq=False)
class Params:
    """Parameters of a type or attribute with commas between: `params`, or when `keyed`, `struct(...)`."""

    span: Span
    variables: tuple[Variable, ...]
    keyed: bool


Element: TypeAlias = (
    Token
    | Whitespace
    | Variable
    | Every
    | TypeOf
    | FunctionalType
    | AttrDict
    | PropDict
    | OptionalGroup
    | Oilist
    | Custom
    | Ref
    | Arguments
    | Constant
    | Params
)


def nested(element: Element) -> tuple[Element, ...]:
    """The elements directly inside one. What a `TypeOf` or `Ref` points at does not count."""
    match element:
        case OptionalGroup(then=then, otherwise=otherwise):
            return then + otherwise
        case Oilist(clauses=clauses):
            return tuple(inner for clause in clauses for inner in clause)
        case Custom(arguments=arguments):
            return arguments
        case FunctionalType(inputs=inputs, results=results):
            return inputs, results
        case Params(variables=variables):
            return variables
        case _:
            return ()


def flattened(elements: Iterable[Element]) -> Iterator[Element]:
    """Every element, each before those inside it."""
    for element in elements:
        yield element
        yield from flattened(nested(element))
