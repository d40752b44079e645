func.func @branches(%x: i32) -> (i32, i32) {
  %true = arith.constant true
  %one = arith.constant 1 : i32
  cf.cond_br %true, ^join(%one : i32), ^never
^never:
  cf.br ^join(%x : i32)
^join(%a: i32):
  %two = arith.addi %a, %a : i32
  cf.switch %two : i32, [default: ^other, 1: ^other, 2: ^end(%two : i32)]
^other:
  cf.br ^end(%x : i32)
^end(%b: i32):
  return %a, %b : i32, i32
}

func.func @undecided(%c: i1, %key: i32) -> (i32, i32) {
  %one = arith.constant 1 : i32
  %two = arith.constant 2 : i32
  cf.cond_br %c, ^join(%one, %one : i32, i32), ^join(%one, %two : i32, i32)
^join(%same: i32, %either: i32):
  cf.switch %key : i32, [default: ^end(%one : i32), 1: ^end(%either : i32)]
^end(%b: i32):
  return %same, %b : i32, i32
}

func.func @optimistic(%c: i1) -> i32 {
  %one = arith.constant 1 : i32
  cf.br ^loop(%one : i32)
^loop(%n: i32):
  %big = arith.cmpi sgt, %n, %one : i32
  cf.cond_br %big, ^grow, ^again(%n : i32)
^grow:
  %more = arith.addi %n, %one : i32
  cf.br ^again(%more : i32)
^again(%m: i32):
  cf.cond_br %c, ^loop(%m : i32), ^end
^end:
  return %m : i32
}

func.func @unknown_branch() -> i32 {
  %one = arith.constant 1 : i32
  "test.jump"(%one)[^end] : (i32) -> ()
^end(%a: i32):
  return %a : i32
}

func.func @conditionals(%c: i1, %x: i32, %key: index) -> (i32, i32, i32, i32, i32) {
  %one = arith.constant 1 : i32
  %false = arith.cmpi ne, %one, %one : i32
  %known = scf.if %false -> i32 {
    scf.yield %x : i32
  } else {
    scf.yield %one : i32
  }
  %agreed, %either = scf.if %c -> (i32, i32) {
    scf.yield %one, %x : i32, i32
  } else {
    scf.yield %known, %one : i32, i32
  }
  %seven = arith.constant 7 : index
  %case = scf.index_switch %seven -> i32
  case 3 { scf.yield %x : i32 }
  case 7 { scf.yield %one : i32 }
  default { scf.yield %x : i32 }
  %any = scf.index_switch %key -> i32
  case 3 { scf.yield %x : i32 }
  default { scf.yield %one : i32 }
  return %known, %agreed, %either, %case, %any : i32, i32, i32, i32, i32
}

func.func @loops(%n: index) -> (i32, i32, i32, i32) {
  %one = arith.constant 1 : i32
  %step = arith.constant 1 : index
  %same, %sum = scf.for %i = %step to %n step %step iter_args(%a = %one, %b = %one) -> (i32, i32) {
    %square = arith.muli %a, %a : i32
    %next = arith.addi %b, %a : i32
    "test.use"(%i, %a) : (index, i32) -> ()
    scf.yield %square, %next : i32, i32
  }
  %kept = affine.for %i = 0 to %n iter_args(%a = %one) -> i32 {
    affine.yield %a : i32
  }
  %first = scf.while (%a = %one) : (i32) -> i32 {
    %more = arith.cmpi sgt, %a, %one : i32
    scf.condition(%more) %a : i32
  } do {
  ^bb0(%b: i32):
    %next = arith.addi %b, %b : i32
    scf.yield %next : i32
  }
  return %same, %sum, %kept, %first : i32, i32, i32, i32
}

func.func @runs_on(%limit: i32, %n: index) -> (i32, i32) {
  %one = arith.constant 1 : i32
  %last = scf.while (%a = %one) : (i32) -> i32 {
    %more = arith.cmpi slt, %a, %limit : i32
    scf.condition(%more) %a : i32
  } do {
  ^bb0(%b: i32):
    %next = arith.addi %b, %b : i32
    scf.yield %next : i32
  }
  %count = affine.parallel (%i) = (0) to (8) reduce ("addi") -> i32 {
    affine.yield %one : i32
  }
  return %last, %count : i32, i32
}

func.func private @twice(%x: i32) -> i32 {
  %y = arith.addi %x, %x : i32
  return %y : i32
}
func.func @public(%x: i32) -> i32 {
  return %x : i32
}
func.func private @escapes(%x: i32) -> i32 {
  return %x : i32
}
func.func private @recursive(%x: i32, %c: i1) -> i32 {
  cf.cond_br %c, ^again, ^end
^again:
  %y = call @recursive(%x, %c) : (i32, i1) -> i32
  return %y : i32
^end:
  return %x : i32
}
func.func private @external(i32) -> i32

func.func @calls(%c: i1) -> (i32, i32, i32, i32, i32) {
  %three = arith.constant 3 : i32
  %a = call @twice(%three) : (i32) -> i32
  %b = call @public(%three) : (i32) -> i32
  %d = call @escapes(%three) : (i32) -> i32
  "test.use"() {functions = [@escapes]} : () -> ()
  %e = call @recursive(%three, %c) : (i32, i1) -> i32
  %f = call @external(%three) : (i32) -> i32
  return %a, %b, %d, %e, %f : i32, i32, i32, i32, i32
}

func.func @identities(%x: i32, %c: i1) -> (i32, i32, i32, i32) {
  %zero = arith.subi %x, %x : i32
  %still = arith.muli %x, %zero : i32
  %true = arith.cmpi eq, %zero, %still : i32
  %chosen = arith.select %true, %still, %x : i32
  %other = arith.select %true, %x, %zero : i32
  %sum = arith.addi %other, %zero : i32
  return %still, %chosen, %other, %sum : i32, i32, i32, i32
}
