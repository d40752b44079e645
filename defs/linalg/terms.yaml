# Terms say what the body of a named op computes. Which ops that takes depends on the types of the elements.
odsgen: 1

constraints:
  Term: {summary: term, is: ArrayAttr}

functions:
  element:
    summary: The element of the operand with this number. The output's is `element(-1)`.
    parameters: {operand: int}
    returns: Term
    module: &terms odsgen.hooks.linalg.terms
  counter:
    summary: The number of the current iteration in a loop, as an `index`.
    parameters: {loop: int}
    returns: Term
    module: *terms
  number:
    summary: A constant. `type` is a `TypeAttr`, or a term whose type it takes.
    parameters: {value: Attribute, type: Attribute}
    returns: Term
    module: *terms
  converted:
    summary: A term converted to another type. `type` is a `TypeAttr`, or a term whose type it takes.
    parameters: {term: Term, type: Attribute, cast: TypeFn}
    returns: Term
    module: *terms
  applied:
    summary: The op with this name on some terms. Its result has the type of the last.
    parameters: {name: str, operands: Attributes}
    returns: Term
    module: *terms
  applied_by_type:
    summary: Likewise, with one name each for floats, integers, `i1` and complex numbers. `""` refuses such operands.
    parameters: {floats: str, integers: str, bits: str, complex: str, operands: Attributes}
    returns: Term
    module: *terms

  output: {summary: The element of the output., is: element(-1)}
  input:
    summary: The element of an input, converted as a signed number to the type of the output's.
    parameters: [operand]
    is: converted(element($operand), output(), cast_signed)
  cast_input:
    summary: Likewise, but as the op's optional attribute `cast` says.
    parameters: [operand]
    is: converted(element($operand), output(), $cast.value if present($cast) else cast_signed)
  on_floats:
    summary: The op with this name on terms that must be floats.
    parameters: {name: str, operands: Attributes}
    is: applied_by_type($name, "", "", "", $operands)

  exp: {parameters: &one {x: Term}, is: 'on_floats("math.exp", [$x])'}
  log: {parameters: *one, is: 'on_floats("math.log", [$x])'}
  absf: {parameters: *one, is: 'on_floats("math.absf", [$x])'}
  ceil: {parameters: *one, is: 'on_floats("math.ceil", [$x])'}
  floor: {parameters: *one, is: 'on_floats("math.floor", [$x])'}
  negf: {parameters: *one, is: 'on_floats("arith.negf", [$x])'}
  reciprocal: {parameters: *one, is: 'on_floats("arith.divf", [number(I64Attr(1), $x), $x])'}
  round: {parameters: *one, is: 'on_floats("math.round", [$x])'}
  sqrt: {parameters: *one, is: 'on_floats("math.sqrt", [$x])'}
  rsqrt: {parameters: *one, is: 'on_floats("math.rsqrt", [$x])'}
  square: {parameters: *one, is: 'on_floats("arith.mulf", [$x, $x])'}
  tanh: {parameters: *one, is: 'on_floats("math.tanh", [$x])'}
  erf: {parameters: *one, is: 'on_floats("math.erf", [$x])'}

  add:
    parameters: &two {x: Term, y: Term}
    is: applied_by_type("arith.addf", "arith.addi", "arith.ori", "complex.add", [$x, $y])
  sub: {parameters: *two, is: 'applied_by_type("arith.subf", "arith.subi", "", "complex.sub", [$x, $y])'}
  mul: {parameters: *two, is: 'applied_by_type("arith.mulf", "arith.muli", "arith.andi", "complex.mul", [$x, $y])'}
  div: {parameters: *two, is: 'applied_by_type("arith.divf", "arith.divsi", "", "complex.div", [$x, $y])'}
  div_unsigned: {parameters: *two, is: 'applied_by_type("", "arith.divui", "", "", [$x, $y])'}
  max_signed: {parameters: *two, is: 'applied_by_type("arith.maximumf", "arith.maxsi", "arith.maxsi", "", [$x, $y])'}
  min_signed: {parameters: *two, is: 'applied_by_type("arith.minimumf", "arith.minsi", "arith.minsi", "", [$x, $y])'}
  max_unsigned: {parameters: *two, is: 'applied_by_type("", "arith.maxui", "", "", [$x, $y])'}
  min_unsigned: {parameters: *two, is: 'applied_by_type("", "arith.minui", "", "", [$x, $y])'}
  powf: {parameters: *two, is: 'on_floats("math.powf", [$x, $y])'}

  select: {parameters: {condition: Term, x: Term, y: Term}, is: 'applied("arith.select", [$condition, $x, $y])'}
  multiply_add:
    summary: The output plus the product of two terms.
    parameters: *two
    is: add(output(), mul($x, $y))
  quantized_multiply_add:
    summary: The output plus the product of the first two inputs, each less its zero point. Those are the other two.
    is: multiply_add(sub(input(0), input(2)), sub(input(1), input(3)))
