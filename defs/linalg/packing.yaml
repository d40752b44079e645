# Ops that cut a tensor into tiles, and put it together again.
odsgen: 1

bases:
  # `plain` is the tensor without tiles, and `tiled` the one with them.
  Relayout:
    operands: {source: AnyRankedTensor, dest: AnyRankedTensor}
    attributes:
      outer_dims_perm: DefaultValuedOptionalAttr<DenseI64ArrayAttr, []>
      inner_dims_pos: DenseI64ArrayAttr
      static_inner_tiles: DenseI64ArrayAttr
    results: {result: AnyRankedTensor}
    let:
      plain: type($source)
      tiled: type($dest)
      order: $outer_dims_perm.values if count($outer_dims_perm) > 0 else range(rank($plain))
      known_tiles: known_sizes($static_inner_tiles, $inner_tiles)
      expected: tiled_shape(shape($plain), $order, $inner_dims_pos, $static_inner_tiles)
    traits:
      - NoMemoryEffect
      - Destinations<dest>
      - TypesMatchWith<"result type matches type of dest", "dest", "result", "$_self">
    rules:
      each dynamic tile has an operand:
        holds: dynamic_count($static_inner_tiles) <= count($inner_tiles)
        message: expected ${dynamic_count($static_inner_tiles)} operands for tile sizes, but got ${count($inner_tiles)}
      no operand is left over: {holds: dynamic_count($static_inner_tiles) == count($inner_tiles), stage: printing}
      no tile is empty:
        holds: 0 not in $known_tiles
        message: invalid zero tile factor
      the tiled dimensions exist and differ:
        holds: distinct($inner_dims_pos) and all(0 <= $dimension < rank($plain) for $dimension in $inner_dims_pos)
        message: expected 'inner_dims_pos' to name different dimensions of ${$plain}
      the outer dimensions are permuted:
        holds: sorted($order) == range(rank($plain))
        message: expected 'outer_dims_perm' to be empty, or a permutation of the dimensions of ${$plain}
      each tiled dimension has a tile size:
        holds: count($static_inner_tiles) == count($inner_dims_pos)
        message: has ${count($static_inner_tiles)} tile sizes for ${count($inner_dims_pos)} tiled dimensions
      each tile size adds a dimension:
        holds: shape($tiled)[rank($plain):] == $static_inner_tiles and rank($tiled) >= rank($plain)
        message: >-
          expected ${$tiled} to have ${rank($plain)} outer dimensions, and then the tile sizes
          ${sizes_text($static_inner_tiles)}
      the outer dimensions count the tiles:
        holds: shapes_agree(shape($tiled), $expected)
        message: expected the packed type ${$tiled} to have the sizes ${sizes_text($expected)}

ops:
  pack:
    extends: Relayout
    summary: Cuts some dimensions into tiles, whose dimensions come last. `padding_value` fills those at the edge.
    description: "`outer_dims_perm` reorders the dimensions that count the tiles."
    examples:
      - |
        %tiles = linalg.pack %matrix padding_value(%zero : f32) outer_dims_perm = [1, 0] inner_dims_pos = [0, 1]
          inner_tiles = [4, 2] into %empty : tensor<7x6xf32> -> tensor<3x2x4x2xf32>
    operands: {padding_value: Optional<AnyType>, inner_tiles: Variadic<Index>}
    traits:
      - AttrSizedOperandSegments
      - SpeculatableIf<present($padding_value) or dynamic_count($static_inner_tiles) == 0>
    rules:
      the padding is an element:
        holds: type($padding_value) == element_type($source)
        message: expected a padding_value of type ${element_type($source)}, but got ${type($padding_value)}
      without padding the tiles are full:
        each: $dimension, $tile in zip($inner_dims_pos, $known_tiles)
        holds: >-
          present($padding_value) or may_divide(
          $tile if $tile != dynamic else shape($dest)[inverse_permutation($order)[$dimension]],
          shape($source)[$dimension])
        message: needs a padding_value, as the tiles do not divide dimension ${$dimension} of ${type($source)}
    result_names: {result: pack}
    format: >-
      $source (`padding_value` `(` $padding_value^ `:` type($padding_value) `)`)?
      custom<Tiling>($outer_dims_perm, $inner_dims_pos, $inner_tiles, $static_inner_tiles)
      `into` $dest attr-dict `:` type($source) `->` type($dest)

  unpack:
    extends: Relayout
    class: UnPackOp
    summary: Undoes a `pack`, and drops its padding.
    examples:
      - |
        %matrix = linalg.unpack %tiles inner_dims_pos = [0, 1] inner_tiles = [4, %width]
          into %empty : tensor<2x?x4x?xf32> -> tensor<7x6xf32>
    operands: {inner_tiles: Variadic<Index>}
    let: {plain: type($dest), tiled: type($source)}
    traits: [SpeculatableIf<dynamic_count($static_inner_tiles) == 0>]
    result_names: {result: unpack}
    format: >-
      $source custom<Tiling>($outer_dims_perm, $inner_dims_pos, $inner_tiles, $static_inner_tiles)
      `into` $dest attr-dict `:` type($source) `->` type($dest)

directives:
  Tiling:
    summary: The order of the outer dimensions, the tiled dimensions, and the sizes of the tiles.
    parameters: [order, dimensions, dynamic, static]
    format: >-
      (`outer_dims_perm` `=` $order^)? `inner_dims_pos` `=` $dimensions
      `inner_tiles` `=` custom<DynamicIndexList>($dynamic, $static)

functions:
  known_sizes:
    summary: The sizes, with the number in the place of each dynamic one whose operand is a constant.
    parameters: {sizes: List<int>, operands: Values}
    is: >-
      [$size if $size != dynamic else known_size($operands[dynamic_count($sizes[:$at])])
      for $at, $size in zip(range(count($sizes)), $sizes)]
  known_size:
    parameters: {value: Value}
    is: constant_integer($value) if present(constant_integer($value)) else dynamic
  tiled_shape:
    summary: The numbers of tiles along the dimensions in `order`, and then the sizes of a tile.
    parameters: {sizes: List<int>, order: List<int>, dimensions: List<int>, tiles: List<int>}
    is: >-
      [tile_count($sizes[$outer], product([$tile for $at, $tile in zip($dimensions, $tiles) if $at == $outer]))
      for $outer in $order] + $tiles
  tile_count:
    parameters: {size: int, tile: int}
    is: dynamic if dynamic in [$size, $tile] else -(-$size / $tile)
  may_divide:
    parameters: {divisor: int, size: int}
    is: dynamic in [$divisor, $size] or $size % $divisor == 0
  shapes_agree:
    summary: Whether two lists of sizes could be equal at run time.
    parameters: {first: List<int>, second: List<int>}
    is: all(sizes_agree($a, $b) for $a, $b in zip($first, $second))
