func.func private @types(!wide_one.token, !wide_one.box<i8 [2, 3] depth = 4>, !wide_one.box<i16 [4] label = "a b", depth = 5>)
func.func private @attributes() attributes {a = #wide_one.flags<write>, b = #wide_one.scale<2.5, true, "a-b">}
func.func @ops(%a: i16, %b: i8, %t: tensor<4x?x7xf32>, %m: tensor<4x?x7xi1>, %s: tensor<2x2xf64>) {
  %0 = wide_one.odd.names %a, %b : i16
  wide_one.settings
  wide_one.settings mode default order [2, 0, 1] {count = 4, limit = 4 : i32}
  wide_one.settings strict flags <read> {name = "other"}
  %1 = wide_one.halve %t : tensor<4x?x7xf32>
  "test.use"(%1) : (tensor<2x?x3xf32>) -> ()
  %2 = wide_one.mix %t[] -> tensor<4x?x7xf32>
  %3 = wide_one.mix %t[%t, %2] if %m : tensor<4x?x7xi1> -> tensor<4x?x7xf32>
  %4:2 = wide_one.trace %s : tensor<2x2xf64>
  "test.use"(%4#0, %4#1) : (f64, index) -> ()
  return
}
wide_one.scope @outer {
  use @outer
}
wide_one.measure [1, 3, 1] 1.5
