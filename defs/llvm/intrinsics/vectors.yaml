# The intrinsics on vectors: reductions, pieces, masked accesses and matrices.
odsgen: 1

constraints:
  IntegerVector: VectorOf<AnySignlessInteger>
  FloatVector: VectorOf<AnyFloat>
  PointerVector: VectorOf<PointerType>

functions:
  least_bits:
    summary: How many bits a vector has at least. Pointers count as none.
    parameters: {vector: Type}
    is: 0 if element_type($vector) is PointerType else element_count($vector) * bit_width($vector)

bases:
  Reduction:
    extends: Intrinsic
    traits: [SameOperandsAndResultElementType]
  IntegerReduction:
    extends: Reduction
    operands: {in: IntegerVector}
    rules: &scalar
      the result is one element: {holds: "type($res) == element_type($in)", stage: building}
  FloatReduction:
    extends: [Reduction, FloatIntrinsic]
    operands: {in: FloatVector}
    rules: *scalar
  OrderedReduction:
    extends: [Reduction, FastMath]
    operands: {start_value: AnyFloat, input: FloatVector}
    rules:
      the result is one element: {holds: type($res) == type($start_value), stage: building}
  MatrixAccess:
    attributes: {isVolatile: Flag, rows: I32Attr, columns: I32Attr}

