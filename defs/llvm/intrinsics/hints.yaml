# The intrinsics that tell the optimizer something, and those that stop the program.
odsgen: 1

ops:
  intr.assume:
    class: AssumeOp
    summary: Tells the optimizer that a condition is true, and what its bundles say.
    examples: ["llvm.intr.assume %c [\"align\"(%p, %n : !llvm.ptr, i64)] : i1"]
    operands:
      cond: I1
      op_bundle_operands: VariadicOfVariadic<CompatibleType, op_bundle_sizes>
    attributes: {op_bundle_sizes: DenseI32ArrayAttr, op_bundle_tags: OptionalAttr<StrArrayAttr>}
    traits: [HasBundles]
    format: >-
      $cond custom<OpBundles>($op_bundle_operands, type($op_bundle_operands), $op_bundle_tags)
      `:` type($cond) attr-dict

  intr.expect:
    extends: Intrinsic
    class: ExpectOp
    summary: An integer, with the hint that it usually equals another.
    examples: ["%r = llvm.intr.expect %a, %b : i1"]
    operands: {val: AnySignlessInteger, expected: AnySignlessInteger}
    traits: [SameOperandsAndResultType]
    format: $val `,` $expected attr-dict `:` type($val)

  intr.expect.with.probability:
    extends: Intrinsic
    class: ExpectWithProbabilityOp
    summary: An integer, with a hint of how often it equals another.
    examples: ["%r = llvm.intr.expect.with.probability %a, %b, 0.75 : i1"]
    operands: {val: AnySignlessInteger, expected: AnySignlessInteger}
    attributes: {prob: F64Attr}
    traits: ["AllTypesMatch<[val, expected, res]>"]
    format: $val `,` $expected `,` $prob attr-dict `:` type($val)

  intr.is.constant:
    extends: Intrinsic
    class: IsConstantOp
    summary: Whether the optimizer found a value to be constant.
    examples: ['%r = "llvm.intr.is.constant"(%a) : (i32) -> i1']
    operands: {val: CompatibleType}
    results: {res: I1}

  intr.ssa.copy:
    extends: Intrinsic
    class: SSACopyOp
    summary: The same value under another name.
    examples: ["%r = llvm.intr.ssa.copy %a : f32"]
    operands: {operand: AnyType}
    traits: [SameOperandsAndResultType]
    format: $operand attr-dict `:` type($operand)

  intr.annotation:
    class: AnnotationOp
    summary: An integer, with a text and a place in the source for tools to find.
    examples: ['%r = "llvm.intr.annotation"(%a, %text, %file, %line) : (i32, !llvm.ptr, !llvm.ptr, i32) -> i32']
    operands: {integer: AnySignlessInteger, annotation: PointerType, fileName: PointerType, line: I32}
    results: {res: AnySignlessInteger}
    traits: ["AllTypesMatch<[res, integer]>", "AllTypesMatch<[annotation, fileName]>"]

  intr.ptr.annotation:
    class: PtrAnnotationOp
    summary: A pointer, with a text and a place in the source for tools to find.
    examples:
      - >-
        %r = "llvm.intr.ptr.annotation"(%p, %text, %file, %line, %more)
        : (!llvm.ptr, !llvm.ptr, !llvm.ptr, i32, !llvm.ptr) -> !llvm.ptr
    operands: {ptr: PointerType, annotation: PointerType, fileName: PointerType, line: I32, attr: PointerType}
    results: {res: PointerType}
    traits: ["AllTypesMatch<[res, ptr]>", "AllTypesMatch<[annotation, fileName, attr]>"]

  intr.var.annotation:
    class: VarAnnotationOp
    summary: Marks a variable with a text and a place in the source for tools to find.
    examples:
      - >-
        "llvm.intr.var.annotation"(%p, %text, %file, %line, %more)
        : (!llvm.ptr, !llvm.ptr, !llvm.ptr, i32, !llvm.ptr) -> ()
    operands: {val: PointerType, annotation: PointerType, fileName: PointerType, line: I32, attr: PointerType}
    traits: ["AllTypesMatch<[annotation, fileName, attr]>"]

  intr.eh.typeid.for:
    class: EhTypeidForOp
    summary: The number by which a landingpad reports a type of exception.
    examples: ["%r = llvm.intr.eh.typeid.for %p : (!llvm.ptr) -> i32"]
    operands: {type_info: PointerType}
    results: {res: CompatibleType}
    format: $type_info attr-dict `:` functional-type(operands, results)

  intr.trap:
    class: TrapOp
    summary: Stops the program.
    examples: ["llvm.intr.trap"]
    format: attr-dict

  intr.debugtrap:
    class: DebugTrapOp
    summary: Stops in the debugger.
    examples: ["llvm.intr.debugtrap"]
    format: attr-dict

  intr.ubsantrap:
    class: UBSanTrapOp
    summary: Stops the program, with a number for the kind of undefined behaviour.
    examples: ["llvm.intr.ubsantrap <{failureKind = 3 : i8}>"]
    attributes: {failureKind: I8Attr}
    format: prop-dict attr-dict
