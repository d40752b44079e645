# Calls of a library for sparse matrices, which knows its matrices and vectors by handles.
odsgen: 1

types:
  sparse.dntensor_handle:
    class: SparseDnTensorHandleType
    summary: dense tensor handle type
    examples: ["!gpu.sparse.dntensor_handle"]
  sparse.spmat_handle:
    class: SparseSpMatHandleType
    summary: sparse matrix handle type
    examples: ["!gpu.sparse.spmat_handle"]
  sparse.spgemmop_handle:
    class: SparseSpGEMMOpHandleType
    summary: SpGEMM operation handle type
    examples: ["!gpu.sparse.spgemmop_handle"]

enums:
  TransposeMode: {cases: [NON_TRANSPOSE, TRANSPOSE, CONJUGATE_TRANSPOSE]}
  Prune2To4SpMatFlag: {cases: [NONE, PRUNE_ONLY, PRUNE_AND_CHECK]}
  SpGEMMWorkEstimationOrComputeKind: {cases: [WORK_ESTIMATION, COMPUTE]}

attributes:
  mat_transpose_mode:
    class: TransposeModeAttr
    summary: transpose mode of sparse matrix supported by sparse tensor ops
    examples: ["#gpu<mat_transpose_mode TRANSPOSE>"]
    parameters: {value: TransposeMode}
    format: $value
  prune_2to4_spmat_flag:
    class: Prune2To4SpMatFlagAttr
    summary: pruning strategy for 2:4 sparse matrix
    examples: ["#gpu<prune_2to4_spmat_flag PRUNE_ONLY>"]
    parameters: {value: Prune2To4SpMatFlag}
    format: $value
  spgemm_work_estimation_or_compute_kind:
    class: SpGEMMWorkEstimationOrComputeKindAttr
    summary: choose whether spgemm_work_estimation_or_compute does work estimation or compute
    examples: ["#gpu<spgemm_work_estimation_or_compute_kind COMPUTE>"]
    parameters: {value: SpGEMMWorkEstimationOrComputeKind}
    format: $value

directives:
  Transposed:
    summary: "`%matrix{TRANSPOSE}`, or only the operand if it is not transposed."
    parameters: [matrix, mode]
    format: $matrix (`{` $mode^ `}`)?

bases:
  CreatesMatrix:
    extends: Async
    results: {spmat: SparseSpMatHandleType, asyncToken: &token Optional<AsyncTokenType>}
  CreatesOfSize:
    extends: CreatesMatrix
    operands: {rows: Index, cols: Index, nnz: Index}
  SizesBuffer:
    results: {bufferSz: Index, asyncToken: *token}
  Product:
    extends: Async
    attributes: {modeA: &mode "DefaultValuedAttr<TransposeModeAttr, NON_TRANSPOSE>", computeType: TypeAttr}
  MatrixProduct:
    extends: Product
    attributes: {modeB: *mode}
  SparseTimesVector:
    extends: Product
    operands: {spmatA: SparseSpMatHandleType, dnX: SparseDnTensorHandleType, dnY: SparseDnTensorHandleType}
  SparseTimesDense:
    extends: MatrixProduct
    operands: {spmatA: SparseSpMatHandleType, dnmatB: SparseDnTensorHandleType, dnmatC: SparseDnTensorHandleType}
  SampledProduct:
    extends: MatrixProduct
    operands: {dnmatA: SparseDnTensorHandleType, dnmatB: SparseDnTensorHandleType, spmatC: SparseSpMatHandleType}
  SparseTimesSparse:
    extends: MatrixProduct
    operands:
      desc: SparseSpGEMMOpHandleType
      spmatA: SparseSpMatHandleType
      spmatB: SparseSpMatHandleType
      spmatC: SparseSpMatHandleType

