"""Finds out which dialect is defined in which file, from the files and folders that the user names."""

from __future__ import annotations

import os

from odsgen.files import DEFINITION_SUFFIXES, empty_folder_message, is_definition
from odsgen.loading.errors import DefinitionError
from odsgen.loading.headers import read_header

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence

    from odsgen.cache import Cache
    from odsgen.loading.headers import Header


class Index:
    """`asked` maps the dialects in the given paths to their files; `imported`, the further ones that they import."""

    def __init__(self, paths: Sequence[str], include_dirs: Sequence[str], cache: Cache) -> None:
        self.include_dirs = include_dirs
        self.asked: dict[str, str] = {}
        self.imported: dict[str, str] = {}
        self.nameless: list[str] = []
        """Files that no other includes, and that neither name a dialect nor amend one that was found."""
        self._overlays: dict[str, list[str]] = {}  # By the dialect that they amend.
        self._cache = cache
        self._headers: dict[str, Header] = {}
        found = {os.path.realpath(file): file for path in paths for file in _definition_files(path)}
        included = {os.path.realpath(part) for file in found.values() for part in self._parts(file)[1:]}
        # Files that only include each other are left for the compiler to complain about.
        roots = [file for real, file in found.items() if real not in included] or list(found.values())
        for file in sorted(roots, key=lambda file: self._header(file).amends is not None):
            self._add(file)
        self._follow_imports()

    def files_to_compile(self, name: str) -> list[str]:
        """The dialect's file, those of the given dialects that it needs and knows only by name, and overlays."""
        reached = [self.asked.get(name) or self.imported[name]]
        needed = reached[:]
        for file in reached:
            for entry, target in self._imports(file):
                if target and not any(os.path.samefile(target, other) for other in reached):
                    reached.append(target)
                if target and entry in self.asked and target not in needed:
                    needed.append(target)
        overlays = [overlay for file in reached for overlay in self._overlays_of(file)]
        return list(dict.fromkeys([*needed, *overlays]))

    def amended_bundled(self) -> list[str]:
        return [name for name, file in self.asked.items() if self._header(file).amends and is_bundled(name)]

    def _add(self, file: str) -> None:
        name, amended = self._header(file).dialect, self._header(file).amends
        if amended:
            self._add_overlay(file, amended)
        elif name is None:
            self.nameless.append(file)
        elif self.asked.setdefault(name, file) != file:
            raise DefinitionError(f"{file}: error: dialect '{name}' is also defined in {self.asked[name]}")

    def _add_overlay(self, file: str, name: str) -> None:
        """The overlay stands for a bundled or installed dialect, whose files the compiler finds."""
        found = self.asked.get(name) or self._locate(name, os.path.dirname(file))
        self.asked[name] = found or file
        self._overlays.setdefault(name, []).append(file)
        if not (found or is_bundled(name)):
            self.nameless.append(file)

    def _overlays_of(self, file: str) -> list[str]:
        header = self._header(file)
        return self._overlays.get(header.amends or header.dialect or "", [])

    def _follow_imports(self) -> None:
        reached = list(self.asked.values())
        for file in reached:
            for _, target in self._imports(file):
                name = target and self._header(target).dialect
                if target and name and name not in self.asked and name not in self.imported:
                    self.imported[name] = target
                    reached.append(target)

    def _imports(self, file: str) -> Iterator[tuple[str, str | None]]:
        """Each import of a dialect: its text, and the file it names if that is the user's."""
        for part in (part for root in (file, *self._overlays_of(file)) for part in self._parts(root)):
            for entry in self._header(part).imports:
                yield entry, self.asked.get(entry) or self._locate(entry, os.path.dirname(part))

    def _locate(self, entry: str, folder: str) -> str | None:
        if entry.endswith(DEFINITION_SUFFIXES):
            names = [entry]
        elif is_bundled(entry):
            return None
        else:
            names = [entry + suffix for suffix in DEFINITION_SUFFIXES]
        candidates = (os.path.join(place, name) for place in (folder, *self.include_dirs) for name in names)
        return next((os.path.normpath(path) for path in candidates if os.path.isfile(path)), None)

    def _parts(self, file: str) -> list[str]:
        """The file and all that it includes."""
        parts = [file]
        for part in parts:
            for entry in self._header(part).include:
                path = os.path.normpath(os.path.join(os.path.dirname(part), entry))
                if os.path.isfile(path) and not any(os.path.samefile(path, other) for other in parts):
                    parts.append(path)
        return parts

    def _header(self, file: str) -> Header:
        if file not in self._headers:
            self._headers[file] = read_header(file, self._cache)
        return self._headers[file]


def _definition_files(path: str) -> list[str]:
    if not os.path.isdir(path):
        return [path]
    found = [os.path.join(path, name) for name in sorted(os.listdir(path)) if is_definition(name)]
    if not found:
        raise DefinitionError(f"{path}: error: {empty_folder_message(path)}")
    return found


def is_bundled(name: str) -> bool:
    try:
        folders = __import__("odsgen_dialects").__path__
    except ImportError:
        return False
    return any(os.path.isfile(os.path.join(folder, f"{name}.py")) for folder in folders)
