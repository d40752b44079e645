"""C++ functions and directives of MLIR and its dialects whose meaning can be said here, by their names."""

# Functions of one type, which stands at `{0}`, and the kind of what they return.
FUNCTIONS = {
    "getElementTypeOrSelf": ("element_type({0})", "type"),
    "getI1SameShape": ("with_element_type({0}, I1)", "type"),
    "getUnaryOpResultType": ("with_element_type({0}, I1)", "type"),
}

# By dialect, or None for any; by name; and by the number of arguments.
DIRECTIVES = {
    (None, "DynamicIndexList", 2): "DynamicIndexList",
    (None, "SymbolVisibility", 1): "Visibility",
    ("pdl", "OperationOpAttributes", 2): "NamedOperands",
}
