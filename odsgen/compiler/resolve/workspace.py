"""Finding and reading the files of a run: those asked for, what they include and import, and the prelude."""

from __future__ import annotations

import os
import re
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from odsgen.compiler.diagnostics import Note, Report, Span, did_you_mean
from odsgen.compiler.diagnostics.mistake import AlreadyReported, Mistake, reporting
from odsgen.compiler.load.declarations import FileDecl
from odsgen.compiler.load.kept_files import read_file
from odsgen.compiler.load.nodes import Text
from odsgen.compiler.load.sources import DISK, Sources
from odsgen.compiler.model.python_names import module_name, python_name
from odsgen.compiler.resolve.formats.dormant import wake_types
from odsgen.compiler.resolve.links import Links
from odsgen.compiler.resolve.namespace import Namespace, cycle_mistake
from odsgen.compiler.resolve.op_names import class_of
from odsgen.compiler.resolve.overlays import amend
from odsgen.compiler.resources import DEFS
from odsgen.files import DEFINITION_SUFFIXES, empty_folder_message, is_definition

PRELUDE = DEFS / "prelude.yaml"


class Workspace:
    def __init__(self, report: Report, include_dirs: Sequence[Path], sources: Sources = DISK) -> None:
        self.report = report
        self.sources = sources
        self.links = Links()
        self.include_dirs = include_dirs
        self.spaces: dict[Path, Namespace | None] = {}
        self._files: dict[Path, FileDecl | None] = {}
        self._given: dict[str, Path] = {}
        self._overlays: dict[Path, dict[Path, FileDecl]] = {}  # By the file that they amend, in the order given.
        self._importing: dict[Path, Text] = {}
        self._packages: dict[Path, str] = {}  # By the folders of installed dialects that have been imported.

    @property
    def files_read(self) -> list[Path]:
        return [*self._files, *(path for space in self.spaces.values() if space for path in space.files_read)]

    def load(self, paths: Sequence[Path]) -> list[Namespace]:
        """The dialects in these files and folders."""
        files = {file.resolve(): file for path in paths for file in definition_files(path, self.sources)}
        declared = {file: declaration for file in files.values() if (declaration := self._read(file))}
        parts = (file.parent / part.value for file, declaration in declared.items() for part in declaration.include)
        included = {part.resolve() for part in parts if self.sources.is_file(part)}
        # Of files that only include one another, one has to be read for the cycle to be reported.
        roots = [file for file in declared if file.resolve() not in included] or list(declared)[:1]
        for file in roots:
            if not declared[file].amends:
                self._note_given(file, declared[file])
        for file in roots:
            if name := declared[file].amends:
                with reporting(self.report):
                    self._note_overlay(file, declared[file], name)
        return [space for file in self._given.values() if (space := self._namespace(file))]

    def _note_given(self, file: Path, declaration: FileDecl) -> None:
        name = declaration.dialect
        if name is None:
            if not declaration.broken:
                advice = "name it with 'dialect:'; a file that another includes is compiled through that one"
                self.report.error("missing-key", declaration.span, "this file has no 'dialect'", help=advice)
        elif (first := self._given.setdefault(name.value, file)) is not file:
            notes = [Note(other.span, "the first definition is here")] if (other := self._read(first)) else []
            advice = "to split a dialect, list its other files under 'include'"
            message = f"dialect '{name.value}' is defined twice"
            self.report.error("duplicate-name", name.span, message, help=advice, notes=notes)

    def _note_overlay(self, file: Path, overlay: FileDecl, name: Text) -> None:
        """The dialect that it amends counts as given, wherever it is found."""
        if overlay.dialect:
            raise Mistake("misplaced-key", overlay.key_spans["dialect"], "a file has 'dialect' or 'amends', not both")
        if name.value == PRELUDE.stem:
            raise Mistake("bad-import", name.span, "the prelude cannot be amended")
        path = self._given.get(name.value) or self._locate_by_name(name, file.parent)
        if (amended := self._read(path)) is None:
            raise AlreadyReported
        if amended.dialect is None or amended.dialect.value != name.value:
            raise Mistake("bad-import", name.span, f"{path} does not define dialect '{name.value}'")
        self._given[name.value] = path
        self._overlays.setdefault(path.resolve(), {})[file] = overlay
        self.links.add(name, amended.dialect.span)

    def _read(self, path: Path) -> FileDecl | None:
        key = path.resolve()
        if key not in self._files:
            self._files[key] = read_file(path, self.report, self.sources)
        return self._files[key]

    def _namespace(self, path: Path) -> Namespace | None:
        key = path.resolve()
        if key in self.spaces:
            return self.spaces[key]
        main, space = self._read(path), None
        if main and main.dialect:
            _check_dialect_name(main.dialect, self.report)
            errors = self.report.error_count
            seen, overlays = {key}, self._overlays.get(key, {})
            files = self._with_included(path, main, seen)
            shipped = self._installed_overlays(path, main.dialect) if key.parent in self._packages else {}
            for file, overlay in (shipped | overlays).items():
                seen.add(file.resolve())
                _, *parts = self._with_included(file, overlay, seen).items()
                merged = amend(list(files.values()), overlay, self.report, self.links)
                files = dict(zip([*files, file], merged, strict=True)) | dict(parts)
            complete = errors == self.report.error_count
            space = Namespace(main.dialect, path, files, self.report, self.sources, self.links)
            space.overlays = tuple(overlays)
            space.is_incomplete |= not complete
            # Once amended, a bundled or installed dialect is the user's own: its module will not do.
            space.is_bundled = key.parent == DEFS.resolve() and not overlays
            space.package = None if overlays else self._packages.get(key.parent)
            space.prelude = None if key == PRELUDE.resolve() else self._namespace(PRELUDE)
            wake_types(space)
            self._importing[key] = main.dialect
            for file, declaration in files.items():
                for name in declaration.imports:
                    self._import(space, file, name)
            del self._importing[key]
        self.spaces[key] = space
        return space

    def _installed_overlays(self, path: Path, name: Text) -> dict[Path, FileDecl]:
        """Those that a package has beside a definition, which its module was generated with."""
        beside = (file for file in definition_files(path.parent, self.sources) if file != path)
        read = {file: self._read(file) for file in beside if file.name.startswith(f"{name.value}.")}
        return {file: each for file, each in read.items() if each and each.amends and each.amends.value == name.value}

    def _with_included(self, path: Path, file: FileDecl, seen: set[Path]) -> dict[Path, FileDecl]:
        files = {path: file}
        for name in file.include:
            with reporting(self.report):
                part = _existing(path, name, self.sources)
                if part.resolve() in seen:
                    raise Mistake("cycle", name.span, f"'{name.value}' is already part of this dialect")
                seen.add(part.resolve())
                if (declaration := self._read(part)) is None:
                    raise AlreadyReported
                self.links.add(name, Span(declaration.span.file, 0, 0))
                for key in "hooks", "partial", "opaque", "unknown_ops", "amends":
                    if key in declaration.key_spans:
                        message = f"'{key}' belongs in the dialect's main file"
                        self.report.error("misplaced-key", declaration.key_spans[key], message)
                files |= self._with_included(part, declaration, seen)
        return files

    def _import(self, space: Namespace, importer: Path, name: Text) -> None:
        imported = None
        with reporting(self.report):
            path = self._locate(space, importer, name)
            if path.resolve() in self._importing:
                chain = list(self._importing.values())[list(self._importing).index(path.resolve()) :]
                raise cycle_mistake([Text.at(space.name, name.span), *chain])
            imported = self._namespace(path)
            if imported and imported.package:
                _check_is_generated(imported, name)
            if imported is None and not self.report.has_errors:
                raise Mistake("bad-import", name.span, f"'{name.value}' does not define a dialect")
        if imported:
            space.imports[imported.name] = imported
            self.links.add(name, imported.span)
        else:
            space.is_incomplete = True

    def _locate(self, space: Namespace, importer: Path, name: Text) -> Path:
        if name.value.endswith(DEFINITION_SUFFIXES) or "/" in name.value:
            return _existing(importer, name, self.sources)
        if name.value in self._given and not (space.is_bundled or space.package):
            return self._given[name.value]
        return self._locate_by_name(name, (importer if importer in space.overlays else space.path).parent)

    def _locate_by_name(self, name: Text, beside: Path) -> Path:
        folders = [beside, *self.include_dirs, DEFS]
        if path := definition_in(folders, name.value, self.sources) or self._locate_installed(name):
            return path
        known = list(self._given)
        for folder in folders:
            with suppress(OSError):
                known += (path.stem for path in self.sources.paths_in(folder) if path.suffix == ".yaml")
        advice = did_you_mean(name.value, known) or "give its file by relative path, or its folder with -I"
        raise Mistake("bad-import", name.span, f"cannot find dialect '{name.value}'", help=advice)

    def _locate_installed(self, name: Text) -> Path | None:
        from odsgen.compiler.resolve.installed import installed_package  # It is seldom needed, and slow to import.

        if (found := installed_package(name.value)) is None:
            return None
        package, folders = found
        if (path := definition_in(folders, name.value, self.sources)) is None:
            message = f"dialect '{name.value}' is installed without its definition"
            raise Mistake(
                "bad-import", name.span, message, help=f"ship {name.value}.yaml beside its module, in a package"
            )
        self._packages[path.resolve().parent] = package
        return path


