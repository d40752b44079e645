# Directives, traits and functions for slices, reshapes and other views of shaped values.
odsgen: 1

directives:
  DynamicIndexList:
    summary: "`[%i, 4]`: the attribute holds the numbers, and `dynamic` wherever the next operand stands."
    parameters: {dynamic: operands, static: attribute}
    starts: ["["]
    local: true
    module: &index_lists odsgen.hooks.prelude.directives.index_lists
  DelimitedIndexList:
    summary: A `DynamicIndexList` between other brackets, as in `(%i, 4)`.
    parameters: {dynamic: operands, static: attribute, open: constant string, close: constant string}
    local: true
    module: *index_lists
  EitherKeyword:
    summary: A bool attribute as one of two words.
    parameters: {flag: attribute, if_true: constant string, if_false: constant string}
    local: true
    module: &memory odsgen.hooks.prelude.directives.memory
  BareAffineMap:
    summary: "`(d0, d1) -> (d1, d0)`, without `affine_map<...>` around it."
    parameters: {map: attribute}
    starts: ["("]
    local: true
    module: *memory
  IndexedOperands:
    summary: "`%a[%i, %j], %n {attributes} : memref<...>`: each memref with its indices; other operands are indices."
    parameters: {operands: operands, types: types, attributes: attr-dict}
    local: true
    module: *memory
  TypeAndInitialValue:
    summary: "A memref type of static shape, then perhaps `= uninitialized` (a unit attribute) or `= dense<...>`."
    parameters: {type: attribute, value: attribute}
    local: true
    module: *memory

functions:
  size_sum:
    summary: The sum of sizes, which is dynamic if one of them is.
    parameters: {sizes: List<int>}
    returns: int
    module: &views odsgen.hooks.prelude.views
  sizes_agree:
    summary: Whether two sizes, offsets or strides could be equal at run time.
    parameters: [first, second]
    is: $first == $second or $first == dynamic or $second == dynamic
  size_text:
    summary: A size as a type spells it.
    parameters: {size: int}
    is: '"?" if $size == dynamic else text($size)'
  sizes_text:
    parameters: {sizes: List<int>}
    is: '"[" + text([size_text($size) for $size in $sizes]) + "]"'
  dropped_dimensions:
    summary: Which dimensions of size 1 must go for the first shape to become the second.
    parameters: {full: List<int>, reduced: List<int>}
    returns: Optional<List<int>>
    module: *views
  dropped_memref_dimensions:
    summary: As `dropped_dimensions`, but where there is a choice the strides decide.
    parameters: {full: MemRefType, reduced: MemRefType}
    returns: Optional<List<int>>
    module: *views
  without_positions:
    summary: A list without the items at some positions.
    parameters: {items: List<int>, positions: List<int>}
    is: "[$item for $at, $item in zip(range(count($items)), $items) if $at not in $positions]"
  index_groups:
    summary: An `IndexListArrayAttr` as numbers.
    parameters: {reassociation: ArrayAttr}
    returns: List<List<int>>
    module: *views
  collapsed_shape:
    summary: A shape with each group of dimensions made one.
    parameters: {shape: List<int>, groups: List<List<int>>}
    returns: Optional<List<int>>
    module: *views
  same_memory_space:
    parameters: {first: BaseMemRefType, second: BaseMemRefType}
    is: >-
      $first.memory_space == $second.memory_space
      or not (present($first.memory_space) or present($second.memory_space))
  same_layout:
    parameters: {first: MemRefType, second: MemRefType}
    is: $first.layout == $second.layout or not (present($first.layout) or present($second.layout))
  has_identity_layout:
    parameters: {type: MemRefType}
    returns: bool
    module: *views
  with_canonical_layout:
    summary: The memref with its layout in one spelling, so that two spellings of the same layout give the same type.
    parameters: {type: MemRefType}
    returns: MemRefType
    module: *views
  layout_symbol_count:
    summary: How many values a memref's layout depends on, beside the indices.
    parameters: {type: MemRefType}
    returns: int
    module: *views
  subview_type:
    summary: The type of a slice of a memref that keeps every dimension.
    parameters: {source: MemRefType, offsets: List<int>, sizes: List<int>, steps: List<int>}
    returns: Optional<MemRefType>
    module: *views
  expanded_type:
    summary: The type of a memref with each dimension split into a group of those of `shape`.
    parameters: {source: MemRefType, shape: List<int>, groups: List<List<int>>}
    returns: Optional<MemRefType>
    module: *views
  collapsed_type:
    summary: The type of a memref with each group of dimensions made one, unless a group is known to have gaps.
    parameters: {source: MemRefType, groups: List<List<int>>}
    returns: Optional<MemRefType>
    module: *views
  transposed_type:
    summary: The type of a strided memref with its dimensions in another order.
    parameters: {source: MemRefType, permutation: AffineMapAttr}
    returns: Optional<MemRefType>
    module: *views

interfaces:
  ViewLikeOpInterface:
    summary: The op's first result is another way to see the memory of one operand.
    methods:
      view_source: {returns: Value}

