"""Files are read however they were saved, and written whole or not at all."""

import os

import pytest

from odsgen import files


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
def test_decodes_with_and_without_a_mark(encoding):
    assert files.decode("ab é😀\r\nc".encode(encoding)) == "ab é😀\nc"


def test_stray_bytes_survive():
    assert files.encode(files.decode(b"a \xff\xe9 b")) == b"a \xff\xe9 b"


def test_broken_utf16_is_named():
    with pytest.raises(UnicodeError, match="UTF-16"):
        files.decode("abc".encode("utf-16")[:-1])


def test_keeps_the_mode_and_writes_through_a_link(tmp_path):
    target, link = tmp_path / "target", tmp_path / "link"
    target.write_text("old")
    target.chmod(0o751)
    link.symlink_to(target)
    files.write_files({str(link): b"new"})
    assert (link.is_symlink(), target.read_text(), target.stat().st_mode & 0o777) == (True, "new", 0o751)
    assert sorted(os.listdir(tmp_path)) == ["link", "target"]


def test_leaves_an_unchanged_file_alone(tmp_path):
    path = tmp_path / "a"
    path.write_text("same")
    os.utime(path, (1, 1))
    files.write_files({str(path): b"same"})
    assert path.stat().st_mtime == 1


def test_writes_to_standard_output_by_name(capfd):
    files.write_files({"/dev/stdout": b"text"})
    assert capfd.readouterr().out == "text"


def test_one_bad_path_keeps_all_from_being_written(tmp_path):
    (tmp_path / "a").write_text("old")
    (tmp_path / "folder").mkdir()
    with pytest.raises(IsADirectoryError) as caught:
        files.write_files({str(tmp_path / name): b"new" for name in ("a", "x/y/b", "folder")}, create_folders=True)
    assert caught.value.filename == str(tmp_path / "folder")
    assert (sorted(os.listdir(tmp_path)), (tmp_path / "a").read_text()) == (["a", "folder"], "old")


def test_an_interruption_among_the_renames_is_undone(tmp_path, monkeypatch):
    replace = os.replace

    def interrupt_at_c(source, target):
        if os.path.basename(target) == "c":
            raise KeyboardInterrupt
        replace(source, target)

    (tmp_path / "a").write_text("old")
    monkeypatch.setattr(os, "replace", interrupt_at_c)
    with pytest.raises(KeyboardInterrupt):
        files.write_files({str(tmp_path / name): b"new" for name in "abc"})
    assert (os.listdir(tmp_path), (tmp_path / "a").read_text()) == (["a"], "old")
