# Calls that may throw, and the blocks in which exceptions land.
odsgen: 1

directives:
  Clauses:
    summary: "`(catch %a : type) (filter %b : type)` and the attribute dictionary. An array is a filter."
    parameters: {clauses: operands, types: types, attributes: attr-dict}
    starts: ["(", "{"]

functions:
  is_type_info:
    summary: Whether a value is null, the address of a global, or such an address after a bitcast.
    parameters: {value: Value}
    is: >-
      present($value.defining_op) and ($value.defining_op is ZeroOp or $value.defining_op is AddressOfOp
      or $value.defining_op is BitcastOp and $value.defining_op.operands[0].defining_op is AddressOfOp)

ops:
  invoke:
    summary: Calls a function, then goes to one block if that returns and to another if it throws.
    examples:
      - &guarded |
        llvm.func @personality(...) -> i32
        llvm.func @guarded(%x: i32) attributes {personality = @personality} {
          %anything = llvm.mlir.zero : !llvm.ptr
          llvm.invoke @guarded(%x) to ^done unwind ^caught : (i32) -> ()
        ^done:
          llvm.return
        ^caught:
          %exception = llvm.landingpad cleanup (catch %anything : !llvm.ptr) : !llvm.struct<(ptr, i32)>
          llvm.resume %exception : !llvm.struct<(ptr, i32)>
        }
    operands:
      callee_operands: Variadic<CompatibleType>
      normalDestOperands: Variadic<CompatibleType>
      unwindDestOperands: Variadic<CompatibleType>
      op_bundle_operands: VariadicOfVariadic<CompatibleType, op_bundle_sizes>
    attributes:
      callee: OptionalAttr<FlatSymbolRefAttr>
      var_callee_type: OptionalAttr<TypeAttrOf<LLVMFunctionType>>
      CConv: DefaultValuedAttr<CConvAttr, ccc>
      branch_weights: OptionalAttr<DenseI32ArrayAttr>
      op_bundle_sizes: DenseI32ArrayAttr
      op_bundle_tags: OptionalAttr<StrArrayAttr>
      arg_attrs: OptionalAttr<DictArrayAttr>
      res_attrs: OptionalAttr<DictArrayAttr>
    results: {result: Optional<CompatibleType>}
    successors: {normalDest: AnySuccessor, unwindDest: AnySuccessor}
    traits:
      - CallsWith<"$callee_operands[0 if present($callee) else 1:]">
      - BranchesWith<[normalDestOperands, unwindDestOperands]>
      - BranchWeights<branch_weights>
    rules:
      the block for exceptions starts with a landingpad: $unwindDest.operations[0] is LandingpadOp
      an indirect call has a pointer: {holds: present($callee) or count($callee_operands) > 0, stage: printing}
    format: >-
      custom<CallingConvention>($CConv) custom<Callee>($callee, $callee_operands)
      `to` $normalDest (`(` $normalDestOperands^ `:` type($normalDestOperands) `)`)?
      `unwind` $unwindDest (`(` $unwindDestOperands^ `:` type($unwindDestOperands) `)`)?
      (`vararg` `(` $var_callee_type^ `)`)?
      custom<OpBundles>($op_bundle_operands, type($op_bundle_operands), $op_bundle_tags) attr-dict
      `:` custom<CallTypes>(ref($callee), type($callee_operands), type($result), $arg_attrs, $res_attrs)

  landingpad:
    summary: The exception that an `llvm.invoke` met. Its clauses say which ones land here.
    examples: [*guarded]
    operands: {clauses: Variadic<CompatibleType>}
    attributes: {cleanup: UnitAttr}
    results: {res: CompatibleType}
    rules:
      its function has a personality:
        not present(enclosing_function($self)) or present(attribute(enclosing_function($self), "personality"))
      it has a clause or is for cleanup: $cleanup or count($clauses) > 0
      each clause is an array or a constant address:
        each: $number, $clause in zip(range(count($clauses)), $clauses)
        holds: type($clause) is ArrayType or is_type_info($clause)
        message: "clause #${$number} is neither an array, null nor the address of a global"
    format: (`cleanup` $cleanup^)? custom<Clauses>($clauses, type($clauses), attr-dict) `` `:` type($res)

  resume:
    summary: Throws on an exception that has landed.
    examples: [*guarded]
    operands: {value: CompatibleType}
    traits: [Terminator]
    format: $value attr-dict `:` type($value)
