# The syntax that MLIR's transform dialect and its extensions have in C++.
odsgen: 1
amends: transform
hooks: odsgen.hooks.upstream.transform

functions:
  no_options: {parameters: {}, returns: DictionaryAttr}

ops:
  named_sequence:
    traits: [Symbol]
    format: custom<Function>($sym_name, $function_type, $arg_attrs, $res_attrs, $body, attr-dict)
  apply_registered_pass:
    attributes: {options: "DefaultValuedAttr<DictionaryAttr, no_options()>"}
  foreach_match:
    result_names: {updated: updated_root}
  structured.pad:
    attributes: {copy_back_op: 'DefaultValuedAttr<StrAttr, "bufferization.materialize_in_destination">'}
  structured.split:
    format: >-
      $target `after` custom<SplitPoint>($dynamic_chunk_sizes, $static_chunk_sizes) attr-dict
      `:` type($target) (`,` type($dynamic_chunk_sizes)^)?
    rules:
      the parts have the target's type: {holds: type($split_list) == type($target), stage: printing}
  structured.multitile_sizes:
    rules:
      its results have one type: same(type($low_size), type($high_size), type($split_point))
    format: $target attr-dict `:` functional-type($target, $low_size)
  structured.continuous_tile_sizes:
    rules:
      its results have one type: type($chunk_sizes) == type($tile_sizes)
    format: $target attr-dict `:` functional-type($target, $tile_sizes)
