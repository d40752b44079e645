odsgen: 1
dialect: arith
summary: Arithmetic on integers and floats, and element by element on vectors and tensors of them.
include: [arith/integers.yaml, arith/floats.yaml, arith/casts.yaml, arith/patterns.yaml]

enums:
  CmpIPredicate:
    cases: [eq, ne, slt, sle, sgt, sge, ult, ule, ugt, uge]
    width: 64
  CmpFPredicate:
    cases: ["false", oeq, ogt, oge, olt, ole, one, ord, ueq, ugt, uge, ult, ule, une, uno, "true"]
    width: 64
  AtomicRMWKind:
    cases: [addf, addi, andi, assign, maximumf, maxnumf, maxs, maxu, minimumf, minnumf, mins, minu, mulf, muli, ori, xori]
    width: 64
  RoundingMode:
    summary: Floating point rounding mode
    cases: [to_nearest_even, downward, upward, toward_zero, to_nearest_away]
  FastMathFlags:
    summary: Floating point fast math flags
    bits: true
    cases: {none: 0, reassoc: 1, nnan: 2, ninf: 4, nsz: 8, arcp: 16, contract: 32, afn: 64, fast: 127}
    separator: ","
    print_groups: true
  IntegerOverflowFlags:
    summary: Integer overflow arith flags
    bits: true
    cases: {none: 0, nsw: 1, nuw: 2}
    separator: ", "
    print_groups: true

attributes:
  fastmath:
    summary: Floating point fast math flags
    class: FastMathAttr
    parameters: {value: FastMathFlags}
  overflow:
    class: IntegerOverflowAttr
    summary: Integer overflow arith flags
    parameters: {value: IntegerOverflowFlags}

bases:
  Elementwise:
    traits: [NoMemoryEffect, ElementwiseMappable]
  FastMath:
    attributes:
      fastmath: DefaultValuedAttr<FastMathAttr, none>
  Compare:
    extends: Elementwise
    results: {result: BoolLike}
    traits:
      - Pure
      - SameTypeOperands
      - TypesMatchWith<"result type has i1 element type and same shape as operands", lhs, result, with_element_type($_self, I1)>
    argument_order: [predicate]

ops:
  constant:
    summary: An integer, a float, or a vector or tensor of them.
    examples: ["%answer = arith.constant 42 : i32", "%ones = arith.constant dense<1.0> : tensor<2xf32>"]
    attributes: {value: TypedAttrInterface}
    results: {result: AnyType}
    traits: [ConstantLike, Pure, "AllTypesMatch<[value, result]>"]
    rules:
      integers are signless:
        holds: type($result) is not IntegerType or type($result) is AnySignlessInteger
        message: integer return type must be signless
      the value is a number or a container of numbers:
        holds: $value is IntegerAttr | FloatAttr | ElementsAttr
        message: value must be an integer, float, or elements attribute
      a scalable vector is a splat:
        holds: type($result) is not AnyScalableVectorOfAnyRank or ($value as DenseElementsAttr).is_splat
        message: can only fill a scalable vector with a splat
    result_names:
      result: >-
        ${"cst" if $value is not IntegerAttr
        else text($value as BoolAttr) if $value is BoolAttr
        else "c" + text(($value as IntegerAttr).signed) + ("" if type($result) is Index else "_" + text(type($result)))}
    format: attr-dict $value
    builders:
      integer:
        summary: An integer or index of the given type.
        parameters: {type: Type, number: int}
        sets: {value: "IntegerAttr($type, $number)"}
      floating:
        summary: The float of the given type that is nearest to the number.
        parameters: {type: Type, number: float}
        sets: {value: "FloatAttr($type, $number)"}
      index:
        parameters: {number: int}
        calls: integer(Index, $number)

  select:
    extends: Elementwise
    summary: One of two values, as a condition says. A vector or tensor condition chooses element by element.
    examples:
      - "%chosen = arith.select %condition, %a, %b : f32"
      - "%mixed = arith.select %mask, %a, %b : vector<4xi1>, vector<4xf32>"
    operands: {condition: BoolLike, true_value: AnyType, false_value: AnyType}
    results: {result: AnyType}
    traits:
      - Pure
      - AllTypesMatch<[true_value, false_value, result]>
      - ScalarConditionOrMatchingShape<[condition, result]>
    rules:
      a vector or tensor condition is the result's type with i1 elements:
        holds: type($condition) == I1 or type($condition) == with_element_type($result, I1)
        message: expected the condition to be ${with_element_type($result, I1)}, but got ${type($condition)}
    format: >-
      $condition `,` $true_value `,` $false_value attr-dict `:`
      custom<LeadingTypeUnless>(type($condition), type($result), "I1")
    computes: {result: $true_value if $condition else $false_value}

runners:
  module: odsgen.hooks.running.control
  ops: [select]
