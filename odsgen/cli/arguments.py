"""Describes and parses command lines in LLVM's style: a flag has one dash or two, and a switch may be `=false`.

argparse knows neither, and importing it would cost `opt` a good part of its start-up.
"""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Sequence

_TRUTH = {"": True, "true": True, "1": True, "false": False, "0": False}


class CommandError(Exception):
    """Ends a command with one line and exit status 1."""


class UsageError(Exception):
    """The command line is wrong."""

    def __init__(self, message: str, advice: str | None = None) -> None:
        super().__init__(message)
        self.advice = advice


class Flag:
    """A switch; or, with a `value` to show in the help, a flag that takes one, after a space or `=`.

    With `implied`, the value can follow only after `=`, and is that when it is left out.
    `short` is another spelling, with one dash only: with two, its letter is free for a user's pass.
    """

    __slots__ = ("name", "help", "value", "implied", "choices", "may_be_empty", "short")

    def __init__(
        self,
        name: str,
        help: str,
        value: str | None = None,
        *,
        implied: str | None = None,
        choices: Sequence[str] = (),
        may_be_empty: bool = False,
        short: str | None = None,
    ) -> None:
        self.name = name
        self.help = help
        self.value = "|".join(choices) or value
        self.implied = implied
        self.choices = choices
        self.may_be_empty = may_be_empty
        self.short = short

    @property
    def spelling(self) -> str:
        return ("-" if len(self.name) == 1 else "--") + self.name

    @property
    def usage(self) -> str:
        if self.value is None:
            return self.spelling
        return f"{self.spelling} {self.value}" if self.implied is None else f"{self.spelling}[={self.value}]"


class Arguments:
    """A parsed command line. `flags` has each name with its value in the order given, None for one turned off."""

    def __init__(self) -> None:
        self.positional: list[str] = []
        self.flags: list[tuple[str, str | None]] = []

    def values(self, name: str) -> list[str]:
        return [value for flag, value in self.flags if flag == name and value is not None]

    def value(self, name: str) -> str | None:
        """The value given last."""
        return dict(self.flags).get(name)

    def switch(self, name: str) -> bool:
        return self.value(name) is not None


class Command:
    """What a command module gives to `main`."""

    def __init__(
        self,
        run: Callable[[Arguments], int],
        usage: str,
        details: str,
        flags: Sequence[Flag],
        *,
        reads_standard_input: bool = False,
    ) -> None:
        self.run = run
        self.usage = usage
        self.details = details
        self.flags = flags
        self.reads_standard_input = reads_standard_input

    def flags_in(self, words: Sequence[str]) -> Sequence[Flag]:
        """The flags that this command line may have."""
        return self.flags

    def help(self, name: str, summary: str, example: str) -> str:
        options = table([(", ".join(filter(None, [flag.short, flag.usage])), flag.help) for flag in self.flags])
        return (
            f"usage: odsgen {name} {self.usage}\n\n{summary[0].upper()}{summary[1:]}.\n{self.details}\n\n"
            f"options:\n{options}\nexample:\n  {example}\n"
        )


def parse_arguments(words: Iterable[str], flags: Sequence[Flag]) -> Arguments:
    known = {flag.name: flag for flag in (*flags, Flag("help", ""), Flag("h", ""), Flag("version", ""))}
    arguments = Arguments()
    remaining = iter(words)
    for word in remaining:
        if word == "--":
            arguments.positional += remaining
        elif word == "-" or not word.startswith("-"):
            arguments.positional.append(word)
        else:
            flag, value = _find_flag(word, known)
            if value is None and flag.value and flag.implied is None:
                value = next(remaining, None)
                if value and value.startswith("-") and value.lstrip("-") in known:
                    value = None
            arguments.flags.append((flag.name, _checked(flag, value)))
    if not all(arguments.positional):
        raise UsageError("an argument is empty", "is a variable of the shell not set?")
    return arguments


def flag_name(written: str, flags: Iterable[Flag]) -> str:
    return next((flag.name for flag in flags if flag.short == written), written.removeprefix("-").removeprefix("-"))


def _find_flag(word: str, known: dict[str, Flag]) -> tuple[Flag, str | None]:
    """The flag that a word names, and the value that is joined to it."""
    written, equals, value = word.partition("=")
    name = flag_name(written, known.values())
    if name in known:
        return known[name], value if equals else None
    if word.startswith("-I") and "I" in known:
        return known["I"], word[2:]
    raise UsageError(f"unknown option '{written}'", suggestion(written, [flag.spelling for flag in known.values()]))


def _checked(flag: Flag, value: str | None) -> str | None:
    if flag.value is None or flag.implied is not None:
        truth = _TRUTH.get((value or "").lower())
        if truth is not None:
            return (flag.implied or "") if truth else None
        if flag.value is None:
            raise UsageError(f"{flag.spelling} is true or false, not '{value}'")
    if value is None or not (value or flag.may_be_empty):
        raise UsageError(f"{flag.spelling} needs a value: {flag.usage}")
    if flag.choices and value not in flag.choices:
        message = f"{flag.spelling} is {' or '.join(flag.choices)}, not '{value}'"
        raise UsageError(message, suggestion(value, flag.choices))
    return value


def suggestion(word: str, candidates: Iterable[str]) -> str | None:
    from odsgen.suggestions import did_you_mean  # It imports difflib, which a correct command line does not need.

    return did_you_mean(word, candidates)


def table(rows: Sequence[tuple[str, str]]) -> str:
    """Two aligned columns, for a help text."""
    width = max(len(left) for left, _ in rows)
    return "".join(f"  {left:{width}}  {right}\n" for left, right in rows)
