odsgen: 1

bases:
  Binary:
    operands: {lhs: SignlessIntegerLike, rhs: SignlessIntegerLike}
    results: {result: SignlessIntegerLike}
    traits: [NoMemoryEffect, SameOperandsAndResultType]
    format: $lhs `,` $rhs attr-dict `:` type($result)

ops:
  mix:
    extends: Binary
    traits: [Commutative]
    computes: {result: (signed($lhs) + signed($rhs)) / 2}
  boost:
    extends: Binary
    computes: {result: signed($lhs) * signed($rhs)}
    poison_if: signed($result) != signed($lhs) * signed($rhs)
  damp:
    extends: Binary
    computes: {result: unsigned($lhs) / unsigned($rhs)}
    undefined_if: $rhs == 0
  invert:
    operands: {input: AnyFloat}
    attributes: {rough: UnitAttr}
    results: {result: AnyFloat}
    traits: [Pure, SameOperandsAndResultType]
    computes: {result: 1.0 / $input}
    approximate_if: $rough
    fold_if: not $rough
    format: $input (`rough` $rough^)? attr-dict `:` type($result)

patterns:
  BoostByOne:
    match: boost($x, 1)
    replace: $x
    benefit: 2

passes:
  lower-audio:
    summary: turn audio.damp into a division
    anchor: func.func
    uses: [BoostByOne]
    patterns:
      ToDivision: {match: "damp($x, $y)", replace: "arith.divui($x, $y)"}

folds: {module: simplifying, ops: [mix]}
canonicalizers: {module: simplifying, ops: {join: join_of_one}}
