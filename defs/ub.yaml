odsgen: 1
dialect: ub
summary: Values and places whose use is undefined behaviour.
constants: [poison]

attributes:
  poison:
    summary: A value that is poison throughout.
    examples: ["#ub.poison"]

constraints:
  PoisonAttrInterface: {summary: PoisonAttrInterface instance, is: PoisonAttr}

ops:
  poison:
    summary: A value of any type that makes whatever is computed from it poison too.
    examples: ["%r = ub.poison : vector<4xi32>"]
    attributes: {value: "DefaultValuedAttr<PoisonAttrInterface, PoisonAttr()>"}
    results: {result: AnyType}
    traits: [ConstantLike, Pure]
    format: attr-dict (`<` qualified($value)^ `>`)? `:` type($result)
    computes: {result: "0"}
    poison_if: "true"

  unreachable:
    summary: Ends a block that the program never reaches.
    examples: ["func.func @never() {\n  ub.unreachable\n}"]
    traits: [Terminator]
    format: attr-dict

runners:
  module: odsgen.hooks.running.control
  ops: [poison, unreachable]
