"""Whatever random definitions print reads back as the same IR. Their few words make formats collide often."""

import json
import random
from collections import Counter

import pytest
from hypothesis import settings

from odsgen import ir
from odsgen.compiler.check.dialects import ACCEPTABLE_CODES
from odsgen.compiler.compilation import compile_definitions
from odsgen.compiler.diagnostics import Report
from odsgen.loading import load_definitions

WORDS = ["to", "on", "x", "xor", "loc", "i8", "index", "true", "unit", "array", "attributes"]  # Also names of ops.
MARKS = [",", ",", ":", ":", "|", "-", "->", "/", "?", "...", "="]
NAMES = ["a", "b", "in", "p", "text", "show", "cls", "len", "to", "on", "tuple", "none", "name", "result"]
PROSE = "\"'\\{}%#$`\n\t \u00e9\u2028ab"
ENUMS = {
    "Mode": ({"cases": ["to", "fast", "two words"]}, [0, 1, 2]),
    "Bits": ({"bits": True, "cases": {"on": 1, "off": 2, "rest": 12}}, [0, 1, 3, 4, 13]),
    "Flags": ({"bits": True, "cases": {"none": 0, "a": 1, "xor": 2}, "separator": ", "}, [0, 1, 2, 3]),
}
TYPES = {
    "I8": ["i8"],
    "Index": ["index"],
    "I8 | F32": ["i8", "f32"],
    "AnyTensor": ["tensor<2xi8>", "tensor<*xf32>"],
    "AnyType": ["i8", "index", "() -> i8", "!other.type", "tensor<2xi8>", f"tuple<{', '.join(['i8'] * 17)}>"],
}
ANY_ATTRIBUTE = ["-1", "true", "unit", '"to"', '"s" : i8', "[]", "{k}", "i8", "@f", "#other.a", "#other.a : i8"]
ANY_ATTRIBUTE += ["array<i8>", "loc(unknown)", "affine_map<() -> ()>", "affine_set<(d0) : (d0 >= 0)>"]
# Values in IR, of which the first is the default that a definition writes as the last.
ATTRIBUTES = {
    "I8Attr": (["1 : i8", "0 : i8", "-3 : i8"], "1"),
    "BoolAttr": (["true", "false"], "true"),
    "F32Attr": (["0.0 : f32", "-0.0 : f32", "0x7FC00001 : f32"], "0.0"),
    "StrAttr": (['"to"', '""', '"\\02%"', '"s" : i8'], '"to"'),
    "DenseI64ArrayAttr": (["array<i64>", "array<i64: 1, 2>"], "[]"),
    "SymbolNameAttr": (['"f"', '"two words"'], None),
    "SymbolRefAttr": (["@f", "@f::@g"], None),
    "TypeAttr": (TYPES["AnyType"], None),
    "DictionaryAttr": (["{}", "{k = 1}"], None),
    "AffineMapAttr": (["affine_map<() -> ()>"], None),
    "TypedAttrInterface": (["1", '"s"', "#other.a", "dense<1> : tensor<2xi8>"], None),
    "AnyAttr": (ANY_ATTRIBUTE, None),
} | {name: ([f"{n} : i32" for n in numbers], None) for name, (_, numbers) in ENUMS.items()}


def plain_parameters():
    """Values in Python, and a default."""
    types, nan = [*map(ir.parse_type, TYPES["AnyType"])], ir.parse_attribute("0x7FF8000000000000 : f64").value
    return {
        "int": ([7, 0, -1], "7"),
        "bool": ([True, False], "true"),
        "float": ([0.0, -0.0, 1.5, nan, -nan], "0.0"),
        "str": (["to", "", '">'], '"to"'),
        "Shape": ([[], [0, 3], [ir.DYNAMIC], [-2]], None),
        "Type": (types, "I8"),
        "Attribute": ([*map(ir.parse_attribute, ANY_ATTRIBUTE)], None),
        "I8Attr": ([1, -3], "1"),
        "DenseI64ArrayAttr": ([[], [1]], None),
        "List<int>": ([[], [1], [-1, 2]], "[1]"),
        "List<bool>": ([[], [True, False]], None),
        "List<float>": ([[], [0.0], [-0.0]], "[0.0]"),
        "List<Shape>": ([[], [[]], [[2, 3], [4]]], None),
        "List<List<str>>": ([[], [[]], [["a"], []]], None),
        "Types": ([[], types[:1], types[2:4]], None),
    }