traits:
  ViewOf:
    parameters: [source]
    traits: [ViewLikeOpInterface]
    methods: {view_source: $source}
  IndexesInto:
    summary: There is one index for each dimension of a shaped operand.
    parameters: [indices, shaped]
    rules:
      $indices has an index for each dimension of $shaped:
        holds: count($indices) == rank($shaped)
        message: needs ${rank($shaped)} indices, but has ${count($indices)}
  DynamicSizesOf:
    summary: There is one operand for each dynamic dimension of a shaped value.
    parameters: [sizes, shaped]
    rules:
      $sizes has a value for each dynamic dimension of $shaped:
        holds: count($sizes) == dynamic_count(shape($shaped))
        message: >-
          incorrect number of dynamic sizes, has ${count($sizes)}, expected ${dynamic_count(shape($shaped))}
  MixedIndexList:
    summary: The operands and the attribute of a `DynamicIndexList`, which has `length` entries.
    parameters: [values, numbers, length]
    rules:
      $numbers has the right length:
        holds: count($numbers) == $length
        message: expected ${$length} entries in '$numbers', but got ${count($numbers)}
      $values has a value for each dynamic entry of $numbers:
        holds: count($values) == dynamic_count($numbers)
        message: expected ${dynamic_count($numbers)} values in '$values', but got ${count($values)}
  OffsetSizeAndStrideOpInterface:
    summary: The op has the mixed lists `offsets`, `sizes` and `strides`, with their numbers in `static_...`.
    rules:
      no offset is negative:
        each: $offset in $static_offsets
        holds: $offset >= 0 or $offset == dynamic
        message: expected offsets to be non-negative, but got ${$offset}
      no size is negative:
        each: $size in $static_sizes
        holds: $size >= 0 or $size == dynamic
        message: expected sizes to be non-negative, but got ${$size}
  KeepsElementType:
    summary: As `AllElementTypesMatch` for two values, with an error that shows their types.
    parameters: [first, second]
    rules:
      $first and $second have one element type:
        holds: element_type($first) == element_type($second)
        message: expected ${type($first)} and ${type($second)} to have the same element type
  SliceOf:
    summary: Offsets, sizes and strides pick `part` from `whole`. The part may leave out dimensions of size 1.
    parameters: [whole, part]
    traits:
      - MixedIndexList<offsets, static_offsets, rank($whole)>
      - MixedIndexList<sizes, static_sizes, rank($whole)>
      - MixedIndexList<strides, static_strides, rank($whole)>
      - OffsetSizeAndStrideOpInterface
      - KeepsElementType<$whole, $part>
    rules:
      $part has the slice's sizes:
        holds: present(dropped_dimensions($static_sizes, shape($part)))
        message: >-
          expected ${type($part)} to have the slice's sizes, ${sizes_text($static_sizes)}, or those without some 1s
      the slice starts inside $whole:
        each: $extent, $offset in zip(shape($whole), $static_offsets)
        holds: $extent == dynamic or $offset < $extent
        message: offset ${$offset} is out of bounds for a dimension of size ${$extent}
      the slice ends inside $whole:
        each: $extent, $offset, $size, $step in zip(shape($whole), $static_offsets, $static_sizes, $static_strides)
        holds: dynamic in [$extent, $offset, $size, $step] or $offset + ($size - 1) * $step < $extent
        message: >-
          slice runs out of bounds: it reaches position ${$offset + ($size - 1) * $step}
          in a dimension of size ${$extent}
  Reassociates:
    summary: Each dimension of `collapsed` stands for a group of neighbouring dimensions of `expanded`.
    parameters: [groups, collapsed, expanded]
    traits: ["KeepsElementType<$collapsed, $expanded>"]
    rules:
      $expanded has at least the rank of $collapsed:
        holds: rank($expanded) >= rank($collapsed)
        message: expected ranked types, and ${type($expanded)} to have at least the rank of ${type($collapsed)}
      there is a group for each dimension of $collapsed:
        holds: count($groups) == rank($collapsed)
        message: expected ${rank($collapsed)} reassociation groups, but got ${count($groups)}
      the groups list the dimensions of $expanded in order:
        holds: count($groups) == 0 or flatten(index_groups($groups)) == range(rank($expanded))
        message: expected the reassociation to list each of the ${rank($expanded)} expanded dimensions once, in order
      no group is empty:
        holds: all(count($group) > 0 for $group in index_groups($groups))
        message: reassociation indices must not be empty
      each size of $collapsed is the product of its group:
        holds: shape($collapsed) == collapsed_shape(shape($expanded), index_groups($groups))
        message: >-
          expected the collapsed shape to be ${sizes_text(collapsed_shape(shape($expanded), index_groups($groups)))},
          but got ${type($collapsed)}
  ReshapesBy:
    summary: The result has the elements of `source`, in the shape that the operand `sizes` holds at run time.
    parameters: [source, sizes, result]
    traits: ["KeepsElementType<$source, $result>"]
    rules:
      $sizes has a size for each dimension of $result:
        holds: not type($result).has_rank or shape($sizes)[0] == rank($result)
        message: expected a shape operand of static length ${rank($result)}, but got ${type($sizes)}
  SameMemorySpace:
    parameters: [first, second]
    rules:
      $first and $second are in one memory space:
        holds: same_memory_space(type($first), type($second))
        message: expected ${type($first)} and ${type($second)} to be in the same memory space
  IdentityLayout:
    summary: If it is ranked, the memref has no layout.
    parameters: [memref]
    rules:
      $memref has the identity layout:
        holds: type($memref) is not MemRefType or has_identity_layout(type($memref) as MemRefType)
        message: expected the identity layout, but got ${type($memref)}
