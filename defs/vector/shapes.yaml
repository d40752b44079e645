# What the rules of several ops compute from vector types and affine maps.
odsgen: 1

constraints:
  Mask: VectorOfNonZeroRankOf<[I1]>

functions:
  signed_shape:
    summary: The sizes of a vector, with each scalable one negated. That of `vector<2x[4]xf32>` is `[2, -4]`.
    parameters: {type: VectorType}
    is: "[-$size if $scalable else $size for $size, $scalable in zip($type.shape, $type.scalable_dims)]"
  vector_of:
    summary: The vector type with a `signed_shape`.
    parameters: {sizes: List<int>, element: Type}
    returns: Optional<VectorType>
    module: &module odsgen.hooks.vector.shapes
  vector_or_scalar:
    summary: As `vector_of`, but without any size it is the element type.
    parameters: {sizes: List<int>, element: Type}
    is: vector_of($sizes, $element) if count($sizes) > 0 else $element
  storage_bits:
    summary: The width of a number in memory, where an index or a pointer has 64 bits.
    parameters: {type: Type}
    is: >-
      2 * bit_width(($type as ComplexType).element_type) if $type is ComplexType
      else bit_width($type) if present(bit_width($type)) else 64
  row_bits:
    summary: The width of a vector's last dimension, or of a single number.
    parameters: {type: Type}
    is: storage_bits(element_type($type)) * (product(shape($type)[-1:]) if $type is VectorType else 1)
  picked_dimensions:
    summary: The dimension that each result of a map is. A result of 0 gives -1, and any other expression -2.
    parameters: {map: AffineMapAttr}
    returns: List<int>
    module: *module
  positions_of:
    summary: Where a number stands in a list.
    parameters: {number: int, numbers: List<int>}
    is: "[$at for $at in range(count($numbers)) if $numbers[$at] == $number]"
  integers:
    summary: An `I64ArrayAttr` as numbers.
    parameters: {array: ArrayAttr}
    is: "[($item as IntegerAttr).value for $item in $array.elements]"

traits:
  ElementsOfResult:
    summary: The operand, which errors call `words`, has the element type of the result.
    parameters: [operand, words]
    rules:
      $words and result have same element type: element_type($operand) == element_type(results[0])
