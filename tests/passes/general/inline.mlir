func.func private @twice(%x: i32) -> i32 {
  %y = arith.addi %x, %x : i32
  return %y : i32
}
func.func @four_times(%x: i32) -> i32 {
  %y = call @twice(%x) : (i32) -> i32
  %z = call @twice(%y) : (i32) -> i32
  return %z : i32
}
func.func @folds() -> i32 {
  %three = arith.constant 3 : i32
  %y = call @four_times(%three) : (i32) -> i32
  return %y : i32
}

func.func private @external(i32) -> i32
func.func private @unused() {
  return
}
func.func private @branching(%c: i1, %x: i32) -> i32 {
  cf.cond_br %c, ^early, ^late
^early:
  return %x : i32
^late:
  %y = call @external(%x) : (i32) -> i32
  return %y : i32
}
func.func @blocks(%c: i1, %d: i1, %x: i32) -> i32 {
  %y = call @branching(%c, %x) : (i1, i32) -> i32
  scf.if %d {
    %z = func.call @branching(%c, %y) : (i1, i32) -> i32
  }
  return %y : i32
}

func.func private @endless(%x: i32) -> i32 {
  %y = call @twice(%x) : (i32) -> i32
  %z = call @endless(%y) : (i32) -> i32
  return %z : i32
}
func.func private @never() attributes {no_inline} {
  return
}
func.func private @opaque() {
  "foreign.op"() : () -> ()
  return
}
func.func @stays(%x: i32) -> i32 {
  %y = call @endless(%x) : (i32) -> i32
  call @never() : () -> ()
  call @opaque() : () -> ()
  %z = call @four_times(%y) {no_inline} : (i32) -> i32
  return %z : i32
}

func.func private @apply(%f: (i32) -> i32, %x: i32) -> i32 {
  %y = call_indirect %f(%x) : (i32) -> i32
  return %y : i32
}
func.func @indirect(%x: i32) -> i32 {
  %f = constant @twice : (i32) -> i32
  %y = call @apply(%f, %x) : ((i32) -> i32, i32) -> i32
  return %y : i32
}

func.func private @clear(%m: memref<?xi32>, %i: index, %x: i32) {
  affine.store %x, %m[symbol(%i)] : memref<?xi32>
  return
}
func.func @affine(%m: memref<?xi32>, %n: index, %x: i32) {
  call @clear(%m, %n, %x) : (memref<?xi32>, index, i32) -> ()
  %one = arith.constant 1 : index
  scf.for %i = %one to %n step %one {
    func.call @clear(%m, %i, %x) : (memref<?xi32>, index, i32) -> ()
  }
  return
}
