# LLVM's own types, and the builtin ones that it shares.
odsgen: 1

directives:
  NestedType:
    summary: A type inside one of this dialect, where `!llvm.` is left out.
    parameters: {type: parameter}
    module: &module odsgen.hooks.llvm.types
  StructBody:
    summary: '`"name", packed (types)`, where the name and `packed` are optional; or `"name", opaque`.'
    parameters: {body: parameter, packed: parameter, identifier: parameter, opaque: parameter}
    module: *module
  ParameterTypes:
    summary: "`(types)`, perhaps ending in `...`."
    parameters: {types: parameter, variadic: parameter}
    module: *module

functions:
  member_type:
    summary: The type at a position in nested structs and arrays.
    parameters: {container: Type, position: List<int>}
    returns: Optional<Type>
    module: *module
  returned_types:
    summary: What a function of this type returns; nothing for `void`.
    parameters: {function: LLVMFunctionType}
    is: "[$type for $type in [$function.return_type] if $type is not VoidType]"

types:
  ptr:
    class: PointerType
    summary: LLVM pointer type
    examples: ["!llvm.ptr", "!llvm.ptr<3>"]
    parameters:
      address_space: {is: int, default: "0"}
    traits: [VectorElementTypeInterface]
    rules:
      the address space fits in 32 bits: 0 <= $address_space <= 4294967295
    format: (`<` $address_space^ `>`)?

  void:
    summary: the result of a function that returns nothing
    examples: ["!llvm.void"]

  array:
    summary: LLVM array type
    examples: ["!llvm.array<2 x array<3 x f32>>"]
    parameters: {size: int, element_type: Storable}
    rules:
      the size fits in 64 bits: 0 <= $size <= 18446744073709551615
    format: "`<` $size `x` custom<NestedType>($element_type) `>`"

  struct:
    summary: LLVM structure type
    examples:
      - "!llvm.struct<(ptr, ptr, i64, array<1 x i64>)>"
      - '!llvm.struct<"pair", packed (i8, i32)>'
      - '!llvm.struct<"handle", opaque>'
    parameters:
      body: List<Storable>
      packed: {is: bool, default: "false"}
      identifier: Optional<str>
      opaque: {is: bool, default: "false"}
    rules:
      an opaque struct has a name and no body: not $opaque or present($identifier) and count($body) == 0
    format: "`<` custom<StructBody>($body, $packed, $identifier, $opaque) `>`"

  func:
    class: LLVMFunctionType
    summary: LLVM function type
    examples: ["!llvm.func<void ()>", "!llvm.func<i32 (ptr, ...)>"]
    parameters:
      return_type: Type
      inputs: List<Storable>
      variadic: {is: bool, default: "false"}
    rules:
      it does not return a function: $return_type is not LLVMFunctionType
    format: "`<` custom<NestedType>($return_type) custom<ParameterTypes>($inputs, $variadic) `>`"

constraints:
  Storable:
    summary: type with a size
    rules: ['$self is not VoidType | LLVMFunctionType']
    is: Type
  LLVMFloat:
    summary: floating point LLVM type
    is: BF16 | F16 | F32 | F64 | F80 | F128
  ScalarOrVectorOf:
    parameters: [element]
    summary: $element or LLVM dialect-compatible vector of $element
    is: $element | VectorOfRankAndType<[1], [$element]>
  Integers: ScalarOrVectorOf<AnySignlessInteger>
  Floats: ScalarOrVectorOf<LLVMFloat>
  Pointers: ScalarOrVectorOf<PointerType>
  Booleans: ScalarOrVectorOf<I1>
  Aggregate: {summary: LLVM aggregate type, is: StructType | ArrayType}
  NonAggregate: {summary: LLVM-compatible non-aggregate type, is: Integers | Floats | Pointers}
  # An opaque type may be one of LLVM's that is not defined here.
  CompatibleType: {summary: LLVM dialect-compatible type, is: NonAggregate | Aggregate | OpaqueType}
