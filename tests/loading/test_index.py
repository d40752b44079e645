"""Which dialect is in which file is known without compiling any."""

import pytest

from odsgen.cache import Cache
from odsgen.loading import DefinitionError
from odsgen.loading.headers import read_header
from odsgen.loading.index import Index


@pytest.mark.parametrize(
    "text",
    [
        "dialect: demo\nimports: [arith, ../b.yaml]",
        "\ufeffimports: # two\r\n- arith\r\n# and\r\n- '../b.yaml'\r\ndialect: \"demo\" # name\r\n",
        "description: |\n  dialect: other\ndialect:\n  demo\nimports: [\n  arith,\n  ../b.yaml,\n]\nops: {}",
        "x-name: &name demo\ndialect: *name\nimports: [arith, ../b.yaml]",
        "dialect: demo\n'imports': [arith, ../b.yaml]",
        '{"dialect": "demo", "imports": ["arith", "../b.yaml"]}',
        "{\nodsgen: 1,\ndialect: demo,\nimports: [arith, ../b.yaml]\n}",
    ],
)
def test_headers_in_any_style(tmp_path, text):
    (tmp_path / "a.yaml").write_bytes(text.encode())
    header = read_header(str(tmp_path / "a.yaml"), Cache())
    assert (header.dialect, header.imports, header.include) == ("demo", ["arith", "../b.yaml"], [])


@pytest.fixture
def index(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def make(files, *paths):
        for name, text in files.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(text)
        return Index(paths, [], Cache())

    return make


def test_follows_includes_and_imports(index):
    files = {
        "defs/a.yaml": "dialect: a\ninclude: [a/part.yaml]",
        "defs/a/part.yaml": "imports: [b, ../../c.yaml]",
        "defs/other.yml": "dialect: b",
        "defs/a/below.yaml": "dialect: not_looked_for",
        "defs/lost.yaml": "ops: {}",
        "c.yaml": "dialect: c\nimports: [c.yaml]",
    }
    found = index(files, "defs", "defs/other.yml")
    assert (found.asked, found.imported) == ({"a": "defs/a.yaml", "b": "defs/other.yml"}, {"c": "c.yaml"})
    assert found.nameless == ["defs/lost.yaml"]
    assert found.files_to_compile("a") == ["defs/a.yaml", "defs/other.yml"]


def test_one_name_in_two_files_is_an_error(index):
    with pytest.raises(DefinitionError, match=r"b\.yaml:.*'same' is also defined in a\.yaml"):
        index({"a.yaml": "dialect: same", "b.yaml": "dialect: same"}, "a.yaml", "b.yaml")
