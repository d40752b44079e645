# Directives, traits and functions for slices, reshapes and other views of shaped values.
odsgen: 1
