"""An op as an ODS record."""

from __future__ import annotations

from contextlib import AbstractContextManager
from functools import reduce

from odsgen.compiler.diagnostics import Span
from odsgen.compiler.emit.tablegen import (
    builders,
    formats,
    inference,
    interfaces,
    op_formats,
    parts,
    rules,
    segments,
    text,
    traits,
)
from odsgen.compiler.emit.tablegen.cpp.terms import Emitter
from odsgen.compiler.emit.tablegen.unit import Record, Unit
from odsgen.compiler.lower import lower_value
from odsgen.compiler.model import core, spelling
from odsgen.compiler.model import expressions as ex
from odsgen.compiler.model import formats as fm
from odsgen.compiler.model.definitions import Format, Inference, Op, Stage
from odsgen.compiler.model.expressions import Part, Role
from odsgen.compiler.model.sorts import STR
from odsgen.compiler.model.written import as_map

_DAGS = {
    "arguments": ("ins", Role.OPERAND, Role.ATTRIBUTE),
    "results": ("outs", Role.RESULT),
    "regions": ("region", Role.REGION),
    "successors": ("successor", Role.SUCCESSOR),
}
# For each hook: the stages that are checked before it, and the C++ function that does both.
_VERIFIERS = {
    "verify": ((Stage.STRUCTURE, Stage.INVARIANTS, Stage.OP), "verify", ""),
    "verify_regions": ((Stage.REGIONS,), "verifyRegions", ""),
    "verify_symbols": ((Stage.SYMBOLS,), "verifySymbolUses", "::mlir::SymbolTableCollection &symbols"),
}
_QUOTED_KEYS = ("methods", "result_names", "argument_order", "accept")


def define_op(unit: Unit, op: Op) -> None:
    unit.add(_OpWriter(unit, op).write())


