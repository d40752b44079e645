func.func @all(%arg0: i1, %arg1: index, %arg2: i32, %arg3: f32, %arg4: i64) {
  variadics.middle %arg0[] %arg1 : ()
  variadics.middle %arg0[%arg2, %arg3] %arg1 : (i32, f32)
  variadics.sized() %arg3() -> () ()
  %kept:2, %extra = variadics.sized(%arg2, %arg2) %arg3(%arg4) -> (i1, i2) (i3)
  variadics.equal(%arg0, %arg1, %kept#1, %extra) : (i1, index, i2, i3) -> ()
  variadics.nested (%arg0), (), (%arg1, %arg2) : (i1), (), (index, i32)
  %0 = variadics.whole %arg2, %arg2 : i32
  return
}

// -----

func.func @count(%x: f32) {
  // expected-error @+1 {{operand count (1) does not match with the total size (2) specified in attribute 'operandSegmentSizes'}}
  "variadics.sized"(%x) <{operandSegmentSizes = array<i32: 1, 1, 0>}> : (f32) -> ()
  return
}

// -----

func.func @last(%c: i1, %x: f32) {
  // expected-error @+1 {{operand #2 must be index, but got 'f32'}}
  "variadics.middle"(%c, %c, %x) : (i1, i1, f32) -> ()
  return
}

// -----

func.func @odd(%c: i1) {
  // expected-error @+1 {{requires variadic operands of equal length}}
  variadics.equal(%c) : (i1) -> ()
  return
}

// -----

func.func @three(%c: i1) {
  // expected-error @+1 {{expected 2 operands, but found 3}}
  %0 = variadics.whole %c, %c, %c : i1
  return
}
