func.func @shapes() -> (!shape.shape, !shape.shape, !shape.shape, !shape.shape, !shape.shape, !shape.size) {
  %c1 = arith.constant 1 : index
  %c7 = arith.constant 7 : index
  %a = shape.const_shape [2, 3] : !shape.shape
  %b = shape.from_extents %c7, %c1, %c1 : index, index, index
  %joined = shape.concat %a, %b : !shape.shape, !shape.shape -> !shape.shape
  %head, %tail = "shape.split_at"(%joined, %c1) : (!shape.shape, index) -> (!shape.shape, !shape.shape)
  %wide = shape.broadcast %a, %b : !shape.shape, !shape.shape -> !shape.shape
  %extent = shape.get_extent %wide, %c1 : !shape.shape, index -> !shape.size
  return %joined, %head, %tail, %wide, %b, %extent
    : !shape.shape, !shape.shape, !shape.shape, !shape.shape, !shape.shape, !shape.size
}

func.func @partly_known(%s: tensor<?xindex>) -> (tensor<?xindex>, tensor<2xindex>, i1) {
  %a = shape.const_shape [2, 3] : !shape.shape
  %none = shape.const_shape [] : tensor<0xindex>
  %same = shape.broadcast %s, %none : tensor<?xindex>, tensor<0xindex> -> tensor<?xindex>
  %extents = shape.to_extent_tensor %a : !shape.shape -> tensor<2xindex>
  %fits = shape.is_broadcastable %s, %s : tensor<?xindex>, tensor<?xindex>
  return %same, %extents, %fits : tensor<?xindex>, tensor<2xindex>, i1
}

func.func @witnesses(%s: !shape.shape, %w: !shape.witness, %v: !shape.witness) -> (!shape.witness, !shape.witness) {
  %holds = shape.cstr_eq %s, %s : !shape.shape, !shape.shape
  %both = shape.assuming_all %w, %v, %holds
  %all = shape.assuming_all %holds, %holds
  %inner = shape.assuming %w -> !shape.witness {
    shape.assuming_yield %all : !shape.witness
  }
  return %both, %inner : !shape.witness, !shape.witness
}

func.func @reshaped_constant() -> tensor<2x2xi8> {
  %flat = arith.constant dense<[1, 2, 3, 4]> : tensor<4xi8>
  %r = tensor.expand_shape %flat [[0, 1]] output_shape [2, 2] : tensor<4xi8> into tensor<2x2xi8>
  return %r : tensor<2x2xi8>
}

func.func @constant_offset(%part: tensor<2xi8>, %whole: tensor<8xi8>) -> tensor<8xi8> {
  %c3 = arith.constant 3 : index
  %r = tensor.insert_slice %part into %whole[%c3] [2] [1] : tensor<2xi8> into tensor<8xi8>
  return %r : tensor<8xi8>
}

func.func @constant_size(%part: tensor<2xi8>, %whole: tensor<8xi8>, %at: index) -> tensor<8xi8> {
  %c2 = arith.constant 2 : index
  %loose = tensor.cast %part : tensor<2xi8> to tensor<?xi8>
  %r = tensor.insert_slice %loose into %whole[%at] [%c2] [1] : tensor<?xi8> into tensor<8xi8>
  return %r : tensor<8xi8>
}

func.func @constant_allocation() -> memref<?x4xf32> {
  %c2 = arith.constant 2 : index
  %r = memref.alloc(%c2) {alignment = 32} : memref<?x4xf32>
  return %r : memref<?x4xf32>
}

func.func @only_forgets(%m: memref<4xf32>, %i: index) -> f32 {
  %loose = memref.cast %m : memref<4xf32> to memref<?xf32, strided<[?], offset: ?>>
  %r = memref.load %loose[%i] : memref<?xf32, strided<[?], offset: ?>>
  return %r : f32
}

func.func @extremes(%x: f32) -> (f32, f32, f32, f32) {
  %0 = arith.maximumf %x, %x : f32
  %1 = arith.minimumf %x, %x : f32
  %2 = arith.maxnumf %x, %x : f32
  %3 = arith.minnumf %x, %x : f32
  return %0, %1, %2, %3 : f32, f32, f32, f32
}

func.func @unused_result(%i: index, %x: i8, %m: memref<i8>) {
  %r = scf.index_switch %i -> i8
  case 1 {
    memref.store %x, %m[] : memref<i8>
    scf.yield %x : i8
  }
  default {
    scf.yield %x : i8
  }
  return
}

func.func @needless_cases(%key: i8, %x: i8, %y: i8) -> i8 {
  cf.switch %key : i8, [default: ^exit(%x : i8), 1: ^on, 2: ^exit(%x : i8), 3: ^exit(%key : i8)]
^on:
  cf.br ^exit(%y : i8)
^exit(%r: i8):
  return %r : i8
}

func.func @past_a_block(%c: i1, %x: i8, %y: i8) -> i8 {
  cf.cond_br %c, ^on(%x : i8), ^work
^work:
  %z = arith.muli %x, %y : i8
  cf.br ^on(%z : i8)
^on(%v: i8):
  cf.br ^exit(%v : i8)
^exit(%r: i8):
  return %r : i8
}

func.func @loops_that_may_run(%n: index, %x: i8, %m: memref<i8>) {
  %c1 = arith.constant 1 : index
  scf.parallel (%i) = (%c1) to (%n) step (%c1) {
    memref.store %x, %m[] : memref<i8>
  }
  scf.forall (%i) in (%n) {
    memref.store %x, %m[] : memref<i8>
  }
  scf.while : () -> () {
    %v = memref.load %m[] : memref<i8>
    %more = arith.cmpi ne, %v, %x : i8
    scf.condition(%more)
  } do {
    memref.store %x, %m[] : memref<i8>
    scf.yield
  }
  return
}