class Author(random.Random):
    """Writes the definitions of one dialect, and ops of them."""

    def __init__(self, seed):
        super().__init__(seed)
        self.sections = {"enums": {name: enum for name, (enum, _) in ENUMS.items()}, "types": {}, "attributes": {}}
        self.sections["ops"] = {
            "end": {"traits": ["Terminator"], "format": "attr-dict"},
            "scope": {
                "regions": {"body": "AnyRegion"},
                "traits": ["DefaultDialect<dice>"],
                "format": "$body attr-dict",
            },
        }
        self.types, self.attributes, self.parameters = dict(TYPES), dict(ATTRIBUTES), plain_parameters()
        self.parameters |= {name: (numbers, None) for name, (_, numbers) in ENUMS.items()}
        self.parts = {}  # By definition: the role, name, constraint and arity of each.

    def maybe(self, probability, *items):
        return list(items) if self.random() < probability else []

    def literal(self):
        return f"`{self.choice(self.choice([WORDS, MARKS]))}`"

    def decorated(self, piece):
        """With or without brackets, a literal before it, and a word on spacing."""
        left, right = self.choice(["()", "[]", "<>", "{}"] * 5 + ["<)", "><"])
        piece = f"`{left}` {piece} `{right}`" if self.random() < 0.3 else piece
        return " ".join(
            [*self.maybe(0.5, self.literal()), *self.maybe(0.15, self.choice(["``", "``", "`\\n`"])), piece]
        )

    def arranged(self, required, optional, *, is_op):
        """A format of the pieces. `@` in an optional one stands for the mark of an anchor."""
        pieces, clauses = [*map(self.decorated, required)], []
        while optional:
            anchor, style = self.decorated(optional.pop()), self.random()
            others = [self.arranged([], [optional.pop()], is_op=is_op)] if optional and self.random() < 0.2 else []
            branch = self.sample([anchor.replace("@", "^"), *others], 1 + len(others))
            if style < 0.25:
                pieces += [anchor.replace("@", ""), *others]
            elif style < 0.45 and is_op:
                clauses.append(" ".join([self.literal(), anchor.replace("@", ""), *others]))
            elif style < 0.55:
                pieces.append(f"({self.choice([self.literal(), *others])}):({anchor.replace('@', '^')})?")
            else:
                pieces.append(f"({' '.join(branch)}){''.join(self.maybe(0.2, f':({self.literal()})'))}?")
        pieces += [f"oilist({' | '.join(clauses)})"] if clauses else []
        return " ".join(self.sample(pieces, len(pieces)))

    def add_symbol(self, name):
        section = self.choice(["types", "attributes"])
        declared, parts = {}, []
        for part in self.sample(NAMES, self.randint(0, 3)):
            kind = self.choice(list(self.parameters))
            default = self.parameters[kind][1]
            declared[part] = self.choice(
                [kind, f"Optional<{kind}>", *[f"DefaultValued<{kind}, {default}>"] * bool(default)]
            )
            parts.append(("parameter", part, kind, "1" if declared[part] == kind else "?"))
        required = [f"${part}" for _, part, _, arity in parts if arity == "1"]
        optional = [f"${part}@" for _, part, _, arity in parts if arity == "?"]
        whole = self.choice(["params", "struct(params)"]) + "^" * (
            bool(optional) and not required and self.random() < 0.3
        )
        body = self.choice([f"({whole})?" if "^" in whole else whole, self.arranged(required, optional, is_op=False)])
        body = " ".join([body, *self.maybe(0.2, self.literal())])
        definition = {"parameters": declared, "format": f"`<` {body} `>`" if self.random() < 0.7 else body}
        if section == "attributes" and self.random() < 0.2:
            declared["type"], definition["traits"] = "Type", ["TypedAttrInterface"]
            parts.append(("parameter", "type", "Type", "1"))
            definition["format"] += "".join(self.maybe(0.5, " `(` $type `)`"))
        self.sections[section][name], self.parts[name] = definition, parts

    def add_op(self, name):
        names, parts = self.sample(NAMES, len(NAMES)), []
        op = {"summary": "".join(self.choices(PROSE, k=6)), "traits": [], "attributes": {}}
        for role, constraints, arities, counts in (
            ("operands", self.types, "11?*#", [0, 1, 1, 2]),
            ("results", self.types, "11?*", [0, 0, 1, 2]),
            ("attributes", [*self.attributes, *["UnitAttr"] * 3], "1??=", [0, 1, 1, 2, 3]),
            ("regions", ["AnyRegion"], "1*", [0, 0, 0, 1]),
            ("successors", ["AnySuccessor"], "1*", [0] * 9 + [1]),
        ):
            for _ in range(self.choice(counts)):
                parts.append((role, names.pop(), self.choice(list(constraints)), self.choice(arities)))
                op.setdefault(role, {})[parts[-1][1]] = self.declared(op, *parts[-1])
            varying = [arity for each, _, _, arity in parts if each == role and arity != "1"]
            if role in ("operands", "results") and len(varying) > 1:
                noun = role[:-1].title()
                op["traits"].append(f"SameVariadic{noun}Size" if set(varying) == {"*"} else f"AttrSized{noun}Segments")
        op["traits"] += self.maybe(0.1 + ("successors" in op), "Terminator")
        of_regions = ["NoTerminator", "SingleBlock", "SingleBlockImplicitTerminator<end>", "DefaultDialect<dice>"]
        op["traits"] += self.sample(of_regions, self.randint(0, 2)) if "regions" in op else []
        op["format"] = self.op_format(op, parts)
        self.sections["ops"][name], self.parts[name] = op, parts

    def declared(self, op, role, name, constraint, arity):
        if arity == "#":
            op["attributes"][f"{name}_sizes"] = "DenseI32ArrayAttr"
            return f'VariadicOfVariadic<{constraint}, "{name}_sizes">'
        if arity == "1" or constraint == "UnitAttr":
            return constraint
        if arity == "=" and (default := self.attributes[constraint][1]):
            return f"DefaultValuedAttr<{constraint}, {default}>"
        return f"{'OptionalAttr' if role == 'attributes' else 'Variadic' if arity == '*' else 'Optional'}<{constraint}>"

    def op_format(self, op, parts):
        values = [name for role, name, _, _ in parts if role in ("operands", "results")]
        inferred, source = self.sample(values, 2) if len(values) > 1 and self.random() < 0.4 else (None, None)
        if inferred:
            rules = ["type(${}) == type(${})", "type([${}]) == type([${}])", "same(type(${}), element_type(${}))"]
            op["rules"] = {"they agree" + op["summary"]: self.choice(rules).format(inferred, source)}
        wholes = [word for word in ("operands", "regions", "successors") if word in op and self.random() < 0.15]
        signature = self.maybe(0.1, "functional-type(operands, results)")
        required = [
            *wholes,
            *signature,
            self.choice(["attr-dict", "attr-dict-with-keyword"]),
            *self.maybe(0.1, "prop-dict"),
        ]
        optional = []
        for role, name, constraint, arity in parts:
            is_written = role not in (*wholes, "results") and (role != "attributes" or self.random() < 0.9)
            pieces = [f"${name}"] * is_written + [f"type(${name})"] * (
                name in values and name != inferred and not signature
            )
            if len(pieces) == 1 and "(" in pieces[0] and arity == "#" and self.random() < 0.5:
                pieces = [f"functional-type(${name}, results)"] if "results" not in op else pieces
            pieces = [f"qualified({piece})" if self.random() < 0.1 else piece for piece in pieces]
            can_anchor = (arity != "1" or role == "regions" or constraint == "UnitAttr") and "functional" not in str(
                pieces
            )
            if len(pieces) == 2 and self.random() < 0.6:
                pieces = [f"{pieces[0]}{'@' * can_anchor} {self.literal()} {pieces[1]}"]
            for piece in pieces:
                (optional if can_anchor else required).append(piece + "@" * (can_anchor and "@" not in piece))
        return self.arranged(required, optional, is_op=True)

    def instance(self, name, number):
        """A generic op, which need not be valid. The values that it uses are named after their types."""
        op, types, entries = self.sections["ops"][name], {"operands": [], "results": []}, {}
        regions, successors, sizes, same_size = [], [], {"operands": [], "results": []}, self.randint(0, 2)
        for role, part, constraint, arity in self.parts[name]:
            count = {"1": 1, "*": same_size if self.random() < 0.7 else 1}.get(arity, self.randint(0, 1))
            if arity == "#":
                groups = self.choices([0, 1, 2], k=self.randint(0, 2))
                entries[f"{part}_sizes"], count = dense_array(groups), sum(groups)
            if role in types:
                pool = self.types[constraint]
                types[role] += [pool[0] if self.random() < 0.5 else self.choice(pool) for _ in range(count)]
                sizes[role].append(count)
            elif role == "attributes" and count:
                entries[part] = "unit" if constraint == "UnitAttr" else self.choice(self.attributes[constraint][0])
            regions += self.choices(BODIES, k=count) if role == "regions" else []
            successors += ["^next"] * count if role == "successors" else []
        for role in sizes:
            if f"AttrSized{role[:-1].title()}Segments" in op["traits"]:
                entries[f"{role[:-1]}SegmentSizes"] = dense_array(sizes[role])
        entries |= dict(self.maybe(0.2, ("other.k", "1")))
        return "".join(
            [
                f"%r{number}:{len(types['results'])} = " if types["results"] else "",
                f'"dice.{name}"({", ".join(f"%v{self.all_types().index(each)}" for each in types["operands"])})',
                f"[{', '.join(successors)}]" if successors else "",
                f" ({', '.join(regions)})" if regions else "",
                f" {{{', '.join(f'{key} = {value}' for key, value in entries.items())}}}",
                f" : ({', '.join(types['operands'])}) -> ({', '.join(types['results'])})",
            ]
        )

    def all_types(self):
        return list(dict.fromkeys(text for pool in self.types.values() for text in pool))

    def in_scope(self, lines):
        arguments = ", ".join(f"%v{number}: {text}" for number, text in enumerate(self.all_types()))
        return "\n".join([f"dice.scope {{ ^entry({arguments}):", *lines, f"^next: {END} }}"])

    def write_clean(self, path):
        """An op accepts its findings if it can. Any other definition with an error is dropped."""
        while True:
            lines, owners = ["odsgen: 1", "dialect: dice"], {}
            for section, definitions in self.sections.items():
                lines += [f"{section}:"] * bool(definitions)
                for name, definition in definitions.items():
                    lines.append(f'  "{name}": {json.dumps(definition)}')
                    owners[len(lines)] = definitions, name
            path.write_text("\n".join(lines))
            compile_definitions([path], report := Report())
            if not report.has_errors:
                return
            for finding in (each for each in report.diagnostics if each.severity == "error"):
                definitions, name = owners[finding.span.line]
                if definitions is self.sections["ops"] and name in definitions and finding.code in ACCEPTABLE_CODES:
                    definitions[name].setdefault("accept", []).append(finding.code)
                else:
                    definitions.pop(name, None)


