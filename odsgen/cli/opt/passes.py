"""The part of `odsgen opt` that runs passes. It is imported only when the command line asks for any."""

from __future__ import annotations

import os

from odsgen import ir, rewrite
from odsgen.cli import streams
from odsgen.cli.arguments import CommandError, UsageError, suggestion, table
from odsgen.cli.opt.options import FLAGS
from odsgen.cli.progress import progress
from odsgen.rewrite.manager.syntax import parse_options, parse_pipeline, spell_option

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Mapping, Sequence
    from types import ModuleType

    from odsgen.cli.arguments import Arguments
    from odsgen.cli.opt.options import Options

_MODULE = "builtin.module"


class PassRunner:
    """The pipeline and the instruments that a command line asks for."""

    def __init__(self, options: Options, dialects: Mapping[str, ModuleType]) -> None:
        self._options = options
        self.registry = rewrite.PassRegistry()
        _load_files(options.arguments.values("load-pass-plugin"), dialects, self.registry)
        self.timer = rewrite.PassTimer()
        self._pipelines = options.arguments.values("pass-pipeline")
        self._managers: dict[str, rewrite.PassManager] = {}  # By the name of the op that they run on.
        if options.adds_module:
            self._manager_for(_MODULE)  # A wrong pipeline is reported before the input is read.

    def run(self, root: ir.Operation, report: Callable[[ir.Diagnostic], None]) -> None:
        manager = self._manager_for(root.name)
        if manager.steps and not self._options.adds_module:
            _check_root(root, "".join(self._pipelines))
        manager.on_diagnostic = report
        manager.run(root, assume_verified=True)

    def _manager_for(self, anchor: str) -> rewrite.PassManager:
        arguments = self._options.arguments
        if anchor not in self._managers:
            try:
                manager = self._managers[anchor] = self._make_manager(arguments, anchor)
                manager.instruments += self._instruments(arguments)
            except rewrite.PipelineError as error:
                raise UsageError(error.message, error.advice or "see 'odsgen opt --list-passes'") from None
            if arguments.switch("dump-pass-pipeline"):
                streams.write_error(f"{manager}\n")
        return self._managers[anchor]

    def _make_manager(self, arguments: Arguments, anchor: str) -> rewrite.PassManager:
        known = {flag.name for flag in FLAGS}
        named = [(self._find(name), text) for name, text in arguments.flags if name not in known]
        if len(self._pipelines) + bool(named) > 1:
            raise UsageError("--pass-pipeline cannot be combined with other passes", "put them all in the one pipeline")
        manager = rewrite.PassManager(
            "".join(self._pipelines),
            anchor=anchor,
            registry=self.registry,
            verify_each=("verify-each", None) not in arguments.flags,
            debug=_names(arguments, "debug-only"),
            log=streams.write_error,
        )
        for definition, text in named:
            if text is not None:
                manager.add(definition, **parse_options(text))
        return manager

    def _find(self, name: str) -> rewrite.Pass:
        if self.registry.find(name) or self.registry.successor(name):
            return self.registry[name]
        spellings = [*[flag.spelling for flag in FLAGS], *[f"--{each.name}" for each in self.registry], "--help"]
        advice = suggestion(f"--{name}", spellings) or self.registry.faults() or "see --list-passes, and --help"
        raise UsageError(f"unknown option or pass '{'-' if len(name) == 1 else '--'}{name}'", advice)

    def _instruments(self, arguments: Arguments) -> list[rewrite.PassInstrument]:
        printer = rewrite.IRPrinter(
            before=self._selection(arguments, "mlir-print-ir-before"),
            after=self._selection(arguments, "mlir-print-ir-after"),
            only_changed=arguments.switch("mlir-print-ir-after-change"),
            only_failed=arguments.switch("mlir-print-ir-after-failure"),
            module_scope=arguments.switch("mlir-print-ir-module-scope"),
            generic=self._options.generic,
            debug_info=self._options.debug_info,
            most_elements=self._options.most_elements,
            location_names=self._options.location_names,
            write=streams.write_error,
        )
        return [_ShowProgress(), printer, self.timer]  # In this order, printing does not count as the pass's time.

    def _selection(self, arguments: Arguments, flag: str) -> bool | list[str]:
        return arguments.switch(f"{flag}-all") or [self.registry[name].name for name in _names(arguments, flag)]


class _ShowProgress(rewrite.PassInstrument):
    def before_pass(self, definition: rewrite.Pass, op: ir.Operation) -> None:
        progress.activity = f"running --{definition.name}"


def _check_root(root: ir.Operation, pipeline: str) -> None:
    """Without a module around it, the op itself is what the pipeline must be for."""
    outer = parse_pipeline(pipeline)
    if len(outer) == 1 and outer[0].nested is not None and outer[0].name not in (root.name, "any"):
        raise ir.Error(root._diagnostic_here(f"can't run '{outer[0].name}' pass manager on '{root.name}' op"))
    if not root.is_registered:
        raise root.error("trying to schedule a pass on an unregistered operation")
    if "IsolatedFromAbove" not in root.traits:
        raise root.error("trying to schedule a pass on an operation not marked as 'IsolatedFromAbove'")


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