ops:
  create_dn_tensor:
    extends: Async
    summary: A handle for a dense vector or matrix of these sizes in a buffer.
    examples: ["%dense, %done = gpu.create_dn_tensor async %buffer, %rows, %columns : index, index into memref<?xf64>"]
    operands: {memref: AnyMemRef, dims: Variadic<Index>}
    results: {dnTensor: SparseDnTensorHandleType, asyncToken: *token}
    traits: [AttrSizedOperandSegments]
    format: >-
      custom<AsyncDependencies>(type($asyncToken), $asyncDependencies)
      $memref `,` $dims attr-dict `:` type($dims) `into` type($memref)

  destroy_dn_tensor:
    extends: AsyncWithoutResults
    summary: Releases the handle of a dense vector or matrix.
    examples: ["gpu.destroy_dn_tensor %dense"]
    operands: {dnTensor: SparseDnTensorHandleType}
    format: >-
      custom<AsyncDependencies>(type($asyncToken), $asyncDependencies)
      $dnTensor attr-dict

  create_coo:
    extends: CreatesOfSize
    summary: A handle for a sparse matrix with a buffer each for the rows, columns and values of its entries.
    examples:
      - "%sparse = gpu.create_coo %m, %n, %count, %rows, %columns, %values : memref<?xi32>, memref<?xi32>, memref<?xf64>"
    operands: {rowIdxs: AnyMemRef, colIdxs: AnyMemRef, values: AnyMemRef}
    format: >-
      custom<AsyncDependencies>(type($asyncToken), $asyncDependencies)
      $rows `,` $cols `,` $nnz `,` $rowIdxs `,` $colIdxs `,` $values attr-dict `:` type($rowIdxs) `,` type($colIdxs)
      `,` type($values)

  create_coo_aos:
    extends: CreatesOfSize
    class: CreateCooAoSOp
    summary: As `gpu.create_coo`, but each entry's row and column are next to each other in one buffer.
    examples: ["%sparse = gpu.create_coo_aos %m, %n, %count, %places, %values : memref<?xi32>, memref<?xf64>"]
    operands: {idxs: AnyMemRef, values: AnyMemRef}
    format: >-
      custom<AsyncDependencies>(type($asyncToken), $asyncDependencies)
      $rows `,` $cols `,` $nnz `,` $idxs `,` $values attr-dict `:` type($idxs) `,` type($values)

  create_csr:
    extends: CreatesOfSize
    summary: A handle for a sparse matrix that is stored row by row.
    examples:
      - "%sparse = gpu.create_csr %m, %n, %count, %starts, %columns, %values : memref<?xi32>, memref<?xi32>, memref<?xf64>"
    operands: {rowPos: AnyMemRef, colIdxs: AnyMemRef, values: AnyMemRef}
    format: >-
      custom<AsyncDependencies>(type($asyncToken), $asyncDependencies)
      $rows `,` $cols `,` $nnz `,` $rowPos `,` $colIdxs `,` $values attr-dict `:` type($rowPos) `,` type($colIdxs) `,`
      type($values)

  create_csc:
    extends: CreatesOfSize
    summary: A handle for a sparse matrix that is stored column by column.
    examples:
      - "%sparse = gpu.create_csc %m, %n, %count, %starts, %rows, %values : memref<?xi32>, memref<?xi32>, memref<?xf64>"
    operands: {colPos: AnyMemRef, rowIdxs: AnyMemRef, values: AnyMemRef}
    format: >-
      custom<AsyncDependencies>(type($asyncToken), $asyncDependencies)
      $rows `,` $cols `,` $nnz `,` $colPos `,` $rowIdxs `,` $values attr-dict `:` type($colPos) `,` type($rowIdxs) `,`
      type($values)

  create_bsr:
    extends: CreatesMatrix
    summary: A handle for a sparse matrix of dense blocks, which are stored row by row.
    examples:
      - |
        %sparse = gpu.create_bsr %m, %n, %count, %height, %width, %starts, %columns, %values
          : memref<?xi32>, memref<?xi32>, memref<?xf64>
    operands:
      brows: Index
      bcols: Index
      bnnz: Index
      rBlockSize: Index
      cBlockSize: Index
      bRowPos: AnyMemRef
      bColIdxs: AnyMemRef
      values: AnyMemRef
    format: >-
      custom<AsyncDependencies>(type($asyncToken), $asyncDependencies)
      $brows `,` $bcols `,` $bnnz `,` $rBlockSize `,` $cBlockSize `,` $bRowPos `,` $bColIdxs `,` $values attr-dict `:`
      type($bRowPos) `,` type($bColIdxs) `,` type($values)

  create_2to4_spmat:
    extends: Async
    class: Create2To4SpMatOp
    summary: A handle for a dense buffer as a matrix in which two of every four elements are zero.
    examples: ["%sparse = gpu.create_2to4_spmat {PRUNE_ONLY} %m, %n, %buffer : memref<?xf16>"]
    operands: {rows: Index, cols: Index, memref: AnyMemRef}
    attributes: {pruneFlag: "DefaultValuedAttr<Prune2To4SpMatFlagAttr, PRUNE_AND_CHECK>"}
    results: {spMat: SparseSpMatHandleType, asyncToken: *token}
    format: >-
      custom<AsyncDependencies>(type($asyncToken), $asyncDependencies)
      `{` $pruneFlag `}` $rows `,` $cols `,` $memref attr-dict `:` type($memref)

  destroy_sp_mat:
    extends: AsyncWithoutResults
    summary: Releases the handle of a sparse matrix.
    examples: ["%done = gpu.destroy_sp_mat async [%token] %sparse"]
    operands: {spmat: SparseSpMatHandleType}
    format: >-
      custom<AsyncDependencies>(type($asyncToken), $asyncDependencies)
      $spmat attr-dict

  spmat_get_size:
    extends: Async
    class: SpMatGetSizeOp
    summary: How many rows, columns and entries a sparse matrix has.
    examples: ["%m, %n, %count = gpu.spmat_get_size %sparse"]
    operands: {spmat: SparseSpMatHandleType}
    results: {rows: Index, cols: Index, nnz: Index, asyncToken: *token}
    format: >-
      custom<AsyncDependencies>(type($asyncToken), $asyncDependencies)
      $spmat attr-dict

  set_csr_pointers:
    extends: AsyncWithoutResults
    summary: Gives a matrix that is stored row by row other buffers.
    examples: ["gpu.set_csr_pointers %sparse, %starts, %columns, %values : memref<?xi32>, memref<?xi32>, memref<?xf64>"]
    operands: {spmat: SparseSpMatHandleType, positions: AnyMemRef, coordinates: AnyMemRef, values: AnyMemRef}
    format: >-
      custom<AsyncDependencies>(type($asyncToken), $asyncDependencies)
      $spmat `,` $positions `,` $coordinates `,` $values attr-dict `:` type($positions) `,` type($coordinates) `,`
      type($values)

  spmv_buffer_size:
    extends: [SparseTimesVector, SizesBuffer]
    class: SpMVBufferSizeOp
    summary: How many bytes of scratch memory a `gpu.spmv` needs.
    examples: ["%bytes = gpu.spmv_buffer_size %a{TRANSPOSE}, %x, %y into f64"]
    format: >-
      custom<AsyncDependencies>(type($asyncToken), $asyncDependencies)
      custom<Transposed>($spmatA, $modeA) `,` $dnX `,` $dnY attr-dict `into` $computeType

  spmv:
    extends: [SparseTimesVector, AsyncWithoutResults]
    class: SpMVOp
    summary: Multiplies a sparse matrix by the dense vector `dnX`, into `dnY`.
    examples: ["gpu.spmv %a, %x, %y, %scratch : memref<?xi8> into f64"]
    operands: {buffer: AnyMemRef}
    format: >-
      custom<AsyncDependencies>(type($asyncToken), $asyncDependencies)
      custom<Transposed>($spmatA, $modeA) `,` $dnX `,` $dnY `,` $buffer attr-dict `:` type($buffer) `into`
      $computeType

  spmm_buffer_size:
    extends: SparseTimesDense
    class: SpMMBufferSizeOp
    summary: How many bytes each scratch buffer of a `gpu.spmm` needs.
    examples: ["%bytes, %done = gpu.spmm_buffer_size async [%token] %a, %b{TRANSPOSE}, %c : index into f32"]
    results: {bufferSzs: Variadic<Index>, asyncToken: *token}
    traits: [AttrSizedResultSegments]
    format: >-
      custom<AsyncDependencies>(type($asyncToken), $asyncDependencies)
      custom<Transposed>($spmatA, $modeA) `,` custom<Transposed>($dnmatB, $modeB) `,` $dnmatC attr-dict `:`
      type($bufferSzs) `into` $computeType

  spmm:
    extends: [SparseTimesDense, AsyncWithoutResults]
    class: SpMMOp
    summary: Multiplies a sparse matrix by a dense one, into `dnmatC`.
    examples: ["gpu.spmm %a, %b, %c, %scratch : memref<?xi8> into f32"]
    operands: {buffers: Variadic<AnyMemRef>}
    traits: [AttrSizedOperandSegments]
    format: >-
      custom<AsyncDependencies>(type($asyncToken), $asyncDependencies)
      custom<Transposed>($spmatA, $modeA) `,` custom<Transposed>($dnmatB, $modeB) `,` $dnmatC `,` $buffers attr-dict
      `:` type($buffers) `into` $computeType

  sddmm_buffer_size:
    extends: [SampledProduct, SizesBuffer]
    class: SDDMMBufferSizeOp
    summary: How many bytes of scratch memory a `gpu.sddmm` needs.
    examples: ["%bytes = gpu.sddmm_buffer_size %a, %b, %c into f32"]
    format: >-
      custom<AsyncDependencies>(type($asyncToken), $asyncDependencies)
      custom<Transposed>($dnmatA, $modeA) `,` custom<Transposed>($dnmatB, $modeB) `,` $spmatC attr-dict `into`
      $computeType

  sddmm:
    extends: [SampledProduct, AsyncWithoutResults]
    class: SDDMMOp
    summary: Multiplies two dense matrices, at just the places where the sparse `spmatC` has entries.
    examples: ["gpu.sddmm %a{CONJUGATE_TRANSPOSE}, %b, %c, %scratch : memref<?xi8> into f32"]
    operands: {buffer: AnyMemRef}
    format: >-
      custom<AsyncDependencies>(type($asyncToken), $asyncDependencies)
      custom<Transposed>($dnmatA, $modeA) `,` custom<Transposed>($dnmatB, $modeB) `,` $spmatC `,` $buffer attr-dict
      `:` type($buffer) `into` $computeType

  spgemm_create_descr:
    extends: Async
    class: SpGEMMCreateDescrOp
    summary: A handle for the state that the steps of one product of sparse matrices share.
    examples: ["%state, %done = gpu.spgemm_create_descr async [%token]"]
    results: {desc: SparseSpGEMMOpHandleType, asyncToken: *token}
    format: >-
      custom<AsyncDependencies>(type($asyncToken), $asyncDependencies)
      attr-dict

  spgemm_destroy_descr:
    extends: AsyncWithoutResults
    class: SpGEMMDestroyDescrOp
    summary: Releases the handle from `gpu.spgemm_create_descr`.
    examples: ["gpu.spgemm_destroy_descr %state"]
    operands: {desc: SparseSpGEMMOpHandleType}
    format: >-
      custom<AsyncDependencies>(type($asyncToken), $asyncDependencies)
      $desc attr-dict

  spgemm_work_estimation_or_compute:
    extends: SparseTimesSparse
    class: SpGEMMWorkEstimationOrComputeOp
    summary: Plans or computes a product of sparse matrices, and says how many bytes of scratch memory that needs.
    examples:
      - "%needed = gpu.spgemm_work_estimation_or_compute {COMPUTE} %a, %b, %c, %state, %bytes, %scratch : f32 into memref<?xi8>"
    operands: {bufferSz: Index, buffer: AnyMemRef}
    attributes: {kind: SpGEMMWorkEstimationOrComputeKindAttr}
    results: {bufferSzNew: Index, asyncToken: *token}
    format: >-
      custom<AsyncDependencies>(type($asyncToken), $asyncDependencies)
      `{` $kind `}` custom<Transposed>($spmatA, $modeA) `,` custom<Transposed>($spmatB, $modeB) `,` $spmatC `,` $desc
      `,` $bufferSz `,` $buffer attr-dict `:` $computeType `into` type($buffer)

  spgemm_copy:
    extends: [SparseTimesSparse, AsyncWithoutResults]
    class: SpGEMMCopyOp
    summary: Copies a computed product of sparse matrices into `spmatC`.
    examples: ["gpu.spgemm_copy %a, %b, %c, %state : f32"]
    format: >-
      custom<AsyncDependencies>(type($asyncToken), $asyncDependencies)
      custom<Transposed>($spmatA, $modeA) `,` custom<Transposed>($spmatB, $modeB) `,` $spmatC `,` $desc attr-dict `:`
      $computeType
