%zero = arith.constant 0 : i32
%blank = tensor.empty() : tensor<3x2xi32>
%turned = linalg.transpose ins(%grid : tensor<2x3xi32>) outs(%blank : tensor<3x2xi32>) permutation = [1, 0]
%square = tensor.empty(%c2) : tensor<?x2xi32>
%zeros = linalg.fill ins(%zero : i32) outs(%square : tensor<?x2xi32>) -> tensor<?x2xi32>
%product = linalg.matmul ins(%grid, %turned : tensor<2x3xi32>, tensor<3x2xi32>) outs(%zeros : tensor<?x2xi32>) -> tensor<?x2xi32>
%cubed = linalg.matmul ins(%product, %product : tensor<?x2xi32>, tensor<?x2xi32>) outs(%product : tensor<?x2xi32>) -> tensor<?x2xi32>
show %cubed : tensor<?x2xi32> // 1234, 2944, 2944, 7030
show %zeros : tensor<?x2xi32> // 0, 0, 0, 0
%start = arith.constant dense<100> : tensor<i32>
%sum = linalg.reduce { arith.addi } ins(%row : tensor<4xi32>) outs(%start : tensor<i32>) dimensions = [0]
%spread = linalg.broadcast ins(%sum : tensor<i32>) outs(%row : tensor<4xi32>) dimensions = [0]
%mapped = linalg.map { arith.subi } ins(%spread, %row : tensor<4xi32>, tensor<4xi32>) outs(%spread : tensor<4xi32>)
show %mapped : tensor<4xi32> // 109, 108, 107, 106

// Only the diagonal is written, so the rest must be copied from the constant.
%ones = arith.constant dense<1> : tensor<2x2xindex>
%diagonal = linalg.generic {indexing_maps = [affine_map<(i) -> (i, i)>], iterator_types = ["parallel"]}
    outs(%ones : tensor<2x2xindex>) {
^bb0(%old: index):
  %i = linalg.index 0 : index
  linalg.yield %i : index
} -> tensor<2x2xindex>
show %diagonal : tensor<2x2xindex> // 0, 1, 1, 1
%rounded = linalg.generic {
  indexing_maps = [affine_map<(i) -> ((i - 3) floordiv 2 + 2)>, affine_map<(i) -> ((i - 3) mod 4)>,
                   affine_map<(i) -> (i ceildiv 2)>, affine_map<(i) -> (i)>],
  iterator_types = ["parallel"]
} ins(%row, %row, %row : tensor<4xi32>, tensor<4xi32>, tensor<4xi32>) outs(%row : tensor<4xi32>) {
^bb0(%a: i32, %b: i32, %c: i32, %old: i32):
  %ab = arith.muli %a, %b : i32
  %abc = arith.muli %ab, %c : i32
  linalg.yield %abc : i32
} -> tensor<4xi32>
show %rounded : tensor<4xi32> // 2, 12, 16, 9

// Elementwise ops.
%less = arith.cmpi slt, %product, %cubed : tensor<?x2xi32>
%picked = arith.select %less, %product, %zeros : tensor<?x2xi1>, tensor<?x2xi32>
%real = arith.sitofp %picked : tensor<?x2xi32> to tensor<?x2xf32>
%low, %high = arith.mulsi_extended %start, %sum : tensor<i32>
%either = arith.select %true, %low, %high : tensor<i32>
show %real : tensor<?x2xf32> // 14, 32, 32, 77
show %either : tensor<i32> // 11000
show %high : tensor<i32> // 0
