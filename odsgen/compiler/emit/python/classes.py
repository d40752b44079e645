"""The classes of a generated module, decided down to their lines for the template to lay out."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from odsgen.compiler.emit.python import arguments
from odsgen.compiler.emit.python.accessors import SIZES_ATTRIBUTES, emit_accessors, sized_roles
from odsgen.compiler.emit.python.builders import emit_builder, emit_constructor
from odsgen.compiler.emit.python.conditions import returning, unless
from odsgen.compiler.emit.python.expressions import Emitter, accessor
from odsgen.compiler.emit.python.layout import tidied
from odsgen.compiler.emit.python.module import Module
from odsgen.compiler.emit.python.op_parser import emit_parser
from odsgen.compiler.emit.python.op_printer import emit_printer
from odsgen.compiler.emit.python.source import (
    Def,
    Lines,
    block,
    call,
    docstring,
    frozenset_of,
    string,
    tuple_of,
)
from odsgen.compiler.emit.python.type_syntax import emit_type_syntax, field
from odsgen.compiler.emit.python.verifier import emit_rules, emit_template, emit_verifiers
from odsgen.compiler.model import hook_results
from odsgen.compiler.model.branching import passed_groups
from odsgen.compiler.model.definitions import Interface, Method, Op, TypeDef, trait_names
from odsgen.compiler.model.expressions import Arity, Hook, Part, Role, in_call_order
from odsgen.compiler.model.locality import local_work
from odsgen.compiler.model.python_names import case_name, member_name, method_name, parameter_name, python_name
from odsgen.compiler.model.sorts import BOOL, Enum, Kind


class ClassView:
    """A class, for the template to lay out. `fields` are the statements before the methods."""

    def __init__(
        self,
        name: str,
        bases: Sequence[str],
        doc: str,
        fields: Sequence[str],
        methods: Sequence[Def] = (),
        decorator: str = "",
    ) -> None:
        self.name = name
        self.bases = bases
        self.doc = doc
        self.fields = tidied(fields)
        self.methods = methods
        self.decorator = "\n".join(tidied([decorator]))


def enum_class(enum: Enum) -> ClassView:
    options = [f"separator={string(enum.separator)}"] if enum.separator else []
    options += ["print_groups=True"] if enum.print_groups else []
    return ClassView(
        python_name(enum.name),
        ["ir.BitEnum" if enum.bits else "ir.Enum"],
        docstring(enum.summary, enum.description),
        [f"{case_name(word)} = {value}" for word, value in enum.cases],
        decorator=call("rt.keywords", *(string(word) for word, _ in enum.cases), *options),
    )


def interface_class(module: Module, interface: Interface) -> ClassView:
    methods = [_method(module, method) for method in interface.methods]
    doc = docstring(interface.summary, interface.description)
    return ClassView(python_name(interface.name), ["ir.Interface"], doc, ["__slots__ = ()"], methods)


def _method(module: Module, method: Method) -> Def:
    emitter = Emitter(module, lambda part: python_name(part.name) if part.role is Role.PARAMETER else accessor(part))
    names = [python_name(part.name) for part in method.parameters]
    emitter.namer.taken.update(names)
    returns = module.annotation(method.returns, optional=method.optional) if method.returns else "None"
    if method.body is None:
        body = ["raise NotImplementedError"]
    elif isinstance(method.body, Hook):
        wanted = hook_results.of_sort(method.returns, module.class_name, method.optional)
        body = [("return " if method.returns else "") + call(module.checked_hook(method.body, wanted), "self", *names)]
    elif method.returns == BOOL and not method.optional:
        body = returning(emitter.truth(method.body))
    else:
        code = emitter.value(method.body)
        unknown = "return None" if method.optional else f"raise rt.no_value(self, {string(method.name)})"
        body = [*unless(code.guards, unknown), *emitter.returning(code, returns)]
    annotations = (module.annotation(part.sort, optional=part.may_be_absent) for part in method.parameters)
    parameters = [f"{name}: {annotation}" for name, annotation in zip(names, annotations, strict=True)]
    return Def(
        method_name(method.name), ["self", *parameters], returns, body, docstring(method.summary, method.description)
    )


def type_class(module: Module, definition: TypeDef) -> ClassView:
    cls, own = definition.cls, [part for part in definition.parameters if part is not definition.own_type]
    bases = [
        "ir.DialectType" if cls.kind is Kind.TYPE else "ir.DialectAttribute",
        *["ir.TypedAttr"] * bool(definition.own_type),
    ]
    fields = [
        f"__slots__ = {tuple_of(sorted(string(parameter_name(part.name)) for part in own))}",
        f"__match_args__ = {tuple_of(string(parameter_name(part.name)) for part in definition.parameters)}",
        f"dialect = {string(module.dialect.name)}",
        f"mnemonic = {string(cls.mnemonic or '')}",
        *([f"traits = {frozenset_of(trait_names(definition.traits))}"] if definition.traits else []),
        *(
            f"{parameter_name(p.name)}: {module.annotation(p.sort, optional=p.may_be_absent)}"
            for p in definition.parameters
        ),
    ]
    methods = [_getter(module, definition), *_type_verifier(module, definition), *emit_type_syntax(module, definition)]
    doc = docstring(definition.summary, definition.description, *map(_example, definition.examples))
    return ClassView(python_name(cls.name), bases, doc, fields, methods)


def _getter(module: Module, definition: TypeDef) -> Def:
    names = {part: parameter_name(part.name) for part in definition.parameters}
    emitter, body = Emitter(module, may_raise=True), list[str]()
    for part, name in names.items():
        body += arguments.check_in_place(
            module, part, name, "cls", emitter.value(part.default).text if part.default else None
        )
    body += [call("return rt.interned", "cls", *(f"{name}={name}" for name in names.values()))]
    declared = [arguments.declare(module, part, names[part]) for part in in_call_order(definition.parameters)]
    doc = (
        docstring("The one instance with these parameters. Raises `ValueError` if they break a rule.") if names else ""
    )
    return Def("get", ["cls", *declared], python_name(definition.cls.name), body, doc, "classmethod")


def _type_verifier(module: Module, definition: TypeDef) -> Iterator[Def]:
    constrained = [(part, part.constraint) for part in definition.parameters if part.constraint]
    body = [call("rt.check_parameter", string(p.name), field(p), module.constraint(c)) for p, c in constrained]
    body += emit_rules(Emitter(module, field), definition.rules, "ValueError")
    if "verify" in definition.hooks:
        body.append(f"{module.hook(definition.hooks['verify'])}(self)")
    if body:
        yield Def("_verify", ["self"], "None", body)


def _example(text: str) -> str:
    return "\n".join(f"    {line}" for line in text.split("\n")).join(("Example:\n\n", ""))


def op_class(module: Module, op: Op) -> ClassView:
    bases = ["ir.Operation", *(module.qualified(interface.dialect, interface.name) for interface in op.interfaces)]
    methods = [
        module.shared(emit_constructor, op),
        *(emit_builder(module, op, builder) for builder in op.builders),
        *module.shared(emit_accessors, op),
        *(_method(module, method) for method in op.methods),
        _defaults(module, op),
        *module.shared(emit_verifiers, op),
        emit_parser(module, op),
        module.shared(emit_printer, op),
        _result_names(module, op),
        _delegate(module, op, "argument_names", "Iterable[tuple[ir.Value, str]]"),
    ]
    doc = docstring(op.summary, op.description, *map(_example, op.examples))
    return ClassView(
        python_name(op.class_name), bases, doc, list(_op_fields(module, op)), [method for method in methods if method]
    )


def _op_fields(module: Module, op: Op) -> Iterator[str]:
    attributes = op.of_role(Role.ATTRIBUTE)
    properties = [*(part.name for part in attributes), *(SIZES_ATTRIBUTES[role] for role in sized_roles(op))]
    unstored = [part.name for part in attributes if not part.stores_default]
    yield "__slots__ = ()"
    if matched := [string(member_name(part.name)) for part in op.arguments if part.role is not Role.RESULT]:
        yield f"__match_args__ = {tuple_of(matched)}"
    yield f"name = {string(op.name)}"
    for name, words in (
        ("traits", trait_names(op.traits)),
        ("_property_names", properties),
        ("_unstored_defaults", unstored),
    ):
        if words:
            yield f"{name} = {frozenset_of(words)}"
    if op.default_dialect:
        yield f"_default_dialect = {string(op.default_dialect)}"
    if local := local_work(op):
        yield f"_local = {tuple_of(map(string, local))}"
    if groups := passed_groups(op):
        sizes = (string(part.sizes_attribute) if part.sizes_attribute else "None" for part in groups)
        yield f"_passed_groups = {tuple_of(sizes)}"


def _defaults(module: Module, op: Op) -> Def | None:
    """As in MLIR, sizes that are not given are zero."""
    emitter = Emitter(module, may_raise=True)
    entries = {part.name: emitter.value(part.default).text for part in op.of_role(Role.ATTRIBUTE) if part.default}
    entries |= {SIZES_ATTRIBUTES[role]: call("rt.sizes", *"0" * len(op.of_role(role))) for role in sized_roles(op)}
    body = ["return {", *(f"    {string(name)}: {value}," for name, value in entries.items()), "}"]
    return Def("_defaults", [], "dict[str, ir.Attribute]", body, decorator="staticmethod") if entries else None


def _result_names(module: Module, op: Op) -> Def | None:
    returns = "Iterable[tuple[ir.Value, str]]"
    if "result_names" in op.hooks or not op.result_names:
        return _delegate(module, op, "result_names", returns)
    emitter, body = Emitter(module), list[str]()
    for part, template in op.result_names:
        body += _name_result(part, emit_template(emitter, template, "rt.name"))
    return Def("_result_names", ["self"], returns, body)


def _name_result(part: Part, name: str) -> Lines:
    """Of a variadic result, the first stands for all."""
    if part.arity is Arity.ONE:
        return [f"yield {accessor(part)}, {name}"]
    first = f"{accessor(part)}[0]" if part.is_list else accessor(part)
    return block(f"if {accessor(part)}", [f"yield {first}, {name}"])


def _delegate(module: Module, op: Op, hook: str, returns: str) -> Def | None:
    return (
        Def(f"_{hook}", ["self"], returns, [f"return {module.checked_hook(op.hooks[hook], hook_results.NAMES)}(self)"])
        if hook in op.hooks
        else None
    )
