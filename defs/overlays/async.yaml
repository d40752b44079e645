# The syntax that MLIR's async dialect has in C++.
odsgen: 1
amends: async

functions:
  held: {parameters: [values], is: "[($type as ValueType).valueType for $type in type([$values]) if $type is ValueType]"}

directives:
  AwaitResultType: {parameters: [operand, result], format: $operand}

types:
  value: {format: "`<` $valueType `>`"}

ops:
  execute:
    rules:
      the body gets what the operands hold: type(arguments($bodyRegion)) == held($bodyOperands)
    format: >-
      (` ` `[` $dependencies^ `]`)?
      (` ` `(` custom<Each>($bodyOperands, ` as `, arguments($bodyRegion), `: `, type($bodyOperands))^ `)`)?
      custom<ArrowTypes>(type($bodyResults)) attr-dict-with-keyword
      custom<RegionEndingWith>(ref(arguments($bodyRegion)), $bodyRegion, `async.yield`, "true")
  func:
    traits: [FunctionLike<body>]
    format: custom<Function>($sym_name, $function_type, $arg_attrs, $res_attrs, $body, attr-dict)
  await:
    rules:
      it gives what the operand holds: type([$result]) == held($operand)
  runtime.store:
    rules:
      the storage holds such a value: type($value) == type($storage).valueType
  runtime.load:
    rules:
      it gives what the storage holds: type($result) == type($storage).valueType
