"""What names mean inside an expression, and the arguments of traits, constraints and macros."""

from __future__ import annotations

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import field
from typing import TypeVar

from odsgen.compiler import frozen
from odsgen.compiler.diagnostics import Note, Span
from odsgen.compiler.diagnostics.mistake import Mistake
from odsgen.compiler.frozen import replace
from odsgen.compiler.load.nodes import Text
from odsgen.compiler.model.expressions import Constraint, Expr, Part
from odsgen.compiler.model.sorts import Class, Sort
from odsgen.compiler.resolve.namespace import Namespace, cycle_mistake
from odsgen.compiler.syntax.parse import parse_expression
from odsgen.compiler.syntax.tree import MAX_NESTING, Node, too_deep

T = TypeVar("T")

_MOST_EXPANSIONS = 20_000
_LISTS = ("names", "allowed", "widths", "ranks", "lengths", "values", "ops")  # As the prelude names such parameters.
_VARIABLE = re.compile(r"\$(\w+)")
_TARGET = re.compile(r"\$?(\w+)")
_ESCAPES = {"n": "\n", "t": "\t"}


@frozen.entity
class Argument:
    """What was written for a parameter. It is read where it is used: as a name, text, constraint or expression."""

    node: Node
    scope: Scope
    is_default: bool = False  # If so and it is text, the parameters in it are filled in.

    @property
    def written(self) -> str:
        """Its text, with the parameters in it filled in."""

        def filled(match: re.Match[str]) -> str:
            value = self.scope.names.get(match[1])
            return value.written if isinstance(value, Argument) else match[0]

        return _VARIABLE.sub(filled, self.node.text) if self.scope.names else self.node.text

    def followed(self) -> Argument:
        """The argument that this one only passes on, if it does."""
        passed = self.scope.names.get(self.node.word[1:]) if self.node.kind == "variable" else None
        return passed.followed() if isinstance(passed, Argument) else self

    def items(self) -> list[Argument]:
        """The items of a list; anything else is a list of one."""
        found = self.followed()
        if found.node.kind != "list":
            return [found]
        return [Argument(child, found.scope).followed() for child in found.node.children]


@frozen.entity
class Members:
    """What one class declares itself; its bases may declare more fields."""

    fields: dict[str, Part]
    constructor: tuple[Part, ...] | None
    unwraps: str | None


@frozen.entity
class Scope(ABC):
    """Expressions, constraints and the members of classes can each hold the others.

    So the code for one asks its scope for the others, and only `language.py` knows all three.
    """

    space: Namespace
    names: Mapping[str, Expr | Argument] = field(default_factory=dict)
    parts: Mapping[str, Part | None] = field(default_factory=dict)  # None stands for one with a mistake.
    lost_parts: Mapping[str, Span] = field(default_factory=dict)  # Where those with a mistake are declared.
    lets: Mapping[str, Span] = field(default_factory=dict)  # Where the names from an op's `let` are declared.
    is_op: bool = False  # Whether `$self`, `operands` and the like exist.
    is_incomplete: bool = False  # Whether parts may have been lost to a mistake.
    bare_parts: bool = False  # Whether a part may be named without `$`, as in a trait's arguments.
    expanding: tuple[Text, ...] = ()
    expansions: list[int] = field(default_factory=lambda: [0])  # A counter that the scopes of one item share.

    @abstractmethod
    def expression(self, node: Node, expected: Sort | None = None) -> Expr:
        """`expected` only says which enum a bare word belongs to; the result may be of any sort."""

    @abstractmethod
    def constraint(self, node: Node) -> Constraint: ...

    @abstractmethod
    def members(self, cls: Class) -> Members: ...

    def top(self, space: Namespace | None = None) -> Scope:
        """The scope of a declaration in that dialect, or in this one: it has no variables."""
        return type(self)(space or self.space)

    def binding(self, names: Mapping[str, Expr | Argument]) -> Scope:
        return replace(self, names={**self.names, **names})

    def count_expansion(self, use: Node) -> None:
        self.expansions[0] += 1
        if self.expansions[0] > _MOST_EXPANSIONS:
            raise Mistake(
                "too-large", use.span, f"this expands more than {_MOST_EXPANSIONS:,} times, which is the limit"
            )

    def entered(
        self,
        name: Text,
        parameters: Sequence[Text],
        space: Namespace,
        use: Node,
        optional: Sequence[tuple[Text, Text]] = (),
    ) -> Scope:
        """The scope of the body of `name`, whose `parameters` and `optional` ones stand for the arguments at `use`."""
        if name in self.expanding:
            raise cycle_among(self.expanding[self.expanding.index(name) :])
        if len(self.expanding) >= MAX_NESTING:
            raise too_deep(use.span)
        self.count_expansion(use)
        words = [each.value for each in parameters] + [each.value for each, _ in optional]
        if len(parameters) != len(use.children):
            check_count(use, words, optional=len(optional), notes=[Note(name.span, "it is defined here")])
        caller = replace(self, bare_parts=True) if use.children else self
        names = {word: Argument(node, caller) for word, node in zip(words, use.children, strict=False)}
        inside = replace(self, space=space, names=names, bare_parts=False, expanding=(*self.expanding, name))
        for parameter, default in optional[len(use.children) - len(parameters) :]:
            inside = inside.binding({parameter.value: Argument(parse_expression(default), inside, is_default=True)})
        return inside


