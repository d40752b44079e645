# The syntax that MLIR's tosa dialect has in C++.
odsgen: 1
amends: tosa
hooks: odsgen.hooks.upstream.tosa

directives:
  BareEnums:
    summary: "A dictionary in which an enum is only its case, as in `{nan_mode = IGNORE}`."
    parameters: {attributes: attr-dict}
    optional: true
    starts: ["{"]
    local: true

x-with-enums: &with_enums
  format: operands custom<BareEnums>(attr-dict) `:` functional-type(operands, results)

ops:
  apply_scale: *with_enums
  argmax: *with_enums
  cast_from_block_scaled: *with_enums
  cast_to_block_scaled: *with_enums
  clamp: *with_enums
  matmul_t_block_scaled: *with_enums
  max_pool2d: *with_enums
  maximum: *with_enums
  minimum: *with_enums
  reduce_max: *with_enums
  reduce_min: *with_enums
  rescale: *with_enums
  resize: *with_enums
  cond_if:
    rules:
      the first region names the inputs: {holds: count(arguments($then_graph)) == count($input_list), stage: printing}
    format: >-
      $condition custom<BranchSignature>($input_list, type($condition), type($input_list), type($output_list))
      custom<RegionAsWritten>($then_graph) `else` custom<RegionAsWritten>($else_graph) attr-dict
  while_loop:
    rules:
      the condition gets the inputs: {holds: type(arguments($cond_graph)) == type($input_list), stage: printing}
    format: >-
      custom<InitialValuesAndSignature>(arguments($cond_graph), $input_list, type($input_list), type($output_list))
      custom<RegionEndingWith>(ref(arguments($cond_graph)), $cond_graph, `tosa.yield`, "true")
      `do` custom<RegionAsWritten>($body_graph) attr-dict-with-keyword
