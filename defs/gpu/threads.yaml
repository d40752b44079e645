# What the threads of a block or subgroup do together.
odsgen: 1

enums:
  AllReduceOperation:
    cases: [add, mul, minui, minsi, minnumf, maxui, maxsi, maxnumf, and, or, xor, minimumf, maximumf]
  ShuffleMode: {cases: [xor, down, up, idx]}
  BroadcastType: {cases: [first_active_lane, specific_lane]}

attributes:
  all_reduce_op:
    class: AllReduceOperationAttr
    summary: built-in reduction operations supported by gpu.allreduce.
    examples: ["#gpu<all_reduce_op add>"]
    parameters: {value: AllReduceOperation}
    format: $value
  shuffle_mode:
    summary: Indexing modes supported by gpu.shuffle.
    examples: ["#gpu<shuffle_mode xor>"]
    parameters: {value: ShuffleMode}
    format: $value
  broadcast:
    class: BroadcastTypeAttr
    summary: a lane to broadcast from
    examples: ["#gpu<broadcast first_active_lane>"]
    parameters: {value: BroadcastType}
    format: $value

constraints:
  Number: {summary: Integer or Float, is: AnySignlessInteger | AnyFloat}
  NumberOrVector: Number | FixedVectorOfRankAndType<[1], [Number]>

functions:
  is_distributed:
    summary: Whether `part` is `whole` itself, or the share of that vector that each of so many lanes has.
    parameters: {whole: Type, part: Type, lanes: int}
    is: >-
      $whole == $part
      or $whole is VectorType and $part is VectorType and rank($whole) == rank($part)
      and element_type($whole) == element_type($part)
      and all($all % $own == 0 for $all, $own in zip(shape($whole), shape($part)))
      and element_count($whole) == $lanes * element_count($part)

bases:
  Reduce:
    traits: [SameOperandsAndResultType]
    rules:
      a reduction of floats has floats:
        holds: >-
          not present($op) or $op.value not in [minnumf, maxnumf, minimumf, maximumf]
          or element_type($value) is AnyFloat
        message: &mismatch "`${$op.value}` reduction operation is not compatible with type ${type($value)}"
      a reduction of integers has integers:
        holds: >-
          not present($op) or $op.value not in [minsi, minui, maxsi, maxui, "and", "or", xor]
          or element_type($value) is AnyInteger
        message: *mismatch

