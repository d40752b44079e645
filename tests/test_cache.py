"""The cache gives back what is current, and is harmless otherwise."""

import os
from concurrent.futures import ThreadPoolExecutor

import pytest

from odsgen import cache
from odsgen.cache import Cache, compiler_folders
from odsgen.compiler import resources


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    (tmp_path / "compiler").mkdir()
    (tmp_path / "compiler/template").write_text("one")
    monkeypatch.setattr(cache, "compiler_folders", lambda: [str(tmp_path / "compiler")])
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    return tmp_path / "cache/odsgen"


def test_content_decides_and_time_does_not(tmp_path):
    source, absent = tmp_path / "source", tmp_path / "absent"
    source.write_text("one")
    Cache().put("key", [1], {str(source): b"one", str(absent): None})
    os.utime(source, (1, 1))
    assert (Cache().get("key"), Cache().get("other")) == ([1], None)
    source.write_text("two")
    assert Cache().get("key") is None
    source.write_text("one")
    absent.touch()
    assert Cache().get("key") is None


def test_a_changed_compiler_makes_entries_stale(tmp_path):
    Cache().put("key", 1, {})
    (tmp_path / "compiler/template").write_text("two")
    assert Cache().get("key") is None
    assert str(resources.TEMPLATES) in map(os.path.realpath, compiler_folders())


@pytest.mark.parametrize("damage", [lambda data: b"", lambda data: data[:-3], lambda data: data.replace(b"lu", b"xx")])
def test_a_corrupt_entry_is_absent_and_is_replaced(folder, damage):
    Cache().put("key", "value", {})
    [entry] = folder.iterdir()
    entry.write_bytes(damage(entry.read_bytes()))
    assert Cache().get("key") is None
    Cache().put("key", "value", {})
    assert Cache().get("key") == "value"


def test_an_unwritable_cache_is_harmless(folder):
    folder.parent.write_text("a file where the folder should be")
    Cache().put("key", 1, {})
    assert Cache().get("key") is None


def test_writers_at_once_leave_a_whole_entry():
    def write_then_read(number):
        Cache().put("key", [number] * 10_000, {})
        return len(set(Cache().get("key")))

    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(write_then_read, range(20))) == {1}


def test_it_does_not_grow_for_ever(folder, monkeypatch):
    monkeypatch.setattr(cache, "MOST_ENTRIES", 4)
    for key in range(20):
        Cache().put(key, key, {})
    assert 0 < len(os.listdir(folder)) <= 4
