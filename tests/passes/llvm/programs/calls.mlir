// Branches, and calls that pass memrefs or go through values.
func.func @classify(%key: i8, %x: index) -> (index, i64) {
  %zero = arith.constant 0 : i64
  %one = arith.constant 1 : i64
  %twice = index.add %x, %x
  cf.switch %key : i8, [default: ^exit(%x, %zero : index, i64), -2: ^exit(%twice, %one : index, i64), 9: ^never]
^exit(%size: index, %found: i64):
  return %size, %found : index, i64
^never:
  ub.unreachable
^unused(%m: memref<?xf32>):
  %poison = ub.poison : index
  %rank = memref.dim %m, %poison : memref<?xf32>
  cf.br ^exit(%rank, %zero : index, i64)
}

func.func @longer(%a: memref<?xi64>, %b: memref<?xi64>) -> memref<?xi64> {
  %c0 = arith.constant 0 : index
  %m = memref.dim %a, %c0 : memref<?xi64>
  %n = memref.dim %b, %c0 : memref<?xi64>
  %first = index.cmp ugt(%m, %n)
  %r = arith.select %first, %a, %b : memref<?xi64>
  return %r : memref<?xi64>
}

func.func @main() {
  %c0 = arith.constant 0 : index
  %c3 = arith.constant 3 : index
  %c4 = arith.constant 4 : index
  %key = arith.constant -2 : i8
  %f = constant @classify : (i8, index) -> (index, i64)
  %size, %found = call_indirect %f(%key, %c4) : (i8, index) -> (index, i64)
  call @show_index(%size) : (index) -> ()  // 8
  call @show(%found) : (i64) -> ()  // 1
  %holds = arith.cmpi sgt, %size, %c4 : index
  cf.assert %holds, "the size has grown"

  %a = memref.alloca(%c3) : memref<?xi64>
  %b = memref.alloca(%c4) : memref<?xi64>
  %r = call @longer(%a, %b) : (memref<?xi64>, memref<?xi64>) -> memref<?xi64>
  %n = memref.dim %r, %c0 : memref<?xi64>
  call @show_index(%n) : (index) -> ()  // 4
  return
}
