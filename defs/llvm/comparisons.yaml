# Comparisons, and the choice between two values.
odsgen: 1

enums:
  ICmpPredicate:
    summary: llvm.icmp comparison predicate
    cases: [eq, ne, slt, sle, sgt, sge, ult, ule, ugt, uge]
    width: 64
  FCmpPredicate:
    summary: llvm.fcmp comparison predicate
    cases: [_false, oeq, ogt, oge, olt, ole, one, ord, ueq, ugt, uge, ult, ule, une, uno, _true]
    width: 64

directives:
  IntegerPredicate:
    summary: '`"slt"`.'
    parameters: {predicate: attribute}
    local: true
    module: &module odsgen.hooks.llvm.keywords
  FloatPredicate: {summary: '`"olt"`.', parameters: {predicate: attribute}, local: true, module: *module}

bases:
  Comparison:
    results: {res: Booleans}
    traits: [Pure, SameTypeOperands]
    rules:
      result type has i1 element type and same shape as operands: type($res) == with_element_type($lhs, I1)
    argument_order: [predicate]

ops:
  icmp:
    extends: Comparison
    class: ICmpOp
    summary: Compares integers or pointers.
    examples: ["%r = llvm.icmp \"slt\" %a, %b : i32"]
    operands: {lhs: Integers | Pointers, rhs: Integers | Pointers}
    attributes: {predicate: ICmpPredicate}
    format: custom<IntegerPredicate>($predicate) $lhs `,` $rhs attr-dict `:` type($lhs)

  fcmp:
    extends: [Comparison, FastMath]
    class: FCmpOp
    summary: Compares floats.
    examples: ["%r = llvm.fcmp \"olt\" %a, %b : vector<4xf32>"]
    operands: {lhs: Floats, rhs: Floats}
    attributes: {predicate: FCmpPredicate}
    format: custom<FloatPredicate>($predicate) $lhs `,` $rhs attr-dict `:` type($lhs)

  select:
    extends: FastMath
    summary: One of two values, as a condition says.
    examples: ["%r = llvm.select %c, %a, %b : i1, f32"]
    operands: {condition: Booleans, trueValue: CompatibleType, falseValue: CompatibleType}
    results: {res: CompatibleType}
    traits: [Pure, "AllTypesMatch<[trueValue, falseValue, res]>"]
    format: operands attr-dict `:` type($condition) `,` type($res)

  freeze:
    summary: The value itself; for undef or poison, some value that then stays the same.
    examples: ["%r = llvm.freeze %a : i32"]
    operands: {val: CompatibleType}
    results: {res: CompatibleType}
    traits: [Pure, SameOperandsAndResultType]
    format: $val attr-dict `:` type($val)
