"""Runs users' hook modules so that `import poly` in them is the dialect being loaded.

A hook module gets an `__import__` of its own. Unlike an entry in `sys.modules`, that also holds for an import inside
a function, and for two contexts at once.
"""

from __future__ import annotations

import builtins
import os
import sys
from types import ModuleType

from odsgen import files
from odsgen.loading.errors import HOOK_MARK, DefinitionError, hook_failure, summary

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Mapping, Sequence
    from types import CodeType


class HookImporter:
    """Loads each hook module, and each module beside it that it imports, once."""

    def __init__(self, dialect_module: Callable[[str], ModuleType | None]) -> None:
        self._dialect_module = dialect_module
        self._modules: dict[str, ModuleType] = {}  # by path

    def load(self, name: str, path: str, owner: str) -> ModuleType:
        """The module `name` in the file at `path`, for the dialect whose module is called `owner`."""
        if path not in self._modules:
            module = ModuleType(name)
            is_package = os.path.basename(path) == "__init__.py"
            module.__file__ = path
            module.__package__ = name if is_package else name.rpartition(".")[0]
            root = os.path.normpath(os.path.join(path, *[os.pardir] * (name.count(".") + 1 + is_package)))
            own_builtins = vars(builtins) | {"__import__": self._import_function(module.__package__, root, owner)}
            vars(module).update({"__builtins__": own_builtins, HOOK_MARK: True})
            try:
                run_module(
                    module, compile(files.read_bytes(path), path, "exec", dont_inherit=True), self._modules, path
                )
            except DefinitionError:
                raise
            except Exception as error:
                raise DefinitionError(hook_failure(error) or f"{path}: error: {summary(error)}") from error
        return self._modules[path]

    def _import_function(self, package: str, root: str, owner: str) -> Callable[..., ModuleType]:
        """`__import__` for a module in `package`, whose top level is in the folder `root`."""

        def import_for_hooks(
            name: str,
            globals: Mapping[str, object] | None = None,
            locals: Mapping[str, object] | None = None,
            fromlist: Sequence[str] | None = (),
            level: int = 0,
        ) -> ModuleType:
            if level == 1 and not package:  # Installed, it would be in a package; here its siblings stand alone.
                if name:
                    return import_for_hooks(name, globals, locals, fromlist)
                siblings = ModuleType("")
                vars(siblings).update({each: import_for_hooks(each) for each in fromlist or ()})
                return siblings
            is_own_package = (level == 1 and not name) or (level == 0 and name in (package, "odsgen_dialects"))
            if is_own_package and fromlist and owner in fromlist:
                stand_in = ModuleType(name)
                if others := [each for each in fromlist if each != owner]:
                    vars(stand_in).update(vars(import_for_hooks(name, globals, locals, others, level)))
                setattr(stand_in, owner, self._dialect_module(owner))
                return stand_in
            if level == 0 and (name == owner or name not in sys.stdlib_module_names):
                if dialect := self._dialect_module(name):
                    return dialect
                if os.path.isfile(path := os.path.join(root, f"{name}.py")):
                    return self.load(name, path, owner)
            sys.path.append(root)  # for a package beside the hook module
            try:
                return __import__(name, globals, locals, fromlist or (), level)
            finally:
                del sys.path[len(sys.path) - 1 - sys.path[::-1].index(root)]

        return import_for_hooks


def run_module(module: ModuleType, code: CodeType, loaded: dict[str, ModuleType], key: str) -> None:
    """Run a module's code. It is in `loaded` from the start, for circular imports, and stays unless it fails."""
    name = module.__name__
    loaded[key] = module
    # `dataclasses` and `enum` look a class's module up while they make the class.
    is_lent = name not in sys.modules and name not in sys.stdlib_module_names
    if is_lent:
        sys.modules[name] = module
    try:
        exec(code, vars(module))
    except BaseException:
        del loaded[key]
        raise
    finally:
        if is_lent:
            sys.modules.pop(name, None)
