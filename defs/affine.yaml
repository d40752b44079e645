odsgen: 1
dialect: affine
summary: Loops, conditions and memory accesses whose bounds and subscripts are affine functions.
description: >-
  The operands of a map or set are its dimensions and then its symbols. A symbol has one value throughout the nearest
  op with the trait `AffineScope`: it is defined directly in that op or above it, or is computed without effects from
  other symbols. A dimension is a symbol, the counter of an affine loop, or an affine function of dimensions.
imports: [arith]
hooks: odsgen.hooks.affine.loops
include: [affine/indices.yaml, affine/control_flow.yaml, affine/memory.yaml]

functions:
  is_dimension:
    summary: Whether the op may use the value as a dimension. Every symbol is one too.
    parameters: {value: Value, user: Operation}
    returns: bool
    module: &scopes odsgen.hooks.affine.scopes
  is_symbol:
    summary: Whether the op may use the value as a symbol.
    parameters: {value: Value, user: Operation}
    returns: bool
    module: *scopes
  input_count:
    summary: How many operands a map or set takes.
    parameters: [map]
    is: $map.num_dims + $map.num_symbols
  identity_map:
    summary: The map that gives its dimensions as they are.
    parameters: {dimensions: int}
    returns: AffineMapAttr
    module: &maps odsgen.hooks.affine.maps
  constant_map:
    summary: The map that takes nothing and gives these numbers.
    parameters: {numbers: List<int>}
    returns: AffineMapAttr
    module: *maps
  symbol_map:
    summary: The map that gives its one symbol.
    parameters: {}
    returns: AffineMapAttr
    module: *maps

traits:
  OperandsOf:
    summary: There is one of `values` for each dimension and symbol of the map or set.
    parameters: [map, values]
    rules:
      each dimension and symbol has an operand:
        holds: count($values) == input_count($map)
        message: has ${count($values)} operands for ${input_count($map)} dimensions and symbols
  DimensionsAndSymbols:
    summary: As `OperandsOf`, and each value is valid in its place.
    parameters: [map, values]
    traits: ["OperandsOf<$map, $values>"]
    rules:
      the dimensions are valid:
        each: $value in $values[:$map.num_dims]
        holds: is_dimension($value, $self)
        message: operand cannot be used as a dimension id
      the symbols are valid:
        each: $value in $values[$map.num_dims:]
        holds: is_symbol($value, $self)
        message: operand cannot be used as a symbol

directives:
  AppliedMap:
    summary: "`#map(%dimension, ...)[%symbol, ...]`. If `exact`, the brackets must agree with the map."
    parameters: {map: attribute, operands: operands, exact: constant bool}
    local: true
    module: &syntax odsgen.hooks.affine.syntax
  AppliedSet:
    summary: "`#set(%dimension, ...)[%symbol, ...]`."
    parameters: {set: attribute, operands: operands, types: types}
    local: true
    module: *syntax
  Subscripts:
    summary: "`[%i + 1, symbol(%n) - %j]`: a map that is written with its operands in the places of its variables."
    parameters: {map: attribute, operands: operands}
    starts: ["["]
    module: *syntax

runners:
  module: odsgen.hooks.running.affine
  ops:
    min: run_min
    max: run_max
    delinearize_index: run_delinearize_index
    linearize_index: run_linearize_index
    for: run_for
    parallel: run_parallel
    if: run_if
    load: run_load
    store: run_store
    vector_load: run_vector_load
    vector_store: run_vector_store
    dma_start: run_dma_start
    apply: run_min
    prefetch: odsgen.hooks.running.ranges.run_nothing
    dma_wait: odsgen.hooks.running.ranges.run_nothing