END = '"dice.end"() : () -> ()'
BODIES = ["{}", "{ ^entry: }", f"{{ {END} }}", f"{{ ^entry(%a: i8): {END} }}", '{ "dice.end"() {k} : () -> () }']


def dense_array(numbers):
    return f"array<i32: {', '.join(map(str, numbers))}>".replace(": >", ">")


def outline(module):
    """Types and attributes are compared by identity, which sees more than their text shows."""
    values = {}
    for op in module.walk():
        blocks = [block for region in op.regions for block in region.blocks]
        for value in (*op.results, *(argument for block in blocks for argument in block.arguments)):
            values[value] = len(values), value.type
    return [
        (
            op.name,
            dict(op.attributes),
            [values[value] for value in (*op.operands, *op.results)],
            len(op.successors),
            *tuple([len(block.arguments) for block in region.blocks] for region in op.regions),
        )
        for op in module.walk()
    ]


def parse_symbol(text):
    return (ir.parse_type if text[0] == "!" else ir.parse_attribute)(text)


def random_symbol(author, module, cls):
    given = {}
    for (_, _, kind, arity), keyword in zip(author.parts[cls.mnemonic], cls.__match_args__, strict=True):
        if arity == "1" or author.random() < 0.6:
            value = author.choice(author.parameters[kind][0])
            make = getattr(module, kind) if kind in ENUMS else parse_symbol if kind in module.__all__ else None
            given[keyword] = make(value) if make else value
    return cls.get(**given)


