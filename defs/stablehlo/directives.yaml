# The pieces of syntax that StableHLO's formats use.
odsgen: 1

directives:
  Signature:
    summary: The other attributes, and the types of all operands and results.
    format: attr-dict `:` functional-type(operands, results)
  CheckedAttributes:
    summary: >-
      The other attributes. One of the op's own that is wrong is reported here, which is often lines below the op's
      name.
    parameters: {attributes: attr-dict}
    optional: true
    starts: ["{"]
    local: true
    module: &convolutions odsgen.hooks.stablehlo.convolution_syntax
  TypeOrSignature:
    summary: The types of some operands and then of a result, as one type if they are equal and else as a function type.
    local: true
    module: &types odsgen.hooks.stablehlo.type_syntax
  TokenTypes:
    summary: As `TypeOrSignature`, for any number of operands.
    parameters: {inputs: ref operands, types: types, result: type}
    local: true
    module: *types
  ComplexTypes:
    summary: The type of the result if the parts have its shape, and else a function type.
    parameters: {real: type, imaginary: type, result: type}
    local: true
    module: *types
  SelectTypes:
    summary: The types of the condition and the result if both choices have the result's, and else a function type.
    parameters: {condition: type, on_true: type, on_false: type, result: type}
    local: true
    module: *types

  OperandsAndComma:
    summary: Any number of operands, each with a comma after it.
    parameters: {values: operands}
    optional: true
    starts: ["%"]
    local: true
    module: &lists odsgen.hooks.stablehlo.list_syntax
  DynamicSizes:
    summary: Any number of integers and `?`, with commas between.
    parameters: {sizes: parameter}
    module: *lists
  SliceRanges:
    summary: "`[start:limit, start:limit:stride, ...]`."
    parameters: {starts: attribute, limits: attribute, strides: attribute}
    starts: ["["]
    local: true
    module: *lists
  ExponentMantissa:
    summary: The bits of a float format, as in `e5m10`.
    parameters: {exponent: attribute, mantissa: attribute}
    local: true
    module: *lists
  Precisions:
    summary: "`, precision = [HIGH, ...]`, or nothing."
    parameters: {precisions: attribute}
    optional: true
    starts: [precision]
    local: true
    module: *lists
  DotDimensions:
    summary: >-
      `batching_dims = [0] x [0], contracting_dims = [2] x [1]`, where the first half is left out if it is empty.
    parameters: {numbers: attribute}
    starts: [batching_dims, contracting_dims]
    local: true
    module: *lists

  ConvolutionDimensions:
    summary: "`[b, 0, 1, f]x[0, 1, i, o]->[b, 0, 1, f]`."
    parameters: {numbers: attribute}
    starts: ["["]
    local: true
    module: *convolutions
  Window:
    summary: "`{stride = [1], pad = [[0, 1]], lhs_dilate = [1], rhs_dilate = [2], reverse = [false]}`, or some of that."
    parameters:
      strides: attribute
      padding: attribute
      lhs_dilation: attribute
      rhs_dilation: attribute
      reversal: attribute
    starts: ["{"]
    local: true
    module: *convolutions
