# What passes ask of ops: the interfaces, and the traits that answer them.
odsgen: 1

resources:
  DefaultResource: {summary: Memory in general.}
  AutomaticAllocationScopeResource: {summary: The memory that is freed at the end of an `AutomaticAllocationScope`.}

interfaces:
  MemoryEffectOpInterface:
    summary: What the op does to memory. An op with neither this nor `NoMemoryEffect` may do anything.
    methods:
      read_values: {returns: Values, default: "[]"}
      written_values: {returns: Values, default: "[]"}
      allocated_values: {returns: Values, default: "[]"}
      freed_values: {returns: Values, default: "[]"}
      has_other_reads: {summary: Whether it reads anything but its values., returns: bool, default: "false"}
      has_other_effects: {summary: Whether it has an effect that is not on one of its values., returns: bool, default: "false"}
      read_resources: &named {summary: The resources that its effects of this kind name., returns: List<str>, default: "[]"}
      written_resources: *named
      allocated_resources: *named
      freed_resources: *named
  ConditionallySpeculatable:
    summary: The op can sometimes be run where the program would not have run it.
    methods:
      is_speculatable: {returns: bool}
  BranchOpInterface:
    summary: A terminator that passes values to blocks.
    methods:
      successor_operands: {parameters: {index: int}, returns: Values}
  CallOpInterface:
    methods:
      callee_symbol: {summary: "What is called, unless that is a value.", returns: Optional<SymbolRefAttr>}
      call_arguments: {returns: Values}
  FunctionOpInterface:
    methods:
      function_body: {returns: Region}
      argument_types: {returns: Types}
      result_types: {returns: Types}
  LoopLikeOpInterface:
    methods:
      loop_regions: {returns: List<Region>}
      induction_variables: {returns: Values, default: "[]"}
      initial_values: {summary: What the carried values start as., returns: Values, default: "[]"}
      carried_arguments: {summary: The block arguments for the carried values., returns: Values, default: "[]"}
      yielded_values: {summary: What they are in the next iteration., returns: Values, default: "[]"}
  DestinationStyleOpInterface:
    summary: Each tensor result is an updated copy of one operand, its destination.
    methods:
      destinations: {returns: Values}
  GenericFormInterface:
    summary: >-
      The generic form shows each of these attributes under its name, unless the op holds an attribute of that name. They
      must follow from the op's types and attributes.
    methods:
      shown_attribute_names: {returns: List<str>}
      shown_attributes: {returns: Attributes}
  StoredAsNumber:
    summary: Each value of the type is one number, so `computes` can describe the ops on it.
    for: types
    methods:
      number_type: {summary: The integer or float type of that number., returns: Type}
  VerifiableTensorEncoding:
    summary: The attribute checks each tensor type that has it as its encoding.
    for: attributes
    methods:
      encoding_fault:
        summary: Why it does not suit a tensor with this shape and these elements. Empty if it does.
        parameters: {shape: List<int>, element_type: Type}
        returns: str

