"""A module's `_rewrites` function, which has its patterns and passes, and imports its fold hooks only when asked."""

from __future__ import annotations

from odsgen.compiler.emit.python import views
from odsgen.compiler.emit.python.code import tree as py
from odsgen.compiler.emit.python.module import Module
from odsgen.compiler.emit.python.pattern_matchers import emit_pattern, emit_producers, op_class_name
from odsgen.compiler.emit.python.private_names import Namer, private_name
from odsgen.compiler.model.patterns import Pass


def emit_rewrites(module: Module) -> views.Rewrites | None:
    rewrites, namer = module.dialect.rewrites, Namer(module.global_names)
    with module.imports.late():
        matchers, arguments = [], {}
        for pattern in rewrites.all_patterns:
            matchers.append(emit_pattern(module, pattern, namer.fresh(f"apply{private_name(pattern.name)}")))
            options = py.named(
                name=py.Text(pattern.name),
                benefit=None if pattern.benefit == 1 else str(pattern.benefit),
                producers=emit_producers(module, pattern),
            )
            arguments[pattern] = [op_class_name(module, pattern.match.op), matchers[-1].name, *options]
        patterns = [arguments[pattern] for pattern in rewrites.patterns]
        passes = [_pass(module, each, [arguments[pattern] for pattern in each.patterns]) for each in rewrites.passes]
        patterns += [[op_class_name(module, op), module.hook(hook)] for op, hook in rewrites.canonicalizers]
        folds = [views.Field(op_class_name(module, op), module.hook(hook)) for op, hook in rewrites.folds]
        constants = [op_class_name(module, op) for op in rewrites.constants]
    listed = [module.printer.arguments(each, 3, len("declared.Pattern(),")) for each in patterns]
    if not (patterns or folds or constants or passes):
        return None
    imports = [
        "from odsgen.rewrite import declared",
        *(i.statement for i in module.imports.listed(late=True, beside=False)),
    ]
    return views.Rewrites(
        sorted(imports), module.imports.listed(late=True, beside=True), matchers, constants, folds, listed, passes
    )


def _pass(module: Module, declared: Pass, patterns: list[list[py.Expr]]) -> views.Pass:
    options = py.named(
        name=py.Text(declared.name),
        summary=py.Text(" ".join(declared.summary.split())) if declared.summary else None,
        anchor=py.Text(declared.anchor) if declared.anchor else None,
    )
    return views.Pass(
        [module.printer.expression(option, 4, len(",")) for option in options],
        [module.printer.arguments(each, 5, len("declared.Pattern(),")) for each in patterns],
    )
