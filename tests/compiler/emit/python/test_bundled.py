"""The committed modules of the bundled dialects are what their definitions give."""

import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[4]
GENERATED = ROOT / "generated/odsgen_dialects"

# As if generated/ were deleted: any import of a bundled dialect fails.
WITHOUT_GENERATED = """
import sys
sys.modules["odsgen_dialects"] = None
from odsgen.cli.main import main
sys.exit(main(sys.argv[1:]))
"""


def test_generating_needs_no_generated_code_and_gives_the_committed_modules(tmp_path):
    (tmp_path / "__init__.py").touch()
    subprocess.run([sys.executable, "-c", WITHOUT_GENERATED, "gen", ROOT / "defs", "-o", tmp_path], check=True)
    fresh = {path.name: path.read_bytes() for path in tmp_path.iterdir() if path.name != "__init__.py"}
    committed = {path.name: path.read_bytes() for path in GENERATED.glob("*.py") if path.name != "__init__.py"}
    assert fresh.keys() == committed.keys()
    assert [name for name in fresh if fresh[name] != committed[name]] == [], "these are stale: run `make generate`"
