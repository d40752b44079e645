"""The part of Python's syntax that generated modules use.

A plain `str` in a tree is code that needs no thought: a dotted name, a number or an annotation.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TypeAlias

from odsgen.compiler import frozen


@frozen.value
class Text:
    """A string literal."""

    value: str


@frozen.value
class Formatted:
    """An f-string. What is not `Text` in it is filled in."""

    pieces: tuple[Expr, ...]


@frozen.value
class Attribute:
    owner: Expr
    name: str


@frozen.value
class Call:
    function: Expr
    arguments: tuple[Expr, ...]


@frozen.value
class Subscript:
    owner: Expr
    index: Expr


@frozen.value
class Slice:
    bounds: tuple[Expr, ...]  # With "" for one that is left out.


@frozen.value
class Display:
    """A tuple, list, set or dict."""

    brackets: str
    items: tuple[Expr, ...]


@frozen.value
class Labelled:
    """What stands only among arguments, items or parameters: `*items`, `name=value`, `"key": value`."""

    label: str | Text
    value: Expr


@frozen.value
class Joined:
    """Operands with one operator between them, such as `+` or `and`."""

    operator: str
    operands: tuple[Expr, ...]


@frozen.value
class Compare:
    operands: tuple[Expr, ...]
    operators: tuple[str, ...]


@frozen.value
class Not:
    operand: Expr


@frozen.value
class IfElse:
    test: Expr
    then: Expr
    otherwise: Expr


@frozen.value
class Bind:
    """`name := value`, or only the value if nothing reads the name."""

    name: str
    value: Expr


@frozen.value
class Lambda:
    body: Expr


@frozen.value
class Generator:
    item: Expr
    targets: tuple[str, ...]
    source: Expr
    condition: Expr | None = None


Expr: TypeAlias = (
    str
    | Text
    | Formatted
    | Attribute
    | Call
    | Subscript
    | Slice
    | Display
    | Labelled
    | Joined
    | Compare
    | Not
    | IfElse
    | Bind
    | Lambda
    | Generator
)


@frozen.value
class Assign:
    target: Expr
    value: Expr | None  # None only declares the variable.
    annotation: str = ""
    operator: str = "="


@frozen.value
class Keep:
    """Names a value that has no effect. It is left out if nothing reads the name."""

    name: str
    value: Expr


@frozen.value
class Unpack:
    """Gives names to all items of a sequence, even if there is only one."""

    names: tuple[str, ...]
    value: Expr


@frozen.value
class Simple:
    """`return`, `raise`, `break` and the like; without a keyword, a call for its effect."""

    keyword: str
    value: Expr | None = None


@frozen.value
class If:
    test: Expr
    then: tuple[Statement, ...]
    otherwise: tuple[Statement, ...] = ()


@frozen.value
class For:
    targets: tuple[str, ...]
    source: Expr
    body: tuple[Statement, ...]


@frozen.value
class While:
    test: Expr
    body: tuple[Statement, ...]


@frozen.value
class With:
    manager: Expr
    name: str
    body: tuple[Statement, ...]


Statement: TypeAlias = Assign | Keep | Unpack | Simple | If | For | While | With
Statements: TypeAlias = list[Statement]


def call(function: Expr, /, *arguments: Expr, **keywords: Expr | None) -> Call:
    """A keyword that is None is left out."""
    return Call(function, (*arguments, *named(**keywords)) if keywords else arguments)


def named(**keywords: Expr | None) -> list[Expr]:
    return [Labelled(f"{name}=", value) for name, value in keywords.items() if value is not None]


def flag(is_set: object) -> str | None:
    """For a keyword that is false unless it is given."""
    return "True" if is_set else None


def attribute(owner: Expr, name: str) -> Expr:
    return f"{owner}.{name}" if isinstance(owner, str) else Attribute(owner, name)


def item(owner: Expr, index: int | Expr) -> Subscript:
    return Subscript(owner, str(index) if isinstance(index, int) else index)


def sliced(owner: Expr, *bounds: Expr) -> Subscript:
    return Subscript(owner, Slice(bounds))


def starred(items: Expr) -> Labelled:
    return Labelled("*", items)


def tuple_of(items: Iterable[Expr]) -> Display:
    return Display("()", tuple(items))


def texts(words: Iterable[str]) -> Display:
    return tuple_of(map(Text, words))


def frozenset_of(words: Iterable[str]) -> Call:
    return call("frozenset", Display("{}", tuple(map(Text, sorted(set(words))))))


def dict_of(entries: Iterable[tuple[str, Expr]]) -> Display:
    return Display("{}", tuple(Labelled(Text(key), value) for key, value in entries))


def joined(operator: str, *operands: Expr) -> Expr:
    first = operands[0]
    leading = first.operands if isinstance(first, Joined) and first.operator == operator else (first,)
    return Joined(operator, (*leading, *operands[1:])) if operands[1:] else first


def parameter(name: str, annotation: str, default: str | None = None) -> Expr:
    return f"{name}: {annotation}" + (f" = {default}" if default else "")


def without_trailing(arguments: Sequence[Expr], *defaults: Expr) -> list[Expr]:
    """Positional arguments, less those at the end that say only what is assumed."""
    kept = list(arguments)
    while kept and kept[-1] in defaults:
        kept.pop()
    return kept


def deferred(code: Expr) -> Expr:
    """A function without parameters that gives what the code gives."""
    return code.function if isinstance(code, Call) and not code.arguments else Lambda(code)


def unpacking(targets: Sequence[Expr], outputs: Expr) -> Statement:
    """For a call that gives nothing, one value or a tuple."""
    if not targets:
        return Simple("", outputs)
    return Assign(targets[0] if len(targets) == 1 else tuple_of(targets), outputs)


def do(function: Expr, /, *arguments: Expr, **keywords: Expr | None) -> Simple:
    return Simple("", call(function, *arguments, **keywords))


def returning(value: Expr) -> Simple:
    return Simple("return", value)


def raising(function: Expr, /, *arguments: Expr) -> Simple:
    return Simple("raise", call(function, *arguments))


EMPTY = tuple_of([])
