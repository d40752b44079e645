// expected-error @+1 {{failed to verify that sizes are positive}}
func.func private @f(!wide_one.box<i8 [2, 0] >)

// -----

// expected-error @+1 {{has 121 elements}}
func.func private @f(!wide_one.box<i8 [11, 11] >)

// -----

// expected-error @+1 {{failed to verify 'element': a "small"}}
func.func private @f(!wide_one.box<i32 [1] >)

// -----

// expected-error @+1 {{the factor is positive}}
func.func private @f() attributes {a = #wide_one.scale<-1.0, true, fast>}

// -----

func.func @f(%a: i8) {
  // expected-error @+1 {{failed to verify that "class" is not $größe \}}
  %0 = wide_one.odd.names %a, %a : i8
  return
}

// -----

func.func @f(%a: i32, %b: i8) {
  // expected-error @+1 {{operand #0 must be a "small"}}
  %0 = wide_one.odd.names %a, %b : i32
  return
}

// -----

// expected-error @+1 {{order is a permutation}}
wide_one.settings order [0, 2]

// -----

// expected-error @+1 {{attribute 'count' failed to satisfy constraint: even number}}
"wide_one.settings"() <{count = -3}> : () -> ()

// -----

// expected-error @+1 {{the count is within the limit}}
wide_one.settings {limit = 1 : i32}

// -----

// expected-error @+1 {{strict settings do not write}}
wide_one.settings strict flags <all>

// -----

// expected-error @+1 {{only the fast mode is named}}
wide_one.settings mode default {name = "other"}

// -----

func.func @f(%t: tensor<4xf32>) {
  // expected-error @+1 {{the result is half as large}}
  %0 = "wide_one.halve"(%t) : (tensor<4xf32>) -> tensor<4xf32>
  return
}

// -----

func.func @no_shape(%a: i32, %m: i1) {
  // expected-error @+1 {{all of {first, mask} have same shape}}
  %0 = wide_one.mix %a[] if %m : i1 -> i32
  return
}

// -----

func.func @no_rank(%t: tensor<*xf32>) {
  // expected-error @+1 {{no size is one}}
  %0 = wide_one.mix %t[] -> tensor<*xf32>
  return
}

// -----

func.func @f(%t: tensor<2x1xf32>) {
  // expected-error @+1 {{dimension 1 of 'tensor<2x1xf32>' is 1}}
  %0 = wide_one.mix %t[] -> tensor<2x1xf32>
  return
}

// -----

func.func @no_dimension(%t: tensor<f32>) {
  // expected-error @+1 {{must be square tensor of 32-bit float or 64-bit float}}
  %0:2 = "wide_one.trace"(%t) : (tensor<f32>) -> (f32, index)
  return
}

// -----

wide_one.scope @s {
  settings
  settings
  settings
  // expected-error @+1 {{it holds few ops}}
  end
}

// -----

// expected-error @+1 {{it names a scope}}
wide_one.use @nothing

// -----

// expected-error @+1 {{the sizes read the same backwards}}
wide_one.measure [1, 2] 1.5

// -----

// expected-error @+1 {{the sizes are close}}
wide_one.measure [1, 4, 1] 1.5

// -----

// expected-error @+1 {{the sizes are close}}
wide_one.measure [] 1.5

// -----

// expected-error @+1 {{the share is small}}
wide_one.measure [1] 2.0