class _OpWriter:
    def __init__(self, unit: Unit, op: Op) -> None:
        self.unit, self.op = unit, op
        self.record = Record(unit.record_name(op.class_name), "")
        self.stock = traits.stock_traits(unit, op)
        self.traits = [*segments.size_traits(unit, op), *traits.in_order(self.stock.values())]
        self.emitter = Emitter(
            unit.names, "(*this)->getContext()", inference.accessors(unit.names, op), op="(*this).getOperation()"
        )

    def lose(self, what: str, span: Span | None = None) -> None:
        self.unit.lose(self.record, self.op.name, what, span or self.op.span)

    def losing(self, what: str, span: Span) -> AbstractContextManager[None]:
        return self.unit.losing(self.record, self.op.name, what, span)

    def write(self) -> Record:
        op, record = self.op, self.record
        record.document(op.summary, op.description)
        for key, (operator, *roles) in _DAGS.items():
            entries = [self._entry(part) for part in op.parts if part.role in roles]
            entries += segments.size_attributes(op) if Role.ATTRIBUTE in roles else ()
            if entries:
                record.lets[key] = text.listed(entries, f"({operator} ", ")")
        self._behaviour()
        infers_results = self._result_types()
        self._rules(ods_checks_results=traits.ods_checks_results(op) and not infers_results)
        self._format(infers_results=infers_results)
        self._names()
        self._builders()
        record.base = f"Op<{self.unit.prefix}_Dialect, {text.string(op.mnemonic)}, {text.listed(self.traits)}>"
        record.keep_source(self._source())
        return record

    def _entry(self, part: Part) -> str:
        if part.role is Role.ATTRIBUTE and (renamed := self.unit.names.of(part)) != part.name:
            self.lose(f"the attribute '{part.name}' is called '{renamed}', since C++ cannot use its name", part.span)
        with self.losing(f"the default of '{part.name}'", part.span):
            sizes = (self.unit.names.of(each) for each in self.op.parts if each.name == part.sizes_attribute)
            return parts.part_entry(self.unit, part, *sizes)
        return parts.part_entry(self.unit, part, keeps_default=False)

    def _behaviour(self) -> None:
        op = self.op
        if effects := traits.memory_effects(self.unit, op):
            self.traits.append(effects)
        for use in op.traits:
            if demand := traits.unmet_demand(op, use.name):
                self.lose(f"the trait {use.name} is left out: in C++ it needs {demand}", use.span)
        listed = [interface for interface in op.interfaces if interface.dialect != "prelude"]
        self.traits += [interfaces.interface_trait(self.unit, interface) for interface in listed]
        interfaces.add_methods(self.unit, self.record, op.name, listed, op.methods, self.emitter)
        for interface in op.interfaces:
            if not (interface in listed or (effects and interface.name == "MemoryEffectOpInterface")):
                self.lose(f"the interface {interface.name} is left out")
        if op.has_trait("NoProperties") and traits.has_properties(self.unit.dialect):
            self.lose("the trait NoProperties is left out: in ODS, it is all of a dialect's ops or none")
        if "ConstantLike" in self.traits and (held := traits.held_constant(op)):
            self.record.lets["hasFolder"] = "1"  # MLIR reads a constant by folding it.
            fold = f"::mlir::OpFoldResult $cppClass::fold(FoldAdaptor) {{ return {self.emitter.parts[held]}; }}"
            self.record.definitions.append(fold)
        for kind in op.hooks:
            if kind not in (*_VERIFIERS, "parse", "print", "run"):
                self.lose(f"the hook '{kind}' is left out")

    def _rules(self, *, ods_checks_results: bool) -> None:
        checks: dict[Stage, list[str]] = {stage: [] for stage in Stage}
        for rule in self.op.rules:
            is_stock = rule.trait in self.stock and (ods_checks_results or not traits.is_checked_by_inference(rule))
            if rule.stage is not Stage.PRINTING and not is_stock:
                with self.losing(f"the rule '{rule.summary}'", rule.span):
                    if rules.is_predicate(rule):
                        self.traits.append(rules.predicate_trait(self.unit, self.op, rule, self.emitter))
                    else:
                        checks[rule.stage] += rules.check_statements(self.emitter, rule, "emitOpError()")
        for hook, (stages, function, parameters) in _VERIFIERS.items():
            statements = [statement for stage in stages for statement in checks[stage]]
            if statements or hook in self.op.hooks:
                self._verifier(hook, function, parameters, statements)

    def _verifier(self, hook: str, function: str, parameters: str, statements: list[str]) -> None:
        if hook == "verify_symbols":
            self.traits.append("DeclareOpInterfaceMethods<SymbolUserOpInterface>")
        else:
            self.record.lets["hasVerifier" if hook == "verify" else "hasRegionVerifier"] = "1"
        result = "::mlir::success()"
        if hook in self.op.hooks:
            by_hand = f"{function}ByHand" if statements else function
            self.lose(f"the hook '{hook}' is declared, to be written in C++ as {by_hand}")
            if not statements:
                return
            self.record.declarations.append(f"::llvm::LogicalResult {by_hand}({parameters});")
            result = f"{by_hand}({parameters.rpartition('&')[2]})"
        head = f"::llvm::LogicalResult $cppClass::{function}({parameters})"
        self.record.definitions.append(text.braced(head, [*statements, f"return {result};"]))

    def _is_known_to_ods(self, steps: tuple[Inference, ...]) -> bool:
        return inference.is_known_to_ods(steps, (use.written for use in self.stock))

    def _result_types(self) -> bool:
        """Let builders leave out the result types. True if that took an `inferReturnTypes`."""
        steps = tuple(step for step in self.op.inferences if step.target.role is Role.RESULT)
        if not inference.infers_results(self.op) or self._is_known_to_ods(steps):
            return False
        with self.losing("the inference of result types", self.op.span):
            self.record.definitions.append(inference.infer_return_types(self.unit.names, self.op))
            self.record.declarations.append(inference.ANY_RESULT_TYPES)
            self.traits.append("DeclareOpInterfaceMethods<InferTypeOpInterface>")
            return True
        return False

    def _format(self, *, infers_results: bool) -> None:
        format = self.op.format
        if "parse" in self.op.hooks:
            self.lose("the hooks 'parse' and 'print' are declared, to be written in C++")
            self.record.lets["hasCustomAssemblyFormat"] = "1"
        if format is None or not spelling.is_keyword(self.op.name):
            return
        with self.losing("the format", format.span):
            ods_infers = self._is_known_to_ods(format.inferences) or (
                infers_results and self._lacks_only_results(format)
            )
            ods_ends_blocks = not self.op.implicit_terminator or any(
                "SingleBlockImplicit" in each for each in self.traits
            )
            form = op_formats.custom_form(
                self.unit, self.op, format, self.emitter, ods_infers=ods_infers, ods_ends_blocks=ods_ends_blocks
            )
            if form.assembly_format is None:
                self.record.lets["hasCustomAssemblyFormat"] = "1"
            else:
                self.record.lets["assemblyFormat"] = text.string(form.assembly_format)
            self.record.declarations += form.declarations
            self.record.definitions += form.definitions
            for name in formats.directives_in(format.elements):
                self.lose(f"custom<{name}> needs parse{name} and print{name} in C++", format.span)

    def _lacks_only_results(self, format: Format) -> bool:
        """If so, ODS's parser calls `inferReturnTypes`, which does not yet see the attribute dictionary."""
        written = {each.part for each in fm.flattened(format.elements) if isinstance(each, fm.Variable)}
        used = {part for step in self.op.inferences for part in ex.parts_in(step.value) if part.role is Role.ATTRIBUTE}
        own = tuple(step for step in format.inferences if step.target.role is not Role.RESULT)
        lacks_all = {step.target for step in format.inferences} >= set(self.op.of_role(Role.RESULT))
        return lacks_all and used <= written and self._is_known_to_ods(own)

    def _names(self) -> None:
        op, methods = self.op, []
        if op.default_dialect:
            methods.append('"getDefaultDialect"')
            name = text.cpp_string(op.default_dialect)
            self.record.definitions.append(f"::llvm::StringRef $cppClass::getDefaultDialect() {{ return {name}; }}")
        results = op.of_role(Role.RESULT)
        by_ods = tuple((part, (self.unit.names.of(part),)) for part in results if len(results) > 1 and not methods)
        if op.result_names != by_ods:
            with self.losing("the naming of results", op.span):
                head = "void $cppClass::getAsmResultNames(::mlir::OpAsmSetValueNameFn setName)"
                self.record.definitions.append(text.braced(head, [self._name(*each) for each in op.result_names]))
                methods.append('"getAsmResultNames"')
        if methods:
            self.traits.append(f"DeclareOpInterfaceMethods<OpAsmOpInterface, [{', '.join(methods)}]>")

    def _name(self, result: Part, template: tuple[str | ex.Expr, ...]) -> str:
        """If a piece has no value, the result has no name."""
        pieces: list[ex.Expr] = [
            ex.Literal(p, STR) if isinstance(p, str) else ex.Call("text", (p,), STR) for p in template
        ]
        name = lower_value(
            reduce(lambda left, right: ex.Call("+", (left, right), STR), pieces or [ex.Literal("", STR)])
        )
        values, code = f"getODSResults({self.op.of_role(Role.RESULT).index(result)})", self.emitter.expression(name)
        code += '.value_or("")' * core.is_optional(name)
        return f"if (!{values}.empty()) setName({values}.front(), {code});"

    def _builders(self) -> None:
        op, made = self.op, {}
        for builder in builders.in_call_depth(op.builders):
            with self.losing(f"the builder '{builder.name}'", builder.span):
                if builder.calls and builder.calls[0] not in made:
                    raise text.InexpressibleError("calls one that is")
                made[builder.name] = builders.named_builder(self.unit, op, builder)
        self.record.declarations += [each.declaration for each in made.values()]
        self.record.definitions += [each.definition for each in made.values()]
        overloads = builders.overloads(op, list(made.values()))
        takes_arguments = any(part.role is not Role.REGION and not part.is_unit for part in op.parts)
        if takes_arguments and any(other.implicit_terminator == op.name for other in self.unit.dialect.ops):
            body = " ".join("$_state.addRegion();" for part in op.of_role(Role.REGION) if not part.is_list)
            overloads.append(f"OpBuilder<(ins), {text.string(body or '// An implicit terminator has no operands.')}>")
        if overloads:
            self.record.lets["builders"] = text.listed(overloads)

    def _source(self) -> dict[str, object]:
        """What the importer cannot read from the record itself."""
        op, unit = self.op, self.unit
        written = as_map(unit.written.under(op.span))
        # The importer finds a trait's rules in their records if all stand alone, and the trait brings no other.
        in_ods = {rule.trait for rule in op.rules} - {r.trait for r in op.rules if not rules.stands_alone(unit, r)}
        in_ods = {use for use in in_ods if use and not any(o.span == use.span and o is not use for o in op.traits)}
        unusual = [part for part in op.parts if part.default and not parts.has_readable_default(unit, part)]
        format = self.unit.names.in_source(op, op.format.source) if op.format else ""
        source = {
            "traits": [use.written for use in op.traits if use.is_listed and use not in {*self.stock, *in_ods}],
            "attributes": {self.unit.names.of(part): unit.written.under(part.span) for part in unusual},
            "rules": self.unit.names.in_source(op, rules.own_source(unit, op.rules)),
            "builders": {builder.name: unit.written.under(builder.span) for builder in op.builders},
            "examples": list(op.examples),
            "format": "" if text.string(format) == self.record.lets.get("assemblyFormat") else format,
        }
        kept = {key: value for key, value in source.items() if value}
        return kept | {key: written[key] for key in _QUOTED_KEYS if key in written}
