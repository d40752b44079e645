"""A dialect's module as text: the views of all its classes, through the templates."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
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
from odsgen.compiler.emit.python.meanings import emit_meanings, emit_meanings_from, emit_runners
from odsgen.compiler.emit.python.module import Module
from odsgen.compiler.emit.python.op_classes import emit_op
from odsgen.compiler.emit.python.parts import class_names, common_name, public_names, split
from odsgen.compiler.emit.python.patterns import emit_rewrites
from odsgen.compiler.emit.python.private_names import Namer
from odsgen.compiler.emit.python.type_classes import emit_enum, emit_type
from odsgen.compiler.emit.templating import STOCK, Templates
from odsgen.compiler.frozen import replace
from odsgen.compiler.model.definitions import Dialect
from odsgen.compiler.model.python_names import module_name, part_docstring, python_name
from odsgen.limits import deep_recursion

PRELUDE = "prelude"
_OP_TEMPLATE = "python/op.py.jinja"


def render_module(dialect: Dialect, *, output: Path | None = None, templates: Templates = STOCK) -> str:
    """`output` is the folder that it is for: in a package, type checkers are shown relative imports.

    The text is valid Python, or else this raises `TemplateError`.
    """
    return _render(Module(dialect, output), templates, {})


def render_modules(dialect: Dialect, *, output: Path, templates: Templates = STOCK) -> dict[str, str]:
    """The same by the module's name, with the parts of a large dialect, and what ops compute, in modules of their own.

    Outside a package, and for a user's templates, a module may be relied on to be whole.
    """
    name = module_name(dialect.name)
    if templates.folders or not (output / "__init__.py").is_file():
        return {name: render_module(dialect, output=output, templates=templates)}
    parts, rest = split(dialect), replace(dialect, enums=(), types=(), attributes=(), ops=())
    no_classes = replace(rest, interfaces=())
    common = Module(dialect, output, no_classes) if parts else None
    texts = {part: _render(Module(dialect, output, held, common), templates, None) for part, held in parts.items()}
    apart = Namer(taken=parts).fresh(f"_{name}_meanings") if any(op.meaning for op in dialect.ops) else None
    if apart:
        texts[apart] = _render(Module(dialect, output, no_classes), templates, None, apart)
    texts = {name: _render(Module(dialect, output, rest if parts else None, common), templates, parts, apart), **texts}
    return texts | {common_name(dialect): _render(common, templates, None)} if common else texts


def _render(module: Module, templates: Templates, parts: Mapping[str, Dialect] | None, apart: str | None = None) -> str:
    """`parts` is None for a module that is one itself. `apart` names the part that has the meanings."""
    with deep_recursion():
        module.replaced_blocks = templates.replaced_blocks(_OP_TEMPLATE)
        # A user's template is given each op whole, as it may write something else for each.
        view = _module_view(module, parts, apart, shares_bases=not templates.replaces(_OP_TEMPLATE))
        values = {"dialect": plain.DialectView(module.dialect), "module": view}
        return templates.render_python("python/module.py.jinja", module.dialect.span, **values)


def _tables(module: Module, apart: str | None, *, is_part: bool) -> list[views.Table]:
    if is_part:
        return [emit_meanings(module)] if apart else []
    tables = [emit_runners(module)] if module.dialect.rewrites.runners else []
    if any(op.meaning for op in module.dialect.ops):
        tables.append(emit_meanings_from(apart) if apart else emit_meanings(module))
    return tables


def _module_view(
    module: Module, parts: Mapping[str, Dialect] | None, apart: str | None, *, shares_bases: bool
) -> views.ModuleCode:
    dialect, held, printer, imports = module.dialect, module.held, module.printer, module.imports
    enums = [(plain.EnumView(enum), emit_enum(module, enum)) for enum in held.enums]
    types = [(plain.TypeView(each), emit_type(module, each)) for each in held.types]
    attributes = [(plain.TypeView(each), emit_type(module, each)) for each in held.attributes]
    codes = [emit_op(module, op) for op in held.ops]
    classes = with_bases(held.ops, codes, module.private) if shares_bases else zip(held.ops, codes, strict=True)
    ops = [(plain.OpView(op) if op else None, code) for op, code in classes]
    functions = [emit_function(module, op) for op in held.ops]
    interfaces = [(plain.InterfaceView(each), emit_interface(module, each)) for each in held.interfaces]
    is_part = parts is None
    checked = () if is_part else dialect.discardable_attributes
    discardable = {each.name: emit_discardable(module, each) for each in checked}
    signature_check = None if is_part else of_signature_attributes(module)
    tables = _tables(module, apart, is_part=is_part)
    rewrites = None if is_part else emit_rewrites(module)

    registration = py.named(
        module="__name__",
        **({} if is_part else _registered(dialect, are_lazy=bool(parts))),
        check_signature_attribute=signature_check.name if signature_check else None,
        only_on_arguments=py.texts(dialect.only_on_arguments) if dialect.only_on_arguments else None,
        discardable_attributes=py.dict_of((key, code.name) for key, code in discardable.items())
        if discardable
        else None,
        rewrites="_rewrites" if rewrites else None,
        **{table.name.lstrip("_"): table.name for table in tables},
        opaque=py.flag(dialect.opaque),
        unknown_ops=py.flag(dialect.unknown_ops),
        partial=py.flag(dialect.partial),
    )
    registers = dialect.name != PRELUDE and not is_part
    public = [] if is_part else _in_linters_order([*["DIALECT"] * registers, *public_names(dialect)])
    exported = py.Display("[]", tuple(map(py.Text, public)))
    beside = imports.listed(late=False, beside=True)
    needs_support = (
        enums or types or attributes or ops or beside or (rewrites and rewrites.beside) or "rt" in printer.names_read
    )
    needs_support = needs_support or any(table.beside for table in tables)
    needs_support = needs_support or any(helper.decorator for helper in module.helpers)
    statements = ["from odsgen import ir", *(item.statement for item in imports.listed(late=False, beside=False))]
    statements += ["from odsgen.ir import support as rt"] if needs_support else []
    statements += ["from odsgen.ir.parts import Parts as _Parts"] if parts else []
    summary = part_docstring(dialect.name) if is_part else dialect.summary or f"The {dialect.name} dialect."
    anything = module.anything() if rewrites or tables else ""
    return views.ModuleCode(
        source=string(held.path.name)[1:-1],
        docstring=docstring(summary, "" if is_part else dialect.description),
        imports=[*sorted(statements), *imports.of_own_module(), *imports.of_helpers(common_name(dialect), printer)],
        checker_imports=imports.checker_groups(),
        beside=beside,
        exported="" if is_part else printer.expression(exported, 0, len("__all__ = ")),
        enums=enums,
        interfaces=interfaces,
        types=types,
        attributes=attributes,
        ops=ops,
        aliased=[name for name in class_names(held) if name in module.hidden],
        constraints=[helper for helper in module.helpers if helper.decorator],
        functions=[
            *functions,
            *(helper for helper in module.helpers if not helper.decorator),
            *([signature_check] if signature_check else []),
        ],
        discardable_attributes=list(discardable.values()),
        rewrites=rewrites,
        anything=anything,
        tables=tables,
        registration=printer.arguments([py.Text(dialect.name), *registration], 0, len("DIALECT = ir.Dialect()"))
        if registers
        else "",
        parts=[(name, public_names(part)) for name, part in (parts or {}).items()],
    )


def _registered(dialect: Dialect, *, are_lazy: bool) -> dict[str, py.Expr]:
    """The classes that IR text can name."""
    kinds = {
        "ops": {op.name: op.class_name for op in dialect.ops},
        "types": {each.cls.mnemonic or "": each.cls.name for each in dialect.types},
        "attributes": {each.cls.mnemonic or "": each.cls.name for each in dialect.attributes},
    }

    def listed(classes: dict[str, str]) -> py.Expr:
        if not are_lazy:
            return py.Display("[]", tuple(map(python_name, classes.values())))
        return py.call("_parts.classes", py.dict_of((key, py.Text(python_name(name))) for key, name in classes.items()))

    return {kind: listed(classes) for kind, classes in kinds.items() if classes}


def _in_linters_order(names: Iterable[str]) -> list[str]:
    """Constants, classes, then functions, with numbers in numeric order."""

    def key(name: str) -> tuple[int, list[str]]:
        kind = 0 if name.isupper() and len(name) > 1 else 1 if name[0].isupper() else 2
        return kind, [piece.zfill(20) if piece.isdigit() else piece for piece in re.split(r"(\d+)", name)]

    return sorted(names, key=key)