ops:
  intr.vector.reduce.add:
    extends: IntegerReduction
    class: VectorReduceAddOp
    summary: The sum of the elements.
    examples: ['%r = "llvm.intr.vector.reduce.add"(%v) : (vector<4xi32>) -> i32']

  intr.vector.reduce.mul:
    extends: IntegerReduction
    class: VectorReduceMulOp
    summary: The product of the elements.
    examples: ['%r = "llvm.intr.vector.reduce.mul"(%v) : (vector<4xi32>) -> i32']

  intr.vector.reduce.and:
    extends: IntegerReduction
    class: VectorReduceAndOp
    summary: The bits that are set in all of the elements.
    examples: ['%r = "llvm.intr.vector.reduce.and"(%v) : (vector<4xi32>) -> i32']

  intr.vector.reduce.or:
    extends: IntegerReduction
    class: VectorReduceOrOp
    summary: The bits that are set in any of the elements.
    examples: ['%r = "llvm.intr.vector.reduce.or"(%v) : (vector<4xi32>) -> i32']

  intr.vector.reduce.xor:
    extends: IntegerReduction
    class: VectorReduceXorOp
    summary: The exclusive or of the elements.
    examples: ['%r = "llvm.intr.vector.reduce.xor"(%v) : (vector<4xi32>) -> i32']

  intr.vector.reduce.smax:
    extends: IntegerReduction
    class: VectorReduceSMaxOp
    summary: The signed maximum of the elements.
    examples: ['%r = "llvm.intr.vector.reduce.smax"(%v) : (vector<4xi32>) -> i32']

  intr.vector.reduce.smin:
    extends: IntegerReduction
    class: VectorReduceSMinOp
    summary: The signed minimum of the elements.
    examples: ['%r = "llvm.intr.vector.reduce.smin"(%v) : (vector<4xi32>) -> i32']

  intr.vector.reduce.umax:
    extends: IntegerReduction
    class: VectorReduceUMaxOp
    summary: The unsigned maximum of the elements.
    examples: ['%r = "llvm.intr.vector.reduce.umax"(%v) : (vector<4xi32>) -> i32']

  intr.vector.reduce.umin:
    extends: IntegerReduction
    class: VectorReduceUMinOp
    summary: The unsigned minimum of the elements.
    examples: ['%r = "llvm.intr.vector.reduce.umin"(%v) : (vector<4xi32>) -> i32']

  intr.vector.reduce.fmax:
    extends: FloatReduction
    class: VectorReduceFMaxOp
    summary: The largest element, passing over NaNs.
    examples: ["%r = llvm.intr.vector.reduce.fmax(%a) : (vector<4xf32>) -> f32"]

  intr.vector.reduce.fmin:
    extends: FloatReduction
    class: VectorReduceFMinOp
    summary: The smallest element, passing over NaNs.
    examples: ["%r = llvm.intr.vector.reduce.fmin(%a) : (vector<4xf32>) -> f32"]

  intr.vector.reduce.fmaximum:
    extends: FloatReduction
    class: VectorReduceFMaximumOp
    summary: The largest element, or NaN if any is.
    examples: ["%r = llvm.intr.vector.reduce.fmaximum(%a) : (vector<4xf32>) -> f32"]

  intr.vector.reduce.fminimum:
    extends: FloatReduction
    class: VectorReduceFMinimumOp
    summary: The smallest element, or NaN if any is.
    examples: ["%r = llvm.intr.vector.reduce.fminimum(%a) : (vector<4xf32>) -> f32"]

  intr.vector.reduce.fadd:
    extends: OrderedReduction
    class: VectorReduceFAddOp
    summary: A float plus each element in turn.
    examples: ['%r = "llvm.intr.vector.reduce.fadd"(%a, %v) : (f32, vector<4xf32>) -> f32']

  intr.vector.reduce.fmul:
    extends: OrderedReduction
    class: VectorReduceFMulOp
    summary: A float times each element in turn.
    examples: ['%r = "llvm.intr.vector.reduce.fmul"(%a, %v) : (f32, vector<4xf32>) -> f32']

  intr.vscale:
    class: VScaleOp
    summary: How many times longer scalable vectors are than their types say.
    examples: ['%r = "llvm.intr.vscale"() : () -> i64']
    results: {res: CompatibleType}

  intr.stepvector:
    extends: Intrinsic
    class: StepVectorOp
    summary: The vector 0, 1, 2 and so on.
    examples: ["%r = llvm.intr.stepvector : vector<[4]xi32>"]
    results: {res: IntegerVector}
    format: attr-dict `:` type($res)

  intr.get.active.lane.mask:
    extends: Intrinsic
    class: GetActiveLaneMaskOp
    summary: The mask of the lanes whose number, added to `base`, is below `n`.
    examples: ["%r = llvm.intr.get.active.lane.mask %i, %n : i64, i64 to vector<4xi1>"]
    operands: {base: AnySignlessInteger, n: AnySignlessInteger}
    format: $base `,` $n attr-dict `:` type($base) `,` type($n) `to` type($res)

  intr.vector.insert:
    extends: Intrinsic
    class: VectorInsertOp
    summary: A vector with a run of its elements replaced by a shorter vector.
    examples: ["%r = llvm.intr.vector.insert %part, %whole[4] : vector<4xf32> into vector<8xf32>"]
    operands: {dstvec: Vector, srcvec: Vector}
    attributes: {pos: I64Attr}
    results: {res: Vector}
    traits: ["AllTypesMatch<[dstvec, res]>"]
    rules:
      vectors are not bigger than 2^17 bits.: max(least_bits(type($srcvec)), least_bits(type($dstvec))) <= 131072
      it is not inserting scalable into fixed-length vectors.:
        is_scalable(type($dstvec)) or not is_scalable(type($srcvec))
    format: $srcvec `,` $dstvec `[` $pos `]` attr-dict `:` type($srcvec) `into` type($res)

  intr.vector.extract:
    extends: Intrinsic
    class: VectorExtractOp
    summary: A run of a vector's elements.
    examples: ["%r = llvm.intr.vector.extract %whole[4] : vector<4xf32> from vector<8xf32>"]
    operands: {srcvec: Vector}
    attributes: {pos: I64Attr}
    results: {res: Vector}
    rules:
      vectors are not bigger than 2^17 bits.: max(least_bits(type($srcvec)), least_bits(type($res))) <= 131072
      it is not extracting scalable from fixed-length vectors.:
        is_scalable(type($srcvec)) or not is_scalable(type($res))
    format: $srcvec `[` $pos `]` attr-dict `:` type($res) `from` type($srcvec)

  intr.vector.interleave2:
    extends: Intrinsic
    class: VectorInterleave2Op
    summary: The elements of two vectors, taken in turns.
    examples: ['%r = "llvm.intr.vector.interleave2"(%a, %b) : (vector<4xf32>, vector<4xf32>) -> vector<8xf32>']
    operands: {vec1: Vector, vec2: Vector}
    traits: ["AllTypesMatch<[vec1, vec2]>"]
    rules:
      result has twice as many elements as 'vec1': type($res) == with_lanes(type($vec1), 2 * shape($vec1)[0])

  intr.vector.deinterleave2:
    extends: Intrinsic
    class: VectorDeinterleave2Op
    summary: The even and the odd elements of a vector.
    examples:
      - '%r = "llvm.intr.vector.deinterleave2"(%v) : (vector<8xf32>) -> !llvm.struct<(vector<4xf32>, vector<4xf32>)>'
    operands: {vec: Vector}

  intr.masked.load:
    class: MaskedLoadOp
    summary: Reads the lanes of a mask. The others come from `pass_thru`.
    examples:
      - >-
        %r = llvm.intr.masked.load %p, %m, %v {alignment = 4 : i32}
        : (!llvm.ptr, vector<4xi1>, vector<4xf32>) -> vector<4xf32>
    operands: {data: PointerType, mask: Mask, pass_thru: Optional<Vector>}
    attributes: {alignment: I32Attr, nontemporal: UnitAttr}
    results: {res: Vector}
    format: operands attr-dict `:` functional-type(operands, results)

  intr.masked.store:
    class: MaskedStoreOp
    summary: Writes the lanes of a mask.
    examples: ["llvm.intr.masked.store %v, %p, %m {alignment = 4 : i32} : vector<4xf32>, vector<4xi1> into !llvm.ptr"]
    operands: {value: Vector, data: PointerType, mask: Mask}
    attributes: {alignment: I32Attr}
    format: $value `,` $data `,` $mask attr-dict `:` type($value) `,` type($mask) `into` qualified(type($data))

  intr.masked.gather:
    class: MaskedGatherOp
    summary: Reads each lane of a mask through its own pointer. The others come from `pass_thru`.
    examples:
      - >-
        %r = llvm.intr.masked.gather %p, %m {alignment = 4 : i32}
        : (vector<4x!llvm.ptr>, vector<4xi1>) -> vector<4xf32>
    operands: {ptrs: PointerVector, mask: Mask, pass_thru: Variadic<Vector>}
    attributes: {alignment: I32Attr}
    results: {res: Vector}
    rules:
      each lane has a pointer: have_same_lanes(type($ptrs), type($res))
    format: operands attr-dict `:` functional-type(operands, results)

  intr.masked.scatter:
    class: MaskedScatterOp
    summary: Writes each lane of a mask through its own pointer.
    examples:
      - >-
        llvm.intr.masked.scatter %v, %p, %m {alignment = 4 : i32}
        : vector<4xf32>, vector<4xi1> into vector<4x!llvm.ptr>
    operands: {value: Vector, ptrs: PointerVector, mask: Mask}
    attributes: {alignment: I32Attr}
    rules:
      each lane has a pointer: have_same_lanes(type($ptrs), type($value))
    format: $value `,` $ptrs `,` $mask attr-dict `:` type($value) `,` type($mask) `into` type($ptrs)

  intr.masked.expandload:
    extends: WithParameterAttributes
    class: MaskedExpandLoadOp
    summary: Reads consecutive elements into the lanes of a mask.
    examples:
      - '%r = "llvm.intr.masked.expandload"(%p, %m, %v) : (!llvm.ptr, vector<4xi1>, vector<4xf32>) -> vector<4xf32>'
    operands: {ptr: PointerType, mask: Mask, passthru: Vector}
    results: {res: CompatibleType}

  intr.masked.compressstore:
    extends: WithParameterAttributes
    class: MaskedCompressStoreOp
    summary: Writes the lanes of a mask one after the other.
    examples: ['"llvm.intr.masked.compressstore"(%v, %p, %m) : (vector<4xf32>, !llvm.ptr, vector<4xi1>) -> ()']
    operands: {value: Vector, ptr: PointerType, mask: Mask}

  intr.matrix.column.major.load:
    extends: MatrixAccess
    class: MatrixColumnMajorLoadOp
    summary: Reads a matrix whose columns start `stride` elements apart.
    examples:
      - >-
        %r = llvm.intr.matrix.column.major.load %p, <stride = %n> {columns = 2 : i32, isVolatile = false, rows = 2 : i32}
        : vector<4xf32> from !llvm.ptr stride i64
    operands: {data: PointerType, stride: AnySignlessInteger}
    results: {res: Vector}
    format: >-
      $data `,` `<` `stride` `=` $stride `>` attr-dict
      `:` type($res) `from` qualified(type($data)) `stride` type($stride)

  intr.matrix.column.major.store:
    extends: MatrixAccess
    class: MatrixColumnMajorStoreOp
    summary: Writes a matrix so that its columns start `stride` elements apart.
    examples:
      - >-
        llvm.intr.matrix.column.major.store %m, %p, <stride = %n> {columns = 2 : i32, isVolatile = false, rows = 2 : i32}
        : vector<4xf32> to !llvm.ptr stride i64
    operands: {matrix: Vector, data: PointerType, stride: AnySignlessInteger}
    format: >-
      $matrix `,` $data `,` `<` `stride` `=` $stride `>` attr-dict
      `:` type($matrix) `to` qualified(type($data)) `stride` type($stride)

  intr.matrix.multiply:
    class: MatrixMultiplyOp
    summary: The product of two matrices that are stored in vectors.
    examples:
      - >-
        %r = llvm.intr.matrix.multiply %a, %b {lhs_columns = 2 : i32, lhs_rows = 2 : i32, rhs_columns = 2 : i32}
        : (vector<4xf32>, vector<4xf32>) -> vector<4xf32>
    operands: {lhs: Vector, rhs: Vector}
    attributes: {lhs_rows: I32Attr, lhs_columns: I32Attr, rhs_columns: I32Attr}
    results: {res: Vector}
    format: $lhs `,` $rhs attr-dict `:` `(` type($lhs) `,` type($rhs) `)` `->` type($res)

  intr.matrix.transpose:
    class: MatrixTransposeOp
    summary: The transpose of a matrix that is stored in a vector.
    examples:
      - "%r = llvm.intr.matrix.transpose %a {columns = 2 : i32, rows = 2 : i32} : vector<4xf32> into vector<4xf32>"
    operands: {matrix: Vector}
    attributes: {rows: I32Attr, columns: I32Attr}
    results: {res: Vector}
    format: $matrix attr-dict `:` type($matrix) `into` type($res)
