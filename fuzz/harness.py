"""What the fuzzers share: a mutator that keeps tokens whole, and a run that goes on past a failure."""

from __future__ import annotations

import hashlib
import os
import random
import re
import signal
import sys
import traceback
from collections.abc import Callable, Sequence
from pathlib import Path

import atheris

SECONDS_PER_INPUT = 10  # Of processor time, so that a busy machine makes no finding.
TOKEN = re.compile(rb'"(?:[^"\\\n]|\\.){0,40}"|`[^`\n]*`|[%$@^#!]?[A-Za-z_][\w.-]*|[%^]?\d+|\s+|->|==|.', re.DOTALL)


class Hang(BaseException):
    """Not an `Exception`, so that the code under test cannot catch it."""


class Mutator:
    """Edits tokens and lines, with material from the seeds, so that most inputs get past the lexer."""

    def __init__(self, seeds: Sequence[bytes], extra_tokens: Sequence[str]) -> None:
        self.seeds = list(seeds) or [b"\n"]
        self.lines = sorted({line for seed in seeds for line in seed.splitlines(keepends=True)}) or [b"\n"]
        self.extra = [token.encode() for token in extra_tokens]
        self.by_kind: dict[bytes, list[bytes]] = {}
        for token in sorted({*self.extra, *(token for line in self.lines for token in TOKEN.findall(line))}):
            self.by_kind.setdefault(_kind(token), []).append(token)

    def __call__(self, data: bytes, max_size: int, seed: int) -> bytes:
        dice = random.Random(seed)
        if dice.random() < 0.1 or not data:
            return bytes(atheris.Mutate(data, max_size))
        if dice.random() < 0.6:  # The corpus fills up with input that is refused early.
            data = dice.choice(self.seeds) or data
        for _ in range(dice.choice((1, 1, 1, 2, 3))):
            data = (self._edit_line if dice.random() < 0.25 else self._edit_token)(data, dice) or b"\n"
        return data[:max_size]

    def _edit_line(self, data: bytes, dice: random.Random) -> bytes:
        lines = data.splitlines(keepends=True)
        at = dice.randrange(len(lines))
        indent = lines[at][: len(lines[at]) - len(lines[at].lstrip())]
        other = indent + dice.choice(dice.choice((lines, self.lines))).lstrip()
        lines[at : at + 1] = dice.choice(([], [other], [other, lines[at]]))
        return b"".join(lines)

    def _edit_token(self, data: bytes, dice: random.Random) -> bytes:
        tokens = TOKEN.findall(data)
        at = dice.choice([index for index, token in enumerate(tokens) if not token.isspace()] or [0])
        kind, length = _kind(tokens[at]), dice.choice((1, 1, 2, 3, 4, 6))
        donor = TOKEN.findall(dice.choice(self.lines))
        start = dice.randrange(len(donor))
        match dice.randrange(8):
            case 0 | 1:
                tokens[at] = dice.choice([token for token in tokens if _kind(token) == kind])
            case 2 | 3:
                tokens[at] = dice.choice(self.by_kind.get(kind, self.extra))
            case 4:
                tokens[at : at + dice.randrange(2)] = [dice.choice(self.extra)]
            case 5:
                del tokens[at : at + length]
            case 6:
                tokens[at:at] = tokens[at : at + length]
            case _:
                tokens[at : at + dice.randrange(length + 1)] = donor[start : start + length]
        return b"".join(tokens)


def _kind(token: bytes) -> bytes:
    first = token[:1]
    if first.isalnum():
        return b"0" if first.isdigit() else b"A" if first.isupper() else b"a"
    return first if first in b'%$@^#!"`' else b"("


def fuzz(try_input: Callable[[bytes], None], extra_tokens: Sequence[str]) -> None:
    """Run libFuzzer's command line. The shortest input for each distinct failure is kept in `CORPUS.findings`."""
    folders = [Path(word) for word in sys.argv[1:] if os.path.isdir(word)]
    if not folders:
        sys.exit(f"usage: {sys.argv[0]} CORPUS [SEEDS...] [libFuzzer's options]")
    findings = folders[0].resolve().with_suffix(".findings")
    findings.mkdir(exist_ok=True)

    def try_and_record(data: bytes) -> None:
        signal.setitimer(signal.ITIMER_VIRTUAL, SECONDS_PER_INPUT)
        try:
            try_input(data)
        except (Exception, Hang) as error:
            _record(findings, data, error)
        finally:
            signal.setitimer(signal.ITIMER_VIRTUAL, 0)

    signal.signal(signal.SIGVTALRM, _hang)
    seeds = [path.read_bytes() for path in folders[-1].iterdir()]
    atheris.Setup(sys.argv, try_and_record, custom_mutator=Mutator(seeds, extra_tokens))
    atheris.Fuzz()


def _hang(*_: object) -> None:
    raise Hang


def _record(findings: Path, data: bytes, error: BaseException) -> None:
    frames = traceback.extract_tb(error.__traceback__)[-2:]
    # An assertion is always raised in the same place, so its first line tells one from another.
    place = str(error).partition("\n")[0] if isinstance(error, AssertionError) else [(f.name, f.line) for f in frames]
    path = findings / f"{type(error).__name__}-{hashlib.sha256(ascii(place).encode()).hexdigest()[:8]}"
    if not path.exists() or len(data) < path.stat().st_size:
        path.write_bytes(data)
        text = "".join(traceback.format_exception(error, limit=-6))
        path.with_suffix(".txt").write_text(text, errors="backslashreplace")
