%fixed = bufferization.to_buffer %grid : tensor<2x3xi32> to memref<2x3xi32>
%buffer = memref.cast %fixed : memref<2x3xi32> to memref<?x?xi32>
%turned = memref.transpose %buffer (i, j) -> (j, i) : memref<?x?xi32> to memref<?x?xi32, strided<[1, ?]>>
%part = memref.subview %turned[%c1, 1] [2, 1] [1, 1] : memref<?x?xi32, strided<[1, ?]>> to memref<2xi32, strided<[1], offset: ?>>
show %turned : memref<?x?xi32, strided<[1, ?]>> // 1, 4, 2, 5, 3, 6
show %part : memref<2xi32, strided<[1], offset: ?>> // 5, 6

// The stride of a dimension that turns out to have size 1 does not count.
%column = memref.subview %buffer[0, 2] [%c2, %c1] [1, 1] : memref<?x?xi32> to memref<?x?xi32, strided<[?, 1], offset: 2>>
%line = memref.collapse_shape %column [[0, 1]] : memref<?x?xi32, strided<[?, 1], offset: 2>> into memref<?xi32, strided<[?], offset: 2>>
show %line : memref<?xi32, strided<[?], offset: 2>> // 3, 6
%flat = memref.collapse_shape %buffer [[0, 1]] : memref<?x?xi32> into memref<?xi32>
%tall = memref.expand_shape %flat [[0, 1]] output_shape [%c3, %c2] : memref<?xi32> into memref<?x?xi32>
%corner = memref.load %tall[%c2, %c0] : memref<?x?xi32>
show %corner : i32 // 5
%extents = arith.constant dense<[3, 2]> : tensor<2xi32>
%shape = bufferization.to_buffer %extents read_only : tensor<2xi32> to memref<2xi32>
%reshaped = memref.reshape %fixed(%shape) : (memref<2x3xi32>, memref<2xi32>) -> memref<?x?xi32>
%middle = memref.load %reshaped[%c1, %c1] : memref<?x?xi32>
show %middle : i32 // 4

%small = memref.alloc() : memref<1xi32>
memref.store %corner, %small[%c0] : memref<1xi32>
%grown = memref.realloc %small(%c3) : memref<1xi32> to memref<?xi32>
memref.store %seven, %grown[%c1] : memref<?xi32>
%shrunk = memref.realloc %grown : memref<?xi32> to memref<2xi32>
show %shrunk : memref<2xi32> // 5, 7
