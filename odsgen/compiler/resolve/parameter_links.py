"""Links the variables of traits, constraints and macros to their declarations, whether or not anything uses them."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from contextlib import suppress

from odsgen.compiler.diagnostics import Span
from odsgen.compiler.diagnostics.mistake import Mistake
from odsgen.compiler.load import declarations as decl
from odsgen.compiler.load.nodes import Text
from odsgen.compiler.resolve.links import Links
from odsgen.compiler.resolve.namespace import Namespace
from odsgen.compiler.resolve.scope import target_places
from odsgen.compiler.syntax.parse import parse_each, parse_expression
from odsgen.compiler.syntax.tree import Node

_IN_PROSE = re.compile(r"\$\$|\$(\w+)|(?<=\$\{)(\w+)(?=\|)")


def link_parameters(space: Namespace) -> None:
    for table in space.constraints, space.traits, space.functions:
        for declared in (entry.decl for entry in table.own.values()):
            if isinstance(declared, decl.ConstraintDecl | decl.TraitDecl | decl.FunctionDecl):
                names = declared.parameters if isinstance(declared, decl.FunctionDecl) else declared.parameter_names
                bound = {name.value: name.span for name in names if isinstance(name, Text)}
                if bound:
                    _Body(bound, space.links).link(declared)


class _Body:
    """What has a syntax error is passed over: that is reported elsewhere."""

    def __init__(self, bound: Mapping[str, Span], links: Links) -> None:
        self.bound = bound
        self.links = links

    def link(self, declared: decl.ConstraintDecl | decl.TraitDecl | decl.FunctionDecl) -> None:
        if isinstance(declared, decl.FunctionDecl):
            self._expressions([declared.is_])
            return
        self._expressions(default for _, default in declared.optional)
        if isinstance(declared, decl.TraitDecl):
            self._expressions([*declared.traits, *(body for _, body in declared.methods)])
        else:
            self._expressions(
                [declared.is_, declared.usual, declared.buildable, *(text for pair in declared.from_ for text in pair)]
            )
            self._prose(declared.summary)
        for rule in declared.rules:
            if isinstance(rule, Text):
                self._expressions([rule])
            else:
                self._rule(*rule)

    def _rule(self, summary: Text, rule: decl.RuleDecl) -> None:
        inside = self
        with suppress(Mistake):
            inside = self._loop(parse_each(rule.each).children) if rule.each else self
        inside._expressions([rule.holds, rule.at])
        inside._prose(rule.message)
        self._prose(summary)

    def _loop(self, clause: tuple[Node, ...]) -> _Body:
        self._tree(clause[1])
        return _Body({**self.bound, **target_places(clause[0])}, self.links)

    def _expressions(self, texts: Iterable[Text | None]) -> None:
        for text in filter(None, texts):
            with suppress(Mistake):
                self._tree(parse_expression(text))

    def _tree(self, node: Node) -> None:
        if node.kind in ("variable", "apply") and node.word[1:] in self.bound:
            self.links.add(node, self.bound[node.word[1:]])
        inside, children = self, node.children
        if node.kind == "comprehension":
            inside, children = self._loop(children[1:]), (children[0], *children[3:])
        for child in children:
            inside._tree(child)

    def _prose(self, text: Text | None) -> None:
        for place in _IN_PROSE.finditer(text.value) if text else ():
            if text and (parameter := self.bound.get(place[1] or place[2])):
                self.links.add(text.span_of(*place.span()), parameter)
