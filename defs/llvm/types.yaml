# LLVM's own types, and the builtin ones that it shares.
odsgen: 1

directives:
  NestedType:
    summary: A type inside one of this dialect, where `!llvm.` is left out.
    parameters: {type: parameter}
    module: &module odsgen.hooks.llvm.types
  Wrapped:
    summary: A number without a sign, of so many bits. As in MLIR, -1 is read as the greatest.
    parameters: {number: parameter, bits: constant integer}
    module: *module
  StructBody:
    summary: As `RecursiveStructBody`, for a struct that cannot hold itself.
    parameters: {body: parameter, packed: parameter, identifier: parameter, opaque: parameter}
    module: *module
  RecursiveStructBody:
    summary: >-
      `"name", packed (types)`, where the name and `packed` are optional; `"name", opaque`;
      or only `"name"`, inside the struct of that name.
    parameters: {body: parameter, packed: parameter, identifier: parameter, opaque: parameter, recursive: parameter}
    module: *module
  TargetParameters:
    summary: "`, types, integers`, each of which may be left out."
    parameters: {types: parameter, integers: parameter}
    module: *module
  ParameterTypes:
    summary: "`(types)`, perhaps ending in `...`."
    parameters: {types: parameter, variadic: parameter}
    module: *module

functions:
  member_type:
    summary: The type at a position in nested structs and arrays, all of whose members are of LLVM's types.
    parameters: {container: Type, position: List<int>}
    returns: Optional<Type>
    module: &members odsgen.hooks.llvm.members
  is_compatible:
    summary: Whether LLVM has this type, and all the types inside it.
    parameters: {type: Type}
    returns: bool
    module: *members
  starts_with:
    parameters: {text: str, prefix: str}
    returns: bool
  fits_in_memory:
    summary: False for a target's type that cannot be loaded, stored or put on the stack.
    parameters: {type: Type}
    is: >-
      $type is not TargetExtType or starts_with(($type as TargetExtType).name, "spirv.")
      or ($type as TargetExtType).name == "aarch64.svcount"
  has_zero:
    summary: False for a target's type that has no zero, and so cannot be that of a global.
    parameters: {type: Type}
    is: $type is not TargetExtType or starts_with(($type as TargetExtType).name, "spirv.")
  is_scalable:
    parameters: {type: Type}
    is: $type is VectorType and any(($type as VectorType).scalable_dims)
  have_same_lanes:
    summary: Whether two vectors are equally long, at run time too.
    parameters: {first: Type, second: Type}
    is: shape($first) == shape($second) and is_scalable($first) == is_scalable($second)
  returned_types:
    summary: What a function of this type returns; nothing for `void`.
    parameters: {function: LLVMFunctionType}
    is: "[$type for $type in [$function.return_type] if $type is not VoidType]"

