"""The `odsgen` command: `main` finds the command that is asked for, and each command is a module."""
