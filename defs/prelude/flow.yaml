# What the inliner and the dataflow analyses ask of ops, and the traits that answer only them.
odsgen: 1

interfaces:
  RegionBranchOpInterface:
    summary: >-
      How control and values pass between an op and its regions. `sender` is the op itself when it starts, and after that a
      terminator that leaves one of its regions. `YieldsResults` and `CarriesValues` answer it.
    methods:
      regions_after: {summary: The regions that may run next., parameters: &sender {sender: Operation}, returns: List<Region>}
      arguments_bound_after:
        summary: Those of their arguments that are handed a value. Nothing is known of the others.
        parameters: *sender
        returns: Values
        default: "[]"
      values_bound_after: {summary: What those arguments are handed., parameters: *sender, returns: Values, default: "[]"}
      results_after:
        summary: What the results are if the op ends here, or nothing if it cannot. A result that it computes stands for itself.
        parameters: *sender
        returns: Values
  ChoiceOpInterface:
    summary: Constant operands can decide where the op goes. See `GoesTo`.
    methods:
      known_choice: {summary: "The number of the successor or region, if that is decided.", returns: Optional<int>}
  InliningOpInterface:
    summary: A call, a function or an op in a function that can forbid inlining. See `InlinableIf`.
    methods:
      allows_inlining: {returns: bool}
  CastingCallOpInterface:
    summary: A call whose types need not be those of its callee. See `CallsWithCast`.
    methods:
      cast_for_inlining:
        summary: Builds an op that gives `value` as `type`, and returns its result. Without one the call stays.
        parameters: {value: Value, type: Type}
        returns: Optional<Value>

traits:
  GoesTo:
    summary: >-
      The op goes to its successor of this number, or without successors, starts with its region of this number. Where
      `number` has no value, it may go to any.
    parameters: [number]
    traits: [ChoiceOpInterface]
    methods: {known_choice: $number}
  InlinableIf:
    summary: Unless `condition` holds, this call or function is not inlined, nor is a function that holds this op.
    parameters: [condition]
    traits: [InliningOpInterface]
    methods: {allows_inlining: $condition}
  CallsWithCast:
    summary: As `Calls`, but the types may differ from the callee's. The inliner bridges them with the op `cast`.
    parameters: [callee, arguments, cast]
    traits: [CallOpInterface, CastingCallOpInterface]
    methods:
      callee_symbol: $callee
      call_arguments: $arguments
      cast_for_inlining: built_cast(op_name($cast), $value, $type)
    rules:
      the callee is a function:
        holds: has_trait(lookup($callee), "FunctionOpInterface")
        message: "'${$callee.root}' does not reference a valid function"
      the callee takes as many arguments:
        holds: count($arguments) == count(signature(lookup($callee)).inputs)
        message: passes ${count($arguments)} values, but the callee takes ${count(signature(lookup($callee)).inputs)}
      the callee returns as many results:
        holds: count(results) == count(signature(lookup($callee)).results)
        message: has ${count(results)} results, but the callee returns ${count(signature(lookup($callee)).results)}

functions:
  built_cast:
    summary: For `cast_for_inlining` alone. Builds the op of that name from a value and a type, and gives its result.
    parameters: {name: str, value: Value, type: Type}
    returns: Optional<Value>
    module: &module odsgen.hooks.prelude.flow
  yielded_results:
    summary: What `YieldsResults` answers to `results_after`.
    parameters: {op: Operation, sender: Operation}
    returns: Values
    module: *module
  carried_after:
    summary: What `CarriesValues` answers to `values_bound_after`.
    parameters: {op: Operation, sender: Operation}
    returns: Values
    module: *module
  carried_results:
    summary: What `CarriesValues` answers to `results_after`.
    parameters: {op: Operation, sender: Operation}
    returns: Values
    module: *module