def _check_is_generated(installed: Namespace, use: Text) -> None:
    """In a package that is being worked on, the definition can be ahead of the module."""
    path = installed.path.with_name(f"{module_name(installed.name)}.py")
    classes = re.findall(r"(?m)^class (\w+)", path.read_text("utf-8", errors="replace")) if path.is_file() else []
    wanted = [name for name, entry in installed.constraints.own.items() if entry.section != "constraints"]
    if missing := {*map(python_name, [*wanted, *map(class_of, installed.ops.own.values())])}.difference(classes):
        message = f"the module of dialect '{installed.name}' is older than its definition: it lacks {min(missing)}"
        raise Mistake("bad-import", use.span, message, help=f"run odsgen gen {installed.path} -o {path.parent}")


def definition_in(folders: Sequence[Path], dialect: str, sources: Sources = DISK) -> Path | None:
    candidates = (folder / f"{dialect}{suffix}" for folder in folders for suffix in DEFINITION_SUFFIXES)
    return next(filter(sources.is_file, candidates), None)


def definition_files(path: Path, sources: Sources) -> list[Path]:
    if not sources.is_folder(path):
        if not sources.is_file(path):
            path.stat()  # Raises the error that says why.
        return [path]
    files = [file for file in sources.paths_in(path) if is_definition(file.name)]
    if not files:
        raise FileNotFoundError(2, empty_folder_message(str(path)), str(path))
    for file in filter(Path.is_symlink, files):
        file.stat()  # For a loop of links, `resolve` would raise no `OSError`.
    return files


def _existing(base: Path, name: Text, sources: Sources) -> Path:
    path = Path(os.path.normpath(base.parent / name.value))
    if not sources.can_read(path):
        raise Mistake(
            "bad-import", name.span, f"cannot read '{name.value}'", help="paths start from this file's folder"
        )
    return path


def _check_dialect_name(name: Text, report: Report) -> None:
    if not re.fullmatch(r"[A-Za-z_][A-Za-z0-9_]*", name.value):
        advice = "use ASCII letters, digits and underscores, and do not start with a digit"
        report.error("bad-name", name.span, f"'{name.value}' cannot be the name of a dialect", help=advice)
