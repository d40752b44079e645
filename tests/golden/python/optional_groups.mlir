func.func @all(%arg0: i32, %arg1: index) {
  optional_groups.operand
  optional_groups.operand of %arg0 : i32 {note}
  optional_groups.leading( none)
  %0 = optional_groups.leading(%arg0, %arg0) -> f32
  optional_groups.unit cold loud
  optional_groups.unit hot quiet
  optional_groups.defaults
  optional_groups.defaults count 4 label "x" by 2.500000e+00
  "optional_groups.defaults"() <{count = 3 : i64, scale = 1.000000e+00 : f32}> : () -> ()
  optional_groups.clauses
  optional_groups.clauses limit(%arg1) keys(%arg0, %arg1 : i32, index) nowait depth 2
  return
}

// -----

// expected-error @+1 {{`nowait` clause can appear at most once}}
optional_groups.clauses nowait depth 1 nowait

// -----

// expected-error @+1 {{attribute 'count' failed to satisfy constraint: 64-bit signless integer attribute}}
optional_groups.defaults {count = 1 : i8}
