# Corners of the language, each of which needs something of its own in ODS or C++.
odsgen: 1
dialect: Odd_class
imports: [arith]
enums:
  W: {cases: {x: 1, y: 6}, bits: true, width: 12, separator: ","}
  V: {cases: [p, "q r"], width: 8}
  Big: {cases: {p: 0, q: 18446744073709551615}, width: 64}
types:
  inner.t: {class: Thing, parameters: {v: V, w: "Optional<W>", n: "Optional<int>", t: "Optional<Type>", ts: "List<AnyFloat>"}, format: "`<` struct($v, $w, $n, $t) `[` $ts `]` `>`"}
  outer: {parameters: {a: LaterAttr, f: {is: float, default: 1.5}, b: {is: bool, default: true}}}
  pair: {parameters: {first: Type, second: "Optional<Type>"}, format: "`<` $first (`,` $second^)? `>`"}
attributes:
  later: {parameters: {n: int}}
  typed: {parameters: {v: int, type: Type}, traits: [TypedAttrInterface]}
  unit: {}
ops:
  a:
    operands: {operands: Variadic<AnyType>}
    attributes: {fm: "DefaultValuedAttr<arith.FastMathAttr, none>", pred: arith.CmpIPredicate, w: OptionalAttr<W>, l: "DefaultValuedAttr<LaterAttr, 3>", f: "DefaultValuedAttr<F32Attr, 1.5>", b: "DefaultValuedAttr<BoolAttr, true>", arr: "DefaultValuedAttr<I64ArrayAttr, [1]>"}
    results: {results: Variadic<AnyType>}
    rules: {same: type($results) == type($operands)}
    format: $pred $operands attr-dict `:` type($operands)
  b:
    operands: {x: AnyType, y: AnyType}
    attributes: {type: TypeAttr, value: TypedAttrInterface}
    results: {r: PairType, s: AnyType, t: AnyType}
    rules: {r: "type($r) == PairType(type($x))", s: type($s) == $type, t: type($t) == type($value)}
    format: operands $type attr-dict `:` type(operands)
  c:
    operands: {x: "VariadicOfVariadic<I32, sizes>"}
    attributes: {sizes: DenseI32ArrayAttr}
    regions: {rs: VariadicRegion<AnyRegion>}
    successors: {s: AnySuccessor, ss: VariadicSuccessor<AnySuccessor>}
    traits: [Terminator]
    rules: {r: "count(flatten($x)) >= count($rs) + count($ss)", q: "all(count($r.blocks) < 2 for $r in $rs)"}
    format: $x $s `[` $ss `]` `(` $rs `)` attr-dict
  d:
    operands: {context: AnyType, location: AnyType, builder: AnyType}
    attributes: {attributes: I32Attr}
    results: {type: AnyType}
    traits: ["TypesMatchWith<\"m\", context, type, element_type>"]
  e:
    operands: {x: Optional<AnyType>}
    results: {r: Optional<AnyType>}
    rules: {r: "type([$r]) == type([$x])"}
    format: "`(` ($x^ `:` type($x))? `)` attr-dict"
  f:
    attributes: {a: OptionalAttr<I32Attr>, s: StrAttr}
    results: {r: AnyType}
    format: "(`x` $a^):(`y`)? prop-dict attr-dict `:` type($r)"
  g:
    attributes: {a: AnyAttr}
    results: {r: AnyType}
    format: $a `:` type($r) attr-dict
    accept: [ambiguous-format]
  2h: {}
