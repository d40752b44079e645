# Ops whose region works on the elements of their operands.
odsgen: 1

traits:
  Reduces:
    summary: >-
      The region `body` combines what it has accumulated, which starts as one of `starts` each, with elements of
      `inputs`. It may accumulate in wider types, and take tensors with some of the sizes `spare` in the place of
      scalars.
    parameters: [body, inputs, starts, spare]
    rules:
      the region takes an accumulated and a new value for each input, and returns one:
        holds: count(arguments($body)) == 2 * count($inputs) and count(returned($body)) == count($inputs)
        message: >-
          must have a region that takes ${2 * count($inputs)} values and returns ${count($inputs)},
          but it takes ${count(arguments($body))} and returns ${count(returned($body))}
      it returns tensors like those that it takes:
        holds: >-
          returned($body) is TensorType and element_type(returned($body))
          == element_type(arguments($body)[:count($inputs)]) and all(is_like($sum, $taken)
          for $sum, $taken in zip(returned($body) + returned($body), type(arguments($body))))
        message: has a region that takes (${type(arguments($body))}), but returns (${returned($body)})
      it can accumulate the initial values:
        each: $start, $sum in zip($starts, returned($body))
        holds: have_compatible_shapes([$start, $sum]) and is_promotable($start, $sum)
        message: has a region that accumulates in ${$sum}, which cannot start as ${$start}
      it can accumulate the inputs:
        each: $input, $next in zip($inputs, type(arguments($body))[count($inputs):])
        holds: is_promotable($input, $next) and appear_in(shape($next), $spare)
        message: has a region that takes ${$next}, which cannot hold the elements of ${$input}
      it is built to accumulate in the types of the initial values:
        holds: type(arguments($body)) == $starts + $starts
        stage: building
  Decides:
    summary: The region returns one truth value.
    parameters: [region]
    rules:
      $region returns one truth value:
        holds: >-
          returned($region) == [scalar(I1)] or count(returned($region)) == 1
          and types_agree(returned($region)[0], scalar(I1))
        message: must have a region '$region' that returns 'tensor<i1>', but it returns (${returned($region)})
  MapsScalars:
    summary: The region `computation` makes one scalar of the elements of `inputs`, along all `dimensions`.
    rules:
      the region takes an element of each input (C4):
        holds: type(arguments($computation)) == [scalar($type) for $type in type($inputs)]
        message: must have a region that takes an element of each input, but it takes (${type(arguments($computation))})
        stage: regions
      it returns one scalar (C4):
        holds: count(returned($computation)) == 1 and rank(returned($computation)) == 0
        message: must have a region that returns one scalar, but it returns (${returned($computation)})
        stage: regions
      the dimensions are all those of the inputs, in order (C3):
        holds: $dimensions == range(rank($inputs[0]))
        stage: regions

bases:
  Reduction:
    operands: {inputs: Variadic<Tensor>, init_values: Variadic<Tensor>}
    results: {results: Variadic<Tensor>}
    regions: {body: SizedRegion<1>}
    traits: [SameVariadicOperandSize, RecursivelyPureIfStatic, SingleBlockImplicitTerminator<return>]
    rules:
      there is an input: count($inputs) > 0
      the shapes of the inputs agree: all(shapes_agree(shape($input), shape($inputs[0])) for $input in $inputs)

