// Allocation, access and globals.
memref.global "private" constant @table : memref<2x3xi64> = dense<[[1, 2, 3], [4, 5, 6]]> {alignment = 64}
memref.global @counter : memref<i64> = dense<41>
memref.global "private" @scratch : memref<4xindex> = uninitialized
memref.global "private" constant @nothing : memref<0x2xf32> = dense<>
memref.global "private" constant @flags : memref<3xi1> = dense<[false, true, false]>

func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %seven = arith.constant 7 : i64

  %dynamic = memref.alloc(%c2, %c3) {alignment = 256} : memref<?x4x?xi64>
  memref.store %seven, %dynamic[%c1, %c3, %c2] : memref<?x4x?xi64>
  %base, %offset, %sizes:3, %strides:3 = memref.extract_strided_metadata %dynamic
    : memref<?x4x?xi64> -> memref<i64>, index, index, index, index, index, index, index
  %flat = memref.reinterpret_cast %base to offset: [23], sizes: [], strides: []
    : memref<i64> to memref<i64, strided<[], offset: 23>>
  %last = memref.load %flat[] : memref<i64, strided<[], offset: 23>>
  call @show(%last) : (i64) -> ()  // 7
  call @show_index(%strides#0) : (index) -> ()  // 12
  %aligned = memref.assume_alignment %dynamic, 256 : memref<?x4x?xi64>
  %address = memref.extract_aligned_pointer_as_index %aligned : memref<?x4x?xi64> -> index
  %c256 = arith.constant 256 : index
  %misalignment = arith.remui %address, %c256 : index
  call @show_index(%misalignment) : (index) -> ()  // 0
  %rank = memref.rank %dynamic : memref<?x4x?xi64>
  scf.for %i = %c0 to %rank step %c1 {
    %size = memref.dim %dynamic, %i : memref<?x4x?xi64>
    func.call @show_index(%size) : (index) -> ()  // 2 4 3
  }
  memref.prefetch %dynamic[%c0, %c0, %c0], read, locality<3>, data : memref<?x4x?xi64>
  memref.dealloc %dynamic : memref<?x4x?xi64>

  %table = memref.get_global @table : memref<2x3xi64>
  %entry = memref.load %table[%c1, %c1] : memref<2x3xi64>
  call @show(%entry) : (i64) -> ()  // 5
  %counter = memref.get_global @counter : memref<i64>
  %scalar = memref.alloca() : memref<i64>
  memref.copy %counter, %scalar : memref<i64> to memref<i64>
  %count = memref.load %scalar[] : memref<i64>
  call @show(%count) : (i64) -> ()  // 41
  %scratch = memref.get_global @scratch : memref<4xindex>
  memref.store %c2, %scratch[%c3] : memref<4xindex>
  %kept = memref.load %scratch[%c3] : memref<4xindex>
  call @show_index(%kept) : (index) -> ()  // 2
  %flags = memref.get_global @flags : memref<3xi1>
  %flag = memref.load %flags[%c1] : memref<3xi1>
  %wide = arith.extui %flag : i1 to i64
  call @show(%wide) : (i64) -> ()  // 1

  %nothing = memref.get_global @nothing : memref<0x2xf32>
  %empty = memref.alloc(%c0) : memref<?x2xf32>
  memref.copy %nothing, %empty : memref<0x2xf32> to memref<?x2xf32>
  %none = memref.dim %empty, %c0 : memref<?x2xf32>
  call @show_index(%none) : (index) -> ()  // 0
  memref.dealloc %empty : memref<?x2xf32>

  %small = memref.alloc() : memref<2xi64>
  memref.store %seven, %small[%c1] : memref<2xi64>
  %grown = memref.realloc %small(%c256) : memref<2xi64> to memref<?xi64>
  %moved = memref.load %grown[%c1] : memref<?xi64>
  call @show(%moved) : (i64) -> ()  // 7

  %vectors = memref.alloc() : memref<3xvector<8xf64>>
  %start = memref.extract_aligned_pointer_as_index %vectors : memref<3xvector<8xf64>> -> index
  %c64 = arith.constant 64 : index
  %rest = arith.remui %start, %c64 : index
  call @show_index(%rest) : (index) -> ()  // 0

  %many = arith.constant 10000 : index
  %sum = scf.for %i = %c0 to %many step %c1 iter_args(%so_far = %c0) -> index {
    %next = func.call @on_stack(%so_far) : (index) -> index
    scf.yield %next : index
  }
  call @show_index(%sum) : (index) -> ()  // 10000
  return
}

func.func @on_stack(%x: index) -> index {
  %one = arith.constant 1 : index
  %r = memref.alloca_scope -> index {
    %room = memref.alloca() : memref<10000xindex>
    memref.store %x, %room[%x] : memref<10000xindex>
    %back = memref.load %room[%x] : memref<10000xindex>
    %next = arith.addi %back, %one : index
    memref.alloca_scope.return %next : index
  }
  return %r : index
}