def try_symbols(author, module, tally):
    """They then become constraints for the ops, and kinds of parameter for the next types and attributes."""
    for section in "types", "attributes":
        for name, cls in getattr(module.DIALECT, section).items():
            if cls.__name__ in author.parameters:
                continue
            items = dict.fromkeys(random_symbol(author, module, cls) for _ in range(12))
            for item in items:
                assert parse_symbol(str(item)) is item, author.sections[section][name]
                tally["generic symbols" if str(item).startswith('dice<"', 1) else "custom symbols"] += 1
            texts = [*map(str, items)][:4]
            author.parameters[cls.__name__] = texts, None
            getattr(author, section)[cls.__name__] = texts if section == "types" else (texts, None)


def valid_lines(author, name, first_number):
    is_terminator = "Terminator" in author.sections["ops"][name]["traits"]
    for number in range(first_number, first_number + 8):
        line = author.instance(name, number)
        try:
            ir.parse(author.in_scope([line] if is_terminator else [line, END]))
        except ir.Error:
            continue
        yield line


def try_ops(author, tally):
    """Each op stands before others of all kinds: with results, generic, and by a bare name that is also a keyword."""
    ops = {name: op for name, op in author.sections["ops"].items() if name in author.parts}
    lines = {name: list(valid_lines(author, name, 8 * at)) for at, name in enumerate(ops)}
    plain = [line for name in ops if "Terminator" not in ops[name]["traits"] for line in lines[name]]
    neighbours = [line for line in plain if line.startswith('"')] + ['"other.op"() : () -> ()', '"to"() : () -> ()']
    for name, op in ops.items():
        if "Terminator" in op["traits"]:
            blocks = [[f"^b{at}:" * bool(at), line] for at, line in enumerate(lines[name])]
        else:
            blocks = [[line, *author.maybe(0.7, author.choice(neighbours[:-1]))] for line in lines[name]] + [[END]]
        module = ir.parse(author.in_scope([line for block in blocks for line in block] or [END]))
        for options in {}, {"debug_info": True}, {"local_scope": True}:
            text = ir.to_text(module, **options)
            try:
                assert outline(ir.parse(text)) == outline(module)
            except (ir.Error, AssertionError) as error:
                raise AssertionError(f"{name}: {op}\n{text}") from error
        generic = min(text.count(f'"dice.{name}"'), len(lines[name]))
        tally.update({"generic ops": generic, "custom ops": len(lines[name]) - generic})
        tally.update({"definitions": bool(lines[name]), "with accept": bool(lines[name] and "accept" in op)})


def try_dialect(seed, folder):
    path, tally = folder / "dice.yaml", Counter()
    with ir.Context(allow_unregistered_dialects=True):
        author = Author(seed)
    for batch in range(2):
        for number in range(15):
            author.add_symbol(f"s{batch}n{number}")
        author.write_clean(path)
        with ir.Context(allow_unregistered_dialects=True):
            try_symbols(author, load_definitions(path)["dice"], tally)
    for name in [*WORDS, *(f"op{number}" for number in range(40))]:
        author.add_op(name)
    author.write_clean(path)
    with ir.Context(allow_unregistered_dialects=True):
        module = load_definitions(path)["dice"]
        try_ops(author, tally)
    for name, op in author.sections["ops"].items():
        assert (module.DIALECT.ops[f"dice.{name}"].__doc__ or "").split() == op.get("summary", "").split()
    return tally


MORE_SEEDS = [pytest.param(seed, marks=pytest.mark.slow) for seed in range(1, settings.default.max_examples // 16)]


@pytest.mark.parametrize("seed", [0, *MORE_SEEDS])
def test_what_is_printed_reads_back(seed, tmp_path):
    tally = try_dialect(seed, tmp_path)
    print(tally)
