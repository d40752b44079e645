"""From the stock C++ idioms of ODS to expressions of the rule language."""

from __future__ import annotations

import math
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from odsgen.importer.cpp import known, methods, terms
from odsgen.importer.cpp.inline import inline_function
from odsgen.importer.cpp.parser import Cpp, OpaqueError, parse_cpp
from odsgen.importer.cpp.terms import FALSE, TRUE, Term
from odsgen.importer.names.families import Family
from odsgen.importer.names.symbols import Symbol, Symbols, folded

CHILD = "$_child"
"""Stands for the predicate that a `Concat` puts between two pieces of C++."""

_CONTEXT = Term("", "context")
_CASTS = ("cast", "dyn_cast", "cast_if_present", "dyn_cast_if_present", "dyn_cast_or_null")
_TESTS = ("isa", "isa_and_present", "isa_and_nonnull")
_TRANSPARENT = re.compile(
    r"static_cast|ArrayRef|SmallVector|array|VectorType|Builder|Type|(Value|Type)Range|u?int\d*(_t)?|unsigned"
)
_DEEPEST_CALL = 8
_BY_POSITION = re.compile(r"get(Num)?(Operand|Result)(s|Types)?")
_QUANTIFIERS = {"all_of": "all", "any_of": "any", "none_of": "any"}
_BLOCK_COUNTS = {"hasNItems": "==", "hasNItemsOrMore": ">=", "hasNItemsOrLess": "<="}
_COMPARISONS = ("==", "!=", "<", "<=", ">", ">=")


