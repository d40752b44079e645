odsgen: 1
dialect: hooks
summary: Hand-written parts, and interfaces.
hooks: hooks_by_hand

interfaces:
  Costed:
    summary: Knows what it costs.
    methods:
      cost: {parameters: {lanes: int}, returns: int}
      is_free: {returns: bool, default: "false"}

functions:
  is_prime: {parameters: {number: int}, returns: bool}

ops:
  range:
    operands: {start: Index, stop: Optional<Index>}
    attributes: {step: I64Attr}
    results: {result: Index}
    traits: [Costed]
    hooks: [verify, result_names]
    format: custom<Bounds>($start, $stop, `until`) `step` $step attr-dict
  prime:
    attributes: {number: I64Attr}
    traits: [Costed]
    methods: {cost: $number * $lanes, is_free: $number == 2}
    rules:
      the number is prime: is_prime($number)
    hooks: [parse, print]
