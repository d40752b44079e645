pdl.pattern @every : benefit(2) attributes {note} {
  %types = types
  %fixed = types : [i32, f32]
  %inputs = operands : %types
  %more = operands
  %type = type : i8
  %input = operand : %type
  %weight = attribute = 3 : i8
  %producer = operation "demo.source"(%inputs, %more : !pdl.range<value>, !pdl.range<value>) -> (%fixed : !pdl.range<type>)
  %all = results of %producer
  %first = results 0 of %producer -> !pdl.value
  %rest = results 1 of %producer -> !pdl.range<value> {note}
  %root = operation "demo.sink"(%all, %first, %rest, %input : !pdl.range<value>, !pdl.value, !pdl.range<value>, !pdl.value) {"weight" = %weight}
  apply_native_constraint "is_light"(%weight : !pdl.attribute) {isNegated = true}
  rewrite %root {
    %none = range : !pdl.range<type>
    %joined = range %input, %all : !pdl.value, !pdl.range<value>
    %again = range %all : !pdl.range<value> {note}
    %ops:2 = apply_native_rewrite "neighbours"(%root : !pdl.operation) : !pdl.range<operation>, !pdl.range<attribute>
    replace %root with (%joined : !pdl.range<value>)
  }
}
