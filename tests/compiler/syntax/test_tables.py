"""The driver reads and refuses just what Lark's own does."""

import random
import re
from pathlib import Path

import lark
import pytest

from odsgen.compiler.syntax import tables
from odsgen.compiler.syntax.grammars import make_tables

SAMPLES = {
    "expression": [
        "all(rank($x) + 1 <= 0x2 * -$n[1:] for $x, y in zip($a, b.c) if $x is not A | B & C<[1, 'a'], not>)",
        'f(k = "v",) if $t($u).size.m(1.5e3) not in [a for a in $b] or not x as Y and () != 3 % 2 else lower<x>',
        "Variadic<a.TensorOf<[I1, in]>> > $x[0] // (2 - notable)",
    ],
    "format": ['`(` $a `,` (`to` type($b)^):(attr-dict)? custom<A.b>(ref($c), "s") oilist(`a` $d | `b`) customs'],
}


def plain(tree):
    if isinstance(tree, lark.Token):
        return tree.type, tree.value, tree.start_pos
    return tree.data, [*map(plain, tree.children)]


def by_lark(parser, text):
    try:
        return plain(parser.parse(text))
    except lark.UnexpectedCharacters as error:
        return error.pos_in_stream, error.char, set()
    except lark.UnexpectedToken as error:
        start = len(text) if error.token.type == tables.END else error.token.start_pos
        return start, error.token.value, error.accepts - {tables.END}


def by_tables(parser, start, text):
    try:
        return parser.parse(start, text)
    except tables.UnexpectedError as error:
        return error.start, error.found, set(error.expected) - {tables.END}


@pytest.mark.parametrize(("language", "starts"), [("expression", ["expression", "each"]), ("format", ["format"])])
def test_pieces_of_texts_with_a_word_changed(language, starts):
    grammar = Path(tables.__file__).with_name(f"{language}.lark").read_text()
    reference = lark.Lark(grammar, parser="lalr", start=language, keep_all_tokens=True, maybe_placeholders=False)
    parser, choose, outcomes = tables.Parser(make_tables(language, starts)), random.Random(0), set()
    for _ in range(400):
        words = re.findall(r"\$?\w+|.", choose.choice(SAMPLES[language]))
        words[choose.randrange(len(words))] = choose.choice([*words, "", "@"])
        text = "".join(words[choose.choice([0, choose.randrange(len(words))]) : choose.choice([None, 9, 30])])
        outcome = by_tables(parser, language, text)
        assert outcome == by_lark(reference, text), text
        outcomes.add(len(outcome))
    assert outcomes == {2, 3}  # Trees and errors.
