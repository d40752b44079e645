"""The hand-written parts of the stablehlo and chlo dialects."""
