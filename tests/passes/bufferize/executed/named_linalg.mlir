%bytes = arith.constant dense<[[[1], [-2], [3], [4], [5], [6], [7]]]> : tensor<1x7x1xi8>
%taps = arith.constant dense<[[[10]], [[1]]]> : tensor<2x1x1xi8>
%start = arith.constant dense<100> : tensor<1x2x1xi32>
%convolved = linalg.conv_1d_nwc_wcf {strides = dense<3> : tensor<1xi64>, dilations = dense<2> : tensor<1xi64>}
    ins(%bytes, %taps : tensor<1x7x1xi8>, tensor<2x1x1xi8>) outs(%start : tensor<1x2x1xi32>) -> tensor<1x2x1xi32>
show %convolved : tensor<1x2x1xi32> // 113, 146
%window = tensor.empty() : tensor<3xf32>
%largest = linalg.pooling_nwc_max_unsigned {strides = dense<4> : tensor<1xi64>}
    ins(%bytes, %window : tensor<1x7x1xi8>, tensor<3xf32>) outs(%start : tensor<1x2x1xi32>) -> tensor<1x2x1xi32>
show %largest : tensor<1x2x1xi32> // 254, 100

%one = arith.constant 1 : i32
%column = arith.constant dense<[[8], [9], [10]]> : tensor<3x1xi8>
%none = arith.constant dense<0> : tensor<2x1xi32>
%quantized = linalg.quantized_matmul ins(%grid, %column, %one, %seven : tensor<2x3xi32>, tensor<3x1xi8>, i32, i32)
    outs(%none : tensor<2x1xi32>) -> tensor<2x1xi32>
show %quantized : tensor<2x1xi32> // 8, 26

// The output is also an input that is read transposed, so it must be copied.
%corner = tensor.extract_slice %grid[0, 0] [2, 2] [1, 1] : tensor<2x3xi32> to tensor<2x2xi32>
%squares = linalg.mul ins(%corner, %corner : tensor<2x2xi32>, tensor<2x2xi32>) outs(%corner : tensor<2x2xi32>) -> tensor<2x2xi32>
%skew = linalg.elementwise kind=#linalg.elementwise_kind<sub>
    indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (j, i)>, affine_map<(i, j) -> (i, j)>]
    ins(%squares, %squares : tensor<2x2xi32>, tensor<2x2xi32>) outs(%squares : tensor<2x2xi32>) -> tensor<2x2xi32>
show %skew : tensor<2x2xi32> // 0, -12, 12, 0