@dataclass(frozen=True)
class Idioms:
    """Translates C++ in which `names` are bound. What it does not understand raises `OpaqueError`."""

    symbols: Symbols
    names: Mapping[str, Term] = field(default_factory=dict)
    parts: Mapping[str, Term] = field(default_factory=dict)  # Of the op, by their `folded` names.
    positions: Mapping[str, Sequence[Term]] = field(default_factory=dict)  # Its operands and results.
    child: Callable[[Idioms, bool], Term] | None = None
    on_loss: Callable[[], None] = lambda: None
    members: str = ""  # The C++ declarations of the class whose parts those are.
    calls: int = 0  # How many member functions the code is inside.
    sees_hidden: bool = False  # Whether a type that is kept as text is taken to have the parameters of its record.

    def binding(self, name: str, value: Term) -> Idioms:
        return replace(self, names={**self.names, name: value})

    def translate(self, text: str) -> Term:
        return self.value(parse_cpp(text))

    def condition(self, cpp: Cpp, wanted: bool = True) -> Term:
        """An opaque part counts as `wanted`, the outcome that accepts more."""
        match cpp:
            case Cpp("binary", "&&" | "||" as operator, operands):
                return (terms.all_of if operator == "&&" else terms.any_of)(self.condition(o, wanted) for o in operands)
            case Cpp("unary", "!", (operand,)):
                return terms.negation(self.condition(operand, not wanted))
        try:
            return self._whole_condition(cpp, wanted)
        except OpaqueError:
            self.on_loss()
            return TRUE if wanted else FALSE

    def _whole_condition(self, cpp: Cpp, wanted: bool) -> Term:
        match cpp:
            case Cpp("name", text) if text == CHILD and self.child:
                return self.child(self, wanted)
            case Cpp("call", _, (Cpp("lambda", name, (body,)), *arguments)):
                inner = self.binding(name, self.value(arguments[0])) if arguments else self
                return inner.condition(body, wanted)
            case Cpp("let", name, (value, body)):
                return self.binding(name, self.value(value)).condition(body, wanted)
            case Cpp("call", _, (function, items, Cpp("lambda") as test)) if function.word in _QUANTIFIERS:
                return self._quantifier(function.word, self.value(items), test, wanted)
            case Cpp("call", _, (Cpp("name") as function, subject)) if function.word in _TESTS:
                return self._is_instance(self.value(subject), function.template, wanted)
            case Cpp("call", _, (Cpp("member", "isa", (subject,), classes),)):
                return self._is_instance(self.value(subject), classes, wanted)
        return _as_condition(self.value(cpp), cpp)

    def _quantifier(self, function: str, items: Term, test: Cpp, wanted: bool) -> Term:
        if items.kind == "attribute":
            items = methods.elements(items)
        if not items.kind.endswith("s"):
            raise OpaqueError
        depth = len({term.text for term in self.names.values() if term.text.startswith("$item")})
        item, is_none = Term(f"$item{depth + 1 if depth else ''}", items.kind[:-1]), function == "none_of"
        body = self.binding(test.text, item).condition(test.operands[0], wanted != is_none)
        if body == (TRUE if function == "all_of" else FALSE):
            return FALSE if function == "any_of" else TRUE
        found = Term(f"{_QUANTIFIERS[function]}({body.text} for {item.text} in {items.at(terms.OR)})", "bool")
        return terms.negation(found) if is_none else found

    def _is_instance(self, subject: Term, classes: Sequence[str], wanted: bool) -> Term:
        families = {name: family for name in classes if (family := self.symbols.families.find(name))}
        if families:
            if any(family.kind != subject.kind or (family.is_wider and not wanted) for family in families.values()):
                raise OpaqueError
            if any(family.is_wider for family in families.values()):
                self.on_loss()
            others = [self._is_instance(subject, [name], wanted) for name in classes if name not in families]
            return terms.any_of([*(_is_among(subject, family) for family in families.values()), *others])
        symbols = [self._class(name) for name in classes]
        if any(symbol.kind != subject.kind or (symbol.is_wider and not wanted) for symbol in symbols):
            raise OpaqueError
        if subject.hides_shape and any(symbol.constraint in ("ShapedType", "TensorType") for symbol in symbols):
            raise OpaqueError
        if any(symbol.constraint in ("Type", "Attribute") for symbol in symbols):
            return TRUE
        return terms.any_of(terms.satisfies(subject, symbol.constraint) for symbol in symbols)

    def _class(self, name: str) -> Symbol:
        if (symbol := self.symbols.of_class(name)) is None:
            raise OpaqueError
        return self._seen(symbol)

    def _seen(self, symbol: Symbol) -> Symbol:
        return replace(symbol, fields=symbol.hidden_fields) if self.sees_hidden and symbol.hidden_fields else symbol

    def inlined(self, name: str, values: Sequence[Term]) -> Term | None:
        """What a member function gives, if the class defines it in place."""
        if (function := inline_function(self.members, name, len(values))) is None:
            return None
        if self.calls >= _DEEPEST_CALL:
            raise OpaqueError
        names = dict(zip(function.parameters, values, strict=True))
        return replace(self, names=names, calls=self.calls + 1).value(function.body)

    def value(self, cpp: Cpp) -> Term:
        match cpp:
            case Cpp("number", text):
                return _number(text)
            case Cpp("string", text) if "\\" not in text:
                return Term(text, "str")
            case Cpp("name"):
                return self._name(cpp)
            case Cpp("list", _, operands):
                items = [self.value(operand) for operand in operands]
                return terms.listed(items, f"{items[0].kind if items else 'int'}s")
            case Cpp("unary", "-", (Cpp("number", text),)):
                return replace(_number(text), text=f"-{_number(text).text}")
            case Cpp("unary", "*", (operand,)):
                return self.value(operand)
            case Cpp("unary", "!") | Cpp("binary", "&&" | "||"):
                return self._exact_condition(cpp)
            case Cpp("binary", operator, (left, right)):
                return _binary(self.value(left), operator, self.value(right))
            case Cpp("choice", _, (condition, first, second)):
                then, test, other = self.value(first), self._exact_condition(condition), self.value(second)
                text = f"{then.at(terms.OR)} if {test.at(terms.OR)} else {other.text}"
                return Term(text, then.kind, terms.CHOICE)
            case Cpp("index", _, (items, position)):
                return methods.item(self.value(items), self.value(position))
            case Cpp("let", name, (value, body)):
                return self.binding(name, self.value(value)).value(body)
            case Cpp("call", _, (function, *arguments)):
                return self._call(function, arguments, cpp)
            case Cpp("member", name, (Cpp("call", _, (Cpp("name", "getProperties"),)),)) if folded(name) in self.parts:
                return self.parts[folded(name)]
        raise OpaqueError

    def _exact_condition(self, cpp: Cpp) -> Term:
        """Where it is not known which outcome accepts more, nothing may be left out."""

        def refuse() -> None:
            raise OpaqueError

        strict = replace(self, on_loss=refuse)
        if (found := strict.condition(cpp)) != strict.condition(cpp, wanted=False):
            raise OpaqueError
        return found

    def _name(self, cpp: Cpp) -> Term:
        fixed = {"true": TRUE, "false": FALSE, "kDynamic": Term("dynamic", "int"), "$_op": Term("$self", "op")}
        if found := self.names.get(cpp.text) or fixed.get(cpp.word):
            return found
        if cpp.text in ("$_ctxt", "$_builder", "$_ctx", "odsBuilder"):
            return _CONTEXT
        if cpp.text.startswith("$") and folded(cpp.text[1:]) in self.parts:
            return self.parts[folded(cpp.text[1:])]
        if cpp.word in ("Signed", "Unsigned", "Signless") and "IntegerType" in cpp.text:
            return Term(terms.quoted(cpp.word.lower()), "str")
        enum = self.symbols.enum(cpp.text.rpartition("::")[0])
        for case in enum.links("enumerants") if enum else ():
            if case.text("symbol") == cpp.word:
                return Term(terms.quoted(case.raw_text("str")), "enum")
        raise OpaqueError

    def _call(self, function: Cpp, arguments: Sequence[Cpp], whole: Cpp) -> Term:
        word = function.word
        if function.kind == "lambda":
            inner = self.binding(function.text, self.value(arguments[0])) if arguments else self
            return inner.value(function.operands[0])
        if word in _TESTS and (arguments or function.kind == "member") and function.template:
            subject = self.value(arguments[0] if arguments else function.operands[0])
            return self._is_instance(subject, function.template, wanted=False)
        if word == "bool" and len(arguments) == 1:
            return self._exact_condition(arguments[0])
        if word in _QUANTIFIERS and len(arguments) == 2 and arguments[1].kind == "lambda":
            return self._exact_condition(whole)
        values = [value for argument in arguments if (value := self.value(argument)) != _CONTEXT]
        if function.kind == "member":
            return self._method(self.value(function.operands[0]), function, values)
        if function.kind == "call" and function.operands[0].word == "equal_to" and len(values) == 2:
            return terms.compare(values[0], "==", values[1])
        if function.kind != "name":
            raise OpaqueError
        if word == "get":
            return methods.construct(self._class(function.text.rpartition("::")[0]), values)
        if self.positions and _BY_POSITION.fullmatch(word) and (values or folded(word[3:]) not in self.parts):
            return self._of_op(word, values)
        if not values:
            return self._getter(word)
        return self.inlined(function.text, values) or self._function(function, values)

    def _function(self, function: Cpp, values: Sequence[Term]) -> Term:
        match function.word, values:
            case word, [subject] if word in _CASTS and function.template:
                return self._cast(subject, function.template[0])
            case word, [subject] if _TRANSPARENT.fullmatch(word):
                return subject
            case word, [subject] if word in known.FUNCTIONS and not subject.hides_shape:
                text, kind = known.FUNCTIONS[word]
                return Term(methods.filled(text, methods.type_of(subject), ()), kind)
            case "is_contained", [items, item]:
                return terms.compare(item, "in", items)
            case "equal", [left, right]:
                return terms.compare(left, "==", right)
            case "isDynamic" | "isStatic" as word, [size]:
                return terms.compare(size, "==" if word == "isDynamic" else "!=", Term("dynamic", "int"))
            case word, [region, count] if word in _BLOCK_COUNTS and region.kind == "region":
                blocks = terms.call("count", "int", terms.field(region, "blocks", "blocks"))
                return terms.compare(blocks, _BLOCK_COUNTS[word], count)
        raise OpaqueError

    def _cast(self, subject: Term, name: str) -> Term:
        if self.symbols.of_class(name) is None and self.symbols.is_interface(name):
            return replace(subject, hides_shape=True)  # Its methods are not those of the builtin classes.
        return methods.cast(subject, self._class(name))

    def _method(self, subject: Term, method: Cpp, values: Sequence[Term]) -> Term:
        if method.text == "getContext":
            return _CONTEXT
        if subject.kind == "context":
            if method.text in ("getType", "getAttr") and method.template:
                return methods.construct(self._class(method.template[0]), values)
            return methods.build(method.text, values)
        if subject.kind == "op":
            return self._of_op(method.text, values)
        if method.text in _CASTS and method.template:
            return self._cast(subject, method.template[0])
        if method.text == "hasTrait" and subject.kind == "type" and "ValueSemantics" in "".join(method.template):
            return terms.satisfies(subject, "VectorType | TensorType")
        if subject.kind == "value" and method.text in ("use_empty", "hasOneUse"):
            return _count_of_uses(subject, method.text)
        if subject.kind in ("type", "attribute") and subject.symbol and subject.symbol.record:
            subject = replace(subject, symbol=(symbol := self._seen(subject.symbol)))
            parts = {key: terms.field(subject, *each) for key, each in symbol.fields.items()}
            members = symbol.record.text("extraClassDeclaration") if symbol.record and symbol.home == "own" else ""
            if found := replace(self, parts=parts, positions={}, members=members).inlined(method.text, values):
                return found
        return methods.apply(subject, method.text, values)

    def _of_op(self, method: str, values: Sequence[Term]) -> Term:
        if not (match := _BY_POSITION.fullmatch(method)):
            return (self.inlined(method, values) if values else self._getter(method)) or _opaque()
        group = f"{match[2].lower()}s"
        if not values:
            every = Term(group, "values", hides_shape=any(part.hides_shape for part in self.positions.get(group, ())))
            return terms.call("count", "int", every) if match[1] else methods.type_of(every)
        before = self.positions.get(group, ())[: int(values[0].text) + 1] if values[0].text.isdigit() else ()
        is_fixed = all(part.kind == "value" and not part.is_optional for part in before)
        if before and is_fixed and len(before) == int(values[0].text) + 1:
            return before[-1]
        return Term(f"{group}[{values[0].text}]", "value", hides_shape=any(part.hides_shape for part in before))

    def _getter(self, word: str) -> Term:
        if word == "getContext":
            return _CONTEXT
        if word == "getOperation":
            return Term("$self", "op")
        if word.startswith("get") and folded(word[3:]) in self.parts:
            return self.parts[folded(word[3:])]
        if word == "getType" and len(results := self.positions.get("results", ())) == 1:
            return methods.type_of(results[0])
        if word.startswith("get") and word.endswith("Attr") and (part := self.parts.get(folded(word[3:-4]))):
            return part if part.kind in ("bool", "enum") else replace(part, kind="attribute")
        return self.inlined(word, ()) or _opaque()


