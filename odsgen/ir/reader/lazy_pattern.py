"""Regular expressions that are compiled on first use, because compiling is most of the cost of starting up."""

from __future__ import annotations

import re

TYPE_CHECKING = False
if TYPE_CHECKING:

    def lazy_pattern(pattern: str) -> re.Pattern[str]:
        """Stands for `re.compile(pattern, re.ASCII)`."""

else:

    class lazy_pattern:
        def __init__(self, pattern):
            self.pattern = pattern

        def __getattr__(self, name):
            compiled = re.compile(self.pattern, re.ASCII)
            for method in ("match", "fullmatch", "search", "findall", "finditer", "sub", "subn", "split"):
                setattr(self, method, getattr(compiled, method))
            # A class with `__getattr__` is slower to look in. It goes last, since another thread may need it until now.
            self.__class__ = _Compiled
            return getattr(compiled, name)

    class _Compiled:
        pass
