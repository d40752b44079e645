"""Compiles a module for a private package: its imports of the package's members become relative ones."""

from __future__ import annotations

import ast
from collections.abc import Mapping
from types import CodeType

from odsgen.loading.packages import member_name


def compile_redirected(
    source: str | bytes, path: str, package: str, members: Mapping[str, str]
) -> tuple[CodeType, list[str]]:
    """The code, and the top-level names that it still imports in the usual way.

    `package` is the one that the source was written for. `members` gives the member for each full name that means one.
    """
    redirector = _Redirector(package, members)
    tree = ast.fix_missing_locations(redirector.visit(ast.parse(source, path)))
    return compile(tree, path, "exec", dont_inherit=True), sorted(redirector.others)


class _Redirector(ast.NodeTransformer):
    def __init__(self, package: str, members: Mapping[str, str]) -> None:
        self.package = package
        self.members = members
        self.others: set[str] = set()

    def visit_Import(self, node: ast.Import) -> list[ast.stmt]:
        return [ast.copy_location(self._import(alias), node) for alias in node.names]

    def visit_ImportFrom(self, node: ast.ImportFrom) -> list[ast.stmt]:
        above = self.package.split(".") if self.package else []
        if node.level > max(len(above), 1):
            return [node]  # Python says what is wrong with it.
        # A module in no package may be written for one, as it will be installed. Its siblings stand alone here.
        start = above[: len(above) - node.level + 1] if node.level else []
        module = ".".join([*start, *filter(None, [node.module])])
        return [ast.copy_location(self._import_from(module, alias), node) for alias in node.names]

    def _import(self, alias: ast.alias) -> ast.stmt:
        if alias.name in self.members and (alias.asname or "." not in alias.name):
            return self._member(alias.name, alias.asname or alias.name)
        self.others.add(alias.name.partition(".")[0])
        return ast.Import([alias])

    def _import_from(self, module: str, alias: ast.alias) -> ast.stmt:
        if not module:
            return self._import(alias)
        if f"{module}.{alias.name}" in self.members:
            return self._member(f"{module}.{alias.name}", alias.asname or alias.name)
        if module in self.members:
            return ast.ImportFrom(member_name(self.members[module]), [alias], level=1)
        self.others.add(module.partition(".")[0])
        return ast.ImportFrom(module, [alias], level=0)

    def _member(self, full_name: str, variable: str) -> ast.stmt:
        return ast.ImportFrom(None, [ast.alias(member_name(self.members[full_name]), variable)], level=1)
