"""The class of an op: its fields, and its members from the modules that make each."""

from __future__ import annotations

from odsgen.compiler.emit.python import verifier, views
from odsgen.compiler.emit.python.accessors import SIZES_ATTRIBUTES, sized_roles
from odsgen.compiler.emit.python.builders import emit_builder, emit_constructor
from odsgen.compiler.emit.python.code import tree as py
from odsgen.compiler.emit.python.code.conditions import ALWAYS, when
from odsgen.compiler.emit.python.code.literals import docstring
from odsgen.compiler.emit.python.interfaces import emit_method
from odsgen.compiler.emit.python.module import Module
from odsgen.compiler.emit.python.op_parser import emit_parser
from odsgen.compiler.emit.python.op_printer import emit_printer
from odsgen.compiler.emit.python.rules import emit_name
from odsgen.compiler.emit.python.setters import emit_accessors
from odsgen.compiler.emit.python.translator import Translator, accessor
from odsgen.compiler.model import hook_results
from odsgen.compiler.model.branching import passed_groups
from odsgen.compiler.model.definitions import Dormant, Op, trait_names
from odsgen.compiler.model.expressions import Arity, Role
from odsgen.compiler.model.locality import guarded_name, local_work
from odsgen.compiler.model.python_names import member_name, python_name

_BLOCK_OF_WORK = {
    "parse": "parser",
    "verdict": "verifier",
    "outline": "verifier",
    "text": "printer",
    "names": "names",
    "namelessness": "names",
}


def emit_op(module: Module, op: Op) -> views.OpCode:
    return views.OpCode(
        class_name=python_name(op.class_name),
        superclasses=("ir.Operation", *(module.qualified(each.dialect, each.name) for each in op.interfaces)),
        docstring=docstring(op.summary, op.description, examples=op.examples),
        fields=_fields(module, op),
        constructor=module.shared(emit_constructor, op),
        builders=tuple(emit_builder(module, op, builder) for builder in op.builders),
        accessors=module.shared(emit_accessors, op),
        methods=tuple(emit_method(module, method) for method in op.methods),
        defaults=module.shared(_defaults, op),
        attribute_constraints=module.shared(verifier.emit_attribute_constraints, op),
        verifier=module.shared(verifier.emit_verifier, op),
        regions_verifier=module.shared(verifier.emit_regions_verifier, op),
        symbols_verifier=module.shared(verifier.emit_symbols_verifier, op),
        parser=emit_parser(module, op),
        printer=module.shared(emit_printer, op),
        result_names=_names_by_hook(module, op, "result_names") or _result_names(module, op),
        argument_names=_names_by_hook(module, op, "argument_names"),
    )


def _fields(module: Module, op: Op) -> tuple[views.Field, ...]:
    attributes = op.of_role(Role.ATTRIBUTE)
    matched = [member_name(part.name) for part in op.arguments if part.role is not Role.RESULT]
    properties = [*(part.name for part in attributes), *(SIZES_ATTRIBUTES[role] for role in sized_roles(op))]
    unstored = [part.name for part in attributes if not part.stores_default]
    local = [work for work in local_work(op) if _BLOCK_OF_WORK[work] not in module.replaced_blocks]
    groups = passed_groups(op)
    sizes = (py.Text(part.sizes_attribute) if part.sizes_attribute else "None" for part in groups)
    return module.fields(
        __match_args__=py.texts(matched) if matched else None,
        traits=py.frozenset_of(trait_names(op.traits)) if op.traits else None,
        _property_names=py.frozenset_of(properties) if properties else None,
        _unstored_defaults=py.frozenset_of(unstored) if unstored else None,
        _default_dialect=py.Text(op.default_dialect) if op.default_dialect else None,
        _missing_syntax=py.Text(_missing_syntax(op.dormant)) if op.dormant else None,
        _local=py.texts(local) if local else None,
        _passed_groups=py.tuple_of(sizes) if groups else None,
    )


def _missing_syntax(dormant: Dormant) -> str:
    directives = (f"the directive custom<{name}>" for name in dormant.directives)
    return " and ".join([*directives, *(f"a rule that gives the type of '{part.name}'" for part in dormant.types)])


def _defaults(module: Module, op: Op) -> str:
    """As in MLIR, sizes that are not given are zero."""
    translator, printer = Translator(module), module.printer
    entries = [(part.name, translator.constant(part.default)) for part in op.of_role(Role.ATTRIBUTE) if part.default]
    entries += [(SIZES_ATTRIBUTES[role], py.call("rt.sizes", *"0" * len(op.of_role(role)))) for role in sized_roles(op)]
    beside = len("_defaults = rt.on_demand(lambda: )")
    return printer.function(lambda: printer.expression(py.dict_of(entries), 1, beside)) if entries else ""


def _result_names(module: Module, op: Op) -> str:
    """Of a variadic result, the first stands for all."""
    translator = Translator(module)
    body: py.Statements = []
    for part, written in op.result_names:
        condition, template = guarded_name(written) or (None, written)
        named = py.tuple_of(
            [py.item(accessor(part), 0) if part.is_list else accessor(part), emit_name(translator, template)]
        )
        suggestion = when(translator.holds(condition) if condition else ALWAYS, [py.Simple("yield", named)])
        body += when(ALWAYS if part.arity is Arity.ONE else accessor(part), suggestion)
    return _naming(module, body)


def _names_by_hook(module: Module, op: Op, hook: str) -> str:
    if hook not in op.hooks:
        return ""
    return _naming(module, [py.returning(py.call(module.checked_hook(op.hooks[hook], hook_results.NAMES), "self"))])


def _naming(module: Module, body: py.Statements) -> str:
    if body:
        module.typing("Iterable")  # For the template's signature.
    return module.code(body)
