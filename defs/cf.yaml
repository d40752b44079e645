odsgen: 1
dialect: cf
summary: Branches between the blocks of a region, and assertions.
include: [cf/patterns.yaml]

ops:
  assert:
    summary: Stops the program with a message unless a condition is true.
    examples: ['cf.assert %ok, "the sizes differ"']
    operands: {arg: I1}
    attributes: {msg: StrAttr}
    traits: [MemoryEffectOpInterface]
    methods: {has_other_effects: "true"}
    format: $arg `,` $msg attr-dict

  br:
    class: BranchOp
    summary: Goes to a block, with values for its arguments.
    examples:
      - |
        func.func @jump(%x: i32) -> i32 {
          cf.br ^exit(%x : i32)
        ^exit(%y: i32):
          return %y : i32
        }
    operands: {destOperands: Variadic<AnyType>}
    successors: {dest: AnySuccessor}
    traits: [Pure, "BranchesWith<[destOperands]>"]
    format: $dest (`(` $destOperands^ `:` type($destOperands) `)`)? attr-dict

  cond_br:
    class: CondBranchOp
    summary: Goes to the first block if a condition is true, and to the second if not.
    examples:
      - |
        func.func @choose(%first: i1, %x: i32, %y: i32) -> i32 {
          cf.cond_br %first weights([9, 1]), ^exit(%x : i32), ^exit(%y : i32)
        ^exit(%chosen: i32):
          return %chosen : i32
        }
    operands:
      condition: I1
      trueDestOperands: Variadic<AnyType>
      falseDestOperands: Variadic<AnyType>
    attributes: {branch_weights: OptionalAttr<DenseI32ArrayAttr>}
    successors: {trueDest: AnySuccessor, falseDest: AnySuccessor}
    traits:
      - AttrSizedOperandSegments
      - Pure
      - BranchesWith<[trueDestOperands, falseDestOperands]>
      - GoesTo<1 if constant_integer($condition) == 0 else 0>
      - BranchWeights<branch_weights>
    format: >-
      $condition (`weights` `(` $branch_weights^ `)`)? `,`
      $trueDest (`(` $trueDestOperands^ `:` type($trueDestOperands) `)`)? `,`
      $falseDest (`(` $falseDestOperands^ `:` type($falseDestOperands) `)`)? attr-dict

  switch:
    summary: Goes to the block of the case that equals an integer, or to a default block.
    examples:
      - |
        func.func @route(%key: i32, %x: f32) {
          cf.switch %key : i32, [
            default: ^exit,
            7: ^seven(%x : f32)
          ]
        ^seven(%y: f32):
          cf.br ^exit
        ^exit:
          return
        }
    operands:
      flag: AnyInteger
      defaultOperands: Variadic<AnyType>
      caseOperands: VariadicOfVariadic<AnyType, case_operand_segments>
    attributes:
      case_values: OptionalAttr<AnyIntElementsAttr>
      case_operand_segments: DenseI32ArrayAttr
    successors: {defaultDestination: AnySuccessor, caseDestinations: VariadicSuccessor<AnySuccessor>}
    traits:
      - AttrSizedOperandSegments
      - Pure
      - BranchesWith<[defaultOperands, caseOperands]>
      - GoesTo<taken_case($case_values, constant_integer($flag)) if present($case_values) else 0>
    rules:
      the cases have the flag's type:
        holds: not present($case_values) or element_type($case_values.type) == type($flag)
        message: has a flag of type ${type($flag)}, but cases of type ${element_type($case_values.type)}
      each case has a destination:
        holds: count($caseDestinations) == (element_count($case_values.type) if present($case_values) else 0)
        message: needs as many case values as case destinations, of which it has ${count($caseDestinations)}
      each case has its operands:
        holds: count($caseOperands) >= count($caseDestinations)
        message: has operands for ${count($caseOperands)} cases, but ${count($caseDestinations)} case destinations
      no operands are left over:
        holds: count($caseOperands) == count($caseDestinations)
        stage: printing
      the cases are a vector:
        holds: >-
          not present($case_values) or count($caseDestinations) > 0
          and $case_values.type == VectorType([count($caseDestinations)], type($flag))
        stage: printing
    builders:
      with_cases:
        summary: From the cases' values as plain integers.
        parameters:
          flag: Value
          defaultDestination: Block
          defaultOperands: Values
          labels: List<int>
          caseDestinations: List<Block>
          caseOperands: List<Values>
        sets: {case_values: "case_labels(type($flag), $labels)"}
    format: >-
      $flag `:` type($flag) `,` `[` `\n`
      custom<SuccessorCases>(ref(type($flag)), $defaultDestination, $defaultOperands, type($defaultOperands),
      $case_values, $caseDestinations, $caseOperands, type($caseOperands))
      `]` attr-dict

functions:
  taken_case:
    summary: The number of the successor that a switch takes for this key.
    parameters: {labels: Attribute, key: int}
    returns: Optional<int>
    module: odsgen.hooks.prelude.directives.branches
  case_labels:
    summary: A vector of these integers, unless there are none.
    parameters: {type: Type, labels: List<int>}
    returns: Optional<DenseElementsAttr>
    module: odsgen.hooks.prelude.directives.branches

runners:
  module: odsgen.hooks.running.control
  ops: [assert, cond_br, switch]
