odsgen: 1
dialect: imports
summary: Uses a bundled dialect and a sibling.
imports: [arith, ./parameters.yaml]

ops:
  scale:
    extends: arith.FastMath
    operands: {grid: parameters.GridType, factor: AnyType}
    results: {result: parameters.GridType}
    rules:
      the factor is like a cell: type($factor) == type($grid).cell
      the result is in column order:
        type($result) == parameters.GridType(type($grid).cell, type($grid).sizes, column)
    format: $grid `by` $factor (`fastmath` `` $fastmath^)? attr-dict `:` type($grid)
