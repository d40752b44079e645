"""The parser and printer of a dialect's type or attribute, from its format."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence

from odsgen.compiler.emit.python import format_elements
from odsgen.compiler.emit.python.conditions import (
    Condition,
    all_of,
    any_of,
    comparison,
    negated,
    text_of,
    truthy,
    unless,
)
from odsgen.compiler.emit.python.expressions import Emitter
from odsgen.compiler.emit.python.format_elements import guarded, not_before, seam, spelled_tokens
from odsgen.compiler.emit.python.module import Module
from odsgen.compiler.emit.python.printed_text import Choice, Piece, returning_text
from odsgen.compiler.emit.python.source import (
    Computed,
    Def,
    Lines,
    block,
    call,
    concatenation,
    string,
    tuple_of,
)
from odsgen.compiler.model import formats as fm
from odsgen.compiler.model import hook_results, spelling
from odsgen.compiler.model.definitions import Format, TypeDef
from odsgen.compiler.model.expressions import Arity, Part, in_call_order
from odsgen.compiler.model.formats import Element
from odsgen.compiler.model.python_names import parameter_name, python_name
from odsgen.compiler.model.sorts import Kind, Sort
from odsgen.compiler.readback.plans import telling_lists
from odsgen.compiler.readback.requirements import Fact, Presence

_READERS = {
    Kind.INT: "p.integer",
    Kind.FLOAT: "p.floating",
    Kind.STR: "p.string",
    Kind.TYPE: "p.type",
    Kind.ATTRIBUTE: "p.attribute",
}
_PRINTERS = {
    Kind.INT: "rt.spell_integer({})",
    Kind.FLOAT: "rt.spell_float(show, {})",
    Kind.STR: "rt.quote({})",
    Kind.BOOL: "rt.text({})",
    Kind.ENUM: "rt.spell_enum({})",
}


def field(part: Part) -> str:
    return f"self.{parameter_name(part.name)}"


def emit_type_syntax(module: Module, definition: TypeDef) -> Iterator[Def]:
    if definition.format:
        parse = _ParserWriter(module, definition, definition.format).body()
        spell = _PrinterWriter(module, definition).body(definition.format)
    else:
        item = "ir.Type" if definition.cls.kind is Kind.TYPE else "ir.Attribute"
        parse = [f"return {module.checked_hook(definition.hooks['parse'], item)}(p)"]
        spell = [f"return {module.checked_hook(definition.hooks['print'], 'str')}(show, self)"]
    cls = python_name(definition.cls.name)
    yield Def("_parse_body", ["cls", "p: ir.AttributeParser", "/"], cls, parse, decorator="classmethod")
    yield Def("_spell_body", ["self", "show: ir.Speller"], "str | None", spell)


class _ParserWriter:
    def __init__(self, module: Module, definition: TypeDef, format: Format) -> None:
        self.module = module
        self.definition = definition
        self.format = format
        self.emitter = Emitter(module)
        self.preset: dict[Part, None] = {}  # Those that are not read on every path.
        self.telling_lists = telling_lists(format.elements)

    def variable(self, part: Part) -> str:
        return self.emitter.declare(part, part.name)

    def body(self) -> Lines:
        lines = self.elements(self.format.elements, certain=True)
        written = fm.parts_in(self.format.elements)
        passed = [
            self.variable(part) if part in written else "rt.own_type(p)"
            for part in in_call_order(self.definition.parameters)
        ]
        presets = [f"{self.variable(part)}: Any = None" for part in self.preset]
        return [*presets, *lines, call("return cls.get", *passed)]

    def elements(self, elements: Iterable[Element], *, certain: bool) -> Lines:
        lines: Lines = []
        for element in elements:
            self.preset |= {} if certain else dict.fromkeys(fm.parts_in([element]))
            match element:
                case fm.Token():
                    lines.append(format_elements.expect_token(element))
                case fm.Variable():
                    lines.append(self._read(element, optional=element.part.arity is Arity.OPTIONAL))
                case fm.Params(variables=variables):
                    lines += self._struct(variables) if element.keyed else self._list(variables)
                case fm.Custom():
                    targets = ", ".join(map(self.variable, fm.parts_in([element])))
                    lines.append(f"{targets} = {self._custom(element)}" if targets else self._custom(element))
                case fm.OptionalGroup():
                    lines += self._optional_group(element)
        return lines

    def _read(self, variable: fm.Variable, *, optional: bool = False) -> str:
        sort = variable.part.sort
        if sort.item or sort.kind is Kind.SHAPE:
            read = (
                "p.dimensions(trailing_x=False)"
                if sort.item is None
                else f"rt.items(p, {self._reader(variable, sort.item)})"
            )
            return f"{self.variable(variable.part)} = {read}" + " or None" * (variable in self.telling_lists)
        reader = self._reader(variable, sort)
        read = reader.removeprefix("lambda: ") if reader.startswith("lambda") else f"{reader}()"
        return f"{self.variable(variable.part)} = {f'rt.optional(p, {reader})' if optional else read}"

    def _reader(self, variable: fm.Variable, sort: Sort) -> str:
        """Code for a function that reads one item."""
        constraint = variable.part.constraint
        if sort.item:
            return f'lambda: p.delimited("[", "]", {self._reader(variable, sort.item)})'
        if sort.kind is Kind.SHAPE:
            return "lambda: p.dimensions(trailing_x=False)"
        if sort.enum:
            return f"lambda: rt.parse_enum(p, {self.module.class_name(sort.enum)})"
        if spelling.is_stripped(constraint, qualified=variable.qualified):
            return f"lambda: rt.stripped(p, {self.module.python_class(sort)})"
        if constraint and constraint.value_type and spelling.is_dense_array(constraint, qualified=variable.qualified):
            return f"lambda: rt.dense_array(p, {self.emitter.value(constraint.value_type).text})"
        if constraint and sort.cls and sort.cls.base:
            check = self.module.constraint(constraint)
            return f"lambda: rt.parsed_parameter({string(variable.part.name)}, {_READERS[sort.kind]}(), {check})"
        return _READERS.get(sort.kind, "lambda: p.integer() != 0")

    def _list(self, variables: Sequence[fm.Variable]) -> Lines:
        if all(variable.part.arity is Arity.ONE for variable in variables):
            return [line for variable in variables for line in ('p.expect(",")', self._read(variable))][1:]
        self.preset |= dict.fromkeys(variable.part for variable in variables if variable.part.arity is not Arity.ONE)
        more = self.emitter.namer.fresh("more")
        lines = [f"{more} = True"]
        for variable in variables:
            follow = [] if variable is variables[-1] else [f'{more} = p.accept(",")']
            if variable.part.arity is Arity.ONE:
                lines += [*block(f"if not {more}", ['p.expect(",")']), self._read(variable), *follow]
            else:
                read = [
                    self._read(variable, optional=True),
                    *(block(f"if {self._was_read(variable)}", follow) if follow else []),
                ]
                lines += block(f"if {more}", read)
        return lines

    def _was_read(self, variable: fm.Variable) -> str:
        return self.variable(variable.part) + ("" if variable.part.sort.depth else " is not None")

    def _struct(self, variables: Sequence[fm.Variable]) -> Lines:
        self.preset |= dict.fromkeys(variable.part for variable in variables)
        key, cases = self.emitter.namer.fresh("key"), list[str]()
        for variable in variables:
            cases += block(f"{'elif' if cases else 'if'} {key} == {string(variable.part.name)}", [self._read(variable)])
        names = tuple_of(string(variable.part.name) for variable in variables)
        required = tuple_of(string(variable.part.name) for variable in variables if variable.part.arity is Arity.ONE)
        return block(f"for {key} in rt.struct_keys(p, {names}, {required})", cases) if variables else []

    def _custom(self, custom: fm.Custom, *, may_decline: bool = False) -> str:
        inputs = (_argument(self.emitter, a, self.variable) for a in custom.arguments if not isinstance(a, fm.Variable))
        returns = hook_results.of_directive(custom, self.module.class_name, may_decline)
        return call(self.module.checked_hook(custom.directive.parse, returns), "p", *inputs)

    def _optional_group(self, group: fm.OptionalGroup) -> Lines:
        first, rest = group.first, group.then[group.then.index(group.first) + 1 :]
        self.preset |= dict.fromkeys(fm.parts_in([first]))
        start, entered = list[str](), list[str]()
        if isinstance(first, fm.Token):
            condition = format_elements.accept_token(first)
        elif isinstance(first, fm.Custom):
            found = self.emitter.namer.fresh("found")
            start, condition = [f"{found} = {self._custom(first, may_decline=True)}"], f"{found} is not None"
            entered = [f"{', '.join(map(self.variable, fm.parts_in([first])))} = {found}"]
        else:
            start = self.elements([first], certain=False)
            condition = " or ".join(self._was_read(e) for e in fm.flattened([first]) if isinstance(e, fm.Variable))
        then, otherwise = entered + self.elements(rest, certain=False), self.elements(group.otherwise, certain=False)
        if not (then or otherwise):
            return start
        return [*start, *block(f"if {condition}", then), *(block("else", otherwise) if otherwise else [])]


class _PrinterWriter:
    def __init__(self, module: Module, definition: TypeDef) -> None:
        self.module = module
        self.emitter = Emitter(module, field)
        self.spacing = spelling.Spacing()
        self.plan = module.planner.plan_type(definition)

    def body(self, format: Format) -> Lines:
        requirements = (any_of(map(self._fact, facts)) for facts in self.plan.requirements)
        finish = "rt.settled_body(show, {})" if self.plan.must_settle else "{}"
        return [*unless(all_of(*requirements), "return None"), *returning_text(self.elements(format.elements), finish)]

    def _fact(self, fact: Fact) -> Condition:
        assert isinstance(fact, Presence)
        is_given = any_of(map(self._is_given, fact.parts))
        return is_given if fact.is_there else negated(is_given)

    def elements(self, elements: Iterable[Element], present: Part | None = None) -> list[Piece]:
        pieces: list[Piece] = []
        for element in elements:
            guard = self.plan.guard(element)
            pieces += seam(self.plan, element)
            match element:
                case fm.Token():
                    pieces.append(self.spacing.token(element))
                case fm.Whitespace(text=text):
                    pieces.append(" " if text == "\n" else self.spacing.whitespace(text))
                case fm.Variable(part=part):
                    printed: list[Piece] = [self.spacing.before_value(), self._value(element)]
                    pieces += (
                        [Choice(self._is_given(part), printed, not_before(guard.left_out))]
                        if self._is_given(part) and part is not present
                        else printed
                    )
                case fm.Params():
                    listed = [self.spacing.before_value(), *self._params(element), *not_before(guard.written)]
                    any_given = any_of(self._is_given(variable.part) for variable in element.variables)
                    pieces += [Choice(any_given, listed, not_before(guard.left_out))] if any_given else listed
                case fm.Custom(directive=directive, arguments=arguments):
                    passed = (_argument(self.emitter, a, field) for a in arguments)
                    by_hand = self.module.printed_by(directive.print, "show", *passed)
                    pieces += [self.spacing.before_value(), guarded(by_hand, guard)]
                case fm.OptionalGroup():
                    pieces.append(self._optional_group(element))
        return pieces

    def _optional_group(self, group: fm.OptionalGroup) -> Choice:
        anchors = spelling.anchors(group)
        is_shown, only = any_of(map(self._is_given, anchors)), anchors[0] if len(anchors) == 1 else None
        then = self.elements(group.then, None if group.inverted else only)
        otherwise = not_before(self.plan.guard(group).left_out) + self.elements(group.otherwise, only)
        return Choice(negated(is_shown) if group.inverted else is_shown, then, otherwise)

    def _is_given(self, part: Part) -> Condition:
        """Always, for one that is required; and for one with a default, if it differs from that."""
        if not part.default:
            return (comparison(field(part), "is not", "None"),) if part.may_be_absent else ()
        default = self.emitter.value(part.default).atom
        if part.sort.leaf.kind is Kind.FLOAT:
            return negated((truthy(call("rt.identical", field(part), default)),))
        return (comparison(field(part), "is not" if part.sort.kind is Kind.BOOL else "!=", default),)

    def _params(self, element: fm.Params) -> list[Piece]:
        entries: list[tuple[list[str | Computed], Condition, str]] = [
            (
                [f"{each.part.name} = " * element.keyed, self._value(each)],
                self._is_given(each.part),
                self._left_out(each),
            )
            for each in element.variables
        ]
        if not any(shown for _, shown, _ in entries):
            pieces: list[Piece] = [piece for text, _, _ in entries for piece in (", ", *text)]
            return pieces[1:]
        texts = (
            concatenation(text) + (f" if {text_of(shown)} else {left_out}" if shown else "")
            for text, shown, left_out in entries
        )
        return [Computed(call("rt.parameters", "show", *texts))]

    def _left_out(self, variable: fm.Variable) -> str:
        tokens = self.plan.guard(variable).left_out
        has_text = variable.part.default and not spelling.is_empty_by_default(variable.part)
        default = [self._value(variable).code] if has_text else []
        return call("rt.LeftOut", spelled_tokens(tokens), *default) if tokens else "None"

    def _value(self, variable: fm.Variable) -> Computed:
        text = self._spelled(variable, variable.part.sort, field(variable.part), depth=0)
        return guarded(Computed(text), self.plan.guard(variable))

    def _spelled(self, variable: fm.Variable, sort: Sort, value: str, depth: int) -> str:
        if sort.item:
            item = "item" + "_" * depth
            items = f'", ".join({self._spelled(variable, sort.item, item, depth + 1)} for {item} in {value})'
            return f'"[" + {items} + "]"' if depth else items
        if sort.kind is Kind.SHAPE:
            return call("rt.shape_text", value, *["in_list=True"] * bool(depth))
        constraint, qualified = variable.part.constraint, variable.qualified
        is_short = spelling.is_stripped(constraint, qualified=qualified) or spelling.is_dense_array(
            constraint, qualified=qualified
        )
        return _PRINTERS.get(sort.kind, "show.stripped({})" if is_short else "show.spell({})").format(value)


def _argument(emitter: Emitter, element: Element, read: Callable[[Part], str]) -> str:
    target = element.target if isinstance(element, fm.Ref) else element
    if isinstance(target, fm.Constant):
        return emitter.value(target.value).text
    assert isinstance(target, fm.Variable)
    return read(target.part)
