# Named ops that compute each element of the output from the inputs' elements at the same position.
odsgen: 1

ops:
  fill:
    extends: Pointwise
    summary: Sets every element of the output to one value.
    examples: ["%zeros = linalg.fill ins(%zero : f32) outs(%empty : tensor<4x8xf32>) -> tensor<4x8xf32>"]
    traits: ['Computes<1, element(0)>']
    rules:
      it has one scalar input and one output:
        holds: count($inputs) == 1 and count($outputs) == 1 and not (type($inputs) is TensorType | BaseMemRefType)
        message: expected one scalar input and one output
      the value is an element of the output:
        holds: type($inputs[0]) == element_type($outputs[0])
        message: expected fill value type (${type($inputs[0])}) to be the output's element type
      a plain number is such an element:
        holds: type($inputs) == element_type($outputs[0])
        stage: building
  fill_rng_2d:
    extends: Indexed
    class: FillRng2DOp
    summary: Fills a matrix with pseudorandom numbers between the first two inputs. The third is the seed.
    examples: ["linalg.fill_rng_2d ins(%low, %high, %seed : f64, f64, i32) outs(%noise : memref<4x8xf32>)"]
    let:
      random: scrambled(add(as_type(counter(1), I32), scrambled(add(as_type(counter(0), I32), element(2)))))
      unsigned: add(as_type(number(I64Attr(2147483647), TypeAttr(I64)), F64), as_type($random, F64))
      step: mul(sub(element(1), element(0)), number(F64Attr(2.3283064e-10), TypeAttr(F64)))
    traits:
      - Loops<"i, j", ["", "", "", "i, j"]>
      - Computes<3, converted(add(mul($unsigned, $step), element(0)), output(), cast_signed)>
  copy:
    extends: Pointwise
    summary: Copies the input to the output, converting each element to the output's type.
    examples: ["linalg.copy ins(%narrow : memref<8xi8>) outs(%wide : memref<8xi32>)"]
    attributes: {cast: OptionalAttr<CastAttr>}
    traits: ['Computes<1, cast_input(0)>']

  exp:
    extends: Pointwise
    summary: Raises e to the power of each element.
    examples: ["linalg.exp ins(%x : memref<8xf32>) outs(%y : memref<8xf32>)"]
    traits: ['Computes<1, exp(element(0))>']
  log:
    extends: Pointwise
    summary: The natural logarithm of each element.
    examples: ["linalg.log ins(%x : memref<8xf32>) outs(%y : memref<8xf32>)"]
    traits: ['Computes<1, log(element(0))>']
  abs:
    extends: Pointwise
    summary: The magnitude of each element, which is a float.
    examples: ["linalg.abs ins(%x : memref<8xf32>) outs(%y : memref<8xf32>)"]
    traits: ['Computes<1, absf(element(0))>']
  ceil:
    extends: Pointwise
    summary: Rounds each element up.
    examples: ["linalg.ceil ins(%x : memref<8xf32>) outs(%y : memref<8xf32>)"]
    traits: ['Computes<1, ceil(element(0))>']
  floor:
    extends: Pointwise
    summary: Rounds each element down.
    examples: ["linalg.floor ins(%x : memref<8xf32>) outs(%y : memref<8xf32>)"]
    traits: ['Computes<1, floor(element(0))>']
  negf:
    extends: Pointwise
    class: NegFOp
    summary: Flips the sign of each element, which is a float.
    examples: ["linalg.negf ins(%x : memref<8xf32>) outs(%y : memref<8xf32>)"]
    traits: ['Computes<1, negf(element(0))>']
  reciprocal:
    extends: Pointwise
    summary: One divided by each element.
    examples: ["linalg.reciprocal ins(%x : memref<8xf32>) outs(%y : memref<8xf32>)"]
    traits: ['Computes<1, reciprocal(element(0))>']
  round:
    extends: Pointwise
    summary: Rounds each element to the nearest whole number, and a half away from zero.
    examples: ["linalg.round ins(%x : memref<8xf32>) outs(%y : memref<8xf32>)"]
    traits: ['Computes<1, round(element(0))>']
  sqrt:
    extends: Pointwise
    summary: The square root of each element.
    examples: ["linalg.sqrt ins(%x : memref<8xf32>) outs(%y : memref<8xf32>)"]
    traits: ['Computes<1, sqrt(element(0))>']
  rsqrt:
    extends: Pointwise
    summary: One divided by the square root of each element.
    examples: ["linalg.rsqrt ins(%x : memref<8xf32>) outs(%y : memref<8xf32>)"]
    traits: ['Computes<1, rsqrt(element(0))>']
  square:
    extends: Pointwise
    summary: Each element, which is a float, times itself.
    examples: ["linalg.square ins(%x : memref<8xf32>) outs(%y : memref<8xf32>)"]
    traits: ['Computes<1, square(element(0))>']
  tanh:
    extends: Pointwise
    summary: The hyperbolic tangent of each element.
    examples: ["linalg.tanh ins(%x : memref<8xf32>) outs(%y : memref<8xf32>)"]
    traits: ['Computes<1, tanh(element(0))>']
  erf:
    extends: Pointwise
    summary: The error function of each element.
    examples: ["linalg.erf ins(%x : memref<8xf32>) outs(%y : memref<8xf32>)"]
    traits: ['Computes<1, erf(element(0))>']

  add:
    extends: Pointwise
    summary: The sum at each position; for `i1`, whether either is true.
    examples: ["linalg.add ins(%x, %y : memref<8xf32>, memref<8xf32>) outs(%z : memref<8xf32>)"]
    traits: ['Computes<2, add(element(0), element(1))>']
  sub:
    extends: Pointwise
    summary: The difference at each position.
    examples: ["linalg.sub ins(%x, %y : memref<8xi32>, memref<8xi32>) outs(%z : memref<8xi32>)"]
    traits: ['Computes<2, sub(element(0), element(1))>']
  mul:
    extends: Pointwise
    summary: The product at each position; for `i1`, whether both are true.
    examples: ["linalg.mul ins(%x, %y : memref<8xf32>, memref<8xf32>) outs(%z : memref<8xf32>)"]
    traits: ['Computes<2, mul(element(0), element(1))>']
  div:
    extends: Pointwise
    summary: The quotient at each position. Integers count as signed.
    examples: ["linalg.div ins(%x, %y : memref<8xf32>, memref<8xf32>) outs(%z : memref<8xf32>)"]
    traits: ['Computes<2, div(element(0), element(1))>']
  div_unsigned:
    extends: Pointwise
    summary: The quotient of unsigned integers at each position.
    examples: ["linalg.div_unsigned ins(%x, %y : memref<8xi32>, memref<8xi32>) outs(%z : memref<8xi32>)"]
    traits: ['Computes<2, div_unsigned(element(0), element(1))>']
  max:
    extends: Pointwise
    summary: The larger element at each position. Integers count as signed, and a NaN wins.
    examples: ["linalg.max ins(%x, %y : memref<8xf32>, memref<8xf32>) outs(%z : memref<8xf32>)"]
    traits: ['Computes<2, max_signed(element(0), element(1))>']
  min:
    extends: Pointwise
    summary: The smaller element at each position. Integers count as signed, and a NaN wins.
    examples: ["linalg.min ins(%x, %y : memref<8xi32>, memref<8xi32>) outs(%z : memref<8xi32>)"]
    traits: ['Computes<2, min_signed(element(0), element(1))>']
  powf:
    extends: Pointwise
    class: PowFOp
    summary: Raises each element of the first input to the power of that of the second.
    examples: ["linalg.powf ins(%x, %y : memref<8xf32>, memref<8xf32>) outs(%z : memref<8xf32>)"]
    traits: ['Computes<2, powf(element(0), element(1))>']
  select:
    extends: Pointwise
    summary: The element of the second input where the first is true, and else that of the third.
    examples:
      - "linalg.select ins(%mask, %x, %y : memref<8xi1>, memref<8xf32>, memref<8xf32>) outs(%z : memref<8xf32>)"
    traits: ['Computes<3, select(element(0), element(1), element(2))>']

  elementwise:
    extends: Named
    summary: Applies the function that `kind` names. With `indexing_maps`, an operand can be transposed or broadcast.
    examples:
      - "linalg.elementwise kind=#linalg.elementwise_kind<tanh> ins(%x : memref<8xf32>) outs(%y : memref<8xf32>)"
      - |
        linalg.elementwise kind=#linalg.elementwise_kind<add>
          indexing_maps = [affine_map<(i, j) -> (j, i)>, affine_map<(i, j) -> (j)>, affine_map<(i, j) -> (i, j)>]
          ins(%x, %row : memref<8x4xf32>, memref<8xf32>) outs(%z : memref<4x8xf32>)
    attributes: {kind: ElementwiseKindAttr, indexing_maps: "DefaultValuedOptionalAttr<IndexingMapsAttr, ArrayAttr([])>"}
    traits:
      - IndexedOpInterface
      - HasOutput
      - Computes<arity($kind.value), elementwise_term($kind.value, element(0), element(1), element(2))>
      - >-
        StructuredOp<inputs, outputs, region, maps_in($indexing_maps),
        parallel_loops(count(indexed_shape(type($outputs[0]))))>
    methods: {usual_maps: "[identity_map(rank(operands[-1])) for $value in operands]"}
    format: >-
      `kind` `` `=` `` qualified($kind) custom<OwnMaps>($indexing_maps)
      custom<NamedParts>($inputs, $outputs, $result_tensors, $region)

