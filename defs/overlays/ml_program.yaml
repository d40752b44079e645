# The syntax that MLIR's ml_program dialect has in C++.
odsgen: 1
amends: ml_program

directives:
  TypedInitialValue: {parameters: [type, value], format: "(`(` $value^ `)`)? `:` $type"}
  TokenOrdering:
    parameters: [tokens, type]
    format: "` ` `ordering` `(` ($tokens^):(`(` `)`)? `->` qualified($type) `)`"

x-function: &function
  traits: [FunctionLike<body>]
  format: custom<Function>($sym_name, $function_type, $arg_attrs, $res_attrs, $body, attr-dict)

x-load: &load
  result_names: {result: "${([$global.root] + $global.nested)[-1]}"}

ops:
  global_load: *load
  global_load_const: *load
  func: *function
  subgraph: *function
  global:
    rules:
      MLIR reads no global without a visibility: {holds: present($sym_visibility), stage: printing}
