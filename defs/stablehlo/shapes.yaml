# Functions of shapes and their bounds. As a number, `dynamic` is less than every size.
odsgen: 1

functions:
  # Lists of sizes, and positions in them.
  picked:
    summary: The items at these positions.
    parameters: {items: List<int>, positions: List<int>}
    is: "[$items[$at] for $at in $positions]"
  without:
    summary: The items at all other positions.
    parameters: {items: List<int>, positions: List<int>}
    is: "[$items[$at] for $at in range(count($items)) if $at not in $positions]"
  replaced:
    summary: The items, with another at one position.
    parameters: {items: List<int>, at: int, item: int}
    is: $items[:$at] + [$item] + $items[$at + 1:]
  count_below:
    summary: How many of the positions come before this one.
    parameters: {positions: List<int>, at: int}
    is: count([$other for $other in $positions if $other < $at])
  interleaved:
    summary: One list with the `placed` items at the sorted `positions`, and the `others` in between.
    parameters: {placed: List<int>, positions: List<int>, others: List<int>}
    is: >-
      [$placed[count_below($positions, $at)] if $at in $positions else $others[$at - count_below($positions, $at)]
      for $at in range(count($placed) + count($others))]
  are_dimensions:
    summary: Whether the numbers all differ, and are dimensions of a tensor of that rank.
    parameters: {numbers: List<int>, rank: int}
    is: distinct($numbers) and 0 <= $numbers < $rank
  is_sorted: {parameters: [numbers], is: $numbers == sorted($numbers)}
  integers:
    summary: The elements of a dense constant of integers, in row-major order.
    parameters: {attribute: Attribute}
    returns: Optional<List<int>>
    module: &module odsgen.hooks.stablehlo.functions
  known_integers:
    summary: The elements of a tensor, if it is a constant.
    parameters: [tensor]
    is: integers(constant($tensor))
  column:
    summary: The first or the second of each pair in a flat list of pairs.
    parameters: {pairs: List<int>, side: int}
    is: "[$pairs[2 * $row + $side] for $row in range(count($pairs) / 2)]"

  # Sizes that may be dynamic.
  sizes_agree:
    summary: Whether two sizes could be equal.
    parameters: {a: int, b: int}
    is: $a == $b or $a == dynamic or $b == dynamic
  shapes_agree:
    summary: Whether two shapes could be equal.
    parameters: {a: List<int>, b: List<int>}
    is: $a == $b or all(sizes_agree($x, $y) for $x, $y in zip($a, $b))
  appear_in:
    summary: Whether `sizes` could be what is left of `shape` when some sizes are struck out.
    parameters: {sizes: List<int>, shape: List<int>}
    returns: bool
    module: *module
  fit_in:
    summary: Whether no size is negative, or known to be greater than its limit.
    parameters: {sizes: List<int>, limits: List<int>}
    is: all(0 <= $size and ($limit == dynamic or $size <= $limit) for $size, $limit in zip($sizes, $limits))
  divides:
    summary: Whether a size could be a multiple of `parts`.
    parameters: {parts: int, size: int}
    is: $size == dynamic or $parts == dynamic or $size % $parts == 0
  scaled:
    summary: A size times `times` and divided by `parts`, unless it is dynamic.
    parameters: {size: int, times: int, parts: int}
    is: dynamic if $size == dynamic else $size * $times / $parts
  padded:
    summary: A size with padding before, after and between its elements, unless it is dynamic.
    parameters: {size: int, low: int, high: int, between: int}
    is: dynamic if $size == dynamic else $low + $size + max($size - 1, 0) * $between + $high
  window_count:
    summary: How many places a window has in a size.
    parameters: {size: int, window: int, stride: int}
    is: >-
      dynamic if dynamic in [$size, $window] else 0 if $size == 0 or $window > $size
      else ($size - $window) / $stride + 1
  window_counts:
    summary: >-
      How many places a window has along each dimension, when the tensor is dilated and padded and the window dilated.
    parameters:
      sizes: List<int>
      window: List<int>
      strides: List<int>
      padding: List<int>
      dilations: List<int>
      window_dilations: List<int>
    is: >-
      [window_count(padded($sizes[$at], $padding[2 * $at], $padding[2 * $at + 1], $dilations[$at] - 1),
      padded($window[$at], 0, 0, $window_dilations[$at] - 1), $strides[$at]) for $at in range(count($sizes))]
  or_ones:
    summary: The numbers in an optional attribute; or as many ones, if there are none.
    parameters: [numbers, length]
    is: $numbers.values if present($numbers) and count($numbers) > 0 else repeat(1, $length)
  or_no_padding:
    summary: The numbers in an optional table of padding; or two zeros for each dimension, if there are none.
    parameters: [table, rank]
    is: integers($table) if present($table) and element_count($table) > 0 else repeat(0, 2 * $rank)

  # Bounds.
  has_bounds:
    summary: Whether a tensor's encoding gives bounds.
    parameters: {type: Type}
    is: ($type as RankedTensorType).encoding is TypeExtensionsAttr
  bounds:
    summary: The bound of each size of a tensor; `dynamic` where there is none.
    parameters: {type: Type}
    is: >-
      (($type as RankedTensorType).encoding as TypeExtensionsAttr).bounds if has_bounds($type)
      else repeat(dynamic, rank($type))
  limits:
    summary: The most that each size of a tensor can be; `dynamic` where nothing limits it.
    parameters: {type: Type}
    is: "[max($size, $bound) for $size, $bound in zip(shape($type), bounds($type))]"
  bounded:
    summary: The tensor of that shape with the elements of a type. The limits of its dynamic sizes become its bounds.
    parameters: {shape: List<int>, limits: List<int>, elements: Type}
    is: >-
      RankedTensorType($shape, element_type($elements))
      if all($size != dynamic or $limit == dynamic for $size, $limit in zip($shape, $limits))
      else RankedTensorType($shape, element_type($elements),
      TypeExtensionsAttr([$limit if $size == dynamic else dynamic for $size, $limit in zip($shape, $limits)]))
  unbounded:
    summary: The tensor of that shape with the elements of a type.
    parameters: [shape, elements]
    is: RankedTensorType($shape, element_type($elements))
  least:
    summary: The least limit that is not dynamic, if there is one.
    parameters: {limits: List<int>}
    is: dynamic if $limits == dynamic else min([$limit for $limit in $limits if $limit != dynamic])
  greatest:
    summary: The greatest limit, unless one is dynamic.
    parameters: {limits: List<int>}
    is: dynamic if dynamic in $limits else max($limits)
  total:
    summary: The sum of some sizes, unless one is dynamic.
    parameters: {sizes: List<int>}
    is: dynamic if dynamic in $sizes else sum($sizes)
  sizes_at: {parameters: [types, at], is: "[shape($type)[$at] for $type in $types]"}
  limits_at: {parameters: [types, at], is: "[limits($type)[$at] for $type in $types]"}

  # Types that agree.
  is_within:
    summary: Whether no size of `type` is past its bound in `other`.
    parameters: {type: Type, other: Type}
    is: >-
      not has_bounds($other) or not present(rank($type))
      or all($bound == dynamic or $size <= $bound for $size, $bound in zip(shape($type), bounds($other)))
  extents_agree:
    summary: Whether two shaped types could have one shape, within the bounds of both.
    parameters: {a: Type, b: Type}
    is: have_compatible_shapes([$a, $b]) and is_within($a, $b) and is_within($b, $a)
  types_agree:
    summary: Whether two types are equal, or shaped types whose extents and elements agree.
    parameters: {a: Type, b: Type}
    is: $a == $b or $a is ShapedType and extents_agree($a, $b) and elements_agree($a, $b)
  lists_agree:
    summary: Whether two lists of types agree, item by item.
    parameters: {a: Types, b: Types}
    is: all(types_agree($x, $y) for $x, $y in zip($a, $b))
  narrowed:
    summary: The ranked tensor with all that is known of some that agree. It has bounds if the first has.
    parameters: {types: Types}
    is: >-
      bounded([max(sizes_at($types, $at)) for $at in range(rank($types[0]))],
      [least(limits_at($types, $at)) if has_bounds($types[0]) else dynamic for $at in range(rank($types[0]))],
      $types[0])
  most_specific:
    summary: As `narrowed`, also for equal types of any kind, and where some have no rank.
    parameters: {types: Types}
    is: >-
      $types[0] if same($types) or not any($types is RankedTensorType)
      else narrowed([$type for $type in $types if $type is RankedTensorType])
  least_specific:
    summary: The type that holds the values of all of some types that agree. It has bounds if the first has.
    parameters: {types: Types}
    is: >-
      $types[0] if same($types) else bounded(
      [shape($types[0])[$at] if same(sizes_at($types, $at)) else dynamic for $at in range(rank($types[0]))],
      [greatest(limits_at($types, $at)) if has_bounds($types[0]) else dynamic for $at in range(rank($types[0]))],
      $types[0])
