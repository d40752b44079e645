func.func @mark(%t: tensor<?xi32>, %i: index) -> tensor<?xi32> {
  %nine = arith.constant 9 : i32
  %r = tensor.insert %nine into %t[%i] : tensor<?xi32>
  return %r : tensor<?xi32>
}
func.func @tail(%t: tensor<4xi32>) -> tensor<2xi32> {
  %r = tensor.extract_slice %t[2] [2] [1] : tensor<4xi32> to tensor<2xi32>
  return %r : tensor<2xi32>
}
func.func @table() -> tensor<?xi32> {
  %t = arith.constant dense<[5, 6]> : tensor<2xi32>
  %r = tensor.cast %t : tensor<2xi32> to tensor<?xi32>
  return %r : tensor<?xi32>
}
func.func @mark_below(%t: tensor<?xi32>, %n: index) -> tensor<?xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %done = arith.cmpi eq, %n, %c0 : index
  cf.cond_br %done, ^end(%t : tensor<?xi32>), ^more
^more:
  %i = arith.subi %n, %c1 : index
  %rest = call @mark_below(%t, %i) : (tensor<?xi32>, index) -> tensor<?xi32>
  %r = call @mark(%rest, %i) : (tensor<?xi32>, index) -> tensor<?xi32>
  cf.br ^end(%r : tensor<?xi32>)
^end(%result: tensor<?xi32>):
  return %result : tensor<?xi32>
}
// main
%own = bufferization.alloc_tensor() copy(%row) : tensor<4xi32>
%odd = tensor.extract_slice %own[1] [%c2] [2] : tensor<4xi32> to tensor<?xi32>
%marked = func.call @mark(%odd, %c1) : (tensor<?xi32>, index) -> tensor<?xi32>
%back = tensor.insert_slice %marked into %own[1] [%c2] [2] : tensor<?xi32> into tensor<4xi32>
%tail = func.call @tail(%back) : (tensor<4xi32>) -> tensor<2xi32>
%new_tail = tensor.insert %seven into %tail[%c0] : tensor<2xi32>
show %new_tail : tensor<2xi32> // 7, 9
show %back : tensor<4xi32> // 1, 2, 3, 9
%first = func.call @table() : () -> tensor<?xi32>
%changed = func.call @mark(%first, %c0) : (tensor<?xi32>, index) -> tensor<?xi32>
%second = func.call @table() : () -> tensor<?xi32>
show %changed : tensor<?xi32> // 9, 6
show %second : tensor<?xi32> // 5, 6
%loose = tensor.cast %back : tensor<4xi32> to tensor<?xi32>
%nines = func.call @mark_below(%loose, %c2) : (tensor<?xi32>, index) -> tensor<?xi32>
show %nines : tensor<?xi32> // 9, 9, 3, 9
show %loose : tensor<?xi32> // 1, 2, 3, 9
