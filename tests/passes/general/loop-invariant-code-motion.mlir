func.func @f(%a: i32, %n: index, %c: i1, %m: memref<i32>) {
  scf.for %i = %n to %n step %n {
    scf.for %j = %n to %n step %n {
      %two = arith.constant 2 : i32
      %safe = arith.divsi %a, %two : i32
      %may_trap = arith.divsi %two, %a : i32
      %outer = arith.addi %i, %n : index
      %inner = arith.addi %outer, %j : index
      %read = memref.load %m[] : memref<i32>
      %whole = scf.if %c -> i32 {
        %t = arith.muli %a, %safe : i32
        scf.yield %t : i32
      } else {
        scf.yield %a : i32
      }
      %guarded = scf.if %c -> i32 {
        %t = arith.divui %a, %a : i32
        scf.yield %t : i32
      } else {
        scf.yield %a : i32
      }
      %captures = scf.if %c -> index {
        scf.yield %j : index
      } else {
        scf.yield %n : index
      }
    }
  }
  scf.while : () -> () {
    %0 = arith.cmpi slt, %a, %a : i32
    scf.condition(%0)
  } do {
    %1 = arith.addi %a, %a : i32
    scf.yield
  }
  return
}
