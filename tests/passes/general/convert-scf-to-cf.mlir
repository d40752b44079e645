module {
  func.func private @use(index)
  func.func @f(%arg0: index, %arg1: index, %arg2: i1, %arg3: f32, %arg4: i32) -> (f32, f32, index, i32) {
    %0 = scf.for %arg5 = %arg0 to %arg1 step %arg0 iter_args(%arg6 = %arg3) -> (f32) {
      %5 = scf.if %arg2 -> (f32) {
        %6 = arith.addf %arg6, %arg6 : f32
        scf.yield %6 : f32
      } else {
        scf.yield %arg6 : f32
      }
      scf.if %arg2 {
        func.call @use(%arg5) : (index) -> ()
      }
      scf.yield %5 : f32
    }
    scf.for unsigned %arg5 = %arg4 to %arg4 step %arg4  : i32 {
    }
    %1 = scf.parallel (%arg5, %arg6) = (%arg0, %arg0) to (%arg1, %arg1) step (%arg0, %arg1) init (%arg3) -> f32 {
      func.call @use(%arg6) : (index) -> ()
      scf.reduce(%0 : f32) {
      ^bb0(%arg7: f32, %arg8: f32):
        %5 = arith.mulf %arg7, %arg8 : f32
        scf.reduce.return %5 : f32
      }
    }
    %2 = scf.while (%arg5 = %arg0) : (index) -> index {
      %5 = arith.cmpi slt, %arg5, %arg1 : index
      scf.condition(%5) %arg5 : index
    } do {
    ^bb0(%arg5: index):
      %5 = arith.addi %arg5, %arg0 : index
      scf.yield %5 : index
    }
    %3 = scf.while (%arg5 = %2) : (index) -> index {
      %5 = arith.addi %arg5, %arg0 : index
      %6 = arith.cmpi slt, %5, %arg1 : index
      scf.condition(%6) %5 : index
    } do {
    ^bb0(%arg5: index):
      scf.yield %arg5 : index
    }
    %4 = scf.execute_region -> i32 {
      cf.cond_br %arg2, ^bb1, ^bb2
    ^bb1:  // pred: ^bb0
      scf.yield %arg4 : i32
    ^bb2:  // pred: ^bb0
      scf.yield %arg4 : i32
    }
    return %0, %1, %3, %4 : f32, f32, index, i32
  }
}