def _opaque() -> Term:
    raise OpaqueError


def _is_among(subject: Term, family: Family) -> Term:
    if not family.interface:
        return terms.satisfies(subject, " | ".join(family.members))
    is_dialects = terms.compare(terms.call(f"{family.kind}_name", "str", subject), "!=", Term('""', "str"))
    lacking = [terms.negation(terms.satisfies(subject, " | ".join(family.members)))] if family.members else []
    return terms.any_of([terms.satisfies(subject, family.interface), terms.all_of([is_dialects, *lacking])])


def _count_of_uses(value: Term, method: str) -> Term:
    """An op that uses a value twice is one user."""
    users = terms.field(value, "users", "ops")
    if method == "use_empty":
        return terms.compare(terms.call("count", "int", users), "==", Term("0", "int"))
    uses = f"[$used for $used in flatten({users.text}.operands) if $used == {value.at(terms.SUM)}]"
    return terms.compare(terms.call("count", "int", Term(uses, "values")), "==", Term("1", "int"))


def _number(text: str) -> Term:
    if match := re.fullmatch(r"(0[xX][0-9a-fA-F]+|0[bB][01]+|0|[1-9]\d*)[uUlL]*", text):
        return Term(str(int(match[1], 0)), "int")
    if match := re.fullmatch(r"((?:\d+\.\d*|\.\d+|\d+(?=[eE]))(?:[eE][-+]?\d{1,3})?)[fFlL]?", text):
        return Term(repr(float(match[1])), "float") if math.isfinite(float(match[1])) else _opaque()
    raise OpaqueError


def _binary(left: Term, operator: str, right: Term) -> Term:
    if operator in _COMPARISONS:
        return terms.compare(left, operator, right)
    if not {left.kind, right.kind} <= {"int", "unknown"} or operator in ("|", "&"):
        raise OpaqueError
    if operator == "+" and right.text.startswith("-") and right.level == terms.ATOM:
        return terms.arithmetic(left, "-", replace(right, text=right.text[1:]))
    return terms.arithmetic(left, "//" if operator == "/" else operator, right)


def _as_condition(term: Term, cpp: Cpp) -> Term:
    """What C++ makes of a value where it needs a truth value."""
    if term.is_optional:
        return terms.call("present", "bool", term)
    if term.kind == "int":
        return terms.compare(term, "!=", Term("0", "int"))
    if term.kind == "value" or (term.kind in ("type", "attribute") and cpp.kind == "name"):
        return TRUE
    if term.kind != "bool":
        raise OpaqueError
    return term
