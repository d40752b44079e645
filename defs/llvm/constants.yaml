# Constants, as ops and as the attributes that stand in aggregates.
odsgen: 1

attributes:
  zero: {summary: All bits are zero., examples: ["#llvm.zero"]}
  undef: {summary: The bits can be anything., examples: ["#llvm.undef"]}
  poison: {summary: Whatever is computed from it is poison., examples: ["#llvm.poison"]}

functions:
  scalar_type:
    summary: What nested arrays and vectors hold at last; any other type itself.
    parameters: {type: Type}
    returns: Type
    module: &module odsgen.hooks.llvm.members
  scalar_count:
    summary: How many of those they hold.
    parameters: {type: Type}
    returns: int
    module: *module
  has_scalable_vector:
    summary: Whether a type is a scalable vector, or nested arrays of those.
    parameters: {type: Type}
    returns: bool
    module: *module
  lists_structs:
    summary: Whether nested array attributes have the sizes of an array of structs, with zero or undef for any part.
    parameters: {value: Attribute, type: Type}
    returns: bool
    module: *module
  can_hold:
    summary: Whether a constant of type `result` can have numbers of type `number`.
    parameters: {result: Type, number: Type}
    is: >-
      ($result is AnyInteger if $number is AnyInteger else true) if $number is not AnyFloat
      else bit_width($result) == bit_width($number) if $result is AnyInteger
      else $result == $number or $result is not AnyFloat | PPCFP128Type

bases:
  Constant:
    results: {res: CompatibleType}
    traits: [Pure, ConstantLike]
    format: attr-dict `:` type($res)

ops:
  mlir.constant:
    extends: Constant
    class: ConstantOp
    summary: A number, a string, or a vector or aggregate of numbers.
    examples:
      - "%r = llvm.mlir.constant(42 : index) : i64"
      - "%r = llvm.mlir.constant([1 : i8, 2.0 : f32]) : !llvm.struct<(i8, f32)>"
      - "%r = llvm.mlir.constant([[1 : i8], #llvm.zero]) : !llvm.array<2 x struct<(i8)>>"
    attributes: {value: AnyAttr}
    rules:
      its value is a number, a string, elements or an array:
        $value is IntegerAttr | FloatAttr | StringAttr | ElementsAttr | ArrayAttr
      its type is not a target's: type($res) is not TargetExtType
      a string is an array of its bytes: $value is not StringAttr or type($res) == string_type($value as StringAttr)
      a struct has a number of each member's type: >-
        type($res) is not StructType or ($value as ArrayAttr).elements is IntegerAttr | FloatAttr
        and [($item as TypedAttr).type for $item in ($value as ArrayAttr).elements] == (type($res) as StructType).body
        and (type($res) as StructType).body is AnySignlessIntegerOrIndex | AnyFloat
      an integer has an integer type: $value is not IntegerAttr or type($res) is AnyInteger
      a float has its own type or an integer type of its width:
        $value is not FloatAttr or can_hold(scalar_type(type($res)), ($value as FloatAttr).type)
      elements have a vector or array type: $value is not ElementsAttr or type($res) is VectorType | ArrayType
      a scalable vector has one value for all its elements:
        $value is not ElementsAttr or not has_scalable_vector(type($res)) or ($value as DenseElementsAttr).is_splat
      a vector has as many elements as its value: >-
        $value is not ElementsAttr or has_scalable_vector(type($res))
        or scalar_count(type($res)) == element_count(($value as ElementsAttr).type)
      the elements' type can hold those of its value: >-
        $value is not ElementsAttr or has_scalable_vector(type($res))
        or can_hold(scalar_type(type($res)), element_type(($value as ElementsAttr).type))
      an array attribute lists a struct's members or an array's structs:
        $value is not ArrayAttr or type($res) is StructType or lists_structs($value, type($res))
    format: "`(` $value `)` attr-dict `:` type($res)"

  mlir.zero:
    extends: Constant
    class: ZeroOp
    summary: The value whose bits are all zero, such as a null pointer.
    examples: ["%r = llvm.mlir.zero : !llvm.ptr"]
    rules:
      its type has a zero: has_zero(type($res))

  mlir.undef:
    extends: Constant
    class: UndefOp
    summary: A value whose bits can be anything.
    examples: ["%r = llvm.mlir.undef : !llvm.array<2 x i32>"]

  mlir.poison:
    extends: Constant
    class: PoisonOp
    summary: A value that makes whatever is computed from it poison too.
    examples: ["%r = llvm.mlir.poison : !llvm.struct<(i64, ptr)>"]

  mlir.none:
    class: NoneTokenOp
    summary: The token that stands for none.
    examples: ["%r = llvm.mlir.none : !llvm.token"]
    results: {res: TokenType}
    traits: [Pure]
    format: attr-dict `:` type($res)
