"""The reference pages."""

from pathlib import Path

import pytest

from odsgen.compiler.emit.markdown import export_markdown, text

PAGES = Path(__file__).parents[4] / "docs/dialects"


def test_pages_match_their_golden_files(poly, wide, matches_golden):
    matches_golden(export_markdown(poly))
    matches_golden(export_markdown(wide))


def test_the_pages_of_bundled_dialects_are_current(bundled):
    wanted = {name: page for dialect in bundled for name, page in export_markdown(dialect).files.items()}
    found = {path.name: path.read_text(encoding="utf-8") for path in PAGES.glob("*.md")}
    stale = sorted(name for name in wanted | found if wanted.get(name) != found.get(name))
    assert not stale, "run make generate"


def test_an_enum_is_described_by_its_keywords():
    assert "| one of `eq`, `ne`, " in (PAGES / "arith.md").read_text(encoding="utf-8")
    assert [path.name for path in PAGES.glob("*.md") if "integer cases" in path.read_text(encoding="utf-8")] == []


def test_the_prelude_lists_what_has_parameters(bundled):
    page = export_markdown(next(dialect for dialect in bundled if dialect.name == "prelude")).files["prelude.md"]
    for words in (
        "`TensorOf<allowed, conditions?, noun?>`",
        "### `AllTypesMatch<names>`",
        "`bit_width(type: Type)",
        "`custom<Visibility>(",
    ):
        assert words in page


@pytest.mark.parametrize(
    ("plain", "markdown"),
    [
        ("<script>*a* [b](c) &amp;", r"\<script\>\*a\* \[b\](c) \&amp;"),
        ("# no heading\n- or list", r"\# no heading - or list"),
        ("1. no list", r"1\. no list"),
        (
            "keeps `a<b>` and snake_case, not _this_ or ` alone",
            r"keeps `a<b>` and snake_case, not \_this\_ or \` alone",
        ),
    ],
)
def test_plain_text_is_escaped(plain, markdown):
    assert text.inline(plain) == markdown


def test_a_description_keeps_its_markdown_but_has_no_html_or_open_fence():
    assert text.prose("*A* tensor<f32>, `x<y>`\n```\nz<w>") == "*A* tensor\\<f32>, `x<y>`\n```\nz<w>\n```"
