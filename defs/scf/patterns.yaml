# Simplifications. They all move regions, which no pattern can state.
odsgen: 1

canonicalizers:
  module: odsgen.hooks.folds.scf
  ops: [if, index_switch, execute_region, for, while, parallel, forall]
