"""The parser of a dialect's type or attribute, from its format. `type_printer.py` mirrors it."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from odsgen.compiler.emit.python import format_elements
from odsgen.compiler.emit.python.code import tree as py
from odsgen.compiler.emit.python.code.conditions import any_of, compare, first_of, is_not_none, unless, when
from odsgen.compiler.emit.python.code.tree import Statement, Statements
from odsgen.compiler.emit.python.module import Module
from odsgen.compiler.emit.python.translator import Translator
from odsgen.compiler.model import formats as fm
from odsgen.compiler.model import spelling
from odsgen.compiler.model.definitions import Format, TypeDef
from odsgen.compiler.model.expressions import Arity, Part, in_call_order
from odsgen.compiler.model.formats import Element
from odsgen.compiler.model.python_names import snake_case
from odsgen.compiler.model.sorts import Kind, Sort
from odsgen.compiler.readback.plans import telling_lists

_READERS = {
    Kind.INT: "p.integer",
    Kind.FLOAT: "p.floating",
    Kind.STR: "p.string",
    Kind.TYPE: "p.type",
    Kind.ATTRIBUTE: "p.attribute",
}
_COMMA = py.Text(",")


def emit_type_parser(module: Module, definition: TypeDef) -> str:
    if definition.format:
        return module.code(_ParserWriter(module, definition, definition.format).body())
    item = "ir.Type" if definition.cls.kind is Kind.TYPE else "ir.Attribute"
    return module.code([py.returning(py.call(module.checked_hook(definition.hooks["parse"], item), "p"))])


class _ParserWriter:
    def __init__(self, module: Module, definition: TypeDef, format: Format) -> None:
        self.module = module
        self.definition = definition
        self.format = format
        self.variables: dict[Part, str] = {}
        self.translator = Translator(module, self.variable, taken=["p"])
        self.preset: dict[Part, None] = {}  # Those that are not read on every path.
        self.telling_lists = telling_lists(format.elements)

    def variable(self, part: Part) -> str:
        if part not in self.variables:
            self.variables[part] = self.translator.fresh(part.name)
        return self.variables[part]

    def body(self) -> Statements:
        statements = self.elements(self.format.elements, certain=True)
        written = fm.parts_in(self.format.elements)
        passed = [
            self.variable(part) if part in written else py.call("rt.own_type", "p")
            for part in in_call_order(self.definition.parameters)
        ]
        presets = [py.Assign(self.variable(part), "None", self.module.typing("Any")) for part in self.preset]
        return [*presets, *statements, py.returning(py.call("cls.get", *passed))]

    def elements(self, elements: Iterable[Element], *, certain: bool) -> Statements:
        statements: Statements = []
        for element in elements:
            self.preset |= {} if certain else dict.fromkeys(fm.parts_in([element]))
            match element:
                case fm.Token():
                    statements.append(format_elements.expect_token(element))
                case fm.Variable():
                    statements.append(self._read(element, optional=element.part.arity is Arity.OPTIONAL))
                case fm.Params(variables=variables):
                    statements += self._struct(variables) if element.keyed else self._list(variables)
                case fm.Custom():
                    statements.append(self._outputs(element, self._custom(element)))
                case fm.OptionalGroup():
                    statements += self._optional_group(element)
        return statements

    def _read(self, variable: fm.Variable, *, optional: bool = False) -> Statement:
        sort, name = variable.part.sort, self.variable(variable.part)
        read = (
            py.call("rt.items", "p", py.deferred(self._item(variable, sort.item)))
            if sort.item
            else self._item(variable, sort)
        )
        if sort.depth:
            return py.Assign(name, py.joined("or", read, "None") if variable in self.telling_lists else read)
        return py.Assign(name, py.call("rt.optional", "p", py.deferred(read)) if optional else read)

    def _item(self, variable: fm.Variable, sort: Sort) -> py.Expr:
        """Code that reads one item."""
        constraint = variable.part.constraint
        if sort.item:
            return py.call("p.delimited", py.Text("["), py.Text("]"), py.deferred(self._item(variable, sort.item)))
        if sort.kind is Kind.SHAPE:
            return py.call("p.dimensions", trailing_x="False")
        if sort.enum:
            return py.call("rt.parse_enum", "p", self.module.class_name(sort.enum))
        if spelling.is_stripped(constraint, qualified=variable.qualified):
            return py.call("rt.stripped", "p", self.module.python_class(sort))
        if constraint and constraint.value_type and spelling.is_dense_array(constraint, qualified=variable.qualified):
            return py.call("rt.dense_array", "p", self.translator.constant(constraint.value_type))
        if sort.kind not in _READERS:
            return compare(py.call("p.integer"), "!=", "0")
        read = py.call(_READERS[sort.kind])
        if constraint and sort.cls and sort.cls.base:
            return py.call("rt.parsed_parameter", py.Text(variable.part.name), read, self.module.constraint(constraint))
        return read

    def _list(self, variables: Sequence[fm.Variable]) -> Statements:
        comma = py.do("p.expect", _COMMA)
        if all(variable.part.arity is Arity.ONE for variable in variables):
            return [statement for variable in variables for statement in (comma, self._read(variable))][1:]
        self.preset |= dict.fromkeys(variable.part for variable in variables if variable.part.arity is not Arity.ONE)
        more = self.translator.fresh("more")
        statements: Statements = [py.Assign(more, "True")]
        for variable in variables:
            follow = [] if variable is variables[-1] else [py.Assign(more, py.call("p.accept", _COMMA))]
            if variable.part.arity is Arity.ONE:
                statements += [*unless(more, comma), self._read(variable), *follow]
            else:
                statements += when(more, [self._read(variable, optional=True), *when(self._was_read(variable), follow)])
        return statements

    def _was_read(self, variable: fm.Variable) -> py.Expr:
        name = self.variable(variable.part)
        return name if variable.part.sort.depth else is_not_none(name)

    def _struct(self, variables: Sequence[fm.Variable]) -> Statements:
        self.preset |= dict.fromkeys(variable.part for variable in variables)
        key = self.translator.fresh("key")
        cases = [(compare(key, "==", py.Text(variable.part.name)), [self._read(variable)]) for variable in variables]
        names = py.texts(variable.part.name for variable in variables)
        required = py.texts(variable.part.name for variable in variables if variable.part.arity is Arity.ONE)
        return (
            [py.For((key,), py.call("rt.struct_keys", "p", names, required), tuple(first_of(cases)))] if cases else []
        )

    def _custom(self, custom: fm.Custom, *, may_decline: bool = False) -> py.Expr:
        inputs = (
            format_elements.type_argument(self.translator, a)
            for a in custom.arguments
            if not isinstance(a, fm.Variable)
        )
        return format_elements.call_directive(self.module, custom, inputs, may_decline)

    def _outputs(self, custom: fm.Custom, outputs: py.Expr) -> Statement:
        return format_elements.take_outputs(custom, [self.variable(part) for part in fm.parts_in([custom])], outputs)

    def _optional_group(self, group: fm.OptionalGroup) -> Statements:
        first, rest = group.first, group.then[group.then.index(group.first) + 1 :]
        self.preset |= dict.fromkeys(fm.parts_in([first]))
        start: Statements = []
        entered: Statements = []
        if isinstance(first, fm.Token):
            condition = format_elements.accept_token(first)
        elif isinstance(first, fm.Custom):
            outputs = self.translator.fresh(snake_case(first.directive.name))
            condition = is_not_none(py.Bind(outputs, self._custom(first, may_decline=True)))
            entered = [self._outputs(first, outputs)]
        else:
            start = self.elements([first], certain=False)
            condition = any_of(self._was_read(e) for e in fm.flattened([first]) if isinstance(e, fm.Variable))
        then, otherwise = entered + self.elements(rest, certain=False), self.elements(group.otherwise, certain=False)
        if not (then or otherwise):
            return start or [py.Simple("", condition)]
        return [*start, *when(condition, then, otherwise)]
