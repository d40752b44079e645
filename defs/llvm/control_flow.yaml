# The terminators.
odsgen: 1

directives:
  SwitchCases:
    summary: "`[1: ^block(%a : type), ...]`, one to a line."
    parameters: {flag: ref type, values: attribute, blocks: successors, operands: operand groups, types: type groups}
    starts: ["["]
  Destinations:
    summary: "`[^block(%a : type), ...]`, one to a line."
    parameters: {blocks: successors, operands: operand groups, types: type groups}
    starts: ["["]

functions:
  taken_case:
    summary: The number of the successor that a switch takes for this key.
    parameters: {labels: Attribute, key: int}
    returns: Optional<int>
    module: odsgen.hooks.prelude.directives.branches

attributes:
  blocktag:
    class: BlockTagAttr
    summary: Tells a block from the others of its function.
    examples: ["#llvm.blocktag<id = 1>"]
    parameters: {id: int}
    traits: ["Unsigned<[id], 32>"]
    format: &struct "`<` struct(params) `>`"
  blockaddress:
    class: BlockAddressAttr
    summary: The block of a function that has a tag.
    examples: ["#llvm.blockaddress<function = @f, tag = <id = 1>>"]
    parameters: {function: FlatSymbolRefAttr, tag: BlockTagAttr}
    format: *struct

ops:
  br:
    summary: Goes to a block, with values for its arguments.
    examples: ["llvm.func @jump(%x: i32) {\n  llvm.br ^exit(%x : i32)\n^exit(%y: i32):\n  llvm.return\n}"]
    operands: {destOperands: Variadic<CompatibleType>}
    attributes: {loop_annotation: OptionalAttr<LoopAnnotationAttr>}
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
    attributes: {branch_weights: OptionalAttr<DenseI32ArrayAttr>, loop_annotation: OptionalAttr<LoopAnnotationAttr>}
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
        llvm.func @route(%key: i32, %x: f32) {
          llvm.switch %key : i32, ^exit [-7: ^seven(%x : f32), 8: ^exit]
        ^seven(%y: f32):
          llvm.switch %key : i32, ^exit []
        ^exit:
          llvm.return
        }
    operands:
      value: AnySignlessInteger
      defaultOperands: Variadic<AnyType>
      caseOperands: VariadicOfVariadic<AnyType, case_operand_segments>
    attributes:
      case_values: OptionalAttr<AnyIntElementsAttr>
      case_operand_segments: DenseI32ArrayAttr
      branch_weights: OptionalAttr<DenseI32ArrayAttr>
    successors: {defaultDestination: AnySuccessor, caseDestinations: VariadicSuccessor<AnySuccessor>}
    traits:
      - AttrSizedOperandSegments
      - Pure
      - BranchesWith<[defaultOperands, caseOperands]>
      - GoesTo<taken_case($case_values, constant_integer($value)) if present($case_values) else 0>
      - BranchWeights<branch_weights>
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
        holds: >-
          not present(enclosing_function($self))
          or type(operands) == returned_types(type_of_function(enclosing_function($self)))
        message: >-
          returns (${type(operands)}),
          but the function returns (${returned_types(type_of_function(enclosing_function($self)))})
    format: attr-dict ($arg^ `:` type($arg))?

  unreachable:
    summary: Ends a block that the program never reaches.
    examples: ["llvm.func @never() {\n  llvm.unreachable\n}"]
    traits: [Terminator]
    format: attr-dict

  indirectbr:
    class: IndirectBrOp
    summary: Goes to the block at an address, which is one of those listed.
    examples:
      - |
        llvm.func @dispatch(%target: !llvm.ptr, %x: i32) {
          llvm.indirectbr %target : !llvm.ptr, [^first(%x : i32), ^second]
        ^first(%y: i32):
          llvm.return
        ^second:
          llvm.return
        }
    operands:
      addr: PointerType
      succOperands: VariadicOfVariadic<AnyType, indbr_operand_segments>
    attributes: {indbr_operand_segments: DenseI32ArrayAttr}
    successors: {destinations: VariadicSuccessor<AnySuccessor>}
    traits: [Pure, "BranchesWith<[succOperands]>"]
    rules:
      each destination has its operands: count($indbr_operand_segments) == count($destinations)
    format: >-
      $addr `:` qualified(type($addr)) `,` custom<Destinations>($destinations, $succOperands, type($succOperands))
      attr-dict

  blocktag:
    class: BlockTagOp
    summary: Marks its block, so that `llvm.blockaddress` can name it.
    examples: ["llvm.blocktag <id = 1>"]
    attributes: {tag: BlockTagAttr}
    format: $tag attr-dict

  blockaddress:
    class: BlockAddressOp
    summary: The address of a tagged block.
    examples:
      - |
        llvm.func @here() -> !llvm.ptr {
          %r = llvm.blockaddress <function = @here, tag = <id = 1>> : !llvm.ptr
          llvm.br ^tagged
        ^tagged:
          llvm.blocktag <id = 1>
          llvm.return %r : !llvm.ptr
        }
    attributes: {block_addr: BlockAddressAttr}
    results: {res: PointerType}
    traits: [Pure, ConstantLike]
    rules:
      it names a function: lookup($block_addr.function) is LLVMFuncOp
    hooks: {verify_symbols: verify_block_tag}
    format: $block_addr attr-dict `:` qualified(type($res))
