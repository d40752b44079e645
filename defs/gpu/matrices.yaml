# Matrices that the lanes of a subgroup hold and multiply together.
odsgen: 1

enums:
  MMAElementwiseOp:
    cases: [addf, mulf, subf, maxf, minf, divf, addi, muli, subi, divs, divu, negatef, negates, extf]

attributes:
  mma_element_wise:
    class: MMAElementwiseOpAttr
    summary: elementwise operation to apply to mma matrix
    examples: ["#gpu<mma_element_wise addf>"]
    parameters: {value: MMAElementwiseOp}
    format: $value

types:
  mma_matrix:
    class: MMAMatrixType
    summary: MMAMatrix type
    description: The `operand` says which of `C += A * B` it can be.
    examples: ['!gpu.mma_matrix<16x8xf16, "AOp">']
    parameters: {sizes: List<int>, element: Type, operand: str}
    rules:
      the operand is known:
        holds: $operand in ["AOp", "BOp", "COp"]
        message: operand expected to be one of AOp, BOp or COp
      it has two dimensions:
        holds: count($sizes) == 2 and $sizes >= 0
        message: MMAMatrixType must have exactly two dimensions
      hardware has such elements:
        holds: $element is SI8 | UI8 | I32 | F16 | F32 | F64
        message: MMAMatrixType elements must be SI8, UI8, I32, F16, F32, or F64
    format: "`<` custom<Dimensions>($sizes, $element) `,` $operand `>`"

constraints:
  MMAMatrixOf:
    parameters: [elements]
    summary: gpu.mma_matrix of $elements values
    is: MMAMatrixType
    rules: [$self.element is AnyTypeOf<$elements>]
  MMAMemRef: MemRefOf<[I8, I32, F16, F32, F64, VectorOfRankAndType<[1], [I8, I32, F16, F32, F64]>]>

traits:
  ElementOfMatrix:
    parameters: [value, matrix]
    rules:
      value type matches element type of mma_matrix: type($value) == type($matrix).element
  HasDenseRows:
    parameters: [role, memref]
    rules:
      the elements of a row are next to each other:
        holds: present(strides($memref)) and (rank($memref) == 0 or strides($memref)[-1] == 1)
        message: expected $role memref most minor dim must have unit stride

bases:
  MatrixAccess:
    attributes: {leadDimension: IndexAttr, transpose: UnitAttr}

