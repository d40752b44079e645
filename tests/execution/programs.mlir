// Each function that starts with `test` returns an i64, which must be what the comment above it says.
memref.global "private" constant @table : memref<2x3xi64> = dense<[[1, 2, 3], [4, 5, 6]]>
memref.global "private" @counter : memref<i64> = dense<40>

// The elements as decimal digits.
func.func private @digits(%t: tensor<?xi64>) -> i64 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0 : i64
  %ten = arith.constant 10 : i64
  %n = tensor.dim %t, %c0 : tensor<?xi64>
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%s = %zero) -> i64 {
    %e = tensor.extract %t[%i] : tensor<?xi64>
    %m = arith.muli %s, %ten : i64
    %a = arith.addi %m, %e : i64
    scf.yield %a : i64
  }
  return %r : i64
}
func.func private @digits2(%t: tensor<?x?xi64>) -> i64 {
  %f = tensor.collapse_shape %t [[0, 1]] : tensor<?x?xi64> into tensor<?xi64>
  %r = call @digits(%f) : (tensor<?xi64>) -> i64
  return %r : i64
}
func.func private @factorial(%n: i64) -> i64 {
  %one = arith.constant 1 : i64
  cf.switch %n : i64, [default: ^more, 0: ^done(%one : i64), 1: ^done(%n : i64)]
^more:
  %m = arith.subi %n, %one : i64
  %f = func.constant @factorial : (i64) -> i64
  %r = call_indirect %f(%m) : (i64) -> i64
  %p = arith.muli %r, %n : i64
  cf.br ^done(%p : i64)
^done(%x: i64):
  return %x : i64
}

