%a = arith.constant dense<[7, -7, 7, -7, 6, 0, -128, 127]> : tensor<8xi8>
%b = arith.constant dense<[2, 2, -2, -2, -3, 5, 3, 2]> : tensor<8xi8>
%floor = arith.floordivsi %a, %b : tensor<8xi8>
%ceiling = arith.ceildivsi %a, %b : tensor<8xi8>
%unsigned = arith.ceildivui %a, %b : tensor<8xi8>
%most = arith.maxsi %a, %b : tensor<8xi8>
%least = arith.minui %a, %b : tensor<8xi8>
%halved = arith.ceildivui %c3, %c2 : index
show %floor : tensor<8xi8> // 3, -4, -4, 3, -2, 0, -43, 63
show %ceiling : tensor<8xi8> // 4, -3, -3, 4, -2, 0, -42, 64
show %unsigned : tensor<8xi8> // 4, 125, 1, 1, 1, 0, 43, 64
show %most : tensor<8xi8> // 7, 2, 7, -2, 6, 5, 3, 127
show %least : tensor<8xi8> // 2, 2, 7, -7, 6, 0, 3, 2
show %halved : index // 2

// As bits: 1 and 2, a NaN on either side, and zeros of both signs in both orders.
%x = arith.constant dense<[1.0, 0x7FC00000, 1.0, -0.0, 0.0]> : tensor<5xf32>
%y = arith.constant dense<[2.0, 1.0, 0x7FC00000, 0.0, -0.0]> : tensor<5xf32>
%maximum = arith.maximumf %x, %y : tensor<5xf32>
%minimum = arith.minimumf %x, %y : tensor<5xf32>
%number = arith.maxnumf %x, %y : tensor<5xf32>
%maximum_bits = arith.bitcast %maximum : tensor<5xf32> to tensor<5xi32>
%minimum_bits = arith.bitcast %minimum : tensor<5xf32> to tensor<5xi32>
show %maximum_bits : tensor<5xi32> // 0x40000000, 0x7FC00000, 0x7FC00000, 0, 0
show %minimum_bits : tensor<5xi32> // 0x3F800000, 0x7FC00000, 0x7FC00000, -0x80000000, -0x80000000
show %number : tensor<5xf32> // 2, 1, 1, 0, 0
