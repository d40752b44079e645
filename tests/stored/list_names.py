"""Print the names that a release promises to keep, as a stored `names.txt` lists them."""

import importlib
import textwrap
from collections import defaultdict
from pathlib import Path

import yaml

from odsgen.compiler.model.python_names import snake_case

DEFS = Path(__file__).parents[2] / "defs"
PUBLIC = ("ir", "rewrite", "loading", "frontend", "execution", "testing")
FOR_GENERATED_CODE = ("ir.support", "ir.support.floats", "ir.parts", "rewrite.declared")


def exported(module):
    own = (name for name, value in vars(module).items() if getattr(value, "__module__", "") == module.__name__)
    return getattr(module, "__all__", None) or [name for name in own if not name.startswith("_")]


def declared_hooks():
    """The functions and directives of the bundled dialects, which a module calls if its definition uses them."""
    names = defaultdict(set)
    for path in DEFS.glob("*.yaml"):
        main = yaml.safe_load(path.read_bytes())
        for file in main, *(yaml.safe_load((DEFS / each).read_bytes()) for each in main.get("include", ())):
            for name, entry in file.get("functions", {}).items():
                if "is" not in entry:
                    names[entry.get("module") or main["hooks"]].add(name)
            for name, entry in file.get("directives", {}).items():
                if "format" not in entry:
                    names[entry.get("module") or main["hooks"]] |= {
                        f"{verb}_{snake_case(name)}" for verb in ("parse", "print")
                    }
    return dict(sorted(names.items()))


if __name__ == "__main__":
    modules = [importlib.import_module(f"odsgen.{name}") for name in (*PUBLIC, *FOR_GENERATED_CODE)]
    listed = {module.__name__: exported(module) for module in modules} | declared_hooks()
    sections = (
        f"{module}\n{textwrap.indent(textwrap.fill(' '.join(sorted(names)), 118), '  ')}"
        for module, names in listed.items()
    )
    print("\n\n".join(sections))
