# Named ops that add up products: those of vectors and matrices, and their batched, tiled and quantized kin.
odsgen: 1

traits:
  Contracts:
    summary: The op's body adds a product to the output, and its `maps` only pick loops.
    parameters: [body, maps]
    rules:
      the maps pick loops:
        each: $map in $maps
        holds: $map.is_projected_permutation
        message: expected all indexings to be projected permutations
        stage: regions
      it adds up the products of two inputs:
        holds: count($inputs) == 2 and count($outputs) == 1 and is_multiply_add($body)
        message: expected two inputs, and a body that adds their product to the output
        stage: regions
  MayIndex:
    summary: In `indexing_maps`, the operand with this number is at one of the `positions`.
    parameters: [operand, loops, positions]
    rules:
      operand $operand has one of its maps:
        holds: maps_in($indexing_maps)[$operand] in indexing($loops, $positions)
        message: >-
          cannot index operand #${$operand} as 'indexing_maps' says; with the loops (${$loops}) it takes
          ${["(" + $position + ")" for $position in $positions]}

bases:
  Contraction:
    extends: Indexed
    traits: ["Computes<2, multiply_add(input(0), input(1))>", "Contracts<region, $maps>"]
  Quantized:
    extends: Indexed
    traits: ["Computes<4, quantized_multiply_add()>"]
  # Needs a default for `indexing_maps`, and the method `usual_maps`.
  Matmul:
    extends: Named
    attributes: {indexing_maps: IndexingMapsAttr, cast: OptionalAttr<CastAttr>}
    traits:
      - IndexedOpInterface
      - Computes<2, multiply_add(cast_input(0), cast_input(1))>
      - StructuredOp<inputs, outputs, region, maps_in($indexing_maps), loop_kinds_for(usual_maps_of($self))>
      - Contracts<region, maps_in($indexing_maps)>
    format: custom<OwnMaps>($indexing_maps) custom<NamedParts>($inputs, $outputs, $result_tensors, $region)

