pdl_interp.func @walk(%root: !pdl.operation {demo.hint}) attributes {note} {
  %inputs = pdl_interp.get_operands of %root : !pdl.range<value>
  %types = pdl_interp.get_value_type of %inputs : !pdl.range<type>
  %first = pdl_interp.extract 0 of %inputs : !pdl.value
  %type = pdl_interp.get_value_type of %first : !pdl.type
  %users = pdl_interp.get_users of %first : !pdl.value
  pdl_interp.check_types %types are [i32, i1] -> ^fits, ^done
^fits:
  pdl_interp.switch_types %types to [[i32], [i1, i1]](^each, ^done) -> ^done
^each:
  pdl_interp.foreach %user : !pdl.operation in %users {
    pdl_interp.erase %user
    pdl_interp.continue
  } {note} -> ^done
^done:
  pdl_interp.finalize
}
pdl_interp.func private @make(%value: !pdl.value, %weight: !pdl.attribute, %type: !pdl.type) {
  %types = pdl_interp.create_types [i64, i64]
  %none = pdl_interp.create_range : !pdl.range<value>
  %both = pdl_interp.create_range %type, %types : !pdl.type, !pdl.range<type>
  %0 = pdl_interp.create_operation "demo.bare"
  %1 = pdl_interp.create_operation "demo.full"(%value : !pdl.value) {"a" = %weight, "b" = %weight} -> (%type, %both : !pdl.type, !pdl.range<type>)
  %2 = pdl_interp.create_operation "arith.constant" -> <inferred>
  pdl_interp.finalize
}
