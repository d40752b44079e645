tosa.variable @filled = dense<0.0> : tensor<2x3xf32>
tosa.variable @open {note} : tensor<?x3xi8>
tosa.variable @scalar : tensor<i8>
func.func @enums(%x: tensor<4x8xf32>, %i: tensor<4xi32>, %s: tensor<4xi8>) {
  %0 = tosa.argmax %x {axis = 1 : i32} : (tensor<4x8xf32>) -> tensor<4xi32>
  %1 = tosa.maximum %x, %x {nan_mode = IGNORE, note = 1} : (tensor<4x8xf32>, tensor<4x8xf32>) -> tensor<4x8xf32>
  %2 = tosa.minimum %x, %x {nan_mode = PROPAGATE} : (tensor<4x8xf32>, tensor<4x8xf32>) -> tensor<4x8xf32>
  %3 = tosa.minimum %x, %x {nan_mode = #tosa.nan_mode<IGNORE>} : (tensor<4x8xf32>, tensor<4x8xf32>) -> tensor<4x8xf32>
  %4 = tosa.apply_scale %i, %i, %s {rounding_mode = DOUBLE_ROUND} : (tensor<4xi32>, tensor<4xi32>, tensor<4xi8>) -> tensor<4xi32>
  return
}
// -----
func.func @flow(%c: tensor<i1>, %x: tensor<f32>) {
  %0 = tosa.cond_if %c : tensor<i1> -> tensor<f32> {
    tosa.yield %x : tensor<f32>
  } else {
    tosa.yield %x : tensor<f32>
  }
  %1:2 = tosa.cond_if %c (%a = %x, %b = %c) : tensor<i1> (tensor<f32>, tensor<i1>) -> (tensor<f32>, tensor<i1>) {
  ^bb0(%a: tensor<f32>, %b: tensor<i1>):
    tosa.yield %a, %b : tensor<f32>, tensor<i1>
  } else {
  ^bb0(%a: tensor<f32>, %b: tensor<i1>):
    tosa.yield %a, %b : tensor<f32>, tensor<i1>
  } {note}
  %2 = tosa.while_loop (%a = %x) : (tensor<f32>) -> tensor<f32> {
    tosa.yield %c : tensor<i1>
  } do {
  ^bb0(%a: tensor<f32>):
    tosa.yield %a : tensor<f32>
  } attributes {note}
  return
}
