# Functions for rules, beside those that the compiler knows.
odsgen: 1

functions:
  with_element_type:
    summary: A shaped type with other elements; for a scalar, the element type itself.
    parameters: {type: Type, element: Type}
    returns: Optional<Type>
    module: &module odsgen.hooks.prelude.functions
  bit_width:
    summary: The width of an integer or float type, or of such elements.
    parameters: {type: Type}
    returns: Optional<int>
    module: *module
  abs: {parameters: [number], is: "max($number, -$number)"}
  pow:
    summary: "`base` to the power of `exponent`, unless that is negative or the result is far wider than any integer type."
    parameters: {base: int, exponent: int}
    returns: Optional<int>
    module: *module
  ceil_log2:
    summary: The number of bits that tell so many things apart. There must be at least one.
    parameters: {count: int}
    returns: Optional<int>
    module: *module
  dynamic_count:
    summary: How many of the sizes are dynamic.
    parameters: {sizes: List<int>}
    is: count([$size for $size in $sizes if $size == dynamic])
  have_compatible_shapes:
    summary: Whether none of the types is shaped, or all are and could have one shape at run time.
    parameters: {types: Types}
    returns: bool
    module: *module
  have_one_encoding:
    summary: Whether the ranked tensors among the types have the same encoding.
    parameters: {types: Types}
    returns: bool
    module: *module
  have_one_class:
    summary: Whether the types differ only in their parameters, as `i8` and `ui16` do. Each float is a class of its own.
    parameters: {types: Types}
    returns: bool
    module: *module
  flattened_types:
    summary: The types in a tuple, with those of each inner tuple in its place.
    parameters: {type: TupleType}
    returns: Types
    module: *module
  broadcasts_to:
    summary: Whether the shapes of `operands` broadcast together, to a shape that each of `results` could have.
    parameters: {operands: Types, results: Types}
    returns: bool
    module: *module
  elementwise_fault:
    summary: Why an op with these types cannot work element by element, if it cannot.
    parameters: {operands: Types, results: Types}
    returns: Optional<str>
    module: *module
  is_elementwise:
    parameters: [operands, results]
    is: not present(elementwise_fault($operands, $results))
  strides:
    summary: The strides of a memref with a strided layout.
    parameters: {type: MemRefType}
    returns: Optional<List<int>>
    module: *module
  offset:
    summary: The offset of a memref with a strided layout.
    parameters: {type: MemRefType}
    returns: Optional<int>
    module: *module
  attribute:
    summary: An attribute of any op.
    parameters: {op: Operation, name: str}
    returns: Optional<Attribute>
    module: *module
  op_if_named:
    summary: The op if it has that name, as in `op as TableOp`.
    parameters: {op: Operation, name: str}
    is: "[$each for $each in [$op] if $each.name == $name][0]"
  attribute_names:
    summary: The names of an op's discardable attributes.
    parameters: {op: Operation}
    returns: List<str>
    module: *module
  keys:
    summary: The names in a dictionary.
    parameters: {dictionary: DictionaryAttr}
    returns: List<str>
    module: *module
  has_trait:
    summary: Whether the op has the trait or interface. The name means what it would under `traits`.
    parameters: {op: Operation, trait: str}
    returns: bool
    module: *module
  ancestor_with:
    summary: The nearest op around this one that has the trait.
    parameters: {op: Operation, trait: str}
    returns: Optional<Operation>
    module: *module
  constant:
    summary: The attribute of the constant op that defines a value.
    parameters: {value: Value}
    returns: Optional<Attribute>
    module: *module
  constant_integer:
    summary: The integer that a value is known to be, or that all its elements are.
    parameters: {value: Value}
    returns: Optional<int>
    module: *module
  terminator:
    summary: The last op of a region's last block.
    parameters: [region]
    is: $region.blocks[-1].last_op
