"""Run `launcher.py OUTPUT COMMAND...`, and print the command's exit status, CPU seconds and peak bytes.

A process starts with the peak memory of its parent, so the parent must be this small program, not the one that holds
the inputs.
"""

import os
import resource
import sys

MOST_SECONDS = 120

if __name__ == "__main__":
    output, *command = sys.argv[1:]
    resource.setrlimit(resource.RLIMIT_CPU, (MOST_SECONDS, MOST_SECONDS))
    redirect = (os.POSIX_SPAWN_OPEN, 1, output, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o600)
    _, status, usage = os.wait4(os.posix_spawnp(command[0], command, os.environ, file_actions=[redirect]), 0)
    peak = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    print(os.waitstatus_to_exitcode(status), usage.ru_utime + usage.ru_stime, peak)
