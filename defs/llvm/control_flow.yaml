# The terminators.
odsgen: 1

directives:
  SwitchCases:
    summary: "`[1: ^block(%a : type), ...]`, one to a line."
    parameters: {flag: ref type, values: attribute, blocks: successors, operands: operand groups, types: type groups}
    starts: ["["]

ops:
  br:
    summary: Goes to a block, with values for its arguments.
    examples: ["llvm.func @jump(%x: i32) {\n  llvm.br ^exit(%x : i32)\n^exit(%y: i32):\n  llvm.return\n}"]
    operands: {destOperands: Variadic<CompatibleType>}
    successors: {dest: AnySuccessor}
    traits: [Pure, "BranchesWith<[destOperands]>"]
    format: $dest (`(` $destOperands^ `:` type($destOperands) `)`)? attr-dict

  cond_br:
    summary: Goes to the first block if a condition is true, and to the second if not.
    examples:
      - |
        llvm.func @choose(%first: i1, %x: i32, %y: i32) -> i32 {
          llvm.cond_br %first weights([9, 1]), ^exit(%x : i32), ^exit(%y : i32)
        ^exit(%chosen: i32):
          llvm.return %chosen : i32
        }
    operands:
      condition: I1
      trueDestOperands: Variadic<CompatibleType>
      falseDestOperands: Variadic<CompatibleType>
    attributes: {branch_weights: OptionalAttr<DenseI32ArrayAttr>}
    successors: {trueDest: AnySuccessor, falseDest: AnySuccessor}
    traits:
      - AttrSizedOperandSegments
      - Pure
      - BranchesWith<[trueDestOperands, falseDestOperands]>
      - BranchWeights<branch_weights>
    format: >-
      $condition (`weights` `(` $branch_weights^ `)`)? `,`
      $trueDest (`(` $trueDestOperands^ `:` type($trueDestOperands) `)`)? `,`
      $falseDest (`(` $falseDestOperands^ `:` type($falseDestOperands) `)`)? attr-dict

  switch:
    summary: Goes to the block of the case that equals an integer, or to a default block.
    examples:
      - |
        llvm.func @route(%key: i32, %x: f32) {
          llvm.switch %key : i32, ^exit [-7: ^seven(%x : f32), 8: ^exit]
        ^seven(%y: f32):
          llvm.switch %key : i32, ^exit []
        ^exit:
          llvm.return
        }
    operands:
      value: AnySignlessInteger
      defaultOperands: Variadic<CompatibleType>
      caseOperands: VariadicOfVariadic<CompatibleType, case_operand_segments>
    attributes:
      case_values: OptionalAttr<AnyIntElementsAttr>
      case_operand_segments: DenseI32ArrayAttr
    successors: {defaultDestination: AnySuccessor, caseDestinations: VariadicSuccessor<AnySuccessor>}
    traits:
      - AttrSizedOperandSegments
      - Pure
      - BranchesWith<[defaultOperands, caseOperands]>
    rules:
      the cases have the type of the value: element_type($case_values.type) == type($value)
      each destination has its operands: count($case_operand_segments) == count($caseDestinations)
      each case has a destination:
        count($caseDestinations) == (element_count($case_values.type) if present($case_values) else 0)
    format: >-
      $value `:` type($value) `,` $defaultDestination (`(` $defaultOperands^ `:` type($defaultOperands) `)`)?
      custom<SwitchCases>(ref(type($value)), $case_values, $caseDestinations, $caseOperands, type($caseOperands))
      attr-dict

  return:
    summary: Leaves a function, or gives the value of a global.
    examples: ["llvm.func @same(%x: f32) -> f32 {\n  llvm.return %x : f32\n}"]
    operands: {arg: Optional<CompatibleType>}
    traits: [Pure, ReturnLike, Terminator]
    rules:
      it returns what the function does:
        holds: parent.name != op_name(func) or type(operands) == returned_types(type_of_function(parent))
        message: returns (${type(operands)}), but the function returns (${returned_types(type_of_function(parent))})
    format: attr-dict ($arg^ `:` type($arg))?

  unreachable:
    summary: Ends a block that the program never reaches.
    examples: ["llvm.func @never() {\n  llvm.unreachable\n}"]
    traits: [Terminator]
    format: attr-dict