ops:
  subgroup_mma_load_matrix:
    extends: MatrixAccess
    summary: Reads a matrix that starts at the indices, and whose rows are `leadDimension` elements apart.
    examples:
      - |
        %a = gpu.subgroup_mma_load_matrix %buffer[%row, %column] {leadDimension = 32 : index}
          : memref<32x32xf16> -> !gpu.mma_matrix<16x16xf16, "AOp">
    operands: {srcMemref: MMAMemRef, indices: Variadic<Index>}
    results: {res: MMAMatrixType}
    traits: [MemRead, 'HasDenseRows<"source", srcMemref>']
    format: $srcMemref `[` $indices `]` attr-dict `:` type($srcMemref) `->` qualified(type($res))

  subgroup_mma_store_matrix:
    extends: MatrixAccess
    summary: Writes a matrix that starts at the indices, and whose rows are `leadDimension` elements apart.
    examples:
      - |
        gpu.subgroup_mma_store_matrix %c, %buffer[%row, %column] {leadDimension = 32 : index, transpose}
          : !gpu.mma_matrix<16x16xf32, "COp">, memref<32x32xf32>
    operands:
      src: MMAMatrixOf<[SI8, UI8, I32, F16, F32, F64]>
      dstMemref: MMAMemRef
      indices: Variadic<Index>
    traits: [MemWrite, 'HasDenseRows<"destination", dstMemref>']
    rules:
      it stores a result:
        holds: type($src).operand == "COp"
        message: expected the operand matrix being stored to have 'COp' operand type
    format: $src `,` $dstMemref `[` $indices `]` attr-dict `:` qualified(type($src)) `,` type($dstMemref)

  subgroup_mma_compute:
    summary: "`A * B + C`."
    examples:
      - |
        %d = gpu.subgroup_mma_compute %a, %b, %c
          : !gpu.mma_matrix<16x8xf16, "AOp">, !gpu.mma_matrix<8x32xf16, "BOp"> -> !gpu.mma_matrix<16x32xf32, "COp">
    operands:
      opA: &factor MMAMatrixOf<[SI8, UI8, F16, F32, F64]>
      opB: *factor
      opC: MMAMatrixOf<[I32, F16, F32, F64]>
    attributes: {a_transpose: UnitAttr, b_transpose: UnitAttr}
    results: {res: MMAMatrixType}
    traits: [Pure, "AllTypesMatch<[opC, res]>"]
    rules:
      each matrix is in its place:
        holds: '[type($opA).operand, type($opB).operand, type($opC).operand] == ["AOp", "BOp", "COp"]'
        message: operands must be in the order AOp, BOp, COp
      the sizes fit:
        holds: >-
          type($opA).sizes[1] == type($opB).sizes[0]
          and type($opC).sizes == [type($opA).sizes[0], type($opB).sizes[1]]
        message: operand shapes do not satisfy matmul constraints
    format: >-
      $opA `,` $opB `,` $opC attr-dict `:` qualified(type($opA)) `,` qualified(type($opB)) `->` qualified(type($res))

  subgroup_mma_constant_matrix:
    summary: A matrix whose elements are all one value.
    examples: ['%zeros = gpu.subgroup_mma_constant_matrix %zero : !gpu.mma_matrix<16x16xf32, "COp">']
    operands: {value: "AnyTypeOf<[SI8, UI8, I32, F16, F32]>"}
    results: {res: MMAMatrixType}
    traits: [Pure, "ElementOfMatrix<value, res>"]
    format: $value attr-dict `:` qualified(type($res))

  subgroup_mma_elementwise:
    summary: Applies an operation to matrices, element by element.
    examples:
      - |
        %negated = gpu.subgroup_mma_elementwise negatef %c
          : (!gpu.mma_matrix<16x16xf16, "COp">) -> !gpu.mma_matrix<16x16xf16, "COp">
    operands: {args: Variadic<MMAMatrixType>}
    attributes: {opType: MMAElementwiseOpAttr}
    results: {res: MMAMatrixType}
    traits: [Pure]
    format: $opType $args attr-dict `:` functional-type($args, $res)

  subgroup_mma_extract_thread_local:
    summary: One of the elements of a matrix that this lane holds.
    examples:
      - '%x = gpu.subgroup_mma_extract_thread_local %c[%index] : !gpu.mma_matrix<16x16xf32, "COp"> -> f32'
    operands: {matrix: MMAMatrixType, indices: Variadic<Index>}
    results: {res: Number}
    traits: [Pure, "ElementOfMatrix<res, matrix>"]
    format: $matrix `[` $indices `]` attr-dict `:` qualified(type($matrix)) `->` type($res)

  subgroup_mma_insert_thread_local:
    summary: A matrix with another value for one of the elements that this lane holds.
    examples:
      - |
        %changed = gpu.subgroup_mma_insert_thread_local %x, %c[%index]
          : f32, !gpu.mma_matrix<16x16xf32, "COp"> -> !gpu.mma_matrix<16x16xf32, "COp">
    operands: {value: Number, matrix: MMAMatrixType, indices: Variadic<Index>}
    results: {res: MMAMatrixType}
    traits: [Pure, "ElementOfMatrix<value, matrix>"]
    format: >-
      $value `,` $matrix `[` $indices `]` attr-dict `:` type($value) `,` qualified(type($matrix))
      `->` qualified(type($res))
