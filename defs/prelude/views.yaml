# Directives, traits and functions for slices, reshapes and other views of shaped values.
odsgen: 1

directives:
  DynamicIndexList:
    summary: "`[%i, 4]`: the attribute holds the numbers, and `dynamic` wherever the next operand stands."
    parameters: {dynamic: operands, static: attribute}
    starts: ["["]
    module: &index_lists odsgen.hooks.directives.index_lists
  DelimitedIndexList:
    summary: A `DynamicIndexList` between other brackets, as in `(%i, 4)`.
    parameters: {dynamic: operands, static: attribute, open: constant str, close: constant str}
    module: *index_lists
