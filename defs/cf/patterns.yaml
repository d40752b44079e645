# Simplifications.
odsgen: 1

canonicalizers:
  module: odsgen.hooks.folds.cf
  ops: [br, cond_br, switch]

patterns:
  AssertTrue: {match: "assert(true, _)", replace: []}
  BranchOnTrue: {match: "cond_br(true, $values, _, $block, _)", replace: "br($values, $block)"}
  BranchOnFalse: {match: "cond_br(false, _, $values, _, $block)", replace: "br($values, $block)"}
  BranchEitherWay: {match: "cond_br(_, $values, $values, $block, $block)", replace: "br($values, $block)"}
