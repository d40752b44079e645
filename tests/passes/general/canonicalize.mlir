// Constants are shared and move to the top, but not out of an op that may be isolated.
func.func @constants(%a: index, %b: index) {
  %one = arith.constant 1 : i32
  "test.use"(%one) : (i32) -> ()
  scf.for %i = %a to %b step %a {
    %again = arith.constant 1 : i32
    %two = arith.constant 2 : i32
    "test.use"(%again, %two) : (i32, i32) -> ()
  }
  "test.region"() ({
    "test.first"() : () -> ()
    %inside = arith.constant 1 : i32
    "test.use"(%inside) : (i32) -> ()
  }) : () -> ()
  return
}

func.func @dead(%a: i32, %n: index, %m: index) {
  %0 = arith.divsi %a, %a : i32
  %1 = arith.muli %0, %a : i32
  %2 = scf.for %i = %n to %m step %n iter_args(%s = %1) -> i32 {
    %3 = arith.muli %s, %s : i32
    scf.yield %3 : i32
  }
  %4 = "test.unknown"() : () -> i32
  return
}

func.func @unreachable(%a: i32) -> i32 {
  %0 = arith.muli %a, %a : i32
  return %a : i32
^ring(%b: i32):
  %1 = arith.addi %2, %0 : i32
  cf.br ^other
^other:
  %2 = arith.addi %1, %b : i32
  cf.br ^ring(%2 : i32)
}
