# The rules and effects that many ops share.
odsgen: 1

traits:
  Gives:
    summary: The constructor gives `result` this type. The verifier takes any type that agrees with it.
    parameters: [result, type]
    rules:
      $result agrees with the type that is worked out for it:
        holds: types_agree(type($result), $type)
        message: &inferred inferred type(s) ${$type} are incompatible with return type(s) of operation ${type($result)}
        stage: regions
      it is built with that type: &built {holds: type($result) == $type, stage: building}
  GivesEach:
    summary: As `Gives`, for a variadic result and a list of types.
    parameters: [result, type]
    rules:
      $result agree with the types that are worked out for them:
        holds: lists_agree(type($result), $type)
        message: *inferred
        stage: regions
      they are built with those types: *built
  GivesShape:
    summary: As `Gives`, but the result may have other elements and bounds.
    parameters: [result, type]
    rules:
      $result has the shape that is worked out for it:
        holds: have_compatible_shapes([type($result), $type])
        message: inferred shape [${shown(shape($type))}] is incompatible with return type of operation ${type($result)}
        stage: regions
      it is built with that type: *built
  AgreeingTypes:
    summary: The types of the operands and of `result` agree. The constructor gives the most specific of the operands'.
    parameters: [result]
    traits: ["Gives<$result, most_specific(type(operands))>"]
    rules:
      the types of all operands and results agree:
        holds: all(types_agree($type, type(operands[0])) for $type in type(operands + results))
        message: requires compatible types for all operands and results
  AgreeingElements:
    rules:
      the elements of all operands and results agree:
        holds: all(elements_agree($type, type(operands[0])) for $type in type(operands + results))
        message: requires compatible element types for all operands and results
  IsCommutative: {summary: "The order of the operands does not matter. Unlike with `Commutative`, no pass changes it."}
  ShapedBy:
    summary: The operand `sizes` is the shape of `result`.
    parameters: [sizes, result]
    rules:
      $sizes, if it is constant, agrees with the shape of $result: >-
        not present(known_integers($sizes))
        or known_integers($sizes) >= 0 and extents_agree(unbounded(known_integers($sizes), $result), $result)

  # An op whose dynamic sizes turn out to disagree has undefined behaviour, and so cannot be run ahead of time.
  PureIf:
    parameters: [condition]
    traits: [NoMemoryEffect, SpeculatableIf<$condition>]
  PureIfStatic:
    summary: It can be speculated if all its operands have static shapes.
    traits: [PureIf<are_static(type(operands))>]
  PureUnlessRefining:
    summary: It can be speculated unless a dynamic size of its first operand is static in a result.
    traits:
      - PureIf<are_static([type(operands[0])]) or all(shape($type) == shape(operands[0]) for $type in type(results))>
  PureIfKnown:
    summary: It can be speculated if all its operands have static shapes, and these are constants.
    parameters: [values]
    traits: [PureIf<are_static(type(operands)) and all(present(constant($value)) for $value in $values)>]
  RecursivelyPureIfStatic:
    traits: [RecursiveMemoryEffects, RecursivelySpeculatable, SpeculatableIf<are_static(type(operands))>]

functions:
  are_static:
    summary: Whether all of some tensors have static shapes.
    parameters: {types: Types}
    is: all(($type as ShapedType).has_static_shape for $type in $types)
  shown:
    summary: Sizes as they are written in a type.
    parameters: {sizes: List<int>}
    is: '["?" if $size == dynamic else text($size) for $size in $sizes]'
  returned:
    summary: The types that a region's terminator hands over.
    parameters: [region]
    is: type(terminator($region).operands)
