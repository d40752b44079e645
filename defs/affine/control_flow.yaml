# Loops and conditionals.
odsgen: 1

directives:
  Counter:
    summary: "`%i`, with its location if those are printed."
    parameters: {arguments: arguments}
    starts: ["%"]
    module: &loops odsgen.hooks.affine.loops
  Bound:
    summary: A number, a symbol, or a map with its operands. A map of several results follows `keyword`.
    parameters: {keyword: constant string, map: attribute, operands: operands}
    module: *loops
  Step:
    summary: "`step 4`, or nothing for 1."
    parameters: {step: attribute}
    optional: true
    starts: [step]
    module: *loops
  IterationArguments:
    summary: As `InitialValues` with the keyword `iter_args`, but the values are looked up before the region is read.
    parameters: {arguments: arguments, values: operands, types: types}
    optional: true
    starts: [iter_args]
    module: *loops
  ParallelBounds:
    summary: "`(%i, %j) = (0, max(%a, 1)) to (8, min(%b, 9)) step (2, 1)`, where steps that are all 1 are left out."
    parameters:
      arguments: arguments
      lower: attribute
      lower_groups: attribute
      upper: attribute
      upper_groups: attribute
      steps: attribute
      operands: operands
    starts: ["("]
    module: *loops
  Reductions:
    summary: '`reduce ("addf", ...) -> (types)`, or nothing without any.'
    parameters: {kinds: attribute, types: types}
    optional: true
    starts: [reduce, "->"]
    module: *loops

functions:
  group_sizes:
    summary: How many results of a map bound each loop.
    parameters: {groups: Attribute}
    returns: Optional<List<int>>
    module: &maps odsgen.hooks.affine.maps
  single_groups:
    summary: The groups that give each of so many loops one result.
    parameters: {count: int}
    returns: Attribute
    module: *maps
  can_reduce:
    summary: Whether a kind of reduction applies to a type.
    parameters: {kind: int, type: Type}
    is: >-
      is_one_of($kind, [assign])
      or is_one_of($kind, [addf, mulf, maximumf, minimumf]) and $type is AnyFloat
      or is_one_of($kind, [addi, muli, andi, ori]) and $type is AnyInteger
      or is_one_of($kind, [maxs, mins]) and $type is AnySignedInteger
      or is_one_of($kind, [maxu, minu]) and $type is AnyUnsignedInteger
  is_one_of:
    parameters: {number: int, kinds: List<arith.AtomicRMWKind>}
    is: any(attribute_of(arith.AtomicRMWKind, $kind) == I64Attr($number) for $kind in $kinds)

traits:
  GroupedBounds:
    summary: Each loop is bounded by a group of the results of `map`, whose operands are `values`.
    parameters: [side, map, groups, values]
    rules:
      each loop has a $side bound:
        holds: count(group_sizes($groups)) == count($steps)
        message: has ${count(group_sizes($groups))} $side bounds for ${count($steps)} steps
      no $side bound is empty:
        holds: group_sizes($groups) > 0
        message: expected $side bound map to have at least one result
      the groups share out the $side bounds:
        holds: sum(group_sizes($groups)) == $map.num_results
        message: expected $side bounds map to have ${sum(group_sizes($groups))} results
      the dimensions of the $side bounds are valid:
        each: $value in $values[:$map.num_dims]
        holds: is_dimension($value, $self)
        message: operand cannot be used as a dimension id
      the symbols of the $side bounds are valid:
        each: $value in $values[$map.num_dims:]
        holds: is_symbol($value, $self)
        message: operand cannot be used as a symbol
  LoopBound:
    summary: The map has a result, and its operands are valid.
    parameters: [side, map, values]
    rules:
      the dimensions of the $side bound are valid:
        each: $value in $values[:$map.num_dims]
        holds: is_dimension($value, $self)
        message: operand cannot be used as a dimension id
        stage: regions
      the symbols of the $side bound are valid:
        each: $value in $values[$map.num_dims:]
        holds: input_count($map) == 0 or is_symbol($value, $self)
        message: operand cannot be used as a symbol
        stage: regions
      there is a $side bound:
        holds: $map.num_results > 0
        message: expected $side bound map to have at least one result
        stage: regions
      the $side bound has its operands:
        holds: count($values) == input_count($map)
        stage: printing

