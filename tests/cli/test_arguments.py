"""Flags in LLVM's style."""

import pytest

from odsgen.cli.arguments import Flag, UsageError, parse_arguments

FLAGS = [
    Flag("quiet", ""),
    Flag("I", "", "DIR"),
    Flag("split", "", "MARKER", implied="usual"),
    Flag("format", "", choices=("text", "json")),
]


def parse(line):
    return parse_arguments(line.split(), FLAGS)


@pytest.mark.parametrize(
    ("line", "is_on"),
    [("", False), ("-quiet", True), ("--quiet=true", True), ("--quiet=0", False), ("--quiet -quiet=False", False)],
)
def test_switches(line, is_on):
    assert parse(line).switch("quiet") is is_on


def test_values_and_positionals():
    arguments = parse("a -I x -Iy --I=z --split - --format json -- --quiet")
    assert (arguments.positional, arguments.values("I")) == (["a", "-", "--quiet"], ["x", "y", "z"])
    assert (arguments.value("split"), arguments.value("format")) == ("usual", "json")
    assert parse("--split=cut").value("split") == "cut"


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("--quite", "did you mean '--quiet'?"),
        ("--quiet=maybe", "true or false"),
        ("-I", "needs a value"),
        ("-I --quiet", "needs a value"),
        ("--format=jsno", "did you mean 'json'?"),
    ],
)
def test_mistakes(line, words):
    with pytest.raises(UsageError) as caught:
        parse(line)
    assert words in f"{caught.value} {caught.value.advice}"