ops:
  barrier:
    summary: Waits until all threads of the block have come here, and lets them see one another's writes.
    examples: [gpu.barrier]
    format: attr-dict

  printf:
    summary: Prints values from a kernel, as C's function of that name does.
    examples: ['gpu.printf "thread %d", %id : index']
    operands: {args: "Variadic<AnyTypeOf<[AnyInteger, Index, AnyFloat]>>"}
    attributes: {format: StrAttr}
    traits: [MemWrite]
    argument_order: [format]
    format: $format attr-dict (`,` $args^ `:` type($args))?

  all_reduce:
    extends: Reduce
    summary: Combines a value from each thread of the block, by a named reduction or by a region, and gives all the result.
    description: "`uniform` promises that all threads come here, or none."
    examples:
      - "%sum = gpu.all_reduce add %x uniform {} : (f32) -> f32"
      - &with_region |
        %product = gpu.all_reduce %x {
        ^bb0(%left: f32, %right: f32):
          %both = arith.mulf %left, %right : f32
          gpu.yield %both : f32
        } : (f32) -> f32
    operands: {value: Number}
    attributes: {op: OptionalAttr<AllReduceOperationAttr>, uniform: UnitAttr}
    results: {result: Number}
    regions: {body: AnyRegion}
    traits: [IsolatedFromAbove]
    let:
      yields: "[$block.last_op for $block in $body.blocks if $block.last_op is YieldOp]"
    rules:
      it has a reduction or a region:
        holds: present($op) != (count($body.blocks) > 0)
        message: expected either an op attribute or a non-empty body
        stage: regions
      the region takes two values:
        holds: count($body.blocks) == 0 or count(arguments($body)) == 2 and type(arguments($body)) == type($value)
        message: expected the region to take two of ${type($value)}, but it takes (${type(arguments($body))})
        stage: regions
      the region yields:
        holds: count($body.blocks) == 0 or count($yields) > 0
        message: expected gpu.yield op in region
        stage: regions
      the region yields one value:
        each: $yield in $yields
        holds: type($yield.operands) == [type($value)]
        message: expected the region to yield one ${type($value)}, but it yields (${type($yield.operands)})
        stage: regions
    format: >-
      ($op^):(` `)? $value (`uniform` $uniform^)? $body attr-dict `:` functional-type(operands, results)

  yield:
    summary: Ends a region, and hands values to the op around it.
    examples: [*with_region]
    operands: {values: Variadic<AnyType>}
    traits: [Pure, ReturnLike, Terminator]
    format: attr-dict ($values^ `:` type($values))?

  subgroup_reduce:
    extends: Reduce
    summary: Combines a value from each lane of the subgroup, or from each lane of every cluster in it.
    examples: ["%greatest = gpu.subgroup_reduce maxsi %x cluster(size = 4, stride = 2) : (i32) -> i32"]
    operands: {value: NumberOrVector}
    attributes:
      op: AllReduceOperationAttr
      uniform: UnitAttr
      cluster_size: OptionalAttr<I32Attr>
      cluster_stride: DefaultValuedAttr<I32Attr, 1>
    results: {result: NumberOrVector}
    rules:
      the size is a power of two:
        holds: not present($cluster_size) or $cluster_size is IntPowerOf2
        message: cluster size ${$cluster_size.unsigned} is not a power of two
      a stride comes with a size:
        holds: $cluster_stride == 1 or present($cluster_size)
        message: cluster stride can only be specified if cluster size is specified
      the stride is a power of two:
        holds: $cluster_stride is IntPowerOf2
        message: cluster stride ${$cluster_stride.unsigned} is not a power of two
    format: >-
      $op $value (`uniform` $uniform^)?
      (`cluster` `(` `size` `=` $cluster_size^ (`,` `stride` `=` $cluster_stride^)? `)`)? attr-dict
      `:` functional-type(operands, results)

  shuffle:
    summary: Gives each lane the value of another, and says whether that lane is among the first `width`.
    examples: ["%other, %valid = gpu.shuffle down %x, %offset, %width : f32"]
    operands: {value: NumberOrVector, offset: I32, width: I32}
    attributes: {mode: ShuffleModeAttr}
    results: {shuffleResult: NumberOrVector, valid: I1}
    traits: [Pure, "AllTypesMatch<[value, shuffleResult]>"]
    format: $mode $value `,` $offset `,` $width attr-dict `:` type($value)

  rotate:
    summary: Gives each of the first `width` lanes the value of the lane `offset` further on, round a ring.
    examples: ["%next, %valid = gpu.rotate %x, 1, 16 : f32"]
    operands: {value: NumberOrVector}
    attributes:
      offset: ConfinedAttr<I32Attr, [IntMinValue<0>]>
      width: ConfinedAttr<I32Attr, [IntPowerOf2]>
    results: {rotateResult: NumberOrVector, valid: I1}
    traits: [Pure, "AllTypesMatch<[value, rotateResult]>"]
    rules:
      the offset is within the ring:
        holds: $offset.unsigned < $width.unsigned
        message: offset must be in the range [0, ${$width.unsigned})
    format: $value `,` $offset `,` $width attr-dict `:` type($value)

  subgroup_broadcast:
    summary: Gives every lane the value of one.
    examples: ["%shared = gpu.subgroup_broadcast %x, specific_lane %lane : f32"]
    operands: {src: AnyType, lane: Optional<I32>}
    attributes: {broadcast_type: BroadcastTypeAttr}
    results: {result: AnyType}
    traits:
      - NoMemoryEffect
      - AllTypesMatch<[result, src]>
      - ElementwiseMappable
      # Which lane is the first that is active depends on where the op stands.
      - SpeculatableIf<$broadcast_type.value == specific_lane>
    rules:
      a lane is given where it is asked for:
        holds: present($lane) == ($broadcast_type.value == specific_lane)
        message: lane must be specified for `specific_lane` broadcast, and for no other
    format: $src `,` $broadcast_type ($lane^)? attr-dict `:` type($result)

  warp_execute_on_lane_0:
    class: WarpExecuteOnLane0Op
    summary: Runs its region on the first lane alone. A vector that is whole inside is shared out among the lanes outside.
    examples:
      - |
        %share = gpu.warp_execute_on_lane_0(%lane)[32] args(%part : vector<2xf32>) -> (vector<2xf32>) {
        ^bb0(%whole: vector<64xf32>):
          gpu.yield %whole : vector<64xf32>
        }
    operands: {laneid: Index, args: Variadic<AnyType>}
    attributes: {warp_size: I64Attr}
    results: {results: Variadic<AnyType>}
    regions: {warpRegion: SizedRegion<1>}
    traits: [SingleBlockImplicitTerminator<yield>, RecursiveMemoryEffects]
    result_names: {}
    rules:
      the region takes each operand:
        holds: count(arguments($warpRegion)) == count($args)
        message: expected same number op arguments and block arguments.
      the region yields each result:
        holds: count(terminator($warpRegion).operands) == count($results)
        message: expected same number of yield operands and return values.
      the values outside are shares of those inside:
        each: $inside, $outside in zip(arguments($warpRegion) + terminator($warpRegion).operands, $args + $results)
        holds: is_distributed(type($inside), type($outside), $warp_size)
        message: cannot distribute ${type($inside)} among ${$warp_size.value} lanes as ${type($outside)}
    format: >-
      `(` custom<OperandOfType>($laneid, "Index") `)` `` `[` $warp_size `]` (`args` `(` $args^ `:` type($args) `)`)?
      custom<ArrowTypesInParentheses>(type($results)) $warpRegion attr-dict
