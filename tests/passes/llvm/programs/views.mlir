// Strided views, copies between them, and unranked memrefs.
memref.global "private" constant @grid : memref<3x4xi64> = dense<[[0, 1, 2, 3], [4, 5, 6, 7], [8, 9, 10, 11]]>
memref.global "private" constant @extents : memref<3xi32> = dense<[2, 3, 2]>

!strided = memref<?x?xi64, strided<[?, ?], offset: ?>>

func.func @show_all(%m: !strided) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %rows = memref.dim %m, %c0 : !strided
  %columns = memref.dim %m, %c1 : !strided
  scf.parallel (%i, %j) = (%c0, %c0) to (%rows, %columns) step (%c1, %c1) {
    %x = memref.load %m[%i, %j] : !strided
    func.call @show(%x) : (i64) -> ()
  }
  return
}

func.func @erased(%m: !strided) -> (index, memref<*xi64>) {
  %unranked = memref.cast %m : !strided to memref<*xi64>
  %rank = memref.rank %unranked : memref<*xi64>
  return %rank, %unranked : index, memref<*xi64>
}

func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c5 = arith.constant 5 : index
  %grid = memref.get_global @grid : memref<3x4xi64>
  %slice = memref.reinterpret_cast %grid to offset: [%c5], sizes: [%c2, 2], strides: [4, %c2]
    : memref<3x4xi64> to memref<?x2xi64, strided<[4, ?], offset: ?>>
  %any_slice = memref.cast %slice : memref<?x2xi64, strided<[4, ?], offset: ?>> to !strided
  call @show_all(%any_slice) : (!strided) -> ()  // 5 7 9 11

  %dense = memref.alloc() : memref<2x2xi64>
  %turned = memref.transpose %dense (i, j) -> (j, i) : memref<2x2xi64> to memref<2x2xi64, strided<[1, 2]>>
  // Each strided copy puts descriptors on the stack, which a loop must not pile up.
  %many = arith.constant 300000 : index
  scf.for %i = %c0 to %many step %c1 {
    memref.copy %any_slice, %turned : !strided to memref<2x2xi64, strided<[1, 2]>>
  }
  %any_dense = memref.cast %dense : memref<2x2xi64> to !strided
  call @show_all(%any_dense) : (!strided) -> ()  // 5 9 7 11

  %no_rows = memref.reinterpret_cast %grid to offset: [%c1], sizes: [%c0, %c2], strides: [%c5, %c2]
    : memref<3x4xi64> to !strided
  %no_target = memref.reinterpret_cast %dense to offset: [%c0], sizes: [%c0, %c2], strides: [%c2, %c1]
    : memref<2x2xi64> to !strided
  memref.copy %no_rows, %no_target : !strided to !strided
  call @show_all(%any_dense) : (!strided) -> ()  // 5 9 7 11

  %rank, %unranked = call @erased(%any_slice) : (!strided) -> (index, memref<*xi64>)
  %rank2, %target = call @erased(%any_dense) : (!strided) -> (index, memref<*xi64>)
  call @show_index(%rank) : (index) -> ()  // 2
  memref.copy %unranked, %target : memref<*xi64> to memref<*xi64>
  %elsewhere = memref.memory_space_cast %target : memref<*xi64> to memref<*xi64, 1>
  %home = memref.memory_space_cast %elsewhere : memref<*xi64, 1> to memref<*xi64>
  %ranked = memref.cast %home : memref<*xi64> to !strided
  call @show_all(%ranked) : (!strided) -> ()  // 5 7 9 11
  memref.dealloc %target : memref<*xi64>

  %extents = memref.get_global @extents : memref<3xi32>
  %cube = memref.reshape %grid(%extents) : (memref<3x4xi64>, memref<3xi32>) -> memref<2x?x?xi64>
  %corner = memref.load %cube[%c1, %c1, %c1] : memref<2x?x?xi64>
  call @show(%corner) : (i64) -> ()  // 9
  %some_extents = memref.cast %extents : memref<3xi32> to memref<?xi32>
  %shapeless = memref.reshape %grid(%some_extents) : (memref<3x4xi64>, memref<?xi32>) -> memref<*xi64>
  %middle = memref.dim %shapeless, %c1 : memref<*xi64>
  call @show_index(%middle) : (index) -> ()  // 3
  %shaped = memref.cast %shapeless : memref<*xi64> to memref<?x?x?xi64, strided<[?, ?, ?]>>
  %same = memref.load %shaped[%c1, %c1, %c1] : memref<?x?x?xi64, strided<[?, ?, ?]>>
  call @show(%same) : (i64) -> ()  // 9

  %bytes = memref.alloca() {alignment = 8} : memref<64xi8>
  %c8 = arith.constant 8 : index
  %all = memref.view %bytes[%c0][] : memref<64xi8> to memref<8xi64>
  %part = memref.view %bytes[%c8][%c2] : memref<64xi8> to memref<3x?xi64>
  memref.store %corner, %part[%c2, %c0] : memref<3x?xi64>
  %seen = memref.load %all[%c5] : memref<8xi64>
  call @show(%seen) : (i64) -> ()  // 9
  return
}
