"""The stages of the compiler, up to the model."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from odsgen.compiler import frozen
from odsgen.compiler.check.dialects import check_dialects
from odsgen.compiler.diagnostics import Report
from odsgen.compiler.load.sources import DISK, Sources
from odsgen.compiler.model.definitions import Dialect
from odsgen.compiler.resolve.dialects import resolve_dialect, visible_spaces
from odsgen.compiler.resolve.links import Links
from odsgen.compiler.resolve.workspace import Workspace
from odsgen.limits import deep_recursion

if TYPE_CHECKING:
    from odsgen.compiler.module_cache import ModuleCache


@frozen.entity
class Compilation:
    """Complete only if the report has no errors."""

    dialects: tuple[Dialect, ...]
    imported: tuple[Dialect, ...]  # What those import, directly or not, unless it is bundled or installed.
    files: tuple[Path, ...]  # Every definition and hook file that was read.
    links: Links  # What each name means. Complete for `dialects` and `imported`.


def compile_definitions(
    paths: Sequence[Path],
    report: Report,
    include_dirs: Sequence[Path] = (),
    cache: ModuleCache | None = None,
    sources: Sources = DISK,
) -> Compilation:
    """Compile files and folders of definitions. Mistakes go to `report`; a missing path raises `OSError`.

    A dialect whose module the `cache` has is left out, unless another one imports it.
    """
    return compile_workspace(Workspace(report, include_dirs, sources), paths, cache)


def compile_workspace(workspace: Workspace, paths: Sequence[Path], cache: ModuleCache | None = None) -> Compilation:
    """The same, for a caller that goes on to look at the workspace's declarations."""
    with deep_recursion():
        given = workspace.load(paths)
        spaces = [space for space in given if not (cache and cache.has(space, given))]
        others = {other: None for space in spaces for other in visible_spaces(space) if other not in spaces}
        dialects = tuple(map(resolve_dialect, spaces))
        imported = tuple(
            resolve_dialect(each) for each in others if each in given or not (each.is_bundled or each.package)
        )
        check_dialects(dialects, imported, workspace.report)
    return Compilation(dialects, imported, tuple(workspace.files_read), workspace.links)
