# The syntax that MLIR's emitc dialect has in C++.
odsgen: 1
amends: emitc
hooks: odsgen.hooks.upstream.emitc

directives:
  EmitCGlobalOpTypeAndInitialValue: &initialized
    parameters: [type, value]
    format: custom<TypeAndInitializer>($type, $value)
  EmitCFieldOpTypeAndInitialValue: *initialized
  SwitchCases: {parameters: [values, regions], format: "custom<RegionCases>($values, $regions)"}

x-rules: &no_dictionary
  MLIR reads no other attributes here: {holds: count(attribute_names($self)) == 0, stage: printing}

types:
  array:
    rules:
      it has a dimension: count($shape) > 0
      its sizes are known: $shape >= 0
    format: "`<` custom<Dimensions>($shape, $elementType) `>`"

ops:
  include:
    rules: *no_dictionary
    format: custom<Header>($include, $is_standard_include) attr-dict
  func:
    traits: [Symbol]
    format: custom<Function>($sym_name, $function_type, $arg_attrs, $res_attrs, $body, attr-dict)
  expression:
    rules: *no_dictionary
    format: >-
      $defs (`noinline` $do_not_inline^)? attr-dict `:` functional-type($defs, $result)
      custom<ShadowingRegion>(ref($defs), ref(type($defs)), $region)
  for:
    rules:
      the body gets the counter: type(arguments($region)) == [type($lowerBound)]
    format: >-
      custom<InductionVariable>(arguments($region)) `=` $lowerBound `to` $upperBound `step` $step
      custom<InductionVariableType>(type($lowerBound)) $region attr-dict
  if:
    format: $condition $thenRegion (`else` $elseRegion^)? attr-dict
  do:
    traits: [SingleBlock]
    format: $bodyRegion `while` $conditionRegion attr-dict-with-keyword