traits:
  NoMemoryEffect: {summary: The op neither reads nor changes anything.}
  RecursiveMemoryEffects: {summary: The op has the effects of the ops in its regions.}
  AlwaysSpeculatable: {summary: The op always ends and cannot trap.}
  RecursivelySpeculatable: {summary: The op can be speculated if the ops in its regions can.}
  Pure: {traits: [NoMemoryEffect, AlwaysSpeculatable]}
  AlwaysSpeculatableImplTrait: {traits: [AlwaysSpeculatable, ConditionallySpeculatable], methods: {is_speculatable: "true"}}
  RecursivelySpeculatableImplTrait:
    traits: [RecursivelySpeculatable, ConditionallySpeculatable]
    methods: {is_speculatable: "true"}
  SpeculatableIf:
    parameters: [condition]
    traits: [ConditionallySpeculatable]
    methods: {is_speculatable: $condition}
  MemRead:
    summary: The op reads these values. Without any, it reads any memory.
    parameters: [values]
    optional: &when {stage: 0, range: PartialEffect}  # Taken for ODS's sake: no pass asks when or how much.
    traits: [MemoryEffectOpInterface]
    methods: {read_values: $values}
    lists_resource: read_resources
    bare: [ReadsMemory]
  MemWrite:
    summary: The op writes these values. Without any, it writes any memory.
    parameters: [values]
    optional: *when
    traits: [MemoryEffectOpInterface]
    methods: {written_values: $values}
    lists_resource: written_resources
    bare: [ChangesMemory]
  MemAlloc:
    summary: The op allocates these results. Without any, it allocates something that it does not name.
    parameters: [values]
    optional: *when
    traits: [MemoryEffectOpInterface]
    methods: {allocated_values: $values}
    lists_resource: allocated_resources
    bare: [ChangesMemory]
  MemFree:
    summary: The op frees these values. Without any, it frees something that it does not name.
    parameters: [values]
    optional: *when
    traits: [MemoryEffectOpInterface]
    methods: {freed_values: $values}
    lists_resource: freed_resources
    bare: [ChangesMemory]
  MemoryEffects:
    summary: Several of those at once, as in `MemoryEffects<[MemRead, MemWrite]>`.
    parameters: [effects]
    traits: [MemoryEffectOpInterface, $effects]
    bare: [MemoryEffectOpInterface]
  MemReadAt: {parameters: [stage], optional: &range {range: PartialEffect}, traits: [MemRead]}
  MemWriteAt: {parameters: [stage], optional: *range, traits: [MemWrite]}
  MemAllocAt: {parameters: [stage], optional: *range, traits: [MemAlloc]}
  MemFreeAt: {parameters: [stage], optional: *range, traits: [MemFree]}
  MemoryEffectsOpInterface: {traits: [MemoryEffectOpInterface]}
  ReadsMemory: {summary: The op may read any memory., traits: [MemoryEffectOpInterface], methods: {has_other_reads: "true"}}
  ChangesMemory:
    summary: The op may change any memory.
    traits: [MemoryEffectOpInterface]
    methods: {has_other_effects: "true"}

  CastOpInterface: {summary: "The op changes its operand's type. A cast to the same type can be left out."}
  CastsIf:
    summary: A cast of one operand that is allowed when `condition` holds.
    parameters: [condition]
    traits: [CastOpInterface]
    rules:
      the types are cast compatible:
        holds: $condition
        message: >-
          operand type${"s" if count(operands) > 1 else ""} ${type(operands)} and
          result type ${type(results)} are cast incompatible

  Destinations:
    summary: Destination-passing style, with these operands as the destinations.
    parameters: [values]
    traits: [DestinationStyleOpInterface]
    methods: {destinations: $values}
    rules:
      each tensor result has the type of its destination:
        holds: type(results) == [$type for $type in type([$values]) if $type is TensorType]
        message: expected the results' types (${type(results)}) to be those of the tensor destinations
        stage: regions

  Calls:
    summary: A call of the function that the symbol `callee` names.
    parameters: [callee, arguments]
    traits: [CallOpInterface]
    methods: {callee_symbol: $callee, call_arguments: $arguments}
    rules:
      the callee is a function:
        holds: has_trait(lookup($callee), "FunctionOpInterface")
        message: "'${$callee.root}' does not reference a valid function"
      the arguments are what the callee takes:
        holds: type($arguments) == signature(lookup($callee)).inputs
        message: passes (${type($arguments)}), but the callee takes (${signature(lookup($callee)).inputs})
      the results are what the callee returns:
        holds: type(results) == signature(lookup($callee)).results
        message: has the results (${type(results)}), but the callee returns (${signature(lookup($callee)).results})

  FunctionWithSignature:
    summary: As `FunctionLike`, but the op itself says how the body's arguments follow from the signature.
    parameters: [body]
    traits: [Symbol, FunctionOpInterface]
    methods: {function_body: $body, argument_types: $function_type.value.inputs, result_types: $function_type.value.results}
    rules:
      a declaration is not public:
        holds: count($body.blocks) > 0 or attribute($self, "sym_visibility") in ["private", "nested"]
        message: symbol declaration cannot have public visibility
      each argument has a dictionary of attributes:
        holds: count($arg_attrs) == count($function_type.value.inputs)
        message: expects as many dictionaries in 'arg_attrs' as the function has arguments
      each result has a dictionary of attributes:
        holds: count($res_attrs) == count($function_type.value.results)
        message: expects as many dictionaries in 'res_attrs' as the function has results
      the attributes of arguments are those of dialects:
        holds: not present($arg_attrs) or not present(signature_attributes_fault($arg_attrs, $function_type.value.inputs))
        message: ${signature_attributes_fault($arg_attrs, $function_type.value.inputs)}
      the attributes of results are those of dialects:
        holds: not present($res_attrs) or not present(result_attributes_fault($res_attrs, $function_type.value.results))
        message: ${result_attributes_fault($res_attrs, $function_type.value.results)}
  FunctionLike:
    summary: A function with the attributes `function_type`, `arg_attrs` and `res_attrs`, and the region `body`.
    parameters: [body]
    traits: [FunctionWithSignature<$body>]
    rules:
      the body's arguments are the function's:
        holds: count($body.blocks) == 0 or type(arguments($body)) == $function_type.value.inputs
        message: >-
          has an entry block with the arguments (${type(arguments($body))}),
          but its signature says (${$function_type.value.inputs})

functions:
  signature:
    summary: The type of a function op.
    parameters: {function: Operation}
    is: (attribute($function, "function_type") as TypeAttr).value as FunctionType
  result_attributes_fault:
    summary: As `signature_attributes_fault`, which also refuses what only an argument may have.
    parameters: {dictionaries: ArrayAttr, types: Types}
    returns: Optional<str>
    module: odsgen.hooks.prelude.functions
  signature_attributes_fault:
    summary: What is wrong with the attributes of a function's arguments or results, if anything.
    parameters: {dictionaries: ArrayAttr, types: Types}
    returns: Optional<str>
    module: odsgen.hooks.prelude.functions
