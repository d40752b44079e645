"""The bundled definitions and the templates, in a checkout or in an installed wheel; and the user's cache."""

from pathlib import Path

from odsgen.cache import Cache

_PACKAGE = Path(__file__).resolve().parent.parent
# A wheel holds both folders inside the package; a checkout has them beside it.
_ROOT = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent

DEFS = _ROOT / "defs"
TEMPLATES = _ROOT / "templates"
CACHE = Cache()
