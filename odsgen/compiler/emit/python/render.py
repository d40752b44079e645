"""A dialect's module as text."""

from __future__ import annotations

import re
from collections.abc import Iterable
from pathlib import Path

from odsgen.compiler.emit.python.builders import emit_function
from odsgen.compiler.emit.python.classes import ClassView, enum_class, interface_class, op_class, type_class
from odsgen.compiler.emit.python.layout import STRING
from odsgen.compiler.emit.python.module import Import, Module
from odsgen.compiler.emit.python.patterns import rewrites_view
from odsgen.compiler.emit.python.source import Def, docstring, string
from odsgen.compiler.emit.python.verifier import emit_signature_check
from odsgen.compiler.emit.templating import render
from odsgen.compiler.model.definitions import Dialect
from odsgen.limits import deep_recursion

PRELUDE = "prelude"

_STRINGS = re.compile(f"(f(?:{STRING}))|{STRING}")  # An f-string holds code, so it is kept.


def render_module(dialect: Dialect, *, output: Path | None = None) -> str:
    """`output` is the folder that it is for: in a package, type checkers are shown relative imports."""
    module = Module(dialect, output)
    with deep_recursion():
        types = [type_class(module, definition) for definition in dialect.types]
        attributes = [type_class(module, definition) for definition in dialect.attributes]
        ops = [op_class(module, op) for op in dialect.ops]
        functions = [emit_function(module, op) for op in dialect.ops]
        interfaces = [interface_class(module, interface) for interface in dialect.interfaces]
        signature_check = emit_signature_check(module)
        module.helpers += [signature_check] if signature_check else []
        rewrites = rewrites_view(module)
    classes = [*map(enum_class, dialect.enums), *interfaces, *types, *attributes, *ops]
    registers = dialect.name != PRELUDE
    imports = sorted(module.imports.values(), key=lambda item: item.module)
    words = _words_in(classes, [*functions, *module.helpers, *(rewrites.matchers if rewrites else ())])
    imports_late = bool(rewrites and rewrites.beside)
    words |= {"rt"} if imports_late or any(item.is_beside for item in imports) else set()
    exported = ["DIALECT"] * registers + [view.name for view in classes] + [function.name for function in functions]
    support = ["from odsgen.ir import support as rt"] if "rt" in words else []
    return render(
        "python/module.py.jinja",
        source=string(dialect.path.name)[1:-1],
        doc=docstring(dialect.summary or f"The {dialect.name} dialect.", dialect.description),
        imports=sorted(
            ["from odsgen import ir", *support, *(item.statement for item in imports if not item.is_beside)]
        ),
        checker_imports=_checker_imports(words, [item for item in imports if item.is_beside]),
        beside=[(item.alias, string(item.module)) for item in imports if item.is_beside],
        exported=[string(name) for name in _exported(exported)],
        imports_late=imports_late,
        rewrites=rewrites,
        classes=classes,
        hidden=module.hidden,
        functions=[*functions, *module.helpers],
        registers=registers,
        name=string(dialect.name),
        members={key: views for key, views in {"ops": ops, "types": types, "attributes": attributes}.items() if views},
        partial=dialect.partial,
        opaque=dialect.opaque,
        signature_check=signature_check,
    )


def _words_in(classes: Iterable[ClassView], functions: Iterable[Def]) -> set[str]:
    """The names that the code uses, to import only those."""
    lines = [line for cls in classes for line in (cls.decorator, *cls.fields)]
    for definition in (*functions, *(method for cls in classes for method in cls.methods)):
        lines += [definition.decorator, definition.returns, *definition.parameters, *definition.body]
    return {
        word
        for word in ("rt", "Any", "Iterable", "Sequence")
        if any(_uses(line, word) for line in lines if word in line)
    }


def _uses(line: str, word: str) -> bool:
    return re.search(rf"(?<![\w.]){word}\b", _STRINGS.sub(r"\1", line)) is not None


def _checker_imports(words: set[str], beside: list[Import]) -> list[list[str]]:
    """Groups of imports that only type checkers run."""
    abstract = sorted(words & {"Iterable", "Sequence"})
    standard = [f"from collections.abc import {', '.join(abstract)}"] if abstract else []
    standard += ["from typing import Any"] if "Any" in words else []
    statements = sorted((item.statement for item in beside), key=lambda text: (text.startswith("from"), text))
    relative = [text for text in statements if text.startswith("from .")]
    return [group for group in (standard, [text for text in statements if text not in relative], relative) if group]


def _exported(names: Iterable[str]) -> list[str]:
    """Constants, classes, then functions, with numbers in numeric order: as linters sort `__all__`."""

    def key(name: str) -> tuple[int, list[str]]:
        kind = 0 if name.isupper() and len(name) > 1 else 1 if name[0].isupper() else 2
        return kind, [piece.zfill(20) if piece.isdigit() else piece for piece in re.split(r"(\d+)", name)]

    return sorted(names, key=key)
