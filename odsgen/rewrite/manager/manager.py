"""The pass manager: runs a pipeline, verifies after each pass, and lets instruments watch."""

from __future__ import annotations

from odsgen.ir import Context, Diagnostic, Operation, SymbolTables, VerificationError
from odsgen.ir.analysis.verifier import verify
from odsgen.ir.diagnostics.hook_faults import note_op
from odsgen.ir.structure.collector import rare_full_collections
from odsgen.limits import deep_recursion
from odsgen.rewrite.manager.passes import PipelineError, suggest
from odsgen.rewrite.manager.pipeline import ANY, Pipeline, Step
from odsgen.rewrite.manager.registry import PassRegistry
from odsgen.rewrite.manager.syntax import parse_pipeline
from odsgen.rewrite.rewriter import RewriteError
from odsgen.rewrite.running import DEBUG_TOPICS, running, show_diagnostic, write_to_stderr

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable

    from odsgen.rewrite.manager.instruments import PassInstrument
    from odsgen.rewrite.manager.passes import Pass


class PassManager(Pipeline):
    """The outermost pipeline. Its text is that of `--pass-pipeline`, in which `builtin.module(...)` may be left out.

    In place of text, `pipeline` may be a `Pass`, or a list of passes and texts.
    `anchor` names another op than the module to run on.

    `debug` names the topics to trace, and `log` takes the trace. `on_diagnostic` takes the warnings and remarks of
    passes. Both write to standard error unless they are given.
    """

    def __init__(
        self,
        pipeline: str | Pass | Iterable[str | Pass] = "",
        *,
        anchor: str = "builtin.module",
        registry: PassRegistry | None = None,
        verify_each: bool = True,
        instruments: Iterable[PassInstrument] = (),
        debug: Iterable[str] = (),
        log: Callable[[str], object] = write_to_stderr,
        on_diagnostic: Callable[[Diagnostic], object] = show_diagnostic,
    ) -> None:
        super().__init__(anchor, registry or PassRegistry())
        self.verify_each = verify_each
        self.instruments = list(instruments)
        self.debug = frozenset([debug] if isinstance(debug, str) else debug)
        self.log = log
        self.on_diagnostic = on_diagnostic
        for topic in sorted(self.debug.difference(DEBUG_TOPICS)):
            advice = suggest(topic, DEBUG_TOPICS) or f"the topics are {', '.join(DEBUG_TOPICS)}"
            raise PipelineError(f"unknown debug topic '{topic}'", advice)
        if not isinstance(pipeline, str):
            for each in pipeline if hasattr(pipeline, "__iter__") else [pipeline]:
                self.add(each)
            return
        elements = parse_pipeline(pipeline)
        if len(elements) == 1 and elements[0].nested is not None and elements[0].name in (self.anchor, ANY):
            self.anchor, elements = elements[0].name, elements[0].nested
        self._add_elements(elements)

    def run(self, op: Operation, *, assume_verified: bool = False) -> None:
        """Transform `op` in place. Raises `ir.Error` if it is not valid, or if a pass fails or leaves it invalid."""
        if not isinstance(op, Operation):
            raise TypeError(f"passes run on an op, such as ir.parse gives, but got {op!r:.80}")
        if self.anchor not in (op.name, ANY):
            advice = "to run on other ops, write the pipeline as 'any(...)'"
            raise RewriteError(op._diagnostic(f"the pipeline is for '{self.anchor}', not for '{op.name}'; {advice}"))
        if not assume_verified:
            op.verify()
        with deep_recursion(), rare_full_collections():
            self._run_pipeline(self, op, None)
        if not self.verify_each and self.steps:
            self._verify(op, None, "one of the passes")

    def _run_pipeline(self, pipeline: Pipeline, op: Operation, tables: SymbolTables | None) -> None:
        for step in pipeline.steps:
            if isinstance(step, Step):
                self._run_pass(step, op, tables)
            else:
                self._run_nested(step, op, tables)

    def _run_nested(self, pipeline: Pipeline, parent: Operation, tables: SymbolTables | None) -> None:
        _check_anchor(pipeline.anchor, parent)
        shared = SymbolTables()  # A pass may not touch its op's neighbours, so their tables stay good.
        for op in list(parent._children()):
            if op.name == pipeline.anchor or (pipeline.anchor == ANY and "IsolatedFromAbove" in op.traits):
                self._run_pipeline(pipeline, op, None if "SymbolTable" in op.traits else shared)
        if self.verify_each:
            self._verify(parent, tables, f"pipeline '{pipeline}'")

    def _run_pass(self, step: Step, op: Operation, tables: SymbolTables | None) -> None:
        definition = step.definition
        for instrument in self.instruments:
            instrument.before_pass(definition, op)
        token, failed = running.set((self, definition.name)), True
        try:
            definition._call(op, step.options)
            if self.verify_each:
                self._verify(op, tables, f"pass '{definition.name}'")
            failed = False
        except Exception as error:
            note_op(error, op)
            raise
        finally:
            running.reset(token)
            for instrument in reversed(self.instruments):
                instrument.after_pass(definition, op, failed=failed)

    def _verify(self, op: Operation, tables: SymbolTables | None, culprit: str) -> None:
        try:
            verify(op, tables)
        except VerificationError as error:
            blame = Diagnostic(f"{culprit} left the IR invalid; it was valid before", severity="note")
            for diagnostic in error.diagnostics:
                diagnostic.notes = (*diagnostic.notes, blame)
            raise


def _check_anchor(anchor: str, parent: Operation) -> None:
    if anchor == ANY:
        return
    context = Context.current()
    op_class = next((type(op) for op in parent._children() if op.name == anchor), None) or context.op_class(anchor)
    if op_class is None or not op_class.is_registered:
        dialect = context.dialect(anchor.partition(".")[0])
        advice = suggest(anchor, dialect.ops if dialect else ())
        problem = "which is not a registered op" + (f"; {advice}" if advice else "")
    elif "IsolatedFromAbove" not in op_class.traits:
        problem = "which is not isolated from above"
    else:
        return
    raise RewriteError(parent._diagnostic(f"cannot run a pipeline on '{anchor}', {problem}"))
