"""`--view-op-graph`: an op is a node, or a cluster if it has regions, and a use of a value is an edge."""

from __future__ import annotations

import sys
from itertools import count, pairwise

from odsgen import ir
from odsgen.ir.writer.names import Names
from odsgen.limits import deep_recursion

_IN_LABEL = {ord("\n"): "\\n"} | {ord(character): f"\\{character}" for character in '\\"{}<>|'}


def view_op_graph(
    root: ir.Operation,
    *,
    max_label_len: int = 20,
    print_attrs: bool = True,
    print_control_flow_edges: bool = False,
    print_data_flow_edges: bool = True,
    print_result_types: bool = True,
) -> None:
    graph = _Graph(root, max_label_len, attributes=print_attrs, types=print_result_types)
    with deep_recursion():
        lines = graph.op(root, "  ")
    edges = graph.control_flow_edges() if print_control_flow_edges else []
    edges += graph.data_flow_edges() if print_data_flow_edges else []
    sys.stderr.write("\n".join(["digraph G {", "  compound = true;", *lines, *edges, "}\n"]))
    sys.stderr.flush()


class _Graph:
    """Numbers the nodes as it spells them, so the edges come afterwards."""

    def __init__(self, root: ir.Operation, longest: int, *, attributes: bool, types: bool) -> None:
        self._longest = max(longest, 0)
        self._shows_attributes = attributes
        self._shows_types = types
        self._names = Names(root, generic=False).values
        self._ops = list(root.walk(post_order=True))
        kinds = dict.fromkeys(op.name for op in self._ops)
        self._hues = {name: index / len(kinds) for index, name in enumerate(kinds)}
        self._numbers = count(1)
        self._nodes: dict[ir.Operation | ir.Value, int] = {}  # of ops and of block arguments
        self._blocks: list[ir.Block] = []

    def op(self, op: ir.Operation, indent: str) -> list[str]:
        if not op.regions:
            self._nodes[op] = number = next(self._numbers)
            color = f'fillcolor = "{self._hues[op.name]:f} 0.3 0.95"'
            return [f'{indent}v{number} [{color}, label = "{self._record(op)}", shape = Mrecord, style = filled];']
        label = _escaped(op.name)
        if self._shows_types:
            label += f" : ({_escaped(', '.join(str(result.type) for result in op.results))})"
        if self._shows_attributes:
            label += f"\\l{self._attributes(op)}"
        self._nodes[op], lines = self._open_cluster(label, indent)
        for region in op.regions:
            for block in region.blocks:
                lines += self._block(block, indent + "  ")
        return [*lines, indent + "}"]

    def _block(self, block: ir.Block, indent: str) -> list[str]:
        _, lines = self._open_cluster("", indent)
        for argument in block.arguments:
            self._nodes[argument] = number = next(self._numbers)
            lines.append(f'{indent}  v{number} [label = "{self._definition(argument)}", shape = Mrecord];')
        for op in block:
            lines += self.op(op, indent + "  ")
        self._blocks.append(block)
        return [*lines, indent + "}"]

    def _open_cluster(self, label: str, indent: str) -> tuple[int, list[str]]:
        """An edge cannot end at a cluster, so each has an invisible node, whose number follows its own."""
        cluster, anchor = next(self._numbers), next(self._numbers)
        return anchor, [
            f"{indent}subgraph cluster_{cluster} {{",
            f'{indent}  v{anchor} [label = " ", shape = plain];',
            f'{indent}  label = "{label}";',
        ]

    def _record(self, op: ir.Operation) -> str:
        operands = "|".join(f"<arg{self._port(value)}> {self._names[value]}" for value in op.operands)
        results = "|".join(self._definition(result) for result in op.results)
        attributes = self._attributes(op)
        title = f"{_escaped(op.name)}\\l" + (attributes and f"\\l{attributes}")
        return "{" + (operands and f"{{{operands}}}|") + title + (results and f"|{{{results}}}") + "}"

    def _definition(self, value: ir.Value) -> str:
        type = f" {self._shortened(value.type)}" if self._shows_types else ""
        return f"<res{self._port(value)}> {self._names[value]}{type}"

    def _attributes(self, op: ir.Operation) -> str:
        entries = sorted(op.attributes.items()) if self._shows_attributes else ()
        return "".join(f"{_escaped(name)}: {self._shortened(value)}\\l" for name, value in entries)

    def _shortened(self, item: ir.Type | ir.Attribute) -> str:
        text = str(item)
        return _escaped(text[: self._longest] + "..." if len(text) > self._longest else text)

    def _port(self, value: ir.Value) -> str:
        return "".join(character if character.isalnum() else "_" for character in self._names[value])

    def control_flow_edges(self) -> list[str]:
        return [self._edge(*pair, "dashed") for block in self._blocks for pair in pairwise(block)]

    def data_flow_edges(self) -> list[str]:
        uses = [(value.defining_op or value, op, value) for op in self._ops for value in op.operands]
        return [self._edge(tail, op, "solid", self._port(value)) for tail, op, value in uses if tail in self._nodes]

    def _edge(self, tail: ir.Operation | ir.Value, head: ir.Operation, style: str, port: str = "") -> str:
        start, end, clusters = f"v{self._nodes[tail]}", f"v{self._nodes[head]}", ""
        if head.regions:
            clusters += f"lhead = cluster_{self._nodes[head] - 1}, "
        elif port:
            end += f":arg{port}:n"
        if isinstance(tail, ir.Operation) and tail.regions:
            clusters += f"ltail = cluster_{self._nodes[tail] - 1}, "
        elif port:
            start += f":res{port}:s"
        return f"  {start} -> {end}[{clusters}style = {style}];"


def _escaped(text: str) -> str:
    return text.encode(errors="replace").decode().translate(_IN_LABEL)
