"""Declarative rewrite rules, as patterns. All that decides whether one applies is carried over, or else none of it."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import product

from odsgen.importer.cpp import methods, terms
from odsgen.importer.cpp.idioms import Idioms
from odsgen.importer.cpp.parser import OpaqueError, brief
from odsgen.importer.cpp.predicates import SELF
from odsgen.importer.cpp.terms import Term
from odsgen.importer.definitions.constraints import Constraints, kind_of
from odsgen.importer.definitions.defaults import enum_of, plain_value
from odsgen.importer.definitions.parts import Part, read_parts
from odsgen.importer.definitions.traits import flattened, trait_name
from odsgen.importer.document.nodes import Lost, Node
from odsgen.importer.names.symbols import op_class
from odsgen.importer.tablegen.records import Dag, Record

Argument = Dag | Record | str | None
_MOST_ORDERS = 16


def add_patterns(document: Node, constraints: Constraints) -> None:
    symbols, made = constraints.symbols, dict[str, Node]()
    records = [
        record
        for record in symbols.records("Pattern")
        if symbols.is_own(record)
        or ((root := record.operator("sourcePattern")) and root.dialect_name == symbols.dialect)
        if not record.number("odsgenDerived")
    ]
    has_benefits = any(map(_added_benefit, records))
    for record in records:
        (source,) = record.trees("sourcePattern")
        name = f"{op_class(source.operator)}Pattern" if record.is_anonymous else record.name
        try:
            variants = [_with_fallback(record, order, constraints) for order in _orders(source)]
        except OpaqueError as reason:
            document.lose(Lost.PATTERN, f"{_described(record)}, as {str(reason) or 'it has C++'}")
            continue
        for variant in variants:
            for each in filter(None, [variant, variant.fallback] if has_benefits else []):
                each.entries["benefit"] = Node(_op_count(source) + _added_benefit(record))
            names = (f"{name}_{number}" if number > 1 else name for number in range(1, len(made) + 2))
            made[next(each for each in names if each not in made)] = variant
    for name, pattern in made.items():
        document.entries.setdefault("patterns", Node({})).entries.setdefault(name, pattern)


def _with_fallback(record: Record, source: Dag, constraints: Constraints) -> Node:
    """An op that works out its result's type here takes none, which only compiling tells."""
    made = _Converter(record, constraints, names_types=True).convert(source)
    untyped = _Converter(record, constraints, names_types=False).convert(source)
    made.fallback = untyped if untyped != made else None
    return made


def _described(record: Record) -> str:
    file, line = record.place
    return f"the one at {file}:{line}" if record.is_anonymous and file else record.name


def _added_benefit(record: Record) -> int:
    return sum(int(str(value)) for dag in record.trees("benefitDelta") for value, _ in dag.arguments)


def _op_count(dag: Dag) -> int:
    return dag.operator.is_a("Op") + sum(_op_count(each) for each, _ in dag.arguments if isinstance(each, Dag))


def _is_commutative(op: Record) -> bool:
    return "IsCommutative" in map(trait_name, flattened(op.links("traits")))


def _orders(dag: Dag) -> list[Dag]:
    """The dag without `either`, in each order that it allows. The operands of a commutative op are tried in both."""
    choices: list[list[tuple[tuple[Argument, str], ...]]] = []
    for value, name in dag.arguments:
        if isinstance(value, Dag) and value.operator.name == "either":
            pairs = [each.arguments for each in _orders(value)]
            choices.append(pairs + [pair[::-1] for pair in pairs if not _is_commutative(dag.operator)])
        else:
            choices.append([((each, name),) for each in (_orders(value) if isinstance(value, Dag) else [value])])
    orders = []
    for chosen in product(*choices):
        orders.append(replace(dag, arguments=tuple(argument for some in chosen for argument in some)))
        if len(orders) > _MOST_ORDERS:
            raise OpaqueError(f"it has more than {_MOST_ORDERS} orders")
    return orders


