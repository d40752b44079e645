"""Runs users' hook modules and plugins so that `import poly` in them is the dialect being loaded."""

from __future__ import annotations

import os
import sys

from odsgen import exiting
from odsgen.ir.context import BUNDLED_PACKAGE
from odsgen.loading.errors import HOOK_MARK, DefinitionError, hook_failure, summary
from odsgen.loading.member_code import member_code
from odsgen.loading.packages import PrivatePackage, offer_package

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Collection
    from types import CodeType, ModuleType

    from odsgen.cache import Cache


class HookImporter:
    """Loads each hook module, and each module beside it that it imports, once.

    `dialects` holds the names of the modules that `dialect_module` can give.
    """

    def __init__(self, dialects: Collection[str], dialect_module: Callable[[str], ModuleType], cache: Cache) -> None:
        self.dialects = dialects
        self.dialect_module = dialect_module
        self.cache = cache
        self._folders: dict[str, _Folder] = {}

    def load(self, name: str, path: str, owner: str = "") -> ModuleType:
        """The module `name` in the file at `path`, for the dialect whose module is called `owner`."""
        exiting.note_user_code()
        root = os.path.normpath(os.path.join(path, *[os.pardir] * (name.count(".") + 1 + _is_package(path))))
        if root not in self._folders:
            self._folders[root] = _Folder(root, self)
        return self._folders[root].load_file(name, path, owner)


class _Folder(PrivatePackage):
    """The modules in one folder, and the dialects."""

    def __init__(self, root: str, importer: HookImporter) -> None:
        super().__init__("odsgen_loaded", ())
        self._root = root
        self._importer = importer
        self._entries = os.listdir(root)
        self._files: dict[str, tuple[str, str]] = {}  # The path and the owner of each member that is no dialect.

    def load_file(self, name: str, path: str, owner: str) -> ModuleType:
        member = f"{name}:file" if name in self._importer.dialects else name  # As for a plugin `poly.py`.
        self._files[member] = path, owner
        self.members.add(member)
        return self.load(member)

    def supply(self, member: str, empty: ModuleType) -> ModuleType:
        if member not in self._files:
            del sys.modules[empty.__name__]  # Its own hooks may import it, and must not get this.
            return self._importer.dialect_module(member)
        path, owner = self._files[member]
        vars(empty).update({"__file__": path, HOOK_MARK: True})
        try:
            exec(self._code(path, member if _is_package(path) else member.rpartition(".")[0], owner), vars(empty))
        except DefinitionError:
            raise
        except Exception as error:
            raise DefinitionError(hook_failure(error) or f"{path}: error: {summary(error)}") from error
        return empty

    def _code(self, path: str, package: str, owner: str) -> CodeType:
        members = self._members_for(package, owner)
        self.members.update(members.values())
        code, others = member_code(path, package, members, self._importer.cache)
        for name in set(others).intersection(self._entries):
            offer_package(name, self._root)
        return code

    def _members_for(self, package: str, owner: str) -> dict[str, str]:
        """The standard library comes first, but for the owner itself. Then come dialects, and then files."""
        dialects = self._importer.dialects
        siblings = [entry.removesuffix(".py") for entry in self._entries if entry.endswith(".py")]
        names = [name for name in (*dialects, *siblings) if name not in sys.stdlib_module_names]
        for name in set(names).difference(dialects):
            self._files.setdefault(name, (os.path.join(self._root, f"{name}.py"), owner))
        spellings = [f"{above}.{owner}".lstrip(".") for above in ("", package, BUNDLED_PACKAGE)] if owner else []
        return {name: name for name in names} | dict.fromkeys(spellings, owner)


def _is_package(path: str) -> bool:
    return os.path.basename(path) == "__init__.py"
