# Directives and traits for ops with regions and branches.
odsgen: 1

directives:
  InductionVariable:
    summary: "`%i`: the name of a region's first argument."
    parameters: {arguments: arguments}
    starts: ["%"]
    module: &loops odsgen.hooks.prelude.directives.loops
  InductionVariableType:
    summary: "`: type`, or nothing for `index`."
    parameters: {type: type}
    optional: true
    starts: [":"]
    local: true
    module: *loops
  InitialValues:
    summary: "`keyword(%argument = %value, ...) -> (types)` for a region's last arguments, or nothing without any."
    parameters: {keyword: constant string, arguments: arguments, values: operands, types: types}
    optional: true
    module: *loops
  SharedOutputs:
    summary: As `InitialValues` with the keyword `shared_outs`, but the values are looked up before the region is read.
    parameters: {arguments: arguments, values: operands, types: types}
    optional: true
    starts: [shared_outs]
    module: *loops
  InitialValuesAndSignature:
    summary: "`(%argument = %value, ...) : (types) -> results`, where the first list is left out when it is empty."
    parameters: {arguments: arguments, values: operands, types: types, results: types}
    starts: ["(", ":"]
    module: *loops
  LoopBounds:
    summary: "`(%i, ...) = (%lower, ...) to (%upper, ...) step (%step, ...)`, all of type `index`."
    parameters: {arguments: arguments, lower: operands, upper: operands, step: operands}
    starts: ["("]
    module: *loops
  MixedLoopBounds:
    summary: As `LoopBounds` with integers among the values, or `(%i, ...) in (upper, ...)` for steps of 1 from 0.
    parameters:
      arguments: arguments
      lower: operands
      upper: operands
      step: operands
      static_lower: attribute
      static_upper: attribute
      static_step: attribute
    starts: ["("]
    module: *loops
  ReducedValues:
    summary: "`init (%value, ...) -> types`, or nothing without any."
    parameters: {values: operands, types: types}
    optional: true
    starts: [init, "->"]
    local: true
    module: *loops

  OperandOfType:
    summary: An operand that is looked up at once, so that a wrong type is reported before a mistake in a region.
    parameters: {value: operand, type: constant type}
    starts: ["%"]
    local: true
    module: &regions odsgen.hooks.prelude.directives.regions
  ArrowTypes:
    summary: "`-> type` or `-> (types)`, or nothing without any."
    parameters: {types: types}
    optional: true
    starts: ["->"]
    local: true
    module: *regions
  ArrowTypesInParentheses:
    summary: As `ArrowTypes`, but one type is printed in parentheses too.
    parameters: {types: types}
    optional: true
    starts: ["->"]
    local: true
    module: *regions
  RegionArguments:
    summary: "`(%a: i32, ...)`: the arguments of a region, in front of it."
    parameters: {arguments: arguments}
    starts: ["("]
    module: *regions
  RegionAsWritten:
    summary: A region that gets no block when it is written without one.
    parameters: {region: region}
    starts: ["{"]
    module: *regions
  RegionEndingWith:
    summary: >-
      A region whose terminator may be left out. That is printed if `always`, if the op has results,
      or if it holds anything.
    parameters: {arguments: ref arguments, region: region, terminator: constant string, always: constant bool}
    starts: ["{"]
    module: *regions

  InsOuts:
    summary: "`ins(%a, ... : types) outs(%b, ... : types)`, each left out when it is empty."
    parameters: {inputs: operands, input_types: types, outputs: operands, output_types: types}
    optional: true
    starts: [ins, outs]
    local: true
    module: &operands odsgen.hooks.prelude.directives.operand_lists
  InOut:
    summary: "`ins(%a : type) outs(%b : type)`."
    parameters: {input: operand, input_type: type, output: operand, output_type: type}
    starts: [ins]
    local: true
    module: *operands
  ColonTypes:
    summary: "`: types` for operands that were read earlier, or nothing if there were none."
    parameters: {values: ref operands, types: types}
    optional: true
    starts: [":"]
    local: true
    module: *operands

  SuccessorCases:
    summary: "`default: ^block(%a : type), 1: ^block, ...`, one to a line."
    parameters:
      flag_type: ref type
      default: successor
      default_operands: operands
      default_types: types
      values: attribute
      successors: successors
      operands: operand groups
      types: type groups
    starts: [default]
    module: &branches odsgen.hooks.prelude.directives.branches
  RegionCases:
    summary: "`case 1 { ... }`, any number of times and each on a new line."
    parameters: {values: attribute, regions: regions}
    starts: [case]
    module: *branches

traits:
  BranchesWith:
    summary: >-
      A terminator that passes operands to its successors, as in `BranchesWith<[then_arguments, else_arguments]>`.
      Each item is for one successor, or as a variadic of variadics, for several.
    parameters: [groups]
    traits: [Terminator, BranchOpInterface]
    methods: {successor_operands: "groups($groups)[$index]"}
    rules:
      each successor has its operands:
        holds: count(groups($groups)) >= count(successors)
        message: "passes no group of operands to successor #${count(groups($groups))}"
      each successor gets its arguments:
        each: $number, $passed, $block in zip(range(count(successors)), groups($groups)[:count(successors)], successors)
        holds: type($passed) == type($block.arguments)
        message: "passes (${type($passed)}) to successor #${$number}, which takes (${type($block.arguments)})"
  BranchWeights:
    summary: The optional attribute `weights` says how likely each successor is.
    parameters: [weights]
    rules:
      each successor has a weight:
        holds: not present($weights) or count($weights) in [0, count(successors)]
        message: has ${count($weights)} branch weights for ${count(successors)} successors
      some successor can be taken:
        holds: not present($weights) or count($weights) == 0 or any($weight != 0 for $weight in $weights)
        message: branch weights cannot all be zero
  YieldsResults:
    summary: >-
      Each `ReturnLike` op that ends a block of the op's regions hands over values of the results' types. Unless the op
      is a loop, its results are those of one such op.
    traits: [RegionBranchOpInterface]
    methods:
      regions_after: regions if $sender == $self or has_trait($self, "LoopLikeOpInterface") else []
      results_after: yielded_results($self, $sender)
    rules:
      the regions yield the results:
        each: $block in flatten(regions.blocks)
        holds: not has_trait($block.last_op, "ReturnLike") or type($block.last_op.operands) == type(results)
        message: has the results (${type(results)}), but a region yields (${type($block.last_op.operands)})
        stage: regions
  InParallelOpInterface: {summary: A terminator whose region holds the ops that combine the results of threads.}
  DeviceMappingAttrInterface: {summary: The attribute can say what runs one loop of `scf.forall`.}
  Loop:
    summary: A loop over `body`, whose first `variables` arguments count the iterations.
    parameters: [body, variables]
    traits: [LoopLikeOpInterface]
    methods: {loop_regions: "[$body]", induction_variables: "arguments($body)[:$variables]"}
  CarriesValues:
    summary: >-
      A loop in which the block arguments `carried` start as `initial`, and are `yielded` from the second iteration on.
      If it has one region, one way out of it, and results of their types, the results are their last values.
    parameters: [initial, carried, yielded]
    traits: [LoopLikeOpInterface, RegionBranchOpInterface]
    methods:
      initial_values: $initial
      carried_arguments: $carried
      yielded_values: $yielded
      regions_after: regions
      arguments_bound_after: $carried
      values_bound_after: carried_after($self, $sender)
      results_after: carried_results($self, $sender)
    rules:
      the carried values keep their types:
        holds: type($yielded) == type($initial)
        message: carries (${type($initial)}) from one iteration to the next, but yields (${type($yielded)})
        stage: regions
