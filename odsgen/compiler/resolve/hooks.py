"""Hand-written functions: their names and signatures, and whether a hook module has them right."""

from __future__ import annotations

import ast
from collections.abc import Iterator, Mapping, Sequence

from odsgen.compiler import frozen
from odsgen.compiler.diagnostics import Report, Span, did_you_mean
from odsgen.compiler.diagnostics.mistake import Mistake
from odsgen.compiler.load import declarations as decl
from odsgen.compiler.load.nodes import Text
from odsgen.compiler.model.definitions import HookModule
from odsgen.compiler.model.expressions import Hook, Part
from odsgen.compiler.model.locality import LOCAL_HOOKS
from odsgen.compiler.model.python_names import snake_case
from odsgen.compiler.model.python_types import annotation
from odsgen.compiler.resolve import hook_sources
from odsgen.compiler.resolve.hook_sources import HookSource
from odsgen.compiler.resolve.namespace import Namespace

_RUN_RESULTS = "execution.Results"  # An op without results needs no `return`.


@frozen.entity
class Signature:
    """What generated code passes to a hook and expects back, as Python annotations."""

    parameters: tuple[str, ...]
    returns: str

    def definition(self, name: str) -> str:
        return f"def {name}({', '.join(self.parameters)}) -> {self.returns}"


def op_signatures(op_class: str) -> dict[str, Signature]:
    """Of the hooks that any op can have, by kind."""
    op, names = f"op: {op_class}", "Iterable[tuple[ir.Value, str]]"
    return {
        "verify": Signature((op,), "None"),
        "verify_regions": Signature((op,), "None"),
        "verify_symbols": Signature((op, "symbols: ir.SymbolTables"), "None"),
        "parse": Signature(("p: ir.OpParser",), op_class),
        "parsed": Signature(("p: ir.OpParser", op), "None"),
        "print": Signature(("p: ir.OpPrinter", op), "str | None"),
        "result_names": Signature((op,), names),
        "argument_names": Signature((op,), names),
        "build": Signature((op,), "None"),
        "fold": Signature((op,), "rewrite.Folded"),
        "canonicalize": Signature((op, "rewriter: rewrite.Rewriter"), "bool"),
        "run": Signature((op, "frame: execution.Frame"), _RUN_RESULTS),
    }


def signature_of(parameters: Sequence[Part], returns: Part | None, first: Sequence[str] = ()) -> Signature:
    rest = [f"{part.name}: {annotation(part.sort, optional=part.may_be_absent)}" for part in parameters]
    return Signature((*first, *rest), annotation(returns.sort, optional=returns.may_be_absent) if returns else "None")


def listed_hooks(declared: tuple[Text, ...] | decl.Named[Text], subject: str) -> Iterator[tuple[Text, Text]]:
    """Each hook's kind and function. In a list, `verify` of `subject` is `verify_<subject>`."""
    for hook in declared:
        yield hook if isinstance(hook, tuple) else (hook, Text.at(f"{hook.value}_{snake_case(subject)}", hook.span))


def resolve_listed_hook(space: Namespace, kind: Text, function: Text, signatures: Mapping[str, Signature]) -> Hook:
    """`function` may name its module too: `package.module.function`."""
    if kind.value not in signatures:
        advice = did_you_mean(kind.value, signatures) or f"the hooks here are {', '.join(signatures)}"
        raise Mistake("unknown-name", kind.span, f"unknown hook '{kind.value}'", help=advice)
    module, _, name = function.value.rpartition(".")
    elsewhere = Text.at(module, function.span) if module else None
    return resolve_hook(space, name, function.span, signatures[kind.value], module=elsewhere)


def mark_local(kind: Text, found: dict[str, Hook]) -> None:
    """A base may say it of a hook that only some of its ops have."""
    if kind.value not in LOCAL_HOOKS:
        advice = did_you_mean(kind.value, LOCAL_HOOKS) or f"those that can are {', '.join(LOCAL_HOOKS)}"
        raise Mistake("unknown-name", kind.span, f"'{kind.value}' is no hook that can be local", help=advice)
    if kind.value in found:
        found[kind.value] = frozen.replace(found[kind.value], is_local=True)