traits:
  Unsigned:
    summary: These parameters are numbers of at most so many bits. As in MLIR, -1 may stand for the greatest.
    parameters: [numbers, bits]
    rules:
      $numbers fit in $bits bits: all(-pow(2, $bits - 1) <= $number < pow(2, $bits) for $number in $numbers)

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
    format: (`<` custom<Wrapped>($address_space, "32")^ `>`)?

  void:
    summary: the result of a function that returns nothing
    examples: ["!llvm.void"]

  token:
    summary: LLVM token type
    examples: ["!llvm.token"]

  label:
    summary: the type of a basic block
    examples: ["!llvm.label"]

  metadata:
    summary: the type of metadata that is passed to an intrinsic
    examples: ["!llvm.metadata"]

  x86_amx:
    class: X86AMXType
    summary: a tile register of x86
    examples: ["!llvm.x86_amx"]

  ppc_fp128:
    class: PPCFP128Type
    summary: PowerPC's pair of doubles
    examples: ["!llvm.ppc_fp128"]
    traits: [VectorElementTypeInterface, MemRefElementTypeInterface]

  target:
    class: TargetExtType
    summary: LLVM target extension type
    examples: ['!llvm.target<"spirv.Event">', '!llvm.target<"spirv.Image", f32, 1, 0>']
    parameters: {name: str, types: Optional<Types>, integers: Optional<List<int>>}
    traits: ["Unsigned<[integers], 32>"]
    format: "`<` $name `` custom<TargetParameters>($types, $integers) `>`"

  array:
    summary: LLVM array type
    examples: ["!llvm.array<2 x array<3 x f32>>"]
    parameters: {size: int, element_type: Element}
    rules:
      the size fits in 64 bits: 0 <= $size <= 18446744073709551615
    format: '`<` custom<Wrapped>($size, "64") `x` custom<NestedType>($element_type) `>`'

  struct:
    summary: LLVM structure type
    description: >-
      A name has one body in a file. A struct that holds itself has, in that place, a struct with only the name and
      `recursive` set. `llvm.extractvalue` gives the whole struct for such a member.
    examples:
      - "!llvm.struct<(ptr, ptr, i64, array<1 x i64>)>"
      - '!llvm.struct<"pair", packed (i8, i32)>'
      - '!llvm.struct<"handle", opaque>'
      - '!llvm.struct<"nest", (array<0 x struct<"nest">>)>'
    parameters:
      body: List<Element>
      packed: {is: bool, default: "false"}
      identifier: Optional<str>
      opaque: {is: bool, default: "false"}
      recursive: {is: bool, default: "false"}
    rules:
      an opaque struct has a name and no body: not $opaque or present($identifier) and count($body) == 0
      a struct inside itself has only a name:
        not $recursive or present($identifier) and count($body) == 0 and not $packed and not $opaque
    format: "`<` custom<RecursiveStructBody>($body, $packed, $identifier, $opaque, $recursive) `>`"

  func:
    class: LLVMFunctionType
    summary: LLVM function type
    examples: ["!llvm.func<void ()>", "!llvm.func<i32 (ptr, ...)>"]
    parameters:
      return_type: Type
      inputs: List<Storable>
      variadic: {is: bool, default: "false"}
    rules:
      it does not return a function, a label or metadata: $return_type is not LLVMFunctionType | LabelType | MetadataType
    format: "`<` custom<NestedType>($return_type) custom<ParameterTypes>($inputs, $variadic) `>`"

constraints:
  Storable:
    summary: type with a size
    rules: ['$self is not VoidType | LLVMFunctionType']
    is: Type
  Element:
    summary: type with a size
    rules: ['$self is not VoidType | LLVMFunctionType | LabelType | MetadataType | TokenType']
    is: Type
  BuiltinFloat: BF16 | F16 | F32 | F64 | F80 | F128
  LLVMFloat: {summary: floating point LLVM type, is: BuiltinFloat | PPCFP128Type}
  Vector:
    summary: LLVM dialect-compatible vector type
    is: VectorOfRankAndType<[1], [AnySignlessInteger, BuiltinFloat, PointerType]>
  VectorOf:
    parameters: [element]
    summary: LLVM dialect-compatible vector of $element
    is: Vector
    rules: [element_type($self) is $element]
  FixedVector: {summary: LLVM dialect-compatible fixed-length vector type, is: Vector, rules: [not is_scalable($self)]}
  ScalarOrVectorOf:
    parameters: [element]
    summary: $element or LLVM dialect-compatible vector of $element
    is: $element | VectorOf<$element>
  Integers: ScalarOrVectorOf<AnySignlessInteger>
  Floats: ScalarOrVectorOf<LLVMFloat>
  Pointers: ScalarOrVectorOf<PointerType>
  Booleans: ScalarOrVectorOf<I1>
  Mask: VectorOf<I1>
  DefaultPointer: {summary: LLVM pointer in address space 0, is: PointerType, rules: [$self == PointerType(0)]}
  Aggregate: {summary: LLVM aggregate type, is: StructType | ArrayType}
  ForeignPointer:
    summary: pointer of the ptr dialect into an address space of LLVM
    is: Type
    rules: ['starts_with(text($self), "!ptr.ptr<#llvm.")']
  NonAggregate:
    summary: LLVM-compatible non-aggregate type
    is: >-
      AnySignlessInteger | PointerType | LLVMFloat | VectorOfRank<[1]> | TokenType | VoidType | LLVMFunctionType
      | TargetExtType | LabelType | MetadataType | X86AMXType | ForeignPointer
  # As in MLIR, this does not look inside the type. `is_compatible` does.
  CompatibleType: {summary: LLVM dialect-compatible type, is: Aggregate | NonAggregate}
  Primitive: {summary: primitive LLVM type, is: CompatibleType & Storable}
  Loadable:
    summary: LLVM type with size
    is: Primitive
    rules: [fits_in_memory($self), $self is not StructType or not ($self as StructType).opaque]