functions:
  as_type:
    summary: A term converted, as a signed number, to a type.
    parameters: {term: Term, type: Type}
    is: converted($term, TypeAttr($type), cast_signed)
  scrambled:
    summary: One step of a linear congruential generator on `i32`.
    parameters: {state: Term}
    is: >-
      add(mul($state, as_type(number(I64Attr(1103515245), TypeAttr(I64)), I32)),
      as_type(number(I64Attr(12345), TypeAttr(I64)), I32))
  arity:
    parameters: {kind: ElementwiseKind}
    is: >-
      3 if $kind == select
      else 2 if $kind in [add, sub, mul, div, div_unsigned, max_signed, min_signed, max_unsigned, min_unsigned, powf]
      else 1
  elementwise_term:
    parameters: {kind: ElementwiseKind, x: Term, y: Term, z: Term}
    is: >-
      exp($x) if $kind == exp
      else log($x) if $kind == log
      else absf($x) if $kind == abs
      else ceil($x) if $kind == ceil
      else floor($x) if $kind == floor
      else negf($x) if $kind == negf
      else reciprocal($x) if $kind == reciprocal
      else round($x) if $kind == round
      else sqrt($x) if $kind == sqrt
      else rsqrt($x) if $kind == rsqrt
      else square($x) if $kind == square
      else tanh($x) if $kind == tanh
      else erf($x) if $kind == erf
      else add($x, $y) if $kind == add
      else sub($x, $y) if $kind == sub
      else mul($x, $y) if $kind == mul
      else div($x, $y) if $kind == div
      else div_unsigned($x, $y) if $kind == div_unsigned
      else max_signed($x, $y) if $kind == max_signed
      else min_signed($x, $y) if $kind == min_signed
      else max_unsigned($x, $y) if $kind == max_unsigned
      else min_unsigned($x, $y) if $kind == min_unsigned
      else powf($x, $y) if $kind == powf
      else select($x, $y, $z)
