"""Pipelines: passes in order with their options, and pipelines for the ops one level down."""

from __future__ import annotations

from odsgen.rewrite.manager.passes import Pass, PipelineError, op_name
from odsgen.rewrite.manager.syntax import parse_options, parse_pipeline, spell_option

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Mapping
    from typing import Self

    from odsgen.ir import Operation
    from odsgen.rewrite.manager.registry import PassRegistry
    from odsgen.rewrite.manager.syntax import Element

ANY = "any"


class Step:
    """A pass with the options that were given for it."""

    def __init__(self, definition: Pass, options: Mapping[str, object]) -> None:
        self.definition = definition
        self.options = options

    def __str__(self) -> str:
        options = " ".join([f"{name.replace('_', '-')}={spell_option(value)}" for name, value in self.options.items()])
        return f"{self.definition.name}{{{options}}}" if options else self.definition.name


class Pipeline:
    """What to run on ops named `anchor`; "any" stands for every op that is isolated from above."""

    def __init__(self, anchor: str, registry: PassRegistry) -> None:
        self.anchor = anchor
        self.registry = registry
        self.steps: list[Step | Pipeline] = []

    def add(self, passes: Pass | str, /, **options: object) -> Self:
        """Append a pass, or those in a text such as "canonicalize{top-down=false},func.func(cse)".

        Keyword arguments are options for a single pass.
        """
        if isinstance(passes, Pass):
            self._add_pass(passes, options)
        elif not isinstance(passes, str):
            advice = "@define_pass makes a pass of a function, which can run patterns with apply_patterns"
            raise TypeError(f"expected a Pass or the text of a pipeline, but got {passes!r:.80}; {advice}")
        elif options:
            self._add_pass(self.registry[passes], options)
        else:
            self._add_elements(parse_pipeline(passes))
        return self

    def nest(self, anchor: str | type[Operation]) -> Pipeline:
        """Append and return a pipeline for the ops of that name or class that are directly inside this one's."""
        nested = Pipeline(op_name(anchor), self.registry)
        self.steps.append(nested)
        return nested

    def _add_elements(self, elements: Iterable[Element], expanding: tuple[Pass, ...] = ()) -> None:
        for element in elements:
            if element.nested is None:
                self._add_pass(self.registry[element.name], parse_options(element.options), expanding)
            elif "." in element.name or element.name == ANY:
                self.nest(element.name)._add_elements(element.nested, expanding)
            else:
                advice = "options go in braces" if self.registry.find(element.name) else "write one such as 'func.func'"
                raise PipelineError(f"'{element.name}' before '(' is not the full name of an op", advice)

    def _add_pass(self, definition: Pass, given: Mapping[str, object], expanding: tuple[Pass, ...] = ()) -> None:
        options = definition._read_options(given)
        if definition in expanding:
            raise PipelineError(f"the pipeline of pass '{definition.name}' contains that pass itself")
        if definition.pipeline is not None:
            self._add_elements(parse_pipeline(definition.pipeline), (*expanding, definition))
        elif definition.anchor in (None, self.anchor):
            self.steps.append(Step(definition, options))
        elif self.anchor == "builtin.module" and definition.anchor:
            self.nest(definition.anchor).steps.append(Step(definition, options))
        else:
            raise PipelineError(f"pass '{definition.name}' runs on '{definition.anchor}', not on '{self.anchor}'")

    def __str__(self) -> str:
        return f"{self.anchor}({','.join(map(str, self.steps))})"
