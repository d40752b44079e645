odsgen: 1
dialect: stablehlo
summary: StableHLO 1.17, the tensor programs that JAX and other machine learning frameworks hand to their compilers.
description: >-
  A number such as (C3) in a rule is that of the constraint in StableHLO's specification. Where StableHLO's own verifier
  asks for less than its specification, so does this one. Two types *agree* if they could be equal once all dynamic
  sizes are known, within their bounds. Quantized elements agree whatever their scales and zero points are. A
  constructor works out the result types wherever StableHLO does, and `results=` gives others. Where it cannot, give the
  types and verify the op: the error then names the rule that is broken. Rules read constants of up to 16,777,216
  elements.
imports: [quant]
hooks: odsgen.hooks.stablehlo.ops
include:
  - stablehlo/types.yaml
  - stablehlo/attributes.yaml
  - stablehlo/shapes.yaml
  - stablehlo/traits.yaml
  - stablehlo/directives.yaml
  - stablehlo/sources.yaml
  - stablehlo/unary.yaml
  - stablehlo/binary.yaml
  - stablehlo/reshaping.yaml
  - stablehlo/slicing.yaml
  - stablehlo/indexing.yaml
  - stablehlo/products.yaml
  - stablehlo/convolutions.yaml
  - stablehlo/numerics.yaml
  - stablehlo/reductions.yaml
  - stablehlo/control_flow.yaml
  - stablehlo/calls.yaml
  - stablehlo/collectives.yaml
  - stablehlo/transfers.yaml