class _Converter:
    def __init__(self, record: Record, constraints: Constraints, *, names_types: bool) -> None:
        self.record = record
        self.constraints = constraints
        self.symbols = constraints.symbols
        self.names_types = names_types
        self.bound: dict[str, Term] = {}
        self.conditions: list[str] = []

    def convert(self, source: Dag) -> Node:
        if self.record.trees("supplementalPatterns"):
            raise OpaqueError("it has supplemental patterns")
        results = self.record.trees("resultPatterns")
        if _is_commutative(source.operator) and [dag.arguments for dag in results] == [source.arguments[::-1]]:
            raise OpaqueError("it only swaps operands that are matched in either order")
        match = self._matched_op(source, is_root=True)
        for dag in self.record.trees("constraints"):
            self._add_constraint(dag)
        replacement = self._replacement(results, source.operator)
        for name in self.bound.keys() - set(re.findall(r"\$(\w+)", " ".join([*self.conditions, *replacement]))):
            match = match.replace(f" as ${name}\0", "") if match.count(f"${name}\0") == 1 else match
        made = Node({"match": Node(match.replace("\0", ""))})
        made.put("where", self.conditions[0] if len(self.conditions) == 1 else self.conditions)
        made.entries["replace"] = Node(replacement[0] if len(replacement) == 1 else [*map(Node, replacement)])
        return made

    def _parts(self, op: Record, *roles: str) -> list[Part]:
        return [part for part in read_parts(op, self.constraints) if part.role in roles]

    def _call(self, op: Record, given: Sequence[tuple[Part, str | None]]) -> str:
        """The constructor of an imported op takes what is required in the record's order."""
        is_own = op.dialect_name == self.symbols.dialect
        if not (is_own or self.symbols.other_dialect(op.dialect_name)):
            raise OpaqueError(f"{op.dialect_name}.{op.text('opName')} is of another dialect")
        name = op.text("opName") if is_own else f"{op.dialect_name}.{op.text('opName')}"
        name = name if re.fullmatch(r"[A-Za-z_][\w.]*", name) and name not in terms.KEYWORDS else op_class(op)
        plain = [part for part, _ in given if is_own and part.is_required and part.role != "result"]
        first = [text or "_" for part, text in given if part in plain]
        return f"{name}({', '.join([*first, *(f'{p.name}={text}' for p, text in given if text and p not in plain)])})"

    def _variable(self, name: str, term: Term) -> str:
        """A NUL marks its end, until it is known whether anything uses it."""
        self.bound.setdefault(name, replace(term, text=f"${name}"))
        return f"${name}\0"

    def _matched_op(self, dag: Dag, *, is_root: bool = False) -> str:
        parts, results = self._parts(dag.operator, "operand", "attribute"), self._parts(dag.operator, "result")
        if len(parts) != len(dag.arguments) or (len(results) > 1 and not is_root):
            raise OpaqueError(f"it does not match {op_class(dag.operator)} by its arguments and one result")
        given = [(part, self._matcher(*argument, part)) for part, argument in zip(parts, dag.arguments, strict=True)]
        given = [(part, text or ("_" if part.role == "operand" else None)) for part, text in given]
        name = re.sub(r"__\d+$", "", dag.name)
        if name and len(results) > 1:
            given += [(part, self._variable(f"{name}__{at}", part.term)) for at, part in enumerate(results)]
        call = self._call(dag.operator, given)
        return f"{call} as {self._variable(name, results[0].term)}" if name and len(results) == 1 else call

    def _matcher(self, value: Argument, name: str, part: Part) -> str | None:
        """None for what matches anything."""
        name = "" if name == "_" else name
        if isinstance(value, Dag):
            inner = self._nested(value, part)
            return f"{inner} as {self._variable(name, part.term)}" if name else inner
        if isinstance(value, Record) and (constant := self._constant(value, part)):
            return f"{constant} as {self._variable(name, part.term)}" if name else constant
        if isinstance(value, str):
            raise OpaqueError
        if value is None or value.name in ("AnyType", "AnyAttr"):
            return self._variable(name, part.term) if name else None
        variable = self._variable(name := name or f"{part.name}_{len(self.bound)}", part.term)
        self._require(value, self.bound[name])
        return variable

    def _nested(self, dag: Dag, part: Part) -> str:
        if dag.operator.is_a("Op"):
            return self._matched_op(dag)
        if dag.operator.name == "variadic":
            item = replace(part, term=replace(part.term, kind="value"))
            listed = f"[{', '.join(self._matcher(*argument, item) or '_' for argument in dag.arguments)}]"
            return f"{listed} as {self._variable(dag.name, part.term)}" if dag.name else listed
        if dag.operator.name == "ConstantLikeMatcher" and len(dag.arguments) == 1 and not dag.name:
            if self.symbols.has_op("constant"):
                raise OpaqueError("it matches any constant, and here constant(...) is an op")
            held = replace(part, name="value", role="attribute", term=Term("", "attribute"))
            return f"constant({self._matcher(*dag.arguments[0], held) or '_'})"
        raise OpaqueError(_native(dag))

    def _constant(self, record: Record, part: Part) -> str | None:
        """The value of a `ConstantAttr`, or of the case of an enum."""
        if record.is_a("EnumCase", "EnumAttrCaseInfo"):
            return terms.quoted(record.raw_text("str"))
        if not (record.is_a("ConstantAttr") and (attribute := record.link("attr"))):
            return None
        if attribute.name == "UnitAttr":
            return "true"
        kinds = {"BoolAttr": "bool", "IntegerAttr": "int", "FloatAttr": "float", "StringAttr": "str"}
        kind, enum = kinds.get(attribute.text("storageType").rpartition("::")[2], ""), enum_of(attribute, self.symbols)
        value = plain_value(record.text("value"), kind, enum, self.symbols)
        is_general = part.term.kind == "attribute" and not enum  # So the value alone would not say its type.
        return f"{self.constraints.text(attribute)}({value})" if is_general else value

    def _add_constraint(self, dag: Dag) -> None:
        given = [self._bound(name) for _, name in dag.arguments]
        subject = self._bound(dag.name) if dag.name else given[0] if given else None
        self._require(dag.operator, subject, given)

    def _require(self, constraint: Record, subject: Term | None, given: Sequence[Term] = ()) -> None:
        """Unlike the constraint of an op, this must not accept more than the C++ does."""
        names, present = _numbered(given), terms.TRUE
        if subject:
            present = terms.call("present", "bool", subject) if subject.is_optional else present
            if constraint.is_a("TypeConstraint"):
                subject = replace(methods.type_of(subject), kind="type")
            elif constraint.is_a("AttrConstraint") and kind_of(constraint) == "attribute" and subject.kind != "bool":
                subject = replace(subject, kind="attribute")
            names[SELF] = subject
        predicates, top = self.constraints.predicates(), constraint.link("predicate")
        holds = predicates.condition(top, Idioms(self.symbols, names), wanted=False) if top else terms.TRUE
        if predicates.lost:
            raise OpaqueError(f"it asks C++ for {predicates.lost[0]}")
        is_about_value = constraint.is_a("TypeConstraint", "AttrConstraint")
        self.conditions += [each.text for each in terms.conjuncts(terms.all_of([present] * is_about_value + [holds]))]

    def _bound(self, name: str) -> Term:
        base, _, number = name.rpartition("__")
        if name in self.bound or (number == "0" and base in self.bound):
            return self.bound.get(name) or self.bound[base]
        raise OpaqueError(f"it uses ${name} as no single value")

    def _replacement(self, dags: Sequence[Dag], root: Record) -> list[str]:
        """The last ones replace the results. Those before them are built for the last to use, or for their effect."""
        texts = [self._built(dag, None).text for dag in dags]
        counts = [len(self._parts(dag.operator, "result")) if dag.operator.is_a("Op") else 1 for dag in dags]
        wanted = len(self._parts(root, "result"))
        return list(_kept(texts, counts, wanted))

    def _built(self, dag: Dag, part: Part | None) -> Term:
        if dag.operator.name == "replaceWithValue":
            return self._given(*dag.arguments[0], part)
        if not dag.operator.is_a("Op"):
            made = self._native_call(dag)
            self.bound.update({dag.name: made} if dag.name else {})
            return made
        arguments, types = [], []
        for value, name in dag.arguments:
            directive = value.operator.name if isinstance(value, Dag) else ""
            if isinstance(value, Dag) and directive == "returnType":
                types = [methods.type_of(self._given(*each, None)).text for each in value.arguments]
            elif directive != "location":
                arguments.append((value, name))
        parts, results = self._parts(dag.operator, "operand", "attribute"), self._parts(dag.operator, "result")
        if len(arguments) > len(parts) or any(each.is_required for each in parts[len(arguments) :]):
            raise OpaqueError(f"it calls a C++ builder of {op_class(dag.operator)}")
        given = [(part, self._given(*argument, part).text) for part, argument in zip(parts, arguments, strict=False)]
        call = self._call(dag.operator, [*given, *zip(results, types if self.names_types else (), strict=False)])
        name, _, number = dag.name.rpartition("__") if re.search(r"__\d+$", dag.name) else (dag.name, "", "")
        picked = [Term(f"{call}[{at}]" if results[1:] else call, "value") for at in range(len(results))]
        whole = Term(call, "values" if results[1:] else "value")
        self.bound.update({name: whole, **{f"{name}__{at}": each for at, each in enumerate(picked)}} if name else {})
        return picked[int(number)] if number and picked[int(number) :] else whole

    def _given(self, value: Argument, name: str, part: Part | None) -> Term:
        if isinstance(value, Dag):
            return self._built(value, part)
        if isinstance(value, str):
            return Idioms(self.symbols).translate(value)
        if value is None:
            return self._bound(name)
        if value.is_a("NativeCodeCall"):
            return self._native_call(Dag(value, "", ((None, name),) if name else ()))
        if part and (constant := self._constant(value, part)):
            return Term(constant, "attribute")
        raise OpaqueError

    def _native_call(self, dag: Dag) -> Term:
        """Code that only computes, such as `$0.getType()`, is an expression here."""
        given = [self._given(*argument, None) for argument in dag.arguments]
        names = _numbered(given) | ({SELF: given[0]} if given else {})
        try:
            return Idioms(self.symbols, names).translate(dag.operator.text("expression"))
        except OpaqueError:
            raise OpaqueError(_native(dag)) from None


def _native(dag: Dag) -> str:
    return f"it calls C++: {brief(dag.operator.text('expression')) or dag.operator.name}"


def _numbered(given: Sequence[Term]) -> dict[str, Term]:
    """C++ has an attribute itself there, not what it holds."""
    plain = ("int", "ints", "str", "type")
    return {
        f"${at}": replace(t, kind="attribute") if t.symbol and t.symbol.kind == "attribute" and t.kind in plain else t
        for at, t in enumerate(given)
    }


def _kept(texts: Sequence[str], counts: Sequence[int], wanted: int) -> Iterator[str]:
    for at, (text, count) in enumerate(zip(texts, counts, strict=True)):
        if not count or sum(counts[at:]) <= wanted:
            yield text
        elif not any(text in later for later in texts[at + 1 :]):
            raise OpaqueError("it builds an op whose results nothing uses")
