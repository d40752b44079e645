func.func @all(%arg0: i32) {
  %packed, %count = "builders.pack"(%arg0) <{operandSegmentSizes = array<i32: 1, 0>, rounding = 1 : i32, sizes = [1]}> : (i32) -> (tuple<i32>, index)
  return
}