// 120
func.func @test_calls() -> i64 {
  %n = arith.constant 5 : i64
  %r = call @factorial(%n) : (i64) -> i64
  return %r : i64
}
// 128
func.func @test_while() -> i64 {
  %one = arith.constant 1 : i64
  %top = arith.constant 100 : i64
  %c2 = arith.constant 2 : index
  %r = scf.while (%x = %one) : (i64) -> i64 {
    %c = arith.cmpi slt, %x, %top : i64
    scf.condition(%c) %x : i64
  } do {
  ^bb0(%y: i64):
    %d = scf.index_switch %c2 -> i64
    case 1 { scf.yield %top : i64 }
    case 2 { scf.yield %y : i64 }
    default { scf.yield %one : i64 }
    %z = arith.addi %y, %d : i64
    scf.yield %z : i64
  }
  return %r : i64
}
// 21
func.func @test_parallel() -> i64 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %zero = arith.constant 0 : i64
  %m = memref.get_global @table : memref<2x3xi64>
  %r = scf.parallel (%i, %j) = (%c0, %c0) to (%c2, %c3) step (%c1, %c1) init (%zero) -> i64 {
    %e = memref.load %m[%i, %j] : memref<2x3xi64>
    scf.reduce(%e : i64) {
    ^bb0(%a: i64, %b: i64):
      %s = arith.addi %a, %b : i64
      scf.reduce.return %s : i64
    }
  }
  return %r : i64
}
// 1324
func.func @test_forall() -> i64 {
  %t = arith.constant dense<[[1, 2], [3, 4]]> : tensor<2x2xi64>
  %e = tensor.empty() : tensor<2x2xi64>
  %r = scf.forall (%i) in (2) shared_outs(%o = %e) -> tensor<2x2xi64> {
    %row = tensor.extract_slice %t[%i, 0] [1, 2] [1, 1] : tensor<2x2xi64> to tensor<2xi64>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %row into %o[0, %i] [2, 1] [1, 1] : tensor<2xi64> into tensor<2x2xi64>
    }
  }
  %d = tensor.cast %r : tensor<2x2xi64> to tensor<?x?xi64>
  %x = call @digits2(%d) : (tensor<?x?xi64>) -> i64
  return %x : i64
}
// 912059340
func.func @test_pad_and_concat() -> i64 {
  %t = arith.constant dense<[[1, 2], [3, 4]]> : tensor<2x2xi64>
  %nine = arith.constant 9 : i64
  %p = tensor.pad %t low[0, 1] high[0, 0] {
  ^bb0(%i: index, %j: index):
    tensor.yield %nine : i64
  } : tensor<2x2xi64> to tensor<2x3xi64>
  %g = tensor.generate {
  ^bb0(%i: index, %j: index):
    %k = affine.apply affine_map<(i, j) -> ((j - i) * 5)>(%i, %j)
    %w = affine.max affine_map<(k) -> (k, 0)>(%k)
    %v = arith.index_cast %w : index to i64
    tensor.yield %v : i64
  } : tensor<2x2xi64>
  %c = tensor.concat dim(1) %p, %g : (tensor<2x3xi64>, tensor<2x2xi64>) -> tensor<2x5xi64>
  %f = tensor.collapse_shape %c [[0, 1]] : tensor<2x5xi64> into tensor<10xi64>
  %s = tensor.extract_slice %f[0] [9] [1] : tensor<10xi64> to tensor<9xi64>
  %d = tensor.cast %s : tensor<9xi64> to tensor<?xi64>
  %x = call @digits(%d) : (tensor<?xi64>) -> i64
  return %x : i64
}
// 561256
func.func @test_gather_and_scatter() -> i64 {
  %t = arith.constant dense<[[1, 2], [3, 4], [5, 6]]> : tensor<3x2xi64>
  %from = arith.constant dense<[[2], [0]]> : tensor<2x1xindex>
  %to = arith.constant dense<[[0], [1]]> : tensor<2x1xindex>
  %g = tensor.gather %t[%from] gather_dims([0]) : (tensor<3x2xi64>, tensor<2x1xindex>) -> tensor<2x2xi64>
  %s = tensor.scatter %g into %t[%to] scatter_dims([0]) unique : (tensor<2x2xi64>, tensor<3x2xi64>, tensor<2x1xindex>) -> tensor<3x2xi64>
  %d = tensor.cast %s : tensor<3x2xi64> to tensor<?x?xi64>
  %x = call @digits2(%d) : (tensor<?x?xi64>) -> i64
  return %x : i64
}
// 2536
func.func @test_views() -> i64 {
  %m = memref.get_global @table : memref<2x3xi64>
  %t = memref.transpose %m (i, j) -> (j, i) : memref<2x3xi64> to memref<3x2xi64, strided<[1, 3]>>
  %s = memref.subview %t[1, 0] [2, 2] [1, 1] : memref<3x2xi64, strided<[1, 3]>> to memref<2x2xi64, strided<[1, 3], offset: 1>>
  %c = memref.alloca() : memref<4xi64>
  %e = memref.expand_shape %c [[0, 1]] output_shape [2, 2] : memref<4xi64> into memref<2x2xi64>
  memref.copy %s, %e : memref<2x2xi64, strided<[1, 3], offset: 1>> to memref<2x2xi64>
  %f = memref.collapse_shape %e [[0, 1]] : memref<2x2xi64> into memref<4xi64>
  %u = memref.cast %f : memref<4xi64> to memref<?xi64>
  %d = bufferization.to_tensor %u restrict : memref<?xi64> to tensor<?xi64>
  %x = call @digits(%d) : (tensor<?xi64>) -> i64
  return %x : i64
}
// 63
func.func @test_bytes() -> i64 {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %c7 = arith.constant 7 : index
  %one = arith.constant 1.0 : f32
  %b = memref.alloc() : memref<8xi8>
  %v = memref.view %b[%c4][] : memref<8xi8> to memref<1xf32>
  memref.store %one, %v[%c0] : memref<1xf32>
  %top = memref.load %b[%c7] : memref<8xi8>
  memref.dealloc %b : memref<8xi8>
  %x = arith.extui %top : i8 to i64
  return %x : i64
}
// 82
func.func @test_atomics() -> i64 {
  %two = arith.constant 2 : i64
  %g = memref.get_global @counter : memref<i64>
  %old = memref.atomic_rmw addi %two, %g[] : (i64, memref<i64>) -> i64
  %new = memref.atomic_rmw maxs %two, %g[] : (i64, memref<i64>) -> i64
  %x = arith.addi %old, %new : i64
  return %x : i64
}
// 30
func.func @test_affine() -> i64 {
  %zero = arith.constant 0 : i64
  %m = memref.get_global @table : memref<2x3xi64>
  %odd = affine.for %k = 0 to 6 iter_args(%s = %zero) -> i64 {
    %n = affine.if affine_set<(k) : (k mod 2 == 0)>(%k) -> i64 {
      %e = affine.load %m[%k floordiv 3, %k mod 3] : memref<2x3xi64>
      affine.yield %e : i64
    } else {
      affine.yield %zero : i64
    }
    %a = arith.addi %s, %n : i64
    affine.yield %a : i64
  }
  %all = affine.parallel (%k) = (0) to (6) reduce ("addi") -> i64 {
    %i, %j = affine.delinearize_index %k into (2, 3) : index, index
    %e = memref.load %m[%i, %j] : memref<2x3xi64>
    affine.yield %e : i64
  }
  %x = arith.addi %odd, %all : i64
  return %x : i64
}
// 3748
func.func @test_matmul() -> i64 {
  %a = arith.constant dense<[[1, 2], [3, 4]]> : tensor<2x2xi64>
  %b = arith.constant dense<[[1, 0], [1, 2]]> : tensor<2x2xi64>
  %zero = arith.constant 0 : i64
  %e = tensor.empty() : tensor<2x2xi64>
  %z = linalg.fill ins(%zero : i64) outs(%e : tensor<2x2xi64>) -> tensor<2x2xi64>
  %p = linalg.matmul ins(%a, %b : tensor<2x2xi64>, tensor<2x2xi64>) outs(%z : tensor<2x2xi64>) -> tensor<2x2xi64>
  %t = linalg.transpose ins(%p : tensor<2x2xi64>) outs(%e : tensor<2x2xi64>) permutation = [1, 0]
  %d = tensor.cast %t : tensor<2x2xi64> to tensor<?x?xi64>
  %x = call @digits2(%d) : (tensor<?x?xi64>) -> i64
  return %x : i64
}
// 30
func.func @test_convolution() -> i64 {
  %in = arith.constant dense<[1, 2, 3, 4]> : tensor<4xi64>
  %w = arith.constant dense<[1, 2]> : tensor<2xi64>
  %z = arith.constant dense<0> : tensor<3xi64>
  %c = linalg.conv_1d ins(%in, %w : tensor<4xi64>, tensor<2xi64>) outs(%z : tensor<3xi64>) -> tensor<3xi64>
  %i = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]} outs(%z : tensor<3xi64>) {
  ^bb0(%o: i64):
    %k = linalg.index 0 : index
    %v = arith.index_cast %k : index to i64
    linalg.yield %v : i64
  } -> tensor<3xi64>
  %m = linalg.map { arith.muli } ins(%c, %i : tensor<3xi64>, tensor<3xi64>) outs(%z : tensor<3xi64>)
  %s = arith.constant dense<0> : tensor<i64>
  %r = linalg.reduce { arith.addi } ins(%m : tensor<3xi64>) outs(%s : tensor<i64>) dimensions = [0]
  %x = tensor.extract %r[] : tensor<i64>
  return %x : i64
}
