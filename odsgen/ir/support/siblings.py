"""How a generated module finds the dialects and hook modules that it needs."""

from __future__ import annotations

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def import_beside(namespace: dict[str, Any], name: str) -> Any:
    """A sibling dialect or a hook module: from the importer's package if it is there, else from the import path."""
    if importer := namespace.get("__odsgen_import__"):
        return importer(name)
    if package := namespace.get("__package__"):
        from importlib.util import find_spec

        if find_spec(f"{package}.{name.partition('.')[0]}"):
            name = f"{package}.{name}"
    try:
        __import__(name)
    except ModuleNotFoundError as error:
        if not f"{name}.".startswith(f"{error.name}."):  # It is there, and lacks something itself.
            raise
        owner = f"the generated module '{namespace.get('__name__')}' ({namespace.get('__file__', 'no file')})"
        cure = f"generate it into the folder that holds '{name}', or put that folder on the import path"
        raise ModuleNotFoundError(f"{owner} needs the module '{name}': {cure}", name=error.name) from None
    return sys.modules[name]
