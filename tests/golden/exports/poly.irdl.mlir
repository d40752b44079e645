// The poly dialect, written by `odsgen export irdl`. Load it with: mlir-opt --irdl-file=THIS_FILE
// IRDL has no formats, properties, defaults, traits, interfaces or rewrites. Write the ops in generic form, with all
// their attributes in the `{...}` dictionary. The comments below list what else it cannot state.
irdl.dialect @poly {
  // !poly.poly: 'coefficient' is not fully checked to be signless integer or index.
  // !poly.poly: the rule 'terms is not negative' is not checked.
  irdl.type @poly {
    %0 = irdl.base "!builtin.integer"
    %1 = irdl.is index
    %2 = irdl.any_of(%0, %1)
    %3 = irdl.base "#builtin.integer"
    irdl.parameters(coefficient: %2, terms: %3)
  }

  // #poly.scheme: the values of 'value' are not checked.
  // #poly.scheme: it is written differently: with all its parameters as attributes, in angle brackets.
  irdl.attribute @scheme {
    %0 = irdl.any
    irdl.parameters(value: %0)
  }

  irdl.operation @add {
    %0 = irdl.base @poly::@poly
    irdl.operands(lhs: %0, rhs: %0)
    irdl.results(result: %0)
  }

  irdl.operation @sub {
    %0 = irdl.base @poly::@poly
    irdl.operands(lhs: %0, rhs: %0)
    irdl.results(result: %0)
  }

  irdl.operation @mul {
    %0 = irdl.base @poly::@poly
    irdl.operands(lhs: %0, rhs: %0)
    irdl.results(result: %0)
  }

  // poly.from_coeffs: 'coeffs' is not fully checked to be signless integer or index.
  // poly.from_coeffs: 'coeffs' is only checked through the type that it shares.
  // poly.from_coeffs: the rule 'operand types match the result's coefficients' is not checked.
  irdl.operation @from_coeffs {
    %0 = irdl.any
    %1 = irdl.any
    %2 = irdl.parametric @poly::@poly<%0, %1>
    irdl.operands(coeffs: variadic %0)
    irdl.results(result: %2)
  }

  // poly.eval: 'point' is not fully checked to be signless integer or index.
  // poly.eval: 'modulus' is not fully checked to be signless integer or index.
  // poly.eval: 'result' is not fully checked to be signless integer or index.
  // poly.eval: optional attributes are not checked: 'scheme', 'checked'.
  irdl.operation @eval {
    %0 = irdl.base "!builtin.integer"
    %1 = irdl.is index
    %2 = irdl.any_of(%0, %1)
    %3 = irdl.any
    %4 = irdl.parametric @poly::@poly<%2, %3>
    %5 = irdl.base "!builtin.integer"
    %6 = irdl.is index
    %7 = irdl.any_of(%5, %6)
    irdl.operands(input: %4, point: %2, modulus: optional %7)
    irdl.results(result: %2)
  }

  irdl.operation @map {
    %0 = irdl.base @poly::@poly
    %1 = irdl.region with size 1
    irdl.operands(input: %0)
    irdl.results(result: %0)
    irdl.regions(body: %1)
  }

  // poly.yield: 'value' is not fully checked to be signless integer or index.
  // poly.yield: not all of Terminator, HasParent<map> is checked.
  // poly.yield: IRDL has no terminators or successors, so it cannot end a block.
  irdl.operation @yield {
    %0 = irdl.base "!builtin.integer"
    %1 = irdl.is index
    %2 = irdl.any_of(%0, %1)
    irdl.operands(value: %2)
  }
}