ops:
  matmul:
    extends: Matmul
    summary: Adds the product of two matrices to a third, in the element type of that.
    description: With `indexing_maps` over the loops `(m, n, k)`, an operand can be transposed, or an input broadcast.
    examples:
      - "linalg.matmul ins(%a, %b : memref<4x8xf32>, memref<8x2xf32>) outs(%c : memref<4x2xf32>)"
      - |
        %product = linalg.matmul indexing_maps = [
          affine_map<(m, n, k) -> (k, m)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>
        ] ins(%a, %b : tensor<8x4xi8>, tensor<8x2xi8>) outs(%c : tensor<4x2xi32>) -> tensor<4x2xi32>
    attributes: {indexing_maps: "DefaultValuedOptionalAttr<IndexingMapsAttr, matmul_maps()>"}
    methods: {usual_maps: maps_in(matmul_maps())}
    traits:
      - MayIndex<0, "m, n, k", ["m, k", "k, m", "k"]>
      - MayIndex<1, "m, n, k", ["k, n", "n, k", "k"]>
  batch_matmul:
    extends: Matmul
    summary: A `matmul` for each position in the first dimension.
    description: With `indexing_maps` over the loops `(b, m, n, k)`, an input can be transposed or broadcast.
    examples: ["linalg.batch_matmul ins(%a, %b : memref<2x4x8xf32>, memref<2x8x6xf32>) outs(%c : memref<2x4x6xf32>)"]
    attributes: {indexing_maps: 'DefaultValuedOptionalAttr<IndexingMapsAttr, batch_maps("b, m, n")>'}
    methods: {usual_maps: 'maps_in(batch_maps("b, m, n"))'}
    traits:
      - &left MayIndex<0, "b, m, n, k", ["b, m, k", "b, k, m", "m, k", "b, k", "k"]>
      - &right MayIndex<1, "b, m, n, k", ["b, k, n", "b, n, k", "k, n", "b, k", "k"]>
      - MayIndex<2, "b, m, n, k", ["b, m, n"]>
  batch_reduce_matmul:
    extends: Matmul
    summary: Adds the products of a batch of pairs of matrices to one matrix.
    description: With `indexing_maps` over the loops `(b, m, n, k)`, an input can be transposed or broadcast.
    examples:
      - "linalg.batch_reduce_matmul ins(%a, %b : memref<2x4x8xf32>, memref<2x8x6xf32>) outs(%c : memref<4x6xf32>)"
    attributes: {indexing_maps: 'DefaultValuedOptionalAttr<IndexingMapsAttr, batch_maps("m, n")>'}
    methods: {usual_maps: 'maps_in(batch_maps("m, n"))'}
    traits: [*left, *right, 'MayIndex<2, "b, m, n, k", ["m, n"]>']

  contract:
    extends: Named
    summary: Adds up the products of two inputs along the loops that both have and the output lacks.
    examples:
      - |
        linalg.contract indexing_maps = [
          affine_map<(m, j, k) -> (j, m, k)>, affine_map<(m, j, k) -> (k, j)>, affine_map<(m, j, k) -> (m)>
        ] ins(%a, %b : memref<2x4x8xf32>, memref<8x2xf32>) outs(%c : memref<4xf32>)
    attributes: {indexing_maps: IndexingMapsAttr, cast: OptionalAttr<CastAttr>}
    results: {result_tensors: Variadic<AnyShaped>}
    regions: {region: SizedRegion<1>}
    let:
      maps: maps_in($indexing_maps)
      reduced: other_dimensions($maps[-1].num_dims, used_loops($maps[-1]))
    traits:
      - Computes<2, multiply_add(cast_input(0), cast_input(1))>
      - StructuredOp<inputs, outputs, region, $maps, loop_kinds_for($maps)>
      - Contracts<region, $maps>
    rules:
      each map picks a loop for each dimension of its operand:
        each: $map, $value in zip($maps, operands)
        holds: $map.is_projected_permutation and $map.num_results == (rank($value) if type($value) is ShapedType else 0)
        message: expected a projected permutation that leads to a position in ${type($value)}, but got ${$map}
      some loop is contracted:
        holds: count($reduced) > 0
        message: expected at least one loop that the output's map does not use
      both inputs have the loops that the output lacks:
        each: $loop in $reduced
        holds: $loop in used_loops($maps[0]) and $loop in used_loops($maps[1])
        message: expected loop ${$loop} to index the output, or else both inputs
    format: >-
      `indexing_maps` `=` $indexing_maps custom<NamedParts>($inputs, $outputs, $result_tensors, $region)

  dot:
    extends: Contraction
    summary: Adds the inner product of two vectors to a number.
    examples: ["linalg.dot ins(%a, %b : memref<8xf32>, memref<8xf32>) outs(%c : memref<f32>)"]
    traits: ['Loops<"k", ["k", "k", ""]>']
  matvec:
    extends: Contraction
    summary: Adds the product of a matrix and a column to a vector.
    examples: ["linalg.matvec ins(%a, %b : memref<4x8xf32>, memref<8xf32>) outs(%c : memref<4xf32>)"]
    traits: ['Loops<"m, k", ["m, k", "k", "m"]>']
  vecmat:
    extends: Contraction
    summary: Adds the product of a row and a matrix to a vector.
    examples: ["linalg.vecmat ins(%a, %b : memref<8xf32>, memref<8x6xf32>) outs(%c : memref<6xf32>)"]
    traits: ['Loops<"n, k", ["k", "k, n", "n"]>']
  batch_matvec:
    extends: Contraction
    summary: A `matvec` for each position in the first dimension.
    examples: ["linalg.batch_matvec ins(%a, %b : memref<2x4x8xf32>, memref<2x8xf32>) outs(%c : memref<2x4xf32>)"]
    traits: ['Loops<"b, m, k", ["b, m, k", "b, k", "b, m"]>']
  batch_vecmat:
    extends: Contraction
    summary: A `vecmat` for each position in the first dimension.
    examples: ["linalg.batch_vecmat ins(%a, %b : memref<2x8xf32>, memref<2x8x6xf32>) outs(%c : memref<2x6xf32>)"]
    traits: ['Loops<"b, n, k", ["b, k", "b, k, n", "b, n"]>']
  mmt4d:
    extends: Contraction
    class: Mmt4DOp
    summary: A `matmul` on matrices of tiles. The second input is transposed, and so is each of its tiles.
    examples: ["linalg.mmt4d ins(%a, %b : memref<4x8x3x7xf32>, memref<6x8x5x7xf32>) outs(%c : memref<4x6x3x5xf32>)"]
    traits: ['Loops<"m, n, k, m0, n0, k0", ["m, k, m0, k0", "n, k, n0, k0", "m, n, m0, n0"]>']
  batch_mmt4d:
    extends: Contraction
    class: BatchMmt4DOp
    summary: An `mmt4d` for each position in the first dimension.
    examples:
      - "linalg.batch_mmt4d ins(%a, %b : memref<2x4x8x3x7xf32>, memref<2x6x8x5x7xf32>) outs(%c : memref<2x4x6x3x5xf32>)"
    traits: ['Loops<"b, m, n, k, m0, n0, k0", ["b, m, k, m0, k0", "b, n, k, n0, k0", "b, m, n, m0, n0"]>']
  quantized_matmul:
    extends: Quantized
    summary: A `matmul` that first takes a zero point from the elements of each input.
    examples:
      - |
        linalg.quantized_matmul ins(%a, %b, %a0, %b0 : memref<4x8xi8>, memref<8x6xi8>, i32, i32)
          outs(%c : memref<4x6xi32>)
    traits: ['Loops<"m, n, k", ["m, k", "k, n", "", "", "m, n"]>']
  quantized_batch_matmul:
    extends: Quantized
    summary: A `quantized_matmul` for each position in the first dimension.
    examples:
      - |
        linalg.quantized_batch_matmul ins(%a, %b, %a0, %b0 : memref<2x4x8xi8>, memref<2x8x6xi8>, i32, i32)
          outs(%c : memref<2x4x6xi32>)
    traits: ['Loops<"b, m, n, k", ["b, m, k", "b, k, n", "", "", "b, m, n"]>']

functions:
  matmul_maps:
    is: ArrayAttr(indexing("m, n, k", ["m, k", "k, n", "m, n"]))
  batch_maps:
    parameters: [output]
    is: ArrayAttr(indexing("b, m, n, k", ["b, m, k", "b, k, n", $output]))
  is_multiply_add:
    summary: Whether a body adds the product of its first two arguments to the third, conversions aside.
    parameters: {body: Region}
    returns: bool
    module: odsgen.hooks.linalg.queries
