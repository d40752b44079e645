"""A line on the terminal that says what a slow command is doing. Anywhere else, nothing is started or shown."""

from __future__ import annotations

import _thread  # Built in, whereas `threading` takes milliseconds to import.
import os
import sys
import time

PATIENCE = 2.0  # seconds without output before the line appears
_INTERVAL = 0.25
_ERASE = b"\r\x1b[K"


class Progress:
    """Set `activity` to what is being done, or to None while waiting. Inside `with`, the line is off the screen."""

    def __init__(self) -> None:
        self.activity: str | None = "working"
        self.is_running = False
        self._lock = _thread.allocate_lock()
        self._is_shown = False
        self._descriptor = -1
        self._quiet_since = 0.0

    def start(self) -> None:
        if sys.stderr is not None and sys.stderr.isatty() and os.environ.get("TERM") != "dumb":
            self.is_running, self._descriptor, self._quiet_since = True, sys.stderr.fileno(), time.monotonic()
            _thread.start_new_thread(self._run, ())

    def stop(self) -> None:
        with self:
            self.is_running = False

    def __enter__(self) -> None:
        with self._lock:
            self._quiet_since = float("inf")
            if self._is_shown:
                self._is_shown = False
                self._write(_ERASE)

    def __exit__(self, *_: object) -> None:
        self._quiet_since = time.monotonic()

    def _run(self) -> None:
        while self.is_running:
            time.sleep(_INTERVAL)
            with self._lock:
                waited = time.monotonic() - self._quiet_since
                if self.activity is None:
                    self._quiet_since = max(self._quiet_since, time.monotonic())
                elif self.is_running and waited >= PATIENCE and self._is_in_foreground():
                    self._is_shown = True
                    line = f"odsgen: {self.activity} ({waited:.0f} s)"[: self._width() - 1]
                    self._write(_ERASE + line.encode(errors="replace"))

    def _is_in_foreground(self) -> bool:
        try:
            return os.tcgetpgrp(self._descriptor) == os.getpgrp()
        except (OSError, AttributeError):  # There is no job control.
            return True

    def _width(self) -> int:
        try:
            return os.get_terminal_size(self._descriptor).columns or 80
        except OSError:
            return 80

    def _write(self, data: bytes) -> None:
        try:
            os.write(self._descriptor, data)
        except OSError:
            self.is_running = False


progress = Progress()
