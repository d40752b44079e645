odsgen: 1
dialect: logic
summary: Combinational circuits, made of gates and of other circuits.
hooks: hooks

enums:
  Gate: {cases: [and, or, xor]}

types:
  bus:
    summary: bus
    parameters: {width: int}
    rules:
      it has from 1 to 64 wires: 1 <= $width <= 64

attributes:
  timing:
    summary: picoseconds until an output has risen, or fallen
    parameters: {rise: int, fall: int}
    format: "`<` struct(params) `>`"

interfaces:
  Timed:
    summary: An op whose outputs follow its inputs after a time.
    methods:
      delay: {returns: int}

ops:
  circuit:
    summary: A named circuit. The arguments of its body are its inputs.
    attributes:
      sym_name: SymbolNameAttr
      function_type: TypeAttrOf<FunctionType>
      arg_attrs: OptionalAttr<DictArrayAttr>
      res_attrs: OptionalAttr<DictArrayAttr>
    regions: {body: SizedRegion<1>}
    traits: [FunctionLike<body>, IsolatedFromAbove, DefaultDialect<logic>]
    rules:
      its ports are buses: all($port is BusType for $port in signature($self).inputs + signature($self).results)
    format: >-
      $sym_name `` custom<FunctionSignature>($function_type, $arg_attrs, $res_attrs, arguments($body))
      attr-dict-with-keyword $body
    hooks: [verify_symbols]

  output:
    summary: Drives the outputs of the circuit.
    operands: {values: Variadic<BusType>}
    traits: [Pure, Terminator, HasParent<circuit>]
    rules:
      it drives the circuit's outputs: type($values) == signature(parent).results
    format: attr-dict ($values^ `:` type($values))?

  instance:
    summary: A copy of another circuit.
    operands: {inputs: Variadic<BusType>}
    attributes: {circuit: FlatSymbolRefAttr}
    results: {outputs: Variadic<BusType>}
    result_names: {}
    traits: [Pure]
    rules:
      it names a circuit: lookup($circuit).name == op_name(circuit)
      the inputs fit the circuit: type($inputs) == signature(lookup($circuit)).inputs
      the outputs fit the circuit: type($outputs) == signature(lookup($circuit)).results
    format: $circuit `(` $inputs `)` attr-dict `:` functional-type($inputs, $outputs)

  gate:
    summary: One gate for each pair of wires.
    operands: {lhs: BusType, rhs: BusType}
    attributes: {kind: Gate, timing: OptionalAttr<TimingAttr>}
    results: {result: BusType}
    traits: [Pure, Commutative, SameOperandsAndResultType, Timed]
    methods: {delay: "max([$timing.rise, $timing.fall]) if present($timing) else 10"}
    format: $kind $lhs `,` $rhs (`timing` $timing^)? attr-dict `:` type($result)

  invert:
    summary: The opposite of each wire.
    operands: {input: BusType}
    results: {result: BusType}
    traits: [Pure, Involution, SameOperandsAndResultType, Timed]
    methods: {delay: "5"}
    format: $input attr-dict `:` type($result)

  slice:
    summary: The wires from `high` down to `low`.
    operands: {input: BusType}
    attributes: {high: I32Attr, low: I32Attr}
    results: {result: BusType}
    traits: [Pure]
    rules:
      the input has these wires: 0 <= $low <= $high < type($input).width
      the result has as many: type($result) == BusType($high - $low + 1)
    format: $input `` custom<Wires>($high, $low) attr-dict `:` type($input)

patterns:
  SameInputs:
    match: gate($x, $x, $kind)
    where: $kind != xor
    replace: $x
  InvertedInputs:
    match: gate(invert($x), invert($y), xor, timing=$timing)
    replace: gate($x, $y, xor, timing=$timing)
  WholeSlice:
    match: slice($x, _, _)
    replace: $x
  SliceOfSlice:
    match: slice(slice($x, _, $base), $high, $low)
    replace: slice($x, $base + $high, $base + $low)
