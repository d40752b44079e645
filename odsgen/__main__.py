"""`python -m odsgen` is the `odsgen` command."""

from odsgen.cli.main import run

if __name__ == "__main__":
    run()
