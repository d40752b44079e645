func.func @equal(%a: i32, %b: i32) {
  %0 = arith.addi %a, %b : i32
  %1 = arith.addi %b, %a : i32
  %2 = arith.subi %a, %b : i32
  %3 = arith.subi %b, %a : i32
  %4 = arith.addi %a, %b overflow<nsw> : i32
  %5 = arith.extsi %0 : i32 to i64
  %6 = arith.extsi %1 : i32 to i64
  %7 = arith.extsi %1 : i32 to i48
  %dead = arith.muli %a, %b : i32
  "test.use"(%2, %3, %4, %5, %6, %7) : (i32, i32, i32, i64, i64, i48) -> ()
  return
}

func.func @dominance(%a: i32, %c: i1) {
  %0 = arith.addi %a, %a : i32
  cf.cond_br %c, ^left, ^join
^left:
  %1 = arith.addi %a, %a : i32
  %2 = arith.muli %0, %1 : i32
  "test.use"(%2) : (i32) -> ()
  cf.br ^join
^join:
  scf.if %c {
    %3 = arith.addi %a, %a : i32
    %4 = arith.muli %0, %3 : i32
    "test.use"(%4) : (i32) -> ()
  }
  %5 = arith.muli %0, %0 : i32
  "test.region"(%5) ({
    %6 = arith.muli %0, %0 : i32
    "test.use"(%6) : (i32) -> ()
  }) : (i32) -> ()
  return
}

func.func @memory(%m: memref<f32>, %c: i1) {
  %0 = memref.load %m[] : memref<f32>
  %x = memref.alloc() : memref<f32>
  %y = memref.alloc() : memref<f32>
  %1 = memref.load %m[] : memref<f32>
  scf.if %c {
    %2 = memref.load %m[] : memref<f32>
    memref.store %2, %x[] : memref<f32>
  }
  %3 = memref.load %m[] : memref<f32>
  "test.use"(%0, %1, %3, %y) : (f32, f32, f32, memref<f32>) -> ()
  return
}

func.func @regions(%a: i32, %b: i32, %n: index) -> (i32, i32, i32) {
  %0 = scf.for %i = %n to %n step %n iter_args(%s = %a) -> i32 {
    %t = arith.subi %s, %a : i32
    scf.yield %t : i32
  }
  %1 = scf.for %i = %n to %n step %n iter_args(%s = %a) -> i32 {
    %t = arith.subi %s, %b : i32
    scf.yield %t : i32
  }
  %2 = scf.for %i = %n to %n step %n iter_args(%s = %a) -> i32 {
    %t = arith.subi %s, %b : i32
    scf.yield %t : i32
  }
  return %0, %1, %2 : i32, i32, i32
}
