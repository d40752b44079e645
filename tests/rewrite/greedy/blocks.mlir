func.func @dead_round_a_loop(%n: i32, %x: i32) -> i32 {
  cf.br ^head(%n, %x, %x : i32, i32, i32)
^head(%i: i32, %dead: i32, %uniform: i32):
  %more = arith.cmpi slt, %i, %n : i32
  %unused = arith.muli %dead, %i : i32
  %next = arith.addi %i, %uniform : i32
  cf.cond_br %more weights([3, 3]), ^head(%next, %unused, %x : i32, i32, i32), ^exit
^exit:
  return %i : i32
}

func.func @kept_by_a_store(%c: i1, %x: i32, %y: i32, %m: memref<i32>) {
  cf.br ^head(%x : i32)
^head(%i: i32):
  memref.store %i, %m[] : memref<i32>
  cf.cond_br %c, ^head(%y : i32), ^exit
^exit:
  return
}

func.func @switch(%key: i32, %x: i32, %y: i32) -> i32 {
  cf.switch %key : i32, [default: ^a(%x, %y : i32, i32), 1: ^b(%x : i32), 2: ^a(%y, %x : i32, i32)]
^a(%dead: i32, %live: i32):
  %0 = arith.addi %live, %key : i32
  return %0 : i32
^b(%unused: i32):
  return %key : i32
}

func.func @alike(%c: i1, %x: i32, %y: i32) -> i32 {
  cf.cond_br %c, ^a, ^b
^a:
  %0 = arith.muli %x, %x : i32
  return %0 : i32
^b:
  %1 = arith.muli %y, %y : i32
  return %1 : i32
}

func.func @both_edges(%c: i1, %x: i32, %y: i32) -> i32 {
  cf.cond_br %c, ^a(%x, %y : i32, i32), ^a(%y, %y : i32, i32)
^a(%first: i32, %second: i32):
  %0 = arith.subi %first, %second : i32
  return %0 : i32
}
