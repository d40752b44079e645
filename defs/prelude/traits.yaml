# ODS's traits. Those that answer an interface are in interfaces.yaml.
odsgen: 1

traits:
  # Relations between types.
  PredOpTrait:
    summary: Any rule, with its message.
    parameters: [summary, condition]
    optional: {needed: "[]"}
    traits: [$needed]
    rules: {$summary: $condition}
  TypesMatchWith:
    summary: The type of `target` is `transform`, an expression over `$_self` or a function's name, of the type of `source`.
    parameters: [summary, source, target, transform]
    rules: {$summary: type($target) == $transform(type($source))}
  OptionalTypesMatchWith:
    parameters: [summary, source, target, transform]
    traits: ["TypesMatchWith<$summary, $source, $target, $transform>"]
  RangedTypesMatchWith:
    parameters: [summary, source, target, transform]
    traits: ["TypesMatchWith<$summary, $source, $target, $transform>"]
  AllTypesMatch:
    parameters: [names]
    rules:
      all of {$names} have same type: same(type($names))
  AllShapesMatch:
    parameters: [names]
    rules:
      all of {$names} have same shape: same(shape($names))
  AllRanksMatch:
    parameters: [names]
    rules:
      all of {$names} have same rank: same(rank($names))
  AllElementTypesMatch:
    parameters: [names]
    rules:
      all of {$names} have same element type: same(element_type($names))
  AllElementCountsMatch:
    parameters: [names]
    rules:
      all of {$names} have same element count: same(element_count($names))
  AllTypeIDsMatch:
    parameters: [names]
    rules:
      all of {$names} have same type IDs: have_one_class(type($names))
  AllMatch:
    summary: The expressions are all equal.
    parameters: [values, summary]
    rules: {$summary: AllMatchPred<$values>}
  AllMatchSameOperatorTrait:
    summary: "`operator`, an expression over `$_self` or a function's name, is the same for all."
    parameters: [names, operator, summary]
    rules:
      all of {$names} have same $summary: AllMatchSameOperatorPred<$names, $operator>
  AnyMatchOperatorTrait:
    summary: "`operator`, a condition on `$_self`, holds for one of them."
    parameters: [names, operator, summary]
    rules:
      any of {$names} has $summary: AnyMatchOperatorPred<$names, $operator>
  ShapedTypeMatchesElementCountAndTypes:
    parameters: [shaped, elements]
    rules:
      shaped type '$shaped' matches '$elements' element count and types:
        type($elements) == repeat(element_type($shaped), element_count($shaped))
  ScalarConditionOrMatchingShape:
    summary: The first of `names` is a scalar, or they all have one shape. Rank 0 is a shape like any other.
    parameters: [names]
    rules:
      condition is scalar or has matching shape: type($names[0]) is not ShapedType or same(shape($names))
  TypeIs:
    parameters: [name, type]
    rules:
      "'$name' is $type":
        holds: type($name) is $type
        message: &is_type failed to verify that '$name' is ${summary_of($type)}
        stage: invariants
  ElementTypeIs:
    parameters: [name, type]
    rules:
      "'$name' is $type": {holds: 'ElementTypeIsPred<$name, $type>', message: *is_type, stage: invariants}
  InputMatchesTypes:
    parameters: [names, allowed]
    rules:
      operands {$names} match expected types: is_combination($names, [$allowed])
  InputAddressIsCombinationOf:
    parameters: [names, combinations]
    optional: {summary: '"operands {$names} match one of the allowed type combinations"'}
    rules:
      $summary: is_combination($names, $combinations)
  FirstAttrDerivedResultType:
    summary: The constructor gives each result the type of the first attribute, or the type that this attribute holds.

  AtLeastOneOperand:
    rules:
      there is an operand:
        holds: count(operands) > 0
        message: expected 1 or more operands, but found 0
  AtLeastOneResult:
    rules:
      there is a result:
        holds: count(results) > 0
        message: expected 1 or more results
  SameOperandsAndResultType:
    traits: [AtLeastOneOperand, AtLeastOneResult]
    rules:
      all operands and results have one type:
        holds: compatible(type(operands), type(results))
        message: requires the same type for all operands and results
      all operands and results have one encoding:
        holds: have_one_encoding(type(operands + results))
        message: requires the same encoding for all operands and results
      the results have the type of the first operand:
        holds: type(results) == type(operands[0])
        message: inferred type(s) ${type(operands[0])} are incompatible with return type(s) of operation ${type(results)}
        stage: regions
  SameOperandsAndResultShape:
    traits: [AtLeastOneOperand, AtLeastOneResult]
    rules:
      all operands and results have one shape:
        holds: have_compatible_shapes(type(operands + results))
        message: requires the same shape for all operands and results
  SameOperandsAndResultElementType:
    traits: [AtLeastOneOperand, AtLeastOneResult]
    rules:
      all operands and results have one element type:
        holds: same(element_type(operands), element_type(results))
        message: requires the same element type for all operands and results
  SameOperandsShape:
    traits: [AtLeastOneOperand]
    rules:
      all operands have one shape:
        holds: have_compatible_shapes(type(operands))
        message: requires the same shape for all operands
  SameOperandsElementType:
    traits: [AtLeastOneOperand]
    rules:
      all operands have one element type:
        holds: same(element_type(operands))
        message: requires the same element type for all operands
  SameOperandsAndResultRank:
    traits: [AtLeastOneOperand]
    rules:
      all ranked operands and results have one rank:
        holds: same([rank($type) for $type in type(operands + results) if present(rank($type))])
        message: requires the same rank for all operands and results
  SameTypeOperands:
    rules:
      all operands have one type:
        holds: same(type(operands))
        message: requires all operands to have the same type
  ResultsAreBoolLike:
    rules:
      the results are bool-like: {holds: type(results) is BoolLike, message: requires a bool result type}
  ResultsAreFloatLike:
    rules:
      the results are float-like: {holds: type(results) is FloatLike, message: requires a floating point type}
  ResultsBroadcastableShape:
    rules:
      the operands broadcast to the results:
        holds: broadcasts_to(type(operands), type(results))
        message: operands don't have broadcast-compatible shapes, or the result's shape is not theirs
  Elementwise:
    summary: On vectors and tensors, the op works element by element.
    rules:
      vectors and tensors among the operands and results agree:
        holds: is_elementwise(type(operands), type(results))
        message: ${elementwise_fault(type(operands), type(results))}
        # Dialects list this trait in a base, but in MLIR's it follows those of the op, whose messages are more exact.
        stage: regions
  ElementwiseMappable: {traits: [Elementwise, Scalarizable, Vectorizable, Tensorizable]}
  Scalarizable: {}
  Vectorizable: {}
  Tensorizable: {}

  # Algebra.
  Commutative: {summary: The order of the operands does not matter.}
  Idempotent: {summary: Applying the op twice is applying it once; with two equal operands it gives that operand.}
  AnyIndexWidth: {summary: Its constants fold only where an index of 32 bits and one of 64 give the same results.}
  Involution: {summary: Applying the op twice gives the operand back.}
  ConstantLike: {summary: The op has no operands and gives the value of its attribute.}

  # Structure.
  Terminator:
    summary: The op ends a block.
    rules:
      it is last in its block:
        holds: present($self.parent_block) and not present($self.next_op)
        message: must be the last operation in the parent block
  ReturnLike: {summary: The op hands its operands to the op around it.}
  NoTerminator: {summary: "The op's regions, if they have one block, need no terminator."}
  IsolatedFromAbove: {summary: The op's regions use no value from outside it.}
  AutomaticAllocationScope: {summary: Stack allocations in the op's regions end with them.}
  AffineScope: {}
  MemRefsNormalizable: {}
  HasOnlyGraphRegion: {summary: "In the op's regions, a value can be used before it is defined."}
  GraphRegionNoTerminator: {traits: [NoTerminator, SingleBlock, HasOnlyGraphRegion]}
  DefaultDialect:
    summary: In the op's regions, ops of this dialect are written without its name.
    parameters: [dialect]
  HasParent:
    parameters: [op]
    rules:
      its parent is $op:
        holds: parent.name == op_name($op)
        message: expects parent op '${op_name($op)}'
        stage: structure
  ParentOneOf:
    parameters: [ops]
    rules:
      its parent is one of $ops:
        holds: parent.name in op_name($ops)
        message: expects parent op ${"to be one of " if count(op_name($ops)) > 1 else ""}'${op_name($ops)}'
        stage: structure
  NoRegionArguments:
    rules:
      its regions have no arguments:
        each: $index, $region in zip(range(count(regions)), regions)
        holds: count(arguments($region)) == 0
        message: "region${' #' + text($index) if count(regions) > 1 else ''} should have no arguments"
  SingleBlock:
    rules:
      each region has at most one block:
        each: $index, $region in zip(range(count(regions)), regions)
        holds: count($region.blocks) <= 1
        message: "expects region #${$index} to have 0 or 1 blocks"
        stage: structure
      no block is empty:
        holds: has_trait($self, "NoTerminator") or all(present($block.last_op) for $block in flatten(regions.blocks))
        message: expects a non-empty block
        stage: structure
  SingleBlockImplicitTerminator:
    summary: Each region ends with this op, which the custom form leaves out when it says nothing.
    parameters: [op]
    traits: [SingleBlock]
    rules:
      each region ends with $op:
        each: $block in flatten(regions.blocks)
        holds: $block.last_op.name == op_name($op)
        message: expects regions to end with '${op_name($op)}', found '${$block.last_op}'
        stage: regions
  SingleBlockImplicitTerminatorImpl: {parameters: [op], traits: [SingleBlockImplicitTerminator<$op>]}
  AttrSizedOperandSegments: {summary: The attribute `operandSegmentSizes` says how many values each operand has.}
  AttrSizedResultSegments: {summary: The attribute `resultSegmentSizes` says how many values each result has.}
  SameVariadicOperandSize: {summary: All variadic operands are equally long.}
  SameVariadicResultSize: {summary: All variadic results are equally long.}
  NativeProperties:
    summary: >-
      Those of the op's attributes that have a default are 32-bit enums that MLIR keeps as plain C++ values. In the generic
      form only `<{...}>` sets them: with any integer, or with a dialect's attribute that holds the case as its `value`.
  InferTypeOpInterface: {summary: "Accepted for ODS's sake: types are always inferred where the rules allow."}

  # Symbols.
  SymbolTable: {summary: "The op's one block holds symbols, each of a different name."}
  OptionalSymbol:
    summary: With a `sym_name`, the op is a symbol.
    rules:
      its visibility is known:
        holds: >-
          not present(attribute($self, "sym_visibility")) or not present(attribute($self, "sym_name"))
          or attribute($self, "sym_visibility") in ["public", "private", "nested"]
        message: >-
          visibility expected to be one of ["public", "private", "nested"],
          but got ${attribute($self, "sym_visibility")}
      it stands in a symbol table:
        holds: >-
          not present(attribute($self, "sym_name")) or not present(parent)
          or has_trait(parent, "SymbolTable") or not parent.is_registered
        message: symbol's parent must have the SymbolTable trait
  Symbol:
    summary: The op has a `sym_name`, by which other ops refer to it.
    traits: [OptionalSymbol]
    rules:
      it has a name:
        holds: attribute($self, "sym_name") is StringAttr
        message: requires string attribute 'sym_name'

  # For types and attributes.
  MemRefElementTypeInterface: {summary: A memref can hold this type.}
  VectorElementTypeInterface: {summary: A vector can hold this type.}
  TypedAttrInterface: {summary: "The attribute's parameter `type` is its type, written after a colon."}
