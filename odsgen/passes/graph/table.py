"""The pass that draws the IR, by name. Its module is imported only to be run."""

from odsgen.rewrite import Pass

PASSES = (
    Pass(
        "view-op-graph",
        "odsgen.passes.graph.graphviz:view_op_graph",
        summary="print the ops and the values between them to standard error, for Graphviz",
        title="ViewOpGraphPass",
    ),
)
