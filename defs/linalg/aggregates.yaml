# Ops that stand for several loop nests: softmax, and the three steps around the products of a Winograd convolution.
odsgen: 1

enums:
  WinogradConv2DFmr:
    summary: "`F_m_r` computes `m` outputs at a time with a filter of size `r`, from a tile of size `m + r - 1`."
    cases: [F_2_3, F_4_3, F_2_5]

bases:
  Winograd:
    attributes: {fmr: WinogradConv2DFmr}
    let:
      m: 4 if $fmr == F_4_3 else 2
      r: 5 if $fmr == F_2_5 else 3
      tile: $m + $r - 1
    traits: [Destinations<output>]

ops:
  softmax:
    summary: Raises e to each element, and divides by the sum of those powers along one dimension.
    examples:
      - "%p = linalg.softmax dimension(1) ins(%x : tensor<4x8xf32>) outs(%empty : tensor<4x8xf32>) -> tensor<4x8xf32>"
    operands: {input: AnyShaped, output: AnyShaped}
    attributes: {dimension: I64Attr}
    results: {result: Variadic<AnyRankedTensor>}
    traits: [Destinations<output>, MemoryEffectOpInterface]
    methods:
      read_values: "[$value for $value in operands if type($value) is MemRefType]"
      written_values: "[$value for $value in [$output] if type($value) is MemRefType]"
    rules:
      input and output have same element type: element_type($input) == element_type($output)
      the output is a tensor or a memref:
        holds: type($output) is TensorType | BaseMemRefType
        message: "expected that operand #1 is a tensor or a memref"
      the shapes agree:
        holds: shapes_agree(shape($input), shape($output))
        message: expected the input ${type($input)} and the output ${type($output)} to be ranked, and of one shape
      the dimension exists:
        holds: 0 <= $dimension < rank($input)
        message: cannot work along dimension ${$dimension.value} of ${type($input)}
    result_names: {}
    format: attr-dict `dimension` `(` $dimension `)` custom<OneInOneOut>($input, $output) (`->` type($result)^)?

  winograd_filter_transform:
    extends: Winograd
    summary: Turns filters laid out as FHWC into a tile for each pair of channels.
    examples:
      - |
        %tiles = linalg.winograd_filter_transform fmr(F_4_3)
          ins(%filter : tensor<2x3x3x5xf32>) outs(%empty : tensor<6x6x5x2xf32>) -> tensor<6x6x5x2xf32>
    operands: {filter: &rank4 "TensorRankOf<[AnyType], [4]>", output: *rank4}
    results: {result: *rank4}
    let:
      window: shape($filter)[1:3]
      expected: "[$tile if $size == $r else 1 for $size in $window] + [shape($filter)[3], shape($filter)[0]]"
    traits: ["AllElementTypesMatch<[filter, output]>", OutputShaped<$expected>]
    rules:
      the filter has the size that fmr says:
        holds: $r in $window and all($size in [$r, 1] for $size in $window)
        message: expected a filter whose height and width are ${$r}, or of which one is 1, but got ${type($filter)}
    format: attr-dict `fmr` `(` $fmr `)` custom<OneInOneOut>($filter, $output) `->` type($result)

  winograd_input_transform:
    extends: Winograd
    summary: Cuts images laid out as NHWC into overlapping tiles, and transforms each.
    examples:
      - |
        %tiles = linalg.winograd_input_transform fmr(F_4_3)
          ins(%image : tensor<2x10x10x5xf32>) outs(%empty : tensor<6x6x2x2x2x5xf32>) -> tensor<6x6x2x2x2x5xf32>
    operands: {input: *rank4, output: &rank6 "TensorRankOf<[AnyType], [6]>"}
    results: {result: *rank6}
    let:
      # Along a dimension in which the tiles have size 1, nothing is transformed.
      sides: >-
        [1 if $side == 1 and $size != dynamic else $tile
        for $side, $size in zip(shape($output)[:2], shape($input)[1:3])]
      counts: >-
        [$size if $side == 1 or $size == dynamic else toward_zero($size - $r + 1, $m)
        for $side, $size in zip($sides, shape($input)[1:3])]
    traits:
      - AllElementTypesMatch<[input, output]>
      - OutputShaped<$sides + $counts + [shape($input)[0], shape($input)[3]]>
    format: attr-dict `fmr` `(` $fmr `)` custom<OneInOneOut>($input, $output) `->` type($result)

  winograd_output_transform:
    extends: Winograd
    summary: Transforms the tiles of products back, and joins them into images laid out as NHWF.
    examples:
      - |
        %image = linalg.winograd_output_transform fmr(F_4_3)
          ins(%tiles : tensor<6x6x2x2x2x3xf32>) outs(%empty : tensor<2x8x8x3xf32>) -> tensor<2x8x8x3xf32>
    operands: {value: *rank6, output: *rank4}
    results: {result: *rank4}
    let:
      sizes: >-
        [dynamic if dynamic in [$side, $count] else $count if $side == 1 else $count * $m
        for $side, $count in zip(shape($value)[:2], shape($value)[2:4])]
    traits:
      - AllElementTypesMatch<[value, output]>
      - OutputShaped<[shape($value)[4]] + $sizes + [shape($value)[5]]>
    rules:
      the tiles have the size that fmr says:
        each: $side, $count in zip(shape($value)[:2], shape($value)[2:4])
        holds: $side in [$tile, 1, dynamic] or $count == dynamic
        message: expected tiles whose sides are ${$tile} or 1, but got ${type($value)}
    format: attr-dict `fmr` `(` $fmr `)` custom<OneInOneOut>($value, $output) `->` type($result)

traits:
  OutputShaped:
    summary: The operand `output` could have these sizes at run time.
    parameters: [sizes]
    rules:
      the output has the expected sizes:
        holds: shapes_agree(shape($output), $sizes)
        message: expected the output ${type($output)} to have the sizes ${sizes_text($sizes)}

directives:
  OneInOneOut:
    summary: "`ins(%a : type) outs(%b : type)`."
    parameters: [input, output]
    format: "`ins` `(` $input `:` type($input) `)` `outs` `(` $output `:` type($output) `)`"

functions:
  toward_zero:
    summary: A quotient that is rounded toward zero.
    parameters: {dividend: int, divisor: int}
    is: $dividend / $divisor if $dividend >= 0 else -(-$dividend / $divisor)
