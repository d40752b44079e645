"""The words that the language has of itself, which no file declares."""

from __future__ import annotations

FUNCTIONS = {
    "type": "the type of a value or attribute",
    "shape": "the sizes of a shaped type",
    "rank": "the number of dimensions of a ranked type",
    "element_type": "of a shaped type; any other type is its own",
    "element_count": "the number of elements of a shaped type",
    "count": "the length of a list",
    "present": "whether something has a value",
    "repeat": "a list of one item, so many times",
    "range": "a list of consecutive integers",
    "reversed": "a list from its end",
    "flatten": "the items of a list of lists",
    "groups": "a list of lists, in which a variadic part stays whole",
    "arguments": "the arguments of a region's entry block",
    "lookup": "the op that a symbol reference names",
    "op_name": "an op's full name",
    "text": "any value as text",
    "bits": "the bits of an element",
    "from_bits": "the element that has these bits",
    "signed": "an integer element, read with a sign",
    "unsigned": "an integer element, read without a sign",
    "summary_of": "the summary of a constraint",
    "attribute_of": "the attribute that a constraint makes of a plain value",
    "is_combination": "whether the values satisfy, in order, the constraints of one of the lists",
    "all": "whether each item is true",
    "any": "whether some item is true",
    "same": "whether all the arguments are equal",
    "distinct": "whether all the arguments differ",
    "compatible": "whether types would be equal if all dynamic sizes and ranks were known",
    "sum": "of a list of numbers",
    "product": "of a list of numbers",
    "min": "the least of some numbers",
    "max": "the greatest of some numbers",
    "sorted": "numbers in rising order",
    "zip": "in a loop: several lists, side by side",
}
OF_A_PATTERN = {
    "int": "an integer constant or splat; the number is signed, unless its type is unsigned or `i1`",
    "float": "a float constant or splat",
    "constant": "any constant, by its attribute",
}
OF_AN_OP = {
    "operands": "all the op's operands",
    "results": "all the op's results",
    "regions": "all the op's regions",
    "successors": "all the op's successors",
    "parent": "the op around this one",
}
KEYWORDS = ("and", "or", "not", "in", "is", "as", "if", "else", "for", "true", "false", "dynamic")
DIRECTIVES = {
    "attr-dict": "all the attributes that the format does not name",
    "attr-dict-with-keyword": "the other attributes, after the word `attributes`",
    "prop-dict": "the op's own other attributes, as `<{...}>`",
    "type": "the type of a part",
    "functional-type": "two lists of types, as `(a) -> b`",
    "qualified": "a dialect's type or attribute, with its name",
    "oilist": "clauses in any order",
    "custom": "a directive of the prelude, a dialect or the hook module",
    "ref": "for a directive: something that was read earlier",
    "arguments": "for a directive: the arguments of a region's entry block",
    "params": "all the parameters, with commas between",
    "struct": "parameters as `name = value`, in any order",
} | {word: summary for word, summary in OF_AN_OP.items() if word != "parent"}
KINDS = (
    *("int", "float", "str", "bool", "Shape", "Value", "Values", "Types", "Attributes"),
    *("List", "Optional", "DefaultValued"),
)
