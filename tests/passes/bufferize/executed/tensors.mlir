// Dynamic shapes.
%splat = tensor.splat %seven[%c2] : tensor<?x2xi32>
%marked = tensor.insert_slice %grid into %grid[0, 0] [2, 3] [1, 1] : tensor<2x3xi32> into tensor<2x3xi32>
%loose = tensor.cast %marked : tensor<2x3xi32> to tensor<?x?xi32>
%changed = tensor.insert %seven into %loose[%c1, %c1] : tensor<?x?xi32>
show %changed : tensor<?x?xi32> // 1, 2, 3, 4, 7, 6
show %loose : tensor<?x?xi32> // 1, 2, 3, 4, 5, 6
%joined = tensor.concat dim(1) %splat, %loose : (tensor<?x2xi32>, tensor<?x?xi32>) -> tensor<?x?xi32>
show %joined : tensor<?x?xi32> // 7, 7, 1, 2, 3, 7, 7, 4, 5, 6
%ramp = tensor.generate %c3 {
^bb0(%i: index):
  %x = tensor.extract %grid[%c1, %i] : tensor<2x3xi32>
  tensor.yield %x : i32
} : tensor<?xi32>
%padded = tensor.pad %ramp low[%c2] high[1] {
^bb0(%i: index):
  %x = arith.index_cast %i : index to i32
  tensor.yield %x : i32
} : tensor<?xi32> to tensor<?xi32>
show %padded : tensor<?xi32> // 0, 1, 4, 5, 6, 5

// Rank 0.
%scalar = arith.constant dense<5> : tensor<i32>
%other = tensor.insert %seven into %scalar[] : tensor<i32>
%one = tensor.from_elements %seven : tensor<i32>
%cell = tensor.extract_slice %grid[1, 2] [1, 1] [1, 1] : tensor<2x3xi32> to tensor<i32>
%raised = tensor.expand_shape %cell [] output_shape [1, 1] : tensor<i32> into tensor<1x1xi32>
%lowered = tensor.collapse_shape %raised [] : tensor<1x1xi32> into tensor<i32>
%unsure = tensor.expand_shape %cell [] output_shape [%c1] : tensor<i32> into tensor<?xi32>
show %unsure : tensor<?xi32> // 6
show %scalar : tensor<i32> // 5
show %other : tensor<i32> // 7
show %one : tensor<i32> // 7
show %lowered : tensor<i32> // 6

// No elements.
%none = tensor.from_elements : tensor<0xi32>
%no_constant = arith.constant dense<> : tensor<0xi32>
%no_slice = tensor.extract_slice %row[1] [%c0] [1] : tensor<4xi32> to tensor<?xi32>
%same = tensor.insert_slice %no_constant into %row[2] [0] [1] : tensor<0xi32> into tensor<4xi32>
%with_none = tensor.concat dim(0) %none, %same, %no_slice : (tensor<0xi32>, tensor<4xi32>, tensor<?xi32>) -> tensor<?xi32>
show %none : tensor<0xi32> // nothing
show %with_none : tensor<?xi32> // 1, 2, 3, 4

// Slices with strides, and reshapes of them.
%corners = tensor.extract_slice %grid[0, 0] [2, 2] [1, %c2] : tensor<2x3xi32> to tensor<2x2xi32>
%flat = tensor.collapse_shape %corners [[0, 1]] : tensor<2x2xi32> into tensor<4xi32>
show %flat : tensor<4xi32> // 1, 3, 4, 6
%column = tensor.extract_slice %grid[0, 1] [2, 1] [1, 1] : tensor<2x3xi32> to tensor<2xi32>
%woven = tensor.insert_slice %column into %flat[1] [2] [2] : tensor<2xi32> into tensor<4xi32>
%shifted = tensor.extract_slice %woven[0] [3] [1] : tensor<4xi32> to tensor<3xi32>
%moved = tensor.insert_slice %shifted into %woven[1] [3] [1] : tensor<3xi32> into tensor<4xi32>
show %moved : tensor<4xi32> // 1, 1, 2, 4
%evens = tensor.extract_slice %joined[1, 0] [1, %c2] [1, 2] : tensor<?x?xi32> to tensor<?xi32>
%upright = tensor.expand_shape %evens [[0, 1]] output_shape [%c2, 1] : tensor<?xi32> into tensor<?x1xi32>
%again = tensor.collapse_shape %upright [[0, 1]] : tensor<?x1xi32> into tensor<?xi32>
show %again : tensor<?xi32> // 7, 4
%sizes = tensor.from_elements %c1, %c2 : tensor<2xindex>
%reshaped = tensor.reshape %column(%sizes) : (tensor<2xi32>, tensor<2xindex>) -> tensor<?x?xi32>
show %reshaped : tensor<?x?xi32> // 2, 5

