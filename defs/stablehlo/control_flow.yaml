# Branches, loops and tuples.
odsgen: 1

traits:
  Takes:
    summary: The constructor gives the region arguments of these types. The verifier takes any that agree with them.
    parameters: [region, types]
    rules:
      the arguments of $region agree with what it is given:
        holds: lists_agree(type(arguments($region)), $types)
        message: must have a region '$region' that takes (${$types}), but it takes (${type(arguments($region))})
      they are built with those types: {holds: type(arguments($region)) == $types, stage: building}
  Chooses:
    summary: The scalar `selector` chooses one of the op's regions, which gives the results.
    parameters: [selector]
    traits: [RecursiveMemoryEffects, RecursivelySpeculatable, SingleBlockImplicitTerminator<return>]
    rules:
      there is a branch: count(regions) > 0
      $selector is a scalar: {holds: rank($selector) == 0, stage: regions}
      no branch has arguments: {holds: "all(count(arguments($branch)) == 0 for $branch in regions)", stage: regions}
      what the branches return agrees:
        each: $branch in regions
        holds: lists_agree(returned($branch), returned(regions[0]))
        message: has a branch that returns (${returned(regions[0])}), and one that returns (${returned($branch)})
        stage: regions

functions:
  joined:
    summary: For each value that some branches return, the type that holds it whichever is taken.
    parameters: {branches: List<Types>}
    is: "[least_specific([$types[$at] for $types in $branches]) for $at in range(count($branches[0]))]"

ops:
  if:
    summary: The results of one of two regions, by a truth value.
    description: The constructor needs the finished regions as `true_branch=` and `false_branch=`, or else `results=`.
    examples:
      - |
        %y = "stablehlo.if"(%flip) ({
          %minus = stablehlo.negate %x : tensor<4xf32>
          stablehlo.return %minus : tensor<4xf32>
        }, {
          stablehlo.return %x : tensor<4xf32>
        }) : (tensor<i1>) -> tensor<4xf32>
    operands: {pred: BoolTensor}
    results: {results: Variadic<TensorOrToken>}
    regions: {true_branch: SizedRegion<1>, false_branch: SizedRegion<1>}
    traits: [Chooses<pred>, "GivesEach<$results, joined([returned($branch) for $branch in regions])>"]

  case:
    summary: The results of one of several regions, by its number. A number out of range chooses the last.
    description: The constructor needs the finished regions as `branches`, or else their number and `results=`.
    examples:
      - |
        %y = "stablehlo.case"(%which) ({
          stablehlo.return %a : tensor<4xf32>
        }, {
          stablehlo.return %b : tensor<?xf32>
        }) : (tensor<i32>) -> tensor<?xf32>
    operands: {index: "RankedTensorOf<[I32]>"}
    results: {results: Variadic<TensorOrToken>}
    regions: {branches: Variadic<SizedRegion<1>>}
    traits: [Chooses<index>, "GivesEach<$results, joined([returned($branch) for $branch in regions])>"]

  while:
    summary: Runs `body` on the values that it last returned, as long as `cond` gives true for them.
    description: The constructor makes both blocks, with their arguments.
    examples: &while
      - |
        %last = stablehlo.while(%n = %first) : tensor<i32> cond {
          %more = stablehlo.compare LT, %n, %limit : (tensor<i32>, tensor<i32>) -> tensor<i1>
          stablehlo.return %more : tensor<i1>
        } do {
          %next = stablehlo.add %n, %n : tensor<i32>
          stablehlo.return %next : tensor<i32>
        }
    operands: {operand: Variadic<Carried>}
    results: {results: Variadic<Carried>}
    regions: {cond: SizedRegion<1>, body: SizedRegion<1>}
    traits:
      - RecursiveMemoryEffects
      - RecursivelySpeculatable
      - SingleBlockImplicitTerminator<return>
      - Takes<cond, type($operand)>
      - Takes<body, type($operand)>
      - Decides<cond>
      - GivesEach<$results, type($operand)>
    rules:
      the body returns what the loop carries (C2):
        holds: lists_agree(returned($body), type($operand))
        message: carries (${type($operand)}), but its body returns (${returned($body)})
    hooks: [parse, print, argument_names]

  return:
    summary: Ends a region of one of these ops, and hands values to it.
    examples: *while
    operands: {results: Variadic<Carried>}
    traits: [Pure, Terminator]
    format: $results attr-dict (`:` type($results)^)?

  optimization_barrier:
    summary: Its operands. All that computes them is done before anything that uses the results.
    examples: ["%a2, %b2 = stablehlo.optimization_barrier %a, %b : tensor<4xf32>, tensor<i1>"]
    operands: {operand: Variadic<Tensor | TokenType>}
    results: {result: Variadic<Tensor | TokenType>}
    traits: [Pure]
    rules:
      each result has the type of its operand (C1): type($result) == type($operand)
    format: attr-dict ($operand^ `:` type($operand)):(`(` `)`)?

  tuple:
    summary: One value that holds several.
    examples: ["%pair = stablehlo.tuple %a, %b : tuple<tensor<4xf32>, tensor<i1>>"]
    operands: {val: Variadic<Carried | Tuple>}
    results: {result: Tuple}
    traits: [Pure]
    rules:
      the result holds the types of the operands (C1): type($val) == type($result).types
      it is built so: {holds: type($result) == TupleType(type($val)), stage: building}
    format: $val attr-dict `:` type($result)

  get_tuple_element:
    summary: One of the values in a tuple.
    examples: ["%b = stablehlo.get_tuple_element %pair[1] : (tuple<tensor<4xf32>, tensor<i1>>) -> tensor<i1>"]
    operands: {operand: Tuple}
    attributes: {index: "ConfinedAttr<I32Attr, [IntNonNegative]>"}
    results: {result: Carried | Tuple}
    traits: [Pure, "Gives<result, type($operand).types[$index]>"]
    rules:
      the tuple has that element (C1): $index < count(type($operand).types)
    format: $operand `[` $index `]` custom<Signature>()
