"""The Jinja environment that all back ends share."""

from __future__ import annotations

from functools import cache
from typing import TYPE_CHECKING

from odsgen.compiler.resources import CACHE, TEMPLATES

if TYPE_CHECKING:
    from jinja2 import Environment


def render(template: str, /, **values: object) -> str:
    return _environment().get_template(template).render(values)


@cache
def _environment() -> Environment:
    # `odsgen check` does without.
    from jinja2 import Environment, FileSystemLoader, MemcachedBytecodeCache, StrictUndefined, __version__

    return Environment(
        loader=FileSystemLoader(TEMPLATES),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        autoescape=False,
        bytecode_cache=MemcachedBytecodeCache(_CompiledTemplates(), prefix=f"jinja {__version__} "),
    )


class _CompiledTemplates:
    """The user's cache, as the key-value store that Jinja asks for."""

    def get(self, key: str) -> bytes:
        return CACHE.get(key) or b""

    def set(self, key: str, value: bytes, timeout: int | None = None) -> None:
        CACHE.put(key, value, {})
