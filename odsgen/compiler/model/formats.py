"""The elements of an assembly format."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import TypeAlias

from odsgen.compiler import frozen
from odsgen.compiler.diagnostics import Span
from odsgen.compiler.model.expressions import Expr, Hook, Part, Role


@frozen.entity
class Token:
    """A keyword or a piece of punctuation."""

    span: Span
    text: str

    @property
    def is_keyword(self) -> bool:
        return self.text[0].isalpha() or self.text[0] == "_"


@frozen.entity
class Whitespace:
    span: Span
    text: str  # Nothing, a space or a line break.


@frozen.entity
class Variable:
    span: Span
    part: Part
    qualified: bool = False


@frozen.entity
class Every:
    """`operands`, `results`, `regions` or `successors`."""

    span: Span
    role: Role


@frozen.entity
class TypeOf:
    span: Span
    subject: Variable | Every
    qualified: bool = False


@frozen.entity
class FunctionalType:
    span: Span
    inputs: TypeOf
    results: TypeOf


@frozen.entity
class AttrDict:
    span: Span
    keyword: bool


@frozen.entity
class PropDict:
    span: Span


@frozen.entity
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


@frozen.entity
class Oilist:
    """Clauses in any order, each at most once. A clause starts with a `Token`."""

    span: Span
    clauses: tuple[tuple[Element, ...], ...]


@frozen.entity
class Directive:
    name: str
    parse: Hook
    print: Hook
    optional: bool = False
    starts: tuple[str, ...] = ()
    kinds: tuple[str, ...] = ()  # Of the arguments of this use, as a declaration names them.


@frozen.entity
class Custom:
    span: Span
    directive: Directive
    arguments: tuple[Element, ...]


@frozen.entity
class Ref:
    """An argument of a directive that was parsed earlier."""

    span: Span
    target: Element


@frozen.entity
class Arguments:
    """An argument of a directive: the arguments of a region's entry block, which it names."""

    span: Span
    region: Part


@frozen.entity
class Constant:
    """An argument of a directive that is fixed in the definition."""

    span: Span
    value: Expr


@frozen.entity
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
        case Token() | Variable():  # Most are.
            return ()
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


def part_of(element: Element) -> Part | None:
    """The one part whose value or type the element is."""
    subject = element.subject if isinstance(element, TypeOf) else element
    return subject.part if isinstance(subject, Variable) else None


def parts_in(elements: Iterable[Element]) -> list[Part]:
    """The parts whose values or types they write, each once."""
    return list(dict.fromkeys(filter(None, map(part_of, flattened(elements)))))


def flattened(elements: Iterable[Element]) -> Iterator[Element]:
    """Every element, each before those inside it."""
    for element in elements:
        yield element
        if inside := nested(element):
            yield from flattened(inside)
