"""The bundled definitions and the templates, in a checkout or in an installed wheel; and the user's cache."""

import errno
from pathlib import Path

from odsgen.cache import Cache

_PACKAGE = Path(__file__).resolve().parent.parent
# A wheel holds both folders inside the package; a checkout has them beside it.
_ROOT = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent
if not _PACKAGE.is_dir():
    _REASON = "odsgen cannot compile definitions from inside an archive; install it unpacked"
    raise NotADirectoryError(errno.ENOTDIR, _REASON, str(_PACKAGE))

DEFS = _ROOT / "defs"
TEMPLATES = _ROOT / "templates"
CACHE = Cache()
