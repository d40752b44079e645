# The syntax that MLIR's pdl_interp dialect has in C++.
odsgen: 1
amends: pdl_interp
hooks: odsgen.hooks.upstream.pdl

functions:
  range_of: {summary: A range is its own., parameters: {item: Type}, returns: Type}

directives:
  CreateOperationOpAttributes: {parameters: [values, names], format: "custom<NamedOperands>($values, $names)"}

ops:
  check_types:
    rules:
      it takes types: type($value) == type_named("!pdl.range<type>")
  switch_types:
    rules:
      it takes types: type($value) == type_named("!pdl.range<type>")
  create_types:
    rules:
      it gives types: type($result) == type_named("!pdl.range<type>")
  get_users:
    rules:
      it gives ops: type($operations) == type_named("!pdl.range<operation>")
  extract:
    rules:
      it gives an item of the range: type($range) == range_of(type($result))
  get_value_type:
    rules:
      it gives one type for each value: >-
        type($value) == type_named("!pdl.range<value>" if type($result) is TypeNamed<"!pdl.range"> else "!pdl.value")
  foreach:
    format: custom<ItemVariable>(arguments($region), type($values)) `in` $values $region attr-dict `->` $successor
  func:
    format: custom<Function>($sym_name, $function_type, $arg_attrs, $res_attrs, $body, attr-dict)