def cycle_among(names: Sequence[Text]) -> Mistake:
    """Each name depends on the next, and the last on the first. It is one mistake, wherever it is entered."""
    first = min(range(len(names)), key=lambda at: names[at].span.start)
    return cycle_mistake([*names[first:], *names[: first + 1]])


def reading_quotes(resolve: Callable[[Scope], T], scope: Scope) -> T:
    """ODS quotes the names and expressions among a trait's arguments. If as text they make no sense, they are those."""
    try:
        return resolve(scope)
    except Mistake:
        arguments = {name: value.followed() for name, value in scope.names.items() if isinstance(value, Argument)}
        if not any(item.node.kind == "string" for argument in arguments.values() for item in argument.items()):
            raise
    return resolve(scope.binding({name: replace(a, node=_quoted(a.node)) for name, a in arguments.items()}))


def _quoted(node: Node) -> Node:
    if node.kind == "list":
        return replace(node, children=tuple(map(_quoted, node.children)))
    return replace(node, kind="quoted") if node.kind == "string" else node


def unquoted(node: Node) -> Node:
    """The expression inside a string."""
    if "\\" in node.word:
        return parse_expression(Text.at(string_value(node), node.span))
    return parse_expression(node.source, node.word_start + 1, node.word_start + len(node.word) - 1)


def check_count(use: Node, parameters: Sequence[str], *, optional: int = 0, notes: Iterable[Note] = ()) -> None:
    most, given = len(parameters), len(use.children)
    lacks_brackets = most - optional == 1 < given and parameters[0] in _LISTS and _are_items(use)
    if not most - optional <= given <= most or (lacks_brackets and use.children[0].kind != "variable"):
        shown = parameters[:1] if lacks_brackets else parameters
        count = f"{most - optional} to {most}" if optional and not lacks_brackets else str(len(shown) or "no")
        names = f" ({', '.join(shown)})" if shown else ""
        message = f"'{use.word}' takes {count} argument{'s' * (count != '1')}{names}, but is given {given}"
        advice = f"write a list: {use.word}<[{', '.join(child.text for child in use.children)}]>"
        raise Mistake("argument-count", use.span, message, help=advice if lacks_brackets else None, notes=notes)


def _are_items(use: Node) -> bool:
    """Whether the arguments could stand in one list: none is a list itself, and all or none are text."""
    kinds = {child.kind for child in use.children}
    return use.kind == "generic" and "list" not in kinds and ("string" not in kinds or len(kinds) == 1)


def string_value(node: Node) -> str:
    return re.sub(r"\\(.)", lambda match: _ESCAPES.get(match[1], match[1]), node.word[1:-1], flags=re.DOTALL)


def plain_word(argument: Argument) -> str:
    """A name or text, however it was written: `a`, `$a` or `"a"`."""
    found = argument.followed()
    return string_value(found.node) if found.node.kind in ("string", "quoted") else found.written.removeprefix("$")


def target_places(targets: Node) -> dict[str, Span]:
    """The variables of a loop, and where each is declared."""
    words = _TARGET.finditer(targets.source.value, targets.start, targets.end)
    return {word[1]: targets.source.span_of(*word.span()) for word in words}
