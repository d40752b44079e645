# Making masks, and running an op under one.
odsgen: 1

interfaces:
  MaskableOpInterface:
    summary: The op can stand in a `vector.mask`, which turns some of its lanes off.
    methods:
      expected_mask_type:
        summary: >-
          The type of a mask for the op. It is asked before the op is verified, and has no value if the op is
          too broken to tell.
        returns: Optional<Type>
      supports_passthru:
        summary: Whether a value can be given for the result's lanes that are off.
        returns: bool
        default: "false"

traits:
  MaskedLike:
    summary: The op takes a mask with the shape of this vector, which is found by its position, as the op may be broken.
    parameters: [value]
    traits: [MaskableOpInterface]
    methods: {expected_mask_type: "with_element_type(type($value) as VectorType, I1)"}

directives:
  MaskedOp:
    summary: "`{ op }` on one line. The op's results get no names, and are yielded."
    parameters: {region: region}
    starts: ["{"]

functions:
  masked_ops:
    summary: The ops of a mask's region before its last one.
    parameters: [region]
    is: $region.blocks[0].operations[:-1]

bases:
  MakesMask:
    results: {result: "VectorOfAnyRankOf<[I1]>"}
    traits: [Pure]

ops:
  constant_mask:
    extends: MakesMask
    summary: A mask that is true where each index is below a number. A scalable dimension is all on or all off.
    examples: ["%corner = vector.constant_mask [2, 4] : vector<3x[4]xi1>"]
    attributes: {mask_dim_sizes: DenseI64ArrayAttr}
    rules:
      there is a bound for each dimension, or one for rank 0:
        holds: count($mask_dim_sizes) == max(rank($result), 1)
        message: needs ${max(rank($result), 1)} bounds, but has ${count($mask_dim_sizes)}
      each bound is within its dimension:
        each: $bound, $size in zip($mask_dim_sizes, signed_shape($result) if rank($result) > 0 else [1])
        holds: 0 <= $bound <= $size or $bound in [0, -$size] and $size < 0
        message: expected a bound ${"from 0 to" if $size > 0 else "of 0 or"} ${abs($size)}, but got ${$bound}
      one bound is 0 only if all are:
        holds: 0 not in $mask_dim_sizes or $mask_dim_sizes == 0
        message: expected every bound to be 0, since one is and so no lane is on
    format: $mask_dim_sizes attr-dict `:` custom<UncheckedType>(type($result))

  create_mask:
    extends: MakesMask
    summary: A mask that is true where each index is below a value.
    examples: ["%corner = vector.create_mask %rows, %columns : vector<3x[4]xi1>"]
    operands: {operands: Variadic<Index>}
    rules:
      there is a bound for each dimension, or one for rank 0:
        holds: count($operands) == max(rank($result), 1)
        message: needs ${max(rank($result), 1)} bounds, but has ${count($operands)}
    format: $operands attr-dict `:` custom<UncheckedType>(type($result))

  mask:
    summary: Runs the one op in its region on the lanes where a mask is true.
    description: >-
      The other lanes of the result come from `passthru`, if the op takes one. The region holds the op and a
      `vector.yield` of its results. The constructor takes it ready-made, or given `results=`, makes an empty block.
    examples:
      - "%total = vector.mask %on { vector.reduction <add>, %v : vector<4xf32> into f32 } : vector<4xi1> -> f32"
    operands: {mask: Mask, passthru: Optional<AnyType>}
    results: {results: Variadic<AnyType>}
    regions: {maskRegion: SizedRegion<1>}
    traits: [SingleBlockImplicitTerminator<yield>, RecursiveMemoryEffects, NoRegionArguments]
    rules:
      the block has no arguments: {holds: "type(arguments($maskRegion)) == []", stage: building}
      the results are what is yielded: {holds: type($results) == type(terminator($maskRegion).operands), stage: building}
      the passthru has the result's type:
        holds: type([$passthru]) == type($results)[:count($passthru)]
        stage: building
      there is at most one op, and then a yield:
        holds: count(masked_ops($maskRegion)) <= 1 and terminator($maskRegion) is YieldOp
        message: expected at most one op in its region, and then a 'vector.yield'
      a value is yielded for each result:
        holds: count(terminator($maskRegion).operands) == count($results)
        message: has ${count($results)} results, but yields ${count(terminator($maskRegion).operands)} values
      the op can be masked:
        each: $op in masked_ops($maskRegion)
        holds: has_trait($op, "MaskableOpInterface")
        message: cannot mask '${$op.name}', which does not have the MaskableOpInterface
      the op's results are yielded:
        each: $op in masked_ops($maskRegion)
        holds: $op.results == terminator($maskRegion).operands
        message: expected the results of '${$op.name}' to be yielded
      the results are the op's:
        each: $op in masked_ops($maskRegion)
        holds: type($op.results) == type($results)
        message: has the results (${type($results)}), but '${$op.name}' gives (${type($op.results)})
      the op gives at most one vector:
        each: $op in masked_ops($maskRegion)
        holds: count([$type for $type in type($results) if $type is VectorType]) <= 1
        message: cannot mask '${$op.name}', which gives several vectors
      some mask would fit the op:
        each: $op in masked_ops($maskRegion)
        holds: present($op.expected_mask_type())
        message: cannot tell which mask fits '${$op.name}', whose types or maps are not valid
      the mask fits the op:
        each: $op in masked_ops($maskRegion)
        holds: type($mask) == $op.expected_mask_type()
        message: expected a mask of ${$op.expected_mask_type()} for '${$op.name}', but got ${type($mask)}
      a passthru stands for the one result of an op that takes it:
        each: $op in masked_ops($maskRegion)
        holds: not present($passthru) or $op.supports_passthru() and type([$passthru]) == type($results)
        message: cannot give '${$op.name}' a passthru of ${type($passthru)}
      the yield that is left out has no attributes:
        holds: count(masked_ops($maskRegion)) == 0 or count(attribute_names(terminator($maskRegion))) == 0
        stage: printing
    format: >-
      $mask `` custom<LastOperand>($passthru) custom<MaskedOp>($maskRegion) attr-dict
      `:` custom<UncheckedType>(type($mask)) custom<ArrowTypes>(type($results))

  yield:
    summary: Ends the region of a `vector.mask` with its results.
    examples: ["%same = vector.mask %on { vector.yield %v : vector<4xf32> } : vector<4xi1> -> vector<4xf32>"]
    operands: {operands: Variadic<AnyType>}
    traits: [Pure, ReturnLike, Terminator]
    format: attr-dict ($operands^ `:` type($operands))?
