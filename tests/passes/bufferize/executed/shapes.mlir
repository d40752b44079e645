%loose = tensor.cast %grid : tensor<2x3xi32> to tensor<?x3xi32>
%unranked = tensor.cast %grid : tensor<2x3xi32> to tensor<*xi32>
%scalar = tensor.from_elements %seven : tensor<i32>
%a = shape.shape_of %loose : tensor<?x3xi32> -> tensor<2xindex>
%b = shape.shape_of %unranked : tensor<*xi32> -> tensor<?xindex>
%empty = shape.shape_of %scalar : tensor<i32> -> tensor<?xindex>
%tall = shape.const_shape [4, 1, 1] : tensor<3xindex>
%wrong = shape.const_shape [2, 4] : tensor<2xindex>
show %a : tensor<2xindex> // 2, 3
show %b : tensor<?xindex> // 2, 3
show %empty : tensor<?xindex> // nothing
%all = shape.broadcast %a, %empty, %tall : tensor<2xindex>, tensor<?xindex>, tensor<3xindex> -> tensor<?xindex>
%any = shape.any %a, %b : tensor<2xindex>, tensor<?xindex> -> tensor<?xindex>
show %all : tensor<?xindex> // 4, 2, 3
show %any : tensor<?xindex> // 2, 3
%rank = shape.rank %all : tensor<?xindex> -> index
%extent = shape.get_extent %all, %c1 : tensor<?xindex>, index -> index
%count = shape.num_elements %all : tensor<?xindex> -> index
%unit = shape.num_elements %empty : tensor<?xindex> -> index
%width = shape.dim %unranked, %c1 : tensor<*xi32>, index -> index
%sizes = tensor.from_elements %rank, %extent, %count, %unit, %width : tensor<5xindex>
show %sizes : tensor<5xindex> // 3, 2, 24, 1, 3
%same = shape.shape_eq %a, %b, %any : tensor<2xindex>, tensor<?xindex>, tensor<?xindex>
%other_rank = shape.shape_eq %a, %all : tensor<2xindex>, tensor<?xindex>
%other_size = shape.shape_eq %a, %b, %wrong : tensor<2xindex>, tensor<?xindex>, tensor<2xindex>
%fits = shape.is_broadcastable %a, %tall : tensor<2xindex>, tensor<3xindex>
%clashes = shape.is_broadcastable %a, %wrong : tensor<2xindex>, tensor<2xindex>
%answers = tensor.from_elements %same, %other_rank, %other_size, %fits, %clashes : tensor<5xi1>
show %answers : tensor<5xi1> // 1, 0, 0, 1, 0
%head, %tail = "shape.split_at"(%all, %c1) : (tensor<?xindex>, index) -> (tensor<?xindex>, tensor<?xindex>)
%turned = shape.concat %tail, %head : tensor<?xindex>, tensor<?xindex> -> tensor<?xindex>
%left = shape.from_extent_tensor %a : tensor<2xindex>
%right = shape.const_shape [1, 4] : !shape.shape
%max = shape.max %left, %right : !shape.shape, !shape.shape -> !shape.shape
%larger = shape.to_extent_tensor %max : !shape.shape -> tensor<2xindex>
show %turned : tensor<?xindex> // 2, 3, 4
show %larger : tensor<2xindex> // 2, 4

// The dialect's own types, between its ops.
%five = shape.const_size 5
%shape = shape.from_extents %five, %c3 : !shape.size, index
%witness = shape.cstr_broadcastable %a, %tall : tensor<2xindex>, tensor<3xindex>
%total = shape.assuming %witness -> !shape.size {
  %sum = shape.reduce(%shape, %five) : !shape.shape -> !shape.size {
  ^bb0(%at: index, %size: !shape.size, %so_far: !shape.size):
    %square = shape.mul %size, %size : !shape.size, !shape.size -> !shape.size
    %next = shape.add %so_far, %square : !shape.size, !shape.size -> !shape.size
    shape.yield %next : !shape.size
  }
  shape.assuming_yield %sum : !shape.size
}
%half = shape.div %total, %c2 : !shape.size, index -> !shape.size
%index = shape.size_to_index %half : !shape.size
show %index : index // 19

// Constraints that hold.
%equal = shape.cstr_eq %a, %b : tensor<2xindex>, tensor<?xindex>
%required = shape.cstr_require %true, "never shown"
%given = shape.const_witness true
%all_hold = shape.assuming_all %equal, %required, %given
%met = shape.assuming %all_hold -> index {
  %vector = arith.constant dense<0> : vector<2x3xi8>
  %of_vector = shape.shape_of %vector : vector<2x3xi8> -> tensor<?xindex>
  %common = shape.meet %of_vector, %b : tensor<?xindex>, tensor<?xindex> -> tensor<?xindex>
  %first = shape.get_extent %common, %c0 : tensor<?xindex>, index -> index
  shape.assuming_yield %first : index
}
show %met : index // 2
