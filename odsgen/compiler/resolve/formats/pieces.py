"""Directives that are declared as pieces of format: each use is replaced by the piece, with its arguments put in."""

from __future__ import annotations

from collections.abc import Iterator, Mapping

from odsgen.compiler.diagnostics import did_you_mean
from odsgen.compiler.diagnostics.mistake import AlreadyReported, Mistake
from odsgen.compiler.frozen import replace
from odsgen.compiler.load.declarations import DirectiveDecl
from odsgen.compiler.load.nodes import Text
from odsgen.compiler.resolve.namespace import Entry
from odsgen.compiler.resolve.scope import Scope
from odsgen.compiler.syntax.parse import parse_format
from odsgen.compiler.syntax.tree import MAX_NESTING, Node, too_deep


def expanded_format(text: Text, scope: Scope) -> Node:
    """The format's tree, in which only directives in Python are left."""
    format = parse_format(text)
    return _expanded(format, replace(scope, expansions=[0]), 0)[0] if "custom" in text.value else format


def parameter_names(declared: DirectiveDecl) -> list[Text]:
    """Without the dots after the last."""
    names = _written_names(declared)
    return [*names[:-1], *(Text.at(last.value.removesuffix("..."), last.span) for last in names[-1:])]


def repeats(declared: DirectiveDecl, use: Node) -> int:
    """How many further arguments the last parameter takes, which it can if its name ends in dots."""
    names = _written_names(declared)
    return max(len(use.children) - len(names), 0) if names and names[-1].value.endswith("...") else 0


def _written_names(declared: DirectiveDecl) -> list[Text]:
    return [each if isinstance(each, Text) else each[0] for each in declared.parameters]


def check_piece(entry: Entry[DirectiveDecl]) -> Node:
    """Its tree. Raises the mistake that it has whatever uses it."""
    declared = entry.decl
    assert declared.format
    for key in "module", "optional", "starts", "local":
        if key in declared.key_spans:
            message = f"'{key}' is for a directive in Python, and this one has a format"
            raise Mistake("misplaced-key", declared.key_spans[key], message)
    piece, places = parse_format(declared.format), {f"${name.value}": name.span for name in parameter_names(declared)}
    for node in piece.walk():
        if node.kind == "variable" and node.word not in places:
            advice = did_you_mean(node.word, places) or "list it under 'parameters'"
            message = f"directive '{entry.name.value}' has no parameter '{node.word[1:]}'"
            raise Mistake("unknown-name", node.span, message, help=advice)
        if node.kind == "variable":
            entry.space.links.add(node, places[node.word])
    return piece


def _expanded(node: Node, scope: Scope, depth: int) -> list[Node]:
    if depth > MAX_NESTING and scope.expanding:
        raise too_deep(node.span)
    if node.kind == "anchored" and _piece_called(node.children[0], scope):
        return _anchored(_expanded(node.children[0], scope, depth), node)
    if entry := _piece_called(node, scope):
        scope.space.link(node, entry)
        if entry.decl.broken:
            raise AlreadyReported
        names = parameter_names(entry.decl)
        names += names[-1:] * repeats(entry.decl, node)
        inside = scope.entered(entry.name, names, scope.space, node)
        # Where the last parameter takes several, it stands for the first of them.
        arguments = {f"${name.value}": given for name, given in [*zip(names, node.children, strict=True)][::-1]}
        piece = _filled(entry.space.once(("piece", entry), entry.name, lambda: check_piece(entry)), arguments, entry)
        return [each for child in piece.children for each in _expanded(child, inside, depth)]
    if not node.children:
        return [node]
    children = (each for child in node.children for each in _expanded(child, scope, depth + (node.kind != "sequence")))
    return [replace(node, children=tuple(children))]


def _piece_called(node: Node, scope: Scope) -> Entry[DirectiveDecl] | None:
    entry = scope.space.directives.find(node.word) if node.kind == "custom" else None
    return entry if entry and entry.decl.format else None


def _filled(node: Node, arguments: Mapping[str, Node], entry: Entry[DirectiveDecl]) -> Node:
    """The directives that a piece uses are those of its own dialect."""
    if node.kind == "variable":
        return arguments[node.word]
    is_own = node.kind == "custom" and node.word in entry.space.directives.own
    children = tuple(_filled(child, arguments, entry) for child in node.children)
    return replace(node, word=f"{entry.space.name}.{node.word}" if is_own else node.word, children=children)


def _anchored(elements: list[Node], use: Node) -> list[Node]:
    """`custom<Name>(...)^`: a piece that is one optional group gives its inside; another, its first variable."""
    if len(elements) == 1 and elements[0].kind == "optional" and len(elements[0].children) == 1:
        return list(elements[0].children[0].children)
    anchor = next(_with_variables(elements), None)
    return [replace(use, children=(each,)) if each is anchor else each for each in elements]


def _with_variables(elements: list[Node]) -> Iterator[Node]:
    return (element for element in elements if any(node.kind == "variable" for node in element.walk()))
