"""`odsgen check`: report every mistake in definitions."""

from odsgen.cli.arguments import Arguments, Command
from odsgen.cli.compiling import DEFS_DETAILS, FLAGS, FORMAT_FLAG, compile_and_report


def run(arguments: Arguments) -> int:
    return int(compile_and_report(arguments) is None)


COMMAND = Command(run, "DEFS... [OPTIONS]", DEFS_DETAILS, (*FLAGS, FORMAT_FLAG))
