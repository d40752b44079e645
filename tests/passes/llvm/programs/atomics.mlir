// Atomic updates, each of which gives the old element.
func.func @main() {
  %three = arith.constant 3 : i64
  %minus = arith.constant -5 : i64
  %cell = memref.alloca() : memref<i64>
  memref.store %three, %cell[] : memref<i64>
  %0 = memref.atomic_rmw addi %three, %cell[] : (i64, memref<i64>) -> i64
  %1 = memref.atomic_rmw muli %minus, %cell[] : (i64, memref<i64>) -> i64
  %2 = memref.atomic_rmw maxs %minus, %cell[] : (i64, memref<i64>) -> i64
  %3 = memref.atomic_rmw minu %three, %cell[] : (i64, memref<i64>) -> i64
  %4 = memref.atomic_rmw assign %minus, %cell[] : (i64, memref<i64>) -> i64
  call @show(%0) : (i64) -> ()  // 3
  call @show(%1) : (i64) -> ()  // 6
  call @show(%2) : (i64) -> ()  // -30
  call @show(%3) : (i64) -> ()  // -5
  call @show(%4) : (i64) -> ()  // 3

  %half = arith.constant 0.5 : f64
  %real = memref.alloca() : memref<f64>
  memref.store %half, %real[] : memref<f64>
  %5 = memref.atomic_rmw mulf %half, %real[] : (f64, memref<f64>) -> f64
  %6 = memref.generic_atomic_rmw %real[] : memref<f64> {
  ^bb0(%old: f64):
    %new = arith.subf %old, %half : f64
    memref.atomic_yield %new : f64
  }
  %7 = memref.atomic_rmw maximumf %half, %real[] : (f64, memref<f64>) -> f64
  %8 = memref.load %real[] : memref<f64>
  call @show_float(%6) : (f64) -> ()  // 0.25
  call @show_float(%7) : (f64) -> ()  // -0.25
  call @show_float(%8) : (f64) -> ()  // 0.5
  return
}
