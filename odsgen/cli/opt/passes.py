"""The part of `odsgen opt` that runs passes. It is imported only when the command line asks for any."""

from __future__ import annotations

import os

from odsgen import ir, rewrite
from odsgen.cli import streams
from odsgen.cli.arguments import CommandError, UsageError, suggestion, table
from odsgen.cli.progress import progress
from odsgen.rewrite.manager.syntax import parse_options, spell_option

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Mapping, Sequence
    from types import ModuleType

    from odsgen.cli.arguments import Arguments, Flag


class PassRunner:
    """The pipeline and the instruments that a command line asks for."""

    def __init__(self, arguments: Arguments, flags: Sequence[Flag], dialects: Mapping[str, ModuleType]) -> None:
        self.registry = rewrite.PassRegistry()
        _load_files(arguments.values("load-pass-plugin"), dialects, self.registry)
        self.timer = rewrite.PassTimer()
        try:
            self.manager = self._make_manager(arguments, flags)
            self.manager.instruments += self._instruments(arguments)
        except rewrite.PipelineError as error:
            raise UsageError(error.message, error.advice or "see 'odsgen opt --list-passes'") from None
        if arguments.switch("dump-pass-pipeline"):
            streams.write_error(f"{self.manager}\n")

    def run(self, module: ir.Operation, report: Callable[[ir.Diagnostic], None]) -> None:
        self.manager.on_diagnostic = report
        self.manager.run(module, assume_verified=True)

    def _make_manager(self, arguments: Arguments, flags: Sequence[Flag]) -> rewrite.PassManager:
        known = {flag.name for flag in flags}
        named = [(self._find(name, flags), text) for name, text in arguments.flags if name not in known]
        pipelines = arguments.values("pass-pipeline")
        if len(pipelines) + bool(named) > 1:
            raise UsageError("--pass-pipeline cannot be combined with other passes", "put them all in the one pipeline")
        manager = rewrite.PassManager(
            "".join(pipelines),
            registry=self.registry,
            verify_each=("verify-each", None) not in arguments.flags,
            debug=_names(arguments, "debug-only"),
            log=streams.write_error,
        )
        for definition, text in named:
            if text is not None:
                manager.add(definition, **parse_options(text))
        return manager

    def _find(self, name: str, flags: Iterable[Flag]) -> rewrite.Pass:
        if self.registry.find(name) or self.registry.successor(name):
            return self.registry[name]
        spellings = [*[flag.spelling for flag in flags], *[f"--{each.name}" for each in self.registry], "--help"]
        advice = suggestion(f"--{name}", spellings) or self.registry.faults() or "see --list-passes, and --help"
        raise UsageError(f"unknown option or pass '{'-' if len(name) == 1 else '--'}{name}'", advice)

    def _instruments(self, arguments: Arguments) -> list[rewrite.PassInstrument]:
        printer = rewrite.IRPrinter(
            before=self._selection(arguments, "mlir-print-ir-before"),
            after=self._selection(arguments, "mlir-print-ir-after"),
            only_changed=arguments.switch("mlir-print-ir-after-change"),
            only_failed=arguments.switch("mlir-print-ir-after-failure"),
            module_scope=arguments.switch("mlir-print-ir-module-scope"),
            generic=arguments.switch("mlir-print-op-generic"),
            debug_info=arguments.switch("mlir-print-debuginfo"),
            write=streams.write_error,
        )
        return [_ShowProgress(), printer, self.timer]  # In this order, printing does not count as the pass's time.

    def _selection(self, arguments: Arguments, flag: str) -> bool | list[str]:
        return arguments.switch(f"{flag}-all") or [self.registry[name].name for name in _names(arguments, flag)]


class _ShowProgress(rewrite.PassInstrument):
    def before_pass(self, definition: rewrite.Pass, op: ir.Operation) -> None:
        progress.activity = f"running --{definition.name}"


def _names(arguments: Arguments, flag: str) -> list[str]:
    return [name.strip() for value in arguments.values(flag) for name in value.split(",") if name.strip()]


def _load_files(paths: Sequence[str], dialects: Mapping[str, ModuleType], registry: rewrite.PassRegistry) -> None:
    """Files of passes are run like hook modules: `import poly` in one gives the dialect from `--defs`."""
    if not paths:
        return
    from odsgen.cache import Cache
    from odsgen.loading.hook_modules import HookImporter

    importer = HookImporter(dialects, dialects.__getitem__, Cache())
    for path in paths:
        name, extension = os.path.splitext(os.path.basename(path))
        if extension != ".py":
            raise UsageError(f"--load-pass-plugin takes a Python file, not '{path}'")
        os.stat(path)  # so that a missing file is reported like any other
        if not registry.add_module(importer.load(name.replace(".", "_"), os.path.abspath(path))):
            raise CommandError(f"{path}: it defines no pass; decorate a function with @rewrite.define_pass(NAME)")


def list_passes(registry: rewrite.PassRegistry, *, with_options: bool) -> str:
    rows = []
    for each in registry:
        rows.append((f"--{each.name}", each.summary))
        for name, default in each.defaults.items() if with_options else ():
            choices = "|".join(each.choices.get(name, ()))
            rows.append((f"    {name}", f"  {choices}{', ' * bool(choices)}default: {spell_option(default) or 'none'}"))
    faults = registry.faults()
    return f"passes:\n{table(rows)}" + (f"\nnote: {faults}\n" if faults else "")