bases:
  Structured:
    results: {results: Variadic<AnyType>}
    traits: [RecursiveMemoryEffects, RecursivelySpeculatable, SingleBlockImplicitTerminator<yield>]
    result_names: {}

ops:
  for:
    extends: Structured
    summary: Counts from the greatest result of one map to below the least of another, in constant steps.
    description: >-
      The constructor makes the block, whose arguments are the counter and the carried values. The caller ends it with
      an `affine.yield`.
    examples:
      - |
        %power = affine.for %i = 0 to %count iter_args(%product = %one) -> (f32) {
          %next = arith.mulf %product, %x : f32
          affine.yield %next : f32
        }
      - "affine.for %i = 1 to min affine_map<()[s0] -> (s0, 64)>()[%size] step 8 {\n}"
    operands: {lowerBoundOperands: Variadic<Index>, upperBoundOperands: Variadic<Index>, inits: Variadic<AnyType>}
    attributes: {lowerBoundMap: AffineMapAttr, upperBoundMap: AffineMapAttr, step: IndexAttr}
    regions: {region: SizedRegion<1>}
    traits:
      - AttrSizedOperandSegments
      - AutomaticAllocationScope
      - Loop<region, 1>
      - CarriesValues<inits, arguments($region)[1:], terminator($region).operands>
      - LoopBound<"lower", lowerBoundMap, lowerBoundOperands>
      - LoopBound<"upper", upperBoundMap, upperBoundOperands>
      # With any other step the loop might never end.
      - SpeculatableIf<$step == 1>
    rules:
      the results are the carried values:
        holds: type($results) == type($inits)
        message: carries (${type($inits)}), but has the results (${type($results)})
        stage: regions
      the carried values follow the operands of the maps:
        holds: >-
          count($results) == 0
          or count($lowerBoundOperands + $upperBoundOperands) == input_count($lowerBoundMap) + input_count($upperBoundMap)
        message: does not have the operands that the maps of its bounds take
        stage: regions
      the body takes the counter and the carried values:
        holds: type(arguments($region)) == [Index] + type($inits)
        message: >-
          has a body that takes (${type(arguments($region))}), but the induction variable and the carried values
          are (${[Index] + type($inits)})
        stage: regions
      the step is not negative:
        holds: $step >= 0
        stage: printing
    builders:
      between:
        summary: With constant bounds.
        parameters: {lower: int, upper: int, step: "DefaultValued<int, 1>", inits: Optional<Values>}
        sets: {lowerBoundMap: "constant_map([$lower])", upperBoundMap: "constant_map([$upper])"}
      up_to:
        summary: From 0 to below a symbol.
        parameters: {upper: Value, step: "DefaultValued<int, 1>", inits: Optional<Values>}
        sets: {lowerBoundMap: "constant_map([0])", upperBoundMap: symbol_map(), upperBoundOperands: "[$upper]"}
    format: >-
      custom<Counter>(arguments($region)) `=` custom<Bound>(`max`, $lowerBoundMap, $lowerBoundOperands)
      `to` custom<Bound>(`min`, $upperBoundMap, $upperBoundOperands) custom<Step>($step)
      custom<IterationArguments>(arguments($region), $inits, type($inits)) $region attr-dict

  parallel:
    extends: Structured
    summary: A nest of loops with independent iterations, whose values can be reduced to results.
    description: >-
      Each loop has a group of the results of each map: it counts from the greatest of one to below the least of the
      other. The constructor makes the block, with an index for each loop. The caller ends it with an `affine.yield`.
    examples:
      - |
        %total = affine.parallel (%i, %j) = (0, 0) to (8, min(symbol(%size), 64)) step (1, 4) reduce ("addf") -> (f32) {
          %element = affine.load %buffer[%i, %j] : memref<8x64xf32>
          affine.yield %element : f32
        }
    operands: {mapOperands: Variadic<Index>}
    attributes:
      reductions: TypedArrayAttrBase<arith.AtomicRMWKind, "Reduction ops">
      lowerBoundsMap: AffineMapAttr
      lowerBoundsGroups: I32ElementsAttr
      upperBoundsMap: AffineMapAttr
      upperBoundsGroups: I32ElementsAttr
      steps: I64SmallVectorArrayAttr
    regions: {region: SizedRegion<1>}
    traits:
      - AutomaticAllocationScope
      - MemRefsNormalizable
      - Loop<region, count($steps)>
      - GroupedBounds<"lower", lowerBoundsMap, lowerBoundsGroups, $mapOperands[:input_count($lowerBoundsMap)]>
      - GroupedBounds<"upper", upperBoundsMap, upperBoundsGroups, $mapOperands[input_count($lowerBoundsMap):]>
    rules:
      the body takes an argument for each loop:
        holds: count(arguments($region)) == count($steps)
        message: has ${count($steps)} loops, but its body takes ${count(arguments($region))} arguments
      each result has a reduction:
        holds: count($reductions) == count($results)
        message: a reduction must be specified for each output
      each reduction suits its result:
        each: $kind, $result in zip($reductions.elements, $results)
        holds: can_reduce($kind as IntegerAttr, type($result))
        message: result type cannot match reduction attribute
      the counters are indices:
        holds: type(arguments($region)) == repeat(Index, count($steps))
        stage: printing
      the bounds have their operands:
        holds: count($mapOperands) >= input_count($lowerBoundsMap) + input_count($upperBoundsMap)
        message: has too few operands for the maps of its bounds
      no operand is left over:
        holds: count($mapOperands) == input_count($lowerBoundsMap) + input_count($upperBoundsMap)
        stage: printing
    builders:
      over:
        summary: Loops from 0 to below constant sizes, in steps of 1 and without results.
        parameters: {sizes: List<int>}
        sets:
          results: "[]"
          reductions: ArrayAttr([])
          lowerBoundsMap: constant_map(repeat(0, count($sizes)))
          lowerBoundsGroups: single_groups(count($sizes))
          upperBoundsMap: constant_map($sizes)
          upperBoundsGroups: single_groups(count($sizes))
          steps: ArrayAttr(repeat(I64Attr(1), count($sizes)))
    format: >-
      custom<ParallelBounds>(arguments($region), $lowerBoundsMap, $lowerBoundsGroups, $upperBoundsMap,
      $upperBoundsGroups, $steps, $mapOperands) custom<Reductions>($reductions, type($results)) $region attr-dict

  if:
    extends: Structured
    summary: Runs its first region if its operands are in an integer set, and its second if not.
    description: >-
      The constructor makes the block of the first region, and that of the second if there are results. Otherwise
      `elseRegion.add_block()` makes it. The caller ends each block with an `affine.yield`.
    examples:
      - |
        %chosen = affine.if affine_set<(d0)[s0] : (s0 - d0 - 1 >= 0)>(%index)[%size] -> f32 {
          affine.yield %x : f32
        } else {
          affine.yield %y : f32
        }
    operands: {operands: Variadic<AnyType>}
    attributes: {condition: IntegerSetAttr}
    regions: {thenRegion: SizedRegion<1>, elseRegion: AnyRegion}
    traits: [NoRegionArguments, "DimensionsAndSymbols<condition, $operands>", YieldsResults]
    rules:
      its first region has no arguments:
        holds: type(arguments($thenRegion)) == []
        message: "region #0 should have no arguments"
      there are results either way:
        holds: count($results) == 0 or count($elseRegion.blocks) > 0
        message: must have an else block if defining values
        stage: regions
    hooks: [build]
    argument_order: [condition]
    format: >-
      custom<AppliedSet>($condition, $operands, type($operands)) custom<ArrowTypes>(type($results))
      $thenRegion (`else` $elseRegion^)? attr-dict

  yield:
    summary: Ends a region, and hands values to the op around it.
    examples: ["affine.for %i = 0 to 4 {\n  affine.yield\n}"]
    operands: {operands: Variadic<AnyType>}
    traits: [Pure, ReturnLike, Terminator, MemRefsNormalizable]
    rules:
      it stands in an affine op:
        holds: parent.name in op_name([for, if, parallel])
        message: only terminates affine.if/for/parallel regions
      it yields the results:
        holds: type($operands) == type(parent.results)
        message: yields (${type($operands)}), but the op around it has the results (${type(parent.results)})
    format: attr-dict ($operands^ `:` type($operands))?
