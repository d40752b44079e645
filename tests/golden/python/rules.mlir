func.func @all(%arg0: tensor<2x2xf32>, %arg1: tensor<*xf32>, %arg2: f32, %arg3: tuple<i1, f32>, %arg4: tensor<?x3xi8>, %arg5: memref<4xi8>) -> (tensor<?x6xi8>, f32, i8) {
  "rules.square"(%arg0) : (tensor<2x2xf32>) -> ()
  "rules.not_matrix"(%arg5) : (memref<4xi8>) -> ()
  "rules.either"(%arg2) : (f32) -> ()
  "rules.same_shape"(%arg1, %arg1) : (tensor<*xf32>, tensor<*xf32>) -> ()
  "rules.same_shape"(%arg0) : (tensor<2x2xf32>) -> ()
  %0 = rules.upsample %arg4 : tensor<?x3xi8>
  %1 = rules.pick %arg3[1] : tuple<i1, f32>
  rules.permute %arg0 [1, 0] : tensor<2x2xf32>
  %2 = rules.load %arg5 : memref<4xi8>
  return %0, %1, %2 : tensor<?x6xi8>, f32, i8
}

// -----

func.func @too_short(%x: tensor<2xf32>) {
  // expected-error @+1 {{failed to verify that the input is square}}
  "rules.square"(%x) : (tensor<2xf32>) -> ()
  return
}
func.func @unknown_stays_unknown_under_not(%x: i32) {
  // expected-error @+1 {{failed to verify that the input is not a matrix}}
  "rules.not_matrix"(%x) : (i32) -> ()
  return
}
func.func @neither(%x: i32) {
  // expected-error @+1 {{failed to verify that the input is a float or a matrix}}
  "rules.either"(%x) : (i32) -> ()
  return
}
func.func @scalars_have_no_shape(%x: i32) {
  // expected-error @+1 {{failed to verify that all of {lhs, rhs} have same shape}}
  "rules.same_shape"(%x, %x) : (i32, i32) -> ()
  return
}
func.func @each(%x: tensor<2xf32>) {
  // expected-error @+1 {{'rules.permute' op dimension 1 is not in 'tensor<2xf32>'}}
  rules.permute %x [0, 1] : tensor<2xf32>
  return
}
func.func @dynamic(%x: memref<?xi8>) {
  // expected-error @+1 {{failed to verify that the buffer is small}}
  %0 = rules.load %x : memref<?xi8>
  return
}

// -----

func.func @no_such_member(%x: tuple<i1>) {
  // expected-error @+1 {{cannot work out the type of 'result'}}
  %0 = rules.pick %x[1] : tuple<i1>
  return
}