ops:
  reduce:
    extends: Reduction
    summary: Tensors with some dimensions combined away by a region.
    description: The constructor makes the region's block, unless `body=` gives the region. The results follow its types.
    examples:
      - |
        %sums = stablehlo.reduce(%x init: %zero) applies stablehlo.add across dimensions = [1]
          : (tensor<2x3xf32>, tensor<f32>) -> tensor<2xf32>
      - |
        %sum = stablehlo.reduce(%bytes init: %zero) across dimensions = [0] : (tensor<9xi8>, tensor<i8>) -> tensor<i32>
         reducer(%a: tensor<i32>, %b: tensor<i32>) {
          %c = stablehlo.add %a, %b : tensor<i32>
          stablehlo.return %c : tensor<i32>
        }
    attributes: {dimensions: DenseI64ArrayAttr}
    let:
      sizes: without(shape($inputs[0]), $dimensions)
      each: bounded($sizes, without(limits($inputs[0]), $dimensions), $inputs[0])
    traits:
      - Reduces<body, type($inputs), type($init_values), $sizes>
      - GivesEach<$results, accumulated(repeat($each, count($inputs)), type(arguments($body)))>
    rules:
      the dimensions are different ones of the inputs (C4, C5): are_dimensions($dimensions, rank($inputs[0]))
    hooks: [parse, print]

  reduce_window:
    extends: Reduction
    summary: The elements of each window of some tensors, combined by a region.
    examples:
      - |
        %pooled = "stablehlo.reduce_window"(%x, %lowest) <{
          window_dimensions = array<i64: 2, 2>, window_strides = array<i64: 2, 2>
        }> ({
        ^bb0(%a: tensor<f32>, %b: tensor<f32>):
          %c = stablehlo.maximum %a, %b : tensor<f32>
          stablehlo.return %c : tensor<f32>
        }) : (tensor<4x6xf32>, tensor<f32>) -> tensor<2x3xf32>
    attributes:
      window_dimensions: DenseI64ArrayAttr
      window_strides: OptionalAttr<DenseI64ArrayAttr>
      base_dilations: OptionalAttr<DenseI64ArrayAttr>
      window_dilations: OptionalAttr<DenseI64ArrayAttr>
      padding: OptionalAttr<I64ElementsAttr>
    let:
      rank: count($window_dimensions)
      strides: or_ones($window_strides, $rank)
      pads: or_no_padding($padding, $rank)
      spread: or_ones($base_dilations, $rank)
      window_spread: or_ones($window_dilations, $rank)
      pooled: >-
        [bounded(window_counts(shape($type), $window_dimensions, $strides, $pads, $spread, $window_spread),
        window_counts(limits($type), $window_dimensions, $strides, $pads, $spread, $window_spread), $type)
        for $type in type($inputs)]
    traits:
      - WindowSteps<window_strides, $rank>
      - WindowSteps<base_dilations, $rank>
      - WindowSteps<window_dilations, $rank>
      - WindowPadding<$rank>
      - Reduces<body, type($inputs), type($init_values), $window_dimensions>
      - GivesEach<$results, accumulated($pooled, type(arguments($body)))>
    rules:
      the window has a positive size along each dimension (C4, C5): $rank == rank($inputs[0]) and $window_dimensions > 0

  select_and_scatter:
    summary: A tensor in which each element of `source` is combined into the place that a region selects in its window.
    examples:
      - |
        %dx = "stablehlo.select_and_scatter"(%x, %dy, %zero) <{
          window_dimensions = array<i64: 2>, window_strides = array<i64: 2>
        }> ({
        ^bb0(%a: tensor<f32>, %b: tensor<f32>):
          %keep = stablehlo.compare GE, %a, %b : (tensor<f32>, tensor<f32>) -> tensor<i1>
          stablehlo.return %keep : tensor<i1>
        }, {
        ^bb0(%a: tensor<f32>, %b: tensor<f32>):
          %c = stablehlo.add %a, %b : tensor<f32>
          stablehlo.return %c : tensor<f32>
        }) : (tensor<6xf32>, tensor<3xf32>, tensor<f32>) -> tensor<6xf32>
    operands: {operand: Tensor, source: Tensor, init_value: Tensor}
    attributes:
      window_dimensions: OptionalAttr<DenseI64ArrayAttr>
      window_strides: OptionalAttr<DenseI64ArrayAttr>
      padding: OptionalAttr<I64ElementsAttr>
    results: {result: Tensor}
    regions: {select: SizedRegion<1>, scatter: SizedRegion<1>}
    let:
      rank: rank($operand)
      window: $window_dimensions.values if present($window_dimensions) else []
      ones: repeat(1, $rank)
      places: >-
        window_counts(shape($operand), $window, or_ones($window_strides, $rank), or_no_padding($padding, $rank), $ones,
        $ones)
    traits:
      - RecursivelyPureIfStatic
      - WindowSteps<window_strides, $rank>
      - WindowPadding<$rank>
      - Decides<select>
      - Reduces<scatter, [scalar($source)], [type($init_value)], []>
      - Gives<result, accumulated([type($operand)], type(arguments($scatter)))[0]>
    rules:
      the window has a positive size along each dimension (C4, C5): count($window) == $rank and $window > 0
      the source has an element like the operand's for each window (C1, C2): >-
        types_agree($source, unbounded($places, $operand))
      select takes two elements of the operand (C9):
        holds: >-
          count(arguments($select)) == 2 and all(is_like($type, scalar($operand)) for $type in type(arguments($select)))
        stage: op
      it is built with their type: {holds: "type(arguments($select)) == repeat(scalar($operand), 2)", stage: building}

  map:
    summary: What a region computes from the elements at each position of some tensors.
    description: The constructor needs the finished region as `computation=`, or else `results=`.
    examples:
      - |
        %less = "stablehlo.map"(%xs, %ys) <{dimensions = array<i64: 0>}> ({
        ^bb0(%x: tensor<f32>, %y: tensor<f32>):
          %is = stablehlo.compare LT, %x, %y : (tensor<f32>, tensor<f32>) -> tensor<i1>
          stablehlo.return %is : tensor<i1>
        }) : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xi1>
    operands: {inputs: Variadic<Tensor>}
    attributes: {dimensions: DenseI64ArrayAttr}
    results: {result: Tensor}
    regions: {computation: SizedRegion<1>}
    traits:
      - RecursivelyPureIfStatic
      - SameOperandsAndResultShape
      - SingleBlockImplicitTerminator<return>
      - MapsScalars
      - Gives<result, unbounded(shape($inputs[0]), returned($computation)[0])>
    rules:
      there is an input (C2): count($inputs) > 0

  sort:
    summary: Tensors sorted together along one dimension, in the order that a region defines.
    examples:
      - |
        %sorted = "stablehlo.sort"(%x) <{dimension = 0, is_stable = true}> ({
        ^bb0(%a: tensor<f32>, %b: tensor<f32>):
          %before = stablehlo.compare LT, %a, %b, TOTALORDER : (tensor<f32>, tensor<f32>) -> tensor<i1>
          stablehlo.return %before : tensor<i1>
        }) : (tensor<9xf32>) -> tensor<9xf32>
    operands: {inputs: Variadic<Tensor>}
    attributes:
      dimension: DefaultValuedOptionalAttr<I64Attr, -1>
      is_stable: DefaultValuedOptionalAttr<BoolAttr, false>
    results: {results: Variadic<Tensor>}
    regions: {comparator: SizedRegion<1>}
    traits:
      - RecursivelyPureIfStatic
      - SameOperandsAndResultShape
      - Decides<comparator>
      - GivesEach<$results, type($inputs)>
    rules:
      there is an input (C1): count($inputs) > 0
      the inputs have that dimension (C4): -rank($inputs[0]) <= $dimension < rank($inputs[0])
      the comparator takes two elements of each input (C5):
        holds: type(arguments($comparator)) == flatten([repeat(scalar($type), 2) for $type in type($inputs)])
        message: >-
          must have a comparator that takes two elements of each input, but it takes (${type(arguments($comparator))})

functions:
  is_like:
    summary: Whether two tensors could have one shape, and have the same elements or both floats.
    parameters: {a: Type, b: Type}
    is: >-
      have_compatible_shapes([$a, $b]) and (element_type($a) == element_type($b) or element_type([$a, $b]) is FloatType)
  accumulated:
    summary: Some tensors with the elements in which a region with these arguments accumulates.
    parameters: {types: Types, arguments: Types}
    is: "[with_element_type($types[$at], element_type($arguments[$at])) for $at in range(count($types))]"
