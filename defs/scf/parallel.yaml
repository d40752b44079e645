# Loops whose iterations may run in any order, or at once.
odsgen: 1

constraints:
  DeviceMappingArrayAttr:
    summary: Device Mapping array attribute
    is: ArrayAttr
    rules: ['all(maps_a_loop($item) or is_device_mask($item) for $item in $self.elements)']

ops:
  parallel:
    extends: Structured
    summary: A nest of loops with independent iterations, whose values can be reduced to results.
    description: The constructor makes the block, with an index for each loop. The caller ends it with an `scf.reduce`.
    examples: &parallel
      - |
        %total = scf.parallel (%i) = (%low) to (%high) step (%by) init (%zero) -> f32 {
          scf.reduce(%x : f32) {
          ^bb0(%left: f32, %right: f32):
            %sum = arith.addf %left, %right : f32
            scf.reduce.return %sum : f32
          }
        }
    operands:
      lowerBound: Variadic<Index>
      upperBound: Variadic<Index>
      step: Variadic<Index>
      initVals: Variadic<AnyType>
    regions: {region: SizedRegion<1>}
    traits:
      - AutomaticAllocationScope
      - AttrSizedOperandSegments
      - SingleBlockImplicitTerminator<reduce>
      - Loop<region, count($step)>
    rules:
      there is a loop:
        holds: count($step) > 0
        message: needs at least one tuple element for lowerBound, upperBound and step
      constant steps are positive:
        each: $value in $step
        holds: not present(constant_integer($value)) or constant_integer($value) > 0
        message: constant step operand must be positive
      the body takes an index for each loop:
        holds: type(arguments($region)) == repeat(Index, count($step))
        message: expects its body to take ${count($step)} indices, but it takes (${type(arguments($region))})
      the body ends with a reduce:
        holds: terminator($region).name == op_name(reduce)
        message: expects body to terminate with 'scf.reduce'
      each result has a reduction:
        holds: count($results) == count(terminator($region).regions)
        message: has ${count($results)} results, but ${count(terminator($region).regions)} reductions
      each result has an initial value:
        holds: count($results) == count($initVals)
        message: has ${count($results)} results, but ${count($initVals)} initial values
      the reductions give the results:
        holds: type(terminator($region).operands) == type($results)
        at: terminator($region)
        message: reduces (${type(terminator($region).operands)}), but the loop has the results (${type($results)})
      the results have the types of the initial values:
        holds: type($results) == type($initVals)
        stage: printing
      each loop has bounds:
        holds: count($lowerBound) == count($upperBound) == count($step)
        stage: printing
    format: >-
      custom<LoopBounds>(arguments($region), $lowerBound, $upperBound, $step)
      custom<ReducedValues>($initVals, type($initVals))
      custom<RegionEndingWith>(ref(arguments($region)), $region, "op_name(reduce)", "true") attr-dict

  reduce:
    accept: [ambiguous-format]  # As in MLIR, a dictionary that follows no region is read as one.
    summary: Ends the body of `scf.parallel`, with a value and a region that combines two for each result.
    description: >-
      The constructor makes a region for each value, and its block with two arguments. The caller ends each with an
      `scf.reduce.return`.
    examples: *parallel
    operands: {operands: Variadic<AnyType>}
    regions: {reductions: VariadicRegion<SizedRegion<1>>}
    traits: [Terminator, HasParent<parallel>, RecursiveMemoryEffects]
    rules:
      each operand has a region:
        holds: count($reductions) == count($operands)
        message: has ${count($operands)} operands, but ${count($reductions)} reduction regions
        stage: regions
      each region combines two values:
        each: $value, $region in zip($operands, $reductions)
        holds: type(arguments($region)) == [type($value), type($value)]
        message: expects a reduction to take two of ${type($value)}, but it takes (${type(arguments($region))})
        stage: regions
      each region ends with a return:
        each: $region in $reductions
        holds: terminator($region).name == "scf.reduce.return"
        message: reduction bodies must be terminated with an 'scf.reduce.return' op
        stage: regions
    hooks: [build]
    format: (`(` $operands^ `:` type($operands) `)`)? $reductions attr-dict

  reduce.return:
    class: ReduceReturnOp
    summary: Ends a region of `scf.reduce` with the combined value.
    examples: *parallel
    operands: {result: AnyType}
    traits: [HasParent<reduce>, Pure, Terminator]
    rules:
      it returns what is combined:
        holds: type($result) == type($self.parent_block.arguments[0])
        message: must have the type of the reduction's arguments, but has ${type($result)}
    format: $result attr-dict `:` type($result)

  forall:
    extends: Structured
    summary: A nest of loops whose iterations are threads, each of which can write a slice of shared tensors.
    description: >-
      The constructor makes the block, whose arguments are the indices and the shared tensors. The caller ends it with
      an `scf.forall.in_parallel`.
    examples: &forall
      - |
        %filled = scf.forall (%i) in (4) shared_outs(%shared = %empty) -> (tensor<8xf32>) {
          scf.forall.in_parallel {
            tensor.parallel_insert_slice %pair into %shared[%i] [2] [4] : tensor<2xf32> into tensor<8xf32>
          }
        }
      - "scf.forall (%i, %j) = (0, %low) to (8, %high) step (2, 1) {\n}"
    operands:
      dynamicLowerBound: Variadic<Index>
      dynamicUpperBound: Variadic<Index>
      dynamicStep: Variadic<Index>
      outputs: Variadic<AnyRankedTensor>
    attributes:
      staticLowerBound: DenseI64ArrayAttr
      staticUpperBound: DenseI64ArrayAttr
      staticStep: DenseI64ArrayAttr
      mapping: OptionalAttr<DeviceMappingArrayAttr>
    regions: {region: SizedRegion<1>}
    traits:
      - AttrSizedOperandSegments
      - AutomaticAllocationScope
      - SingleBlockImplicitTerminator<"forall.in_parallel">
      - Loop<region, count($staticLowerBound)>
      - Destinations<outputs>
    methods:
      initial_values: $outputs
      carried_arguments: arguments($region)[count($staticLowerBound):]
    rules:
      each output has a result:
        holds: count($results) == count($outputs)
        message: produces ${count($results)} results, but has ${count($outputs)} outputs
      the results are the outputs:
        holds: type($results) == type($outputs)
        message: has the results (${type($results)}), but the outputs (${type($outputs)})
        stage: regions
      the body takes an index for each loop, and the outputs:
        holds: type(arguments($region)) == repeat(Index, count($staticLowerBound)) + type($outputs)
        message: >-
          expects its body to take ${count($staticLowerBound)} indices and then (${type($outputs)}),
          but it takes (${type(arguments($region))})
      each loop is mapped:
        holds: >-
          not present($mapping) or count($mapping) == 0
          or count([$item for $item in $mapping.elements if maps_a_loop($item)]) == count($staticLowerBound)
        message: mapping attribute size must match op rank
      it has at most one mask:
        holds: not present($mapping) or count([$item for $item in $mapping.elements if is_device_mask($item)]) <= 1
        message: '"mapping" supports at most one device masking attribute'
      each loop has bounds and a step:
        holds: count($staticLowerBound) == count($staticUpperBound) == count($staticStep)
        message: expects as many upper bounds and steps as lower bounds
      each dynamic bound and step has a value:
        holds: >-
          [count($dynamicLowerBound), count($dynamicUpperBound), count($dynamicStep)]
          == [dynamic_count($staticLowerBound), dynamic_count($staticUpperBound), dynamic_count($staticStep)]
        message: expects one operand for each dynamic bound and step
    builders:
      normalized:
        summary: Loops from 0 in steps of 1, with a value for each dynamic upper bound.
        parameters: {staticUpperBound: List<int>, dynamicUpperBound: Values, outputs: Values}
        sets:
          staticLowerBound: repeat(0, count($staticUpperBound))
          staticStep: repeat(1, count($staticUpperBound))
    format: >-
      custom<MixedLoopBounds>(arguments($region), $dynamicLowerBound, $dynamicUpperBound, $dynamicStep,
      $staticLowerBound, $staticUpperBound, $staticStep)
      custom<SharedOutputs>(arguments($region), $outputs, type($outputs))
      custom<RegionEndingWith>(ref(arguments($region)), $region, "\"scf.forall.in_parallel\"", "false") attr-dict

  forall.in_parallel:
    class: InParallelOp
    summary: Ends the body of `scf.forall`, and holds the ops that write a thread's slices to the shared tensors.
    description: The constructor makes the block, which needs no terminator.
    examples: *forall
    regions: {region: SizedRegion<1>}
    traits: [Pure, Terminator, HasParent<forall>, GraphRegionNoTerminator, InParallelOpInterface]
    rules:
      its region has no arguments:
        holds: type(arguments($region)) == []
        stage: printing
      it holds only writes of slices:
        each: $op in $region.blocks[0].operations
        holds: $op.name == "tensor.parallel_insert_slice"
        message: expected only ops that combine results in parallel, but holds '${$op.name}'
      they write to the shared tensors:
        each: $op in $region.blocks[0].operations
        holds: $op.operands[1] in $self.parent_block.arguments and type($op.operands[1]) is not Index
        at: $op
        message: may only insert into an output block argument
    format: $region attr-dict

functions:
  maps_a_loop:
    summary: Whether an attribute is one of gpu's mappings, or has the trait `DeviceMappingAttrInterface`.
    parameters: {entry: Attribute}
    returns: bool
  is_device_mask:
    parameters: {entry: Attribute}
    returns: bool