// No rank.
%unranked = tensor.cast %corners : tensor<2x2xi32> to tensor<*xi32>
%rank = tensor.rank %unranked : tensor<*xi32>
%four = arith.constant dense<4> : tensor<1xi32>
%line = tensor.reshape %unranked(%four) : (tensor<*xi32>, tensor<1xi32>) -> tensor<4xi32>
show %rank : index // 2
show %line : tensor<4xi32> // 1, 3, 4, 6

// A condition for each element.
%mask = arith.constant dense<[true, false, false, true]> : tensor<4xi1>
%mixed = arith.select %mask, %row, %moved : tensor<4xi1>, tensor<4xi32>
%flag = tensor.from_elements %true : tensor<i1>
%chosen = arith.select %flag, %scalar, %other : tensor<i1>, tensor<i32>
show %mixed : tensor<4xi32> // 1, 1, 2, 4
show %chosen : tensor<i32> // 5

// Bits, gathering and scattering.
%floats = arith.constant dense<[1.0, -2.0]> : tensor<2xf32>
%unsigned = tensor.bitcast %floats : tensor<2xf32> to tensor<2xui32>
%bits = tensor.bitcast %unsigned : tensor<2xui32> to tensor<2xi32>
show %bits : tensor<2xi32> // 0x3F800000, -0x40000000
%at = arith.constant dense<[[2], [0]]> : tensor<2x1xi32>
%columns = tensor.gather %grid[%at] gather_dims([1]) : (tensor<2x3xi32>, tensor<2x1xi32>) -> tensor<2x2xi32>
%kept = tensor.gather %grid[%at] gather_dims([1]) : (tensor<2x3xi32>, tensor<2x1xi32>) -> tensor<2x2x1xi32>
%scattered = tensor.scatter %corners into %grid[%at] scatter_dims([1]) unique
  : (tensor<2x2xi32>, tensor<2x3xi32>, tensor<2x1xi32>) -> tensor<2x3xi32>
show %columns : tensor<2x2xi32> // 3, 6, 1, 4
show %kept : tensor<2x2x1xi32> // 3, 6, 1, 4
show %scattered : tensor<2x3xi32> // 4, 2, 1, 6, 5, 3

// Buffers that the program names.
%buffer = memref.alloc() : memref<4xi32>
bufferization.materialize_in_destination %row in writable %buffer : (tensor<4xi32>, memref<4xi32>) -> ()
%view = bufferization.to_tensor %buffer restrict writable : memref<4xi32> to tensor<4xi32>
%own = bufferization.alloc_tensor() copy(%view) : tensor<4xi32>
%written = tensor.insert %seven into %view[%c0] : tensor<4xi32>
%handed = bufferization.to_buffer %own : tensor<4xi32> to memref<4xi32>
memref.store %seven, %handed[%c3] : memref<4xi32>
show %buffer : memref<4xi32> // 7, 2, 3, 4
show %handed : memref<4xi32> // 1, 2, 3, 7
show %own : tensor<4xi32> // 1, 2, 3, 4

%case = scf.index_switch %c1 -> tensor<2xi32>
case 1 {
  %new = tensor.insert %seven into %column[%c0] : tensor<2xi32>
  scf.yield %new : tensor<2xi32>
}
default {
  scf.yield %column : tensor<2xi32>
}
show %case : tensor<2xi32> // 7, 5
show %grid : tensor<2x3xi32> // 1, 2, 3, 4, 5, 6

// Tensors that start with no value, or as a copy.
%poison = ub.poison : tensor<1xi32>
%cured = tensor.insert %seven into %poison[%c0] : tensor<1xi32>
show %cured : tensor<1xi32> // 7
%room = bufferization.alloc_tensor(%c1) : tensor<?xi32>
%occupied = tensor.insert %seven into %room[%c0] : tensor<?xi32>
show %occupied : tensor<?xi32> // 7
