"""A module's `_rewrites` function, which holds its patterns and imports its fold hooks only when a pass asks."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence

from odsgen.compiler import frozen
from odsgen.compiler.emit.python.module import Import, Module
from odsgen.compiler.emit.python.pattern_matchers import emit_pattern, op_class_name
from odsgen.compiler.emit.python.private_names import Namer, private_name
from odsgen.compiler.emit.python.source import Def, call, string


@frozen.entity
class RewritesView:
    imports: Sequence[str]
    beside: Sequence[Import]
    matchers: Sequence[Def]
    constants: Sequence[str]
    folds: Sequence[str]
    patterns: Sequence[str]


def rewrites_view(module: Module) -> RewritesView | None:
    """Call it last: what only it imports is taken out of the module's imports."""
    rewrites, namer, eager = module.dialect.rewrites, Namer(), set(module.imports)
    matchers, patterns = [], []
    for pattern in rewrites.patterns:
        matchers.append(emit_pattern(module, pattern, namer.fresh(f"apply{private_name(pattern.name)}")))
        options = [f"name={string(pattern.name)}", *[f"benefit={pattern.benefit}"] * (pattern.benefit != 1)]
        patterns.append(call("declared.Pattern", op_class_name(module, pattern.match.op), matchers[-1].name, *options))
    patterns += [
        call("declared.Pattern", op_class_name(module, op), module.hook(h)) for op, h in rewrites.canonicalizers
    ]
    folds = [f"{op_class_name(module, op)}: {module.hook(hook)}" for op, hook in rewrites.folds]
    constants = [op_class_name(module, op) for op in rewrites.constants]
    if not (patterns or folds or constants):
        return None
    late = _take_imports(module, set(module.imports) - eager)
    statements = sorted(
        ["from odsgen.rewrite import declared", *(item.statement for item in late if not item.is_beside)]
    )
    return RewritesView(statements, [item for item in late if item.is_beside], matchers, constants, folds, patterns)


def _take_imports(module: Module, names: Iterable[str]) -> list[Import]:
    """Those of the imports that no function at the top of the module needs."""
    words = {word for helper in module.helpers for line in helper.body for word in re.findall(r"\w+", line)}
    return [module.imports.pop(name) for name in sorted(names) if module.imports[name].alias not in words]
