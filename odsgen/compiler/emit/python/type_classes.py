"""The classes of a dialect's types, attributes and enums."""

from __future__ import annotations

from odsgen.compiler.emit.python import arguments, views
from odsgen.compiler.emit.python.builder_steps import BuilderSteps
from odsgen.compiler.emit.python.code import tree as py
from odsgen.compiler.emit.python.code.literals import docstring
from odsgen.compiler.emit.python.interfaces import emit_method
from odsgen.compiler.emit.python.module import Module
from odsgen.compiler.emit.python.rules import emit_name, emit_rules
from odsgen.compiler.emit.python.translator import Translator
from odsgen.compiler.emit.python.type_parser import emit_type_parser
from odsgen.compiler.emit.python.type_printer import emit_type_printer, field
from odsgen.compiler.model.definitions import Builder, TypeDef, trait_names
from odsgen.compiler.model.expressions import Arity, in_call_order
from odsgen.compiler.model.python_names import parameter_name, python_name
from odsgen.compiler.model.sorts import Enum


def emit_enum(module: Module, enum: Enum) -> views.EnumCode:
    options = py.named(
        separator=py.Text(enum.separator) if enum.separator else None,
        print_groups=py.flag(enum.print_groups),
        synonyms=py.dict_of((word, py.Text(case)) for word, case in enum.synonyms) if enum.synonyms else None,
    )
    keywords = module.printer.arguments(
        [*(py.Text(word) for word, _ in enum.cases), *options], 0, len("@rt.keywords()")
    )
    return views.EnumCode(docstring(enum.summary, enum.description), keywords, _keyword_alias(module, enum))


def _keyword_alias(module: Module, enum: Enum) -> str:
    if not arguments.has_keyword_alias(enum):
        return ""
    head = f"Keyword: {module.typing('TypeAlias')} = {module.typing('Literal')}"
    words = [py.Text(word) for word, _ in (*enum.cases, *enum.synonyms)]
    return f"{head}[{module.printer.arguments(words, 2, len(f'{head}[]'))}]"


def emit_type(module: Module, definition: TypeDef) -> views.TypeCode:
    names, printer = {part: parameter_name(part.name) for part in definition.parameters}, module.printer
    fields = module.fields(
        __slots__=py.texts(sorted(name for part, name in names.items() if part is not definition.own_type)),
        __match_args__=py.texts(names.values()),
        dialect=py.Text(module.dialect.name),
        mnemonic=py.Text(definition.cls.mnemonic or ""),
        traits=py.frozenset_of(trait_names(definition.traits)) if definition.traits else None,
    )
    constraints = [
        py.do("rt.check_parameter", py.Text(part.name), field(part), module.constraint(part.constraint))
        for part in definition.parameters
        if part.constraint
    ]
    rules = emit_rules(Translator(module, field), definition.rules, "ValueError")
    hook = module.hook(definition.hooks["verify"]) if "verify" in definition.hooks else ""
    alias = definition.alias
    return views.TypeCode(
        is_typed=definition.own_type is not None,
        docstring=docstring(definition.summary, definition.description, examples=definition.examples),
        fields=fields,
        parameters=[
            views.Field(name, module.annotation(p.sort, optional=p.may_be_absent)) for p, name in names.items()
        ],
        get=_getter(module, definition),
        constraints=module.code(constraints),
        rules=printer.function(lambda: views.Stage([code.view(printer) for code in rules], hook)),
        parser=emit_type_parser(module, definition),
        printer=emit_type_printer(module, definition),
        interfaces=[module.qualified(each.dialect, each.name) for each in definition.interfaces],
        builders=[_builder(module, definition, builder) for builder in definition.builders],
        methods=[emit_method(module, method) for method in definition.methods],
        alias=module.code([py.returning(emit_name(Translator(module, field), alias))]) if alias else "",
    )


def _getter(module: Module, definition: TypeDef) -> views.Function:
    names = {part: parameter_name(part.name) for part in definition.parameters}
    translator = Translator(module, taken=names.values())
    body: py.Statements = []
    for part, name in names.items():
        body += arguments.check_in_place(module, part, name, "cls", translator.default(part))
    body.append(py.returning(py.call("rt.interned", "cls", **{name: name for name in names.values()})))
    declared = [arguments.declare(module, part, names[part]) for part in in_call_order(definition.parameters)]
    return module.function_view("get", ["cls", *declared], python_name(definition.cls.name), body)


def _builder(module: Module, definition: TypeDef, builder: Builder) -> views.Function:
    names = {part: parameter_name(part.name) for part in builder.parameters}
    steps = BuilderSteps(Translator(module, names.__getitem__, taken=names.values()), builder)
    if builder.calls:
        target, values = builder.calls
        made = py.call(f"cls.{parameter_name(target)}", *(steps.computed(target, value) for value in values))
    else:
        given = {
            parameter_name(part.name): steps.computed(part.name, value, optional=part.arity is Arity.OPTIONAL)
            for part, value in builder.sets
        }
        made = py.call("cls.get", *py.named(**given))
    return module.function_view(
        parameter_name(builder.name),
        ["cls", *(arguments.declare(module, part, names[part]) for part in in_call_order(builder.parameters))],
        module.class_name(definition.cls),
        [*steps.statements, py.returning(made)],
        docstring(builder.summary, builder.description),
    )
