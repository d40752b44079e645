"""Reads Toy's source text, and builds a module of the toy dialect."""

from typing import Any

import lark
import numpy as np
import toy

from odsgen import frontend, ir

GRAMMAR = r"""
start: function*
function: "def" NAME "(" names ")" "{" statement* [result] "}"
names: (NAME ("," NAME)*)?
?statement: "var" NAME [shape] "=" sum ";" -> declare
          | "print" "(" sum ")" ";" -> print
          | call ";"
result: "return" [sum] ";"
shape: "<" SIZE ("," SIZE)* ">"
?sum: product | sum "+" product -> add | sum "-" product -> sub
?product: atom | product "*" atom -> mul
?atom: literal -> constant | NAME -> variable | "transpose" "(" sum ")" -> transpose | call | "(" sum ")"
call: NAME "(" (sum ("," sum)*)? ")"
literal: SIGNED_NUMBER | "[" literal ("," literal)* "]"
%import common (CNAME, SIGNED_NUMBER, WS, SH_COMMENT)
NAME: CNAME
SIZE: /[1-9][0-9]{0,8}/
%ignore WS
%ignore SH_COMMENT
"""
PARSER = lark.Lark(GRAMMAR, parser="lalr", propagate_positions=True)
F64 = ir.FloatType.get("f64")
OPERATORS = {"add": toy.add, "sub": toy.sub, "mul": toy.mul}


def read(text: str, file: str = "<toy>") -> ir.Operation:
    """Raises `ir.Error` for a mistake. All functions are private, so that the inliner can erase them."""
    try:
        tree = PARSER.parse(text)
    except lark.UnexpectedInput as error:
        raise mistake("this cannot be read", ir.Location.file(file, error.line, error.column)) from None
    module, builder = ir.parse(""), Builder(file)
    with ir.InsertionPoint(module.bodyRegion.entry):
        for function in tree.children:
            try:
                builder.build(function)
            except (RecursionError, ValueError) as error:  # Python has a limit on nesting, and numpy one on ranks.
                raise mistake(f"this function nests too deeply: {error}", builder.place(function)) from None
    module.verify()
    return module


def mistake(message: str, where: ir.Location | None = None) -> ir.Error:
    return ir.Error(ir.Diagnostic(message, location=where or ir.Location.current()))


class Builder:
    def __init__(self, file: str) -> None:
        self.file = file
        self.functions: dict[str, frontend.Function] = {}
        self.variables: dict[str, ir.Value] = {}

    def place(self, node: Any) -> ir.Location:
        return ir.Location.file(self.file, node.meta.line, node.meta.column)

    def build(self, node: Any) -> Any:
        """Each op gets the place of the node that it is built for."""
        with self.place(node):
            match node.data, node.children:
                case "function", [name, names, *body]:
                    self.define(name, names.children, body)
                case "declare", [name, shape, value]:
                    value = self.value(value)
                    self.variables[name] = toy.reshape(self.build(shape), value) if shape else value
                case "shape", sizes:
                    return ir.RankedTensorType.get(map(int, sizes), F64)
                case "print", [value]:
                    toy.print(self.value(value))
                case "result", [value]:
                    return value and self.value(value)
                case "constant", [literal]:
                    return toy.constant(ir.DenseElementsAttr.from_array(array(literal)))
                case "variable", [name]:
                    return find(name, self.variables)
                case "transpose", [value]:
                    return toy.transpose(self.value(value))
                case "call", [name, *arguments]:
                    results = find(name, self.functions).type.results
                    return next(iter(toy.call(results, list(map(self.value, arguments)), name)), None)
                case operator, [lhs, rhs]:
                    return OPERATORS[operator](self.value(lhs), self.value(rhs))

    def value(self, node: Any) -> Any:
        if (value := self.build(node)) is None:
            raise mistake(f"'{node.children[0]}' returns nothing")
        return value

    def define(self, name: str, parameters: list[str], body: list[Any]) -> None:
        if name in self.functions or len(set(parameters)) < len(parameters):
            raise mistake("a name is defined twice")
        types = [ir.UnrankedTensorType.get(F64)] * len(parameters)

        @frontend.function(*types, name=name, ops=(toy.FuncOp, toy.ReturnOp, toy.CallOp))
        def function(*arguments: ir.Value) -> Any:
            *statements, result = body
            self.variables = dict(zip(parameters, arguments, strict=True))
            for statement in statements:
                self.build(statement)
            return result and self.build(result)

        function.op.sym_visibility = "private"
        self.functions[name] = function


def find(name: str, known: dict[str, Any]) -> Any:
    if name not in known:
        raise mistake(f"'{name}' is not defined before this")
    return known[name]


def array(literal: Any) -> Any:
    if isinstance(literal.children[0], str):
        return np.array(float(literal.children[0]))
    rows = list(map(array, literal.children))
    if len({row.shape for row in rows}) > 1:
        raise mistake("the rows have different shapes")
    return np.stack(rows)