def resolve_hook(
    space: Namespace,
    name: str,
    span: Span,
    signature: Signature,
    *,
    module: Text | None = None,
    named_at: Span | None = None,
) -> Hook:
    """Mistakes are reported at `span`, which is also what leads to the function unless `named_at` does."""
    module = module or module_with(space, name) or next(iter(listed_modules(space)), None)
    wanted = signature.definition(name)
    if module is None:
        advice = f"name a Python module under the top-level key 'hooks', and define there: {wanted}"
        raise Mistake("missing-hook", span, f"hook '{name}' is needed, but there is no hook module", help=advice)
    source = _source(space, module)
    if not source.may_define(name):
        near = space.suggest(name, source, lambda: source.names)
        advice = f"define: {wanted}" + (f" (or {near})" if near else "")
        raise Mistake("missing-hook", span, f"hook module '{module.value}' does not define '{name}'", help=advice)
    space.links.add(named_at or span, source.span_of_name(name))
    function = source.names.get(name)
    if not name.isidentifier() or (function and not hook_sources.can_take(function, len(signature.parameters))):
        raise Mistake("hook-signature", span, f"hook '{name}' takes the wrong arguments", help=f"it must be: {wanted}")
    if function and name not in source.used:
        _check_result(function, signature, source, space.report)
    source.used.add(name)
    is_in_package = space.package and source.path.is_relative_to(space.path.parent)
    told = tuple(word for word in ("outputs", "kinds") if function and hook_sources.takes_keyword(function, word))
    return Hook(f"{space.package}.{module.value}" if is_in_package else module.value, name, told)


def listed_modules(space: Namespace) -> list[Text]:
    """The hook modules of the overlays, the last first, and then the dialect's own."""
    return [file.hooks for file in reversed(space.files) if file.hooks and (file.amends or file is space.main)]


def module_with(space: Namespace, name: str) -> Text | None:
    """The first hook module that has the function."""
    sources = {module: _source(space, module) for module in listed_modules(space)}
    named = (module for module, source in sources.items() if name in source.names)
    return next(named, None) or next((module for module, source in sources.items() if source.may_define(name)), None)


def defines(space: Namespace, name: str) -> bool:
    """Whether a hook module has a `def` of that name. One that it only imports is not its own."""
    return any(_source(space, module).names.get(name) for module in listed_modules(space))


def _check_result(function: ast.FunctionDef, signature: Signature, source: HookSource, report: Report) -> None:
    name = function.name
    if dropped := hook_sources.dropped_error(function):
        message = f"hook '{name}' makes an error and drops it"
        report.error("hook-result", source.span_of(dropped), message, help="write 'raise' before it")
    elif signature.returns != "None":
        if hook_sources.forgets_result(function) and signature.returns != _RUN_RESULTS:
            advice = f"it must be: {signature.definition(name)}"
            report.warning("hook-result", source.span_of(function), f"hook '{name}' returns nothing", help=advice)
    elif verdict := hook_sources.returned_verdict(function):
        message = f"what hook '{name}' returns is ignored, so this refuses nothing"
        report.error("hook-result", source.span_of(verdict), message, help="raise the error instead")


def hook_modules(space: Namespace) -> tuple[HookModule, ...]:
    sources = {module.value: _source(space, module) for module in listed_modules(space)}
    return tuple(HookModule(module, source.path, source.beside) for module, source in sources.items())


def report_unlisted_hooks(space: Namespace) -> None:
    """Functions that are named like an op's hook, and that nothing calls. For a dialect that resolved whole."""
    # An overlay may have taken the place of the hooks that come before it.
    for module in listed_modules(space)[:1]:
        if not space.homes or module.span.file in space.homes:
            _report_unlisted(space, _source(space, module))


def _report_unlisted(space: Namespace, source: HookSource) -> None:
    signatures = op_signatures("")
    mnemonics = {snake_case(mnemonic): mnemonic for mnemonic in space.ops.own}
    for name, function in source.names.items():
        if function is None or name in source.used:
            continue
        for kind, signature in signatures.items():
            mnemonic = mnemonics.get(name.removeprefix(f"{kind}_")) if name.startswith(f"{kind}_") else None
            if mnemonic and hook_sources.can_take(function, len(signature.parameters)) and source.is_named_once(name):
                advice = f"list '{kind}' under the 'hooks' of op '{mnemonic}'"
                space.report.warning("unused-hook", source.span_of(function), f"nothing calls '{name}'", help=advice)


def _source(space: Namespace, module: Text) -> HookSource:
    beside = space.homes.get(module.span.file, space.path.parent)

    def read() -> HookSource:
        if not all(word.isidentifier() for word in module.value.split(".")) or module.value.endswith(".py"):
            message = f"'{module.value}' is not the name of a Python module"
            raise Mistake("missing-hook", module.span, message, help="write it as in an import, without '.py'")
        path = hook_sources.find_module(module.value, beside, space.sources)
        if path is None:
            advice = f"create {module.value.replace('.', '/')}.py beside this file, or put it on the import path"
            raise Mistake("missing-hook", module.span, f"cannot find hook module '{module.value}'", help=advice)
        if not space.package:
            space.files_read.append(path)
        source = space.hook_sources.setdefault(module.value, HookSource(path, module, beside, space.sources))
        if source.path.resolve() != path.resolve():
            message = f"this dialect already has a hook module called '{module.value}': {source.path}"
            raise Mistake("duplicate-name", module.span, message, help="give one of them another name")
        return source

    source = space.once(("hooks", module.value, beside), module, read)
    if module.style is not None:
        space.links.add(module, Span(source.file, 0, 0))
    return source
