"""`--inline`: goes through the functions, callees first, replacing their calls and simplifying them."""

from __future__ import annotations

from odsgen import ir
from odsgen.passes.general.inline.splicing import Body, Refusal, inline_call
from odsgen.passes.graphs import post_order, search_trees
from odsgen.rewrite import PassManager, PipelineError
from odsgen.rewrite.calls import CallGraph, functions_in
from odsgen.rewrite.manager.syntax import parse_pipeline
from odsgen.rewrite.running import describe, running, tracer

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping, Sequence

    Edges = Mapping[ir.Operation, Sequence[ir.Operation]]

# A function may grow to this many ops, and `_GROWTH` more for each op in the input.
MOST_OPS, _GROWTH = 100_000, 100


def inline(
    root: ir.Operation,
    *,
    default_pipeline: str = "canonicalize",
    op_pipelines: str = "",
    max_iterations: int = 4,
    inlining_threshold: int = -1,
) -> None:
    if "SymbolTable" not in root.traits:
        raise root.error("is not a symbol table, so --inline cannot run on it")
    simplify = _Simplifier(default_pipeline, op_pipelines)
    most_ops = MOST_OPS + _GROWTH * sum(1 for _ in root.walk())
    for function in functions_in(root):
        simplify(function)
    rounds = 0
    while True:
        graph = CallGraph(root)
        graph.erase_unused()
        # Simplifying can turn an indirect call into a direct one, which the next round finds.
        if rounds == max_iterations or not _Round(graph, simplify, inlining_threshold, most_ops).run():
            return
        rounds += 1


class _Simplifier:
    """Runs on a function the passes that the options name for it."""

    def __init__(self, default: str, by_op: str) -> None:
        self._default = default
        self._managers: dict[str, PassManager] = {}
        for element in parse_pipeline(by_op):
            if element.nested is None:
                raise PipelineError("option 'op-pipelines' of pass 'inline' must be like 'func.func(canonicalize,cse)'")
            self._managers.setdefault(element.name, _manager("", element.name))._add_elements(element.nested)

    def __call__(self, function: ir.Operation) -> None:
        if function.name not in self._managers:
            self._managers[function.name] = _manager(self._default, function.name)
        if "IsolatedFromAbove" in function.traits:
            manager = self._managers[function.name]
            manager._run_pipeline(manager, function, None)


def _manager(pipeline: str, anchor: str) -> PassManager:
    now = running.get()
    outer = now[0] if now else PassManager()
    inner = PassManager(pipeline, anchor=anchor, registry=outer.registry, verify_each=False, debug=outer.debug)
    inner.log, inner.on_diagnostic = outer.log, outer.on_diagnostic
    return inner


class _Round:
    def __init__(self, graph: CallGraph, simplify: _Simplifier, threshold: int, most_ops: int) -> None:
        self._graph, self._simplify, self._threshold, self._most_ops = graph, simplify, threshold, most_ops
        self._trace = tracer("inlining")
        self._bodies: dict[ir.Operation, Body] = {}
        self._callees = {each: list(filter(None, map(graph.callee, each.walk()))) for each in graph.functions}
        self._groups = _mutual_callers(self._callees)
        self._recursive = {f for group in self._groups for f in group if len(group) > 1 or f in self._callees[f]}
        # A function with one call is inlined before its own calls are, or a chain would be copied at each link.
        called = {callee for callees in self._callees.values() for callee in callees} - self._recursive
        self._waiting = {each for each in called if len(graph.uses._users[each]) == 1 and graph.is_only_called(each)}

    def run(self) -> bool:
        """Returns whether a call was inlined."""
        pending = [each for group in self._groups for each in group if each not in self._waiting]
        has_inlined = False
        while pending:
            has_inlined |= self._expand(pending.pop(), pending)
        return has_inlined

    def _expand(self, caller: ir.Operation, pending: list[ir.Operation]) -> bool:
        ops = list(caller.walk())[:0:-1] if self._callees[caller] else []
        size, has_inlined = len(ops), False
        while ops:
            call = ops.pop()
            callee = self._graph.callee(call) if call.parent_block else None
            if callee is None:
                continue
            try:
                copies = inline_call(call, self._body(call, callee, size))
            except Refusal as refusal:
                if self._trace:
                    self._trace(f"{describe(call)} stays: {refusal}")
                if callee in self._waiting:
                    self._waiting.remove(callee)
                    pending.append(callee)
                continue
            if self._trace:
                self._trace(f"{describe(call)} is replaced by the body of @{ir.symbol_name(callee)}")
            ops += reversed(copies)
            size, has_inlined = size + len(copies) - 1, True
        if has_inlined:
            self._simplify(caller)
            self._bodies.pop(caller, None)
        return has_inlined

    def _body(self, call: ir.Operation, callee: ir.Operation, caller_size: int) -> Body:
        if callee in self._recursive:
            raise Refusal("the callee is recursive")
        if callee not in self._bodies:
            self._bodies[callee] = Body(callee, self._graph.functions[callee])
        body = self._bodies[callee]
        if self._threshold == 0 or 0 < self._threshold < len(body.depths) * 100 // caller_size:
            raise Refusal(f"the callee has more than {self._threshold}% of the caller's ops")
        if self._graph.uses._tables._table_around(call.parent_block) is not callee.parent_op and body.names_symbols():
            raise Refusal("the callee names symbols, and stands in another symbol table")
        if caller_size + len(body.depths) > self._most_ops:
            advice = "mark a function no_inline, or set inlining-threshold"
            raise call.error(f"cannot be inlined: its function would pass the limit of {self._most_ops} ops; {advice}")
        return body


def _mutual_callers(callees: Edges) -> list[list[ir.Operation]]:
    """The strongly connected components, callers first."""
    callers: dict[ir.Operation, list[ir.Operation]] = {function: [] for function in callees}
    for caller, called in callees.items():
        for callee in called:
            callers[callee].append(caller)
    return list(search_trees(reversed(post_order(callees, callees.__getitem__)), callers.__getitem__))
