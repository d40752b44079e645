"""A dialect's module as text: the views of all its classes, through the templates."""

from __future__ import annotations

import re
from collections.abc import Iterable
from itertools import chain
from pathlib import Path

from odsgen.compiler.emit import views as plain
from odsgen.compiler.emit.python import views
from odsgen.compiler.emit.python.bases import with_bases
from odsgen.compiler.emit.python.builders import emit_function
from odsgen.compiler.emit.python.code import tree as py
from odsgen.compiler.emit.python.code.literals import docstring, string
from odsgen.compiler.emit.python.discardable import emit_discardable
from odsgen.compiler.emit.python.helpers import of_signature_attributes
from odsgen.compiler.emit.python.interfaces import emit_interface
from odsgen.compiler.emit.python.module import Module
from odsgen.compiler.emit.python.op_classes import emit_op
from odsgen.compiler.emit.python.patterns import emit_rewrites
from odsgen.compiler.emit.python.type_classes import emit_enum, emit_type
from odsgen.compiler.emit.templating import STOCK, Templates
from odsgen.compiler.model.definitions import Dialect
from odsgen.limits import deep_recursion

PRELUDE = "prelude"


def render_module(dialect: Dialect, *, output: Path | None = None, templates: Templates = STOCK) -> str:
    """`output` is the folder that it is for: in a package, type checkers are shown relative imports.

    The text is valid Python, or else this raises `TemplateError`.
    """
    with deep_recursion():
        # A user's template is given each op whole, as it may write something else for each.
        view = _module_view(Module(dialect, output), shares_bases=not templates.replaces("python/op.py.jinja"))
        values = {"dialect": plain.DialectView(dialect), "module": view}
        return templates.render_python("python/module.py.jinja", dialect.span, **values)


def _module_view(module: Module, *, shares_bases: bool) -> views.ModuleCode:
    dialect, printer, imports = module.dialect, module.printer, module.imports
    enums = [(plain.EnumView(enum), emit_enum(module, enum)) for enum in dialect.enums]
    types = [(plain.TypeView(each), emit_type(module, each)) for each in dialect.types]
    attributes = [(plain.TypeView(each), emit_type(module, each)) for each in dialect.attributes]
    codes = [emit_op(module, op) for op in dialect.ops]
    classes = with_bases(dialect.ops, codes, module.private) if shares_bases else zip(dialect.ops, codes, strict=True)
    ops = [(plain.OpView(op) if op else None, code) for op, code in classes]
    functions = [emit_function(module, op) for op in dialect.ops]
    interfaces = [(plain.InterfaceView(each), emit_interface(module, each)) for each in dialect.interfaces]
    discardable = {each.name: emit_discardable(module, each) for each in dialect.discardable_attributes}
    signature_check = of_signature_attributes(module)
    rewrites = emit_rewrites(module)

    registered = {
        "ops": [code.class_name for code in codes],
        "types": [view.class_name for view, _ in types],
        "attributes": [view.class_name for view, _ in attributes],
    }
    registration = py.named(
        module="__name__",
        **{key: py.Display("[]", tuple(names)) for key, names in registered.items() if names},
        check_signature_attribute=signature_check.name if signature_check else None,
        only_on_arguments=py.texts(dialect.only_on_arguments) if dialect.only_on_arguments else None,
        discardable_attributes=py.dict_of((key, code.name) for key, code in discardable.items())
        if discardable
        else None,
        rewrites="_rewrites" if rewrites else None,
        opaque=py.flag(dialect.opaque),
        partial=py.flag(dialect.partial),
    )
    registers = dialect.name != PRELUDE
    class_names = [
        *(view.class_name for view, _ in enums),
        *(view.class_name for view, _ in interfaces),
        *chain(*registered.values()),
    ]
    exported = _in_linters_order([*["DIALECT"] * registers, *class_names, *(each.name for each in functions)])
    beside = imports.listed(late=False, beside=True)
    needs_support = (
        enums or types or attributes or ops or beside or (rewrites and rewrites.beside) or "rt" in printer.names_read
    )
    needs_support = needs_support or any(helper.decorator for helper in module.helpers)
    statements = ["from odsgen import ir", *(item.statement for item in imports.listed(late=False, beside=False))]
    statements += ["from odsgen.ir import support as rt"] if needs_support else []
    return views.ModuleCode(
        source=string(dialect.path.name)[1:-1],
        docstring=docstring(dialect.summary or f"The {dialect.name} dialect.", dialect.description),
        imports=sorted(statements),
        checker_imports=imports.checker_groups(),
        beside=beside,
        exported=printer.expression(py.Display("[]", tuple(map(py.Text, exported))), 0, len("__all__ = ")),
        enums=enums,
        interfaces=interfaces,
        types=types,
        attributes=attributes,
        ops=ops,
        aliased=[name for name in class_names if name in module.hidden],
        functions=[*functions, *module.helpers, *([signature_check] if signature_check else [])],
        discardable_attributes=list(discardable.values()),
        rewrites=rewrites,
        registration=printer.arguments([py.Text(dialect.name), *registration], 0, len("DIALECT = ir.Dialect()"))
        if registers
        else "",
    )


def _in_linters_order(names: Iterable[str]) -> list[str]:
    """Constants, classes, then functions, with numbers in numeric order."""

    def key(name: str) -> tuple[int, list[str]]:
        kind = 0 if name.isupper() and len(name) > 1 else 1 if name[0].isupper() else 2
        return kind, [piece.zfill(20) if piece.isdigit() else piece for piece in re.split(r"(\d+)", name)]

    return sorted(names, key=key)
