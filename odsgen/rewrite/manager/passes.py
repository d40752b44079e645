"""Passes: named functions that transform an op, with their options."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Mapping, Sequence
    from typing import Any

_TRUTH = {"true": True, "1": True, "false": False, "0": False}
_KINDS = {bool: "true or false", int: "an integer", float: "a number", str: "text", tuple: "a list"}


class PipelineError(ValueError):
    """A pass, an option or a pipeline is not known or not well formed. `advice` may say what was meant."""

    def __init__(self, message: str, advice: str | None = None) -> None:
        super().__init__(f"{message}; {advice}" if advice else message)
        self.message = message
        self.advice = advice


class Pass:
    """`run(op, **options)` transforms what is inside `op`, and raises `ir.Error` to fail.

    `run` may be given as "module:function", which is imported when needed. Its keyword-only parameters are the
    options; each has a default of its type: bool, int, float, str, or a tuple of strings. `choices` limits text
    options. In place of `run`, a `pipeline` makes the name stand for other passes. `converts` lists the dialects and
    ops that the pass removes, for errors to point to it. A pass with an `anchor` runs on ops of that name only.
    """

    def __init__(
        self,
        name: str,
        run: Callable[..., object] | str | None = None,
        *,
        summary: str = "",
        converts: Iterable[str] = (),
        anchor: str | None = None,
        choices: Mapping[str, Sequence[str]] | None = None,
        pipeline: str | None = None,
        title: str | None = None,
    ) -> None:
        if not isinstance(name, str) or not name.replace("-", "_").replace(".", "_").isidentifier() or name[0] == "-":
            raise ValueError(f"a pass needs a name like 'lower-poly', but got {name!r}")
        if (run is None) == (pipeline is None):
            raise ValueError(f"pass '{name}' needs either a function to run or a pipeline")
        self.name = name
        self.summary = summary
        self.converts = (converts,) if isinstance(converts, str) else tuple(converts)
        self.anchor = anchor
        self.choices = choices or {}
        self.pipeline = pipeline
        self.title = title or name.title().replace("-", "")  # what IR dumps and timings call it
        self._run = run

    @property
    def function(self) -> Callable[..., object]:
        if isinstance(self._run, str):
            module, _, name = self._run.partition(":")
            self._run = getattr(__import__(module, fromlist=[name]), name)
        if not callable(self._run):
            raise ValueError(f"pass '{self.name}' is a pipeline, and has no function")
        return self._run

    @property
    def defaults(self) -> dict[str, Any]:
        """The options by name, with dashes as on the command line."""
        declared = None if self.pipeline is not None else getattr(self.function, "__kwdefaults__", None)
        return {name.replace("_", "-"): value for name, value in (declared or {}).items()}

    def _read_options(self, given: Mapping[str, object]) -> dict[str, object]:
        """The keyword arguments for `function`. A value may be text as on the command line, or None if left out."""
        defaults, options = self.defaults if given else {}, {}
        for written, value in given.items():
            name = written.replace("_", "-")
            if name not in defaults:
                known = f"its options are {', '.join(defaults)}" if defaults else "it has none"
                raise PipelineError(f"pass '{self.name}' has no option '{written}'", suggest(name, defaults) or known)
            options[name.replace("-", "_")] = self._read_option(name, value, defaults[name])
        return options

    def _read_option(self, name: str, given: object, default: object) -> object:
        kind = type(default) if type(default) in _KINDS else str
        value = _as_kind(given, kind)
        choices = self.choices.get(name)
        if value is None or (choices and value not in choices):
            wanted = " or ".join(choices) if choices else _KINDS[kind]
            problem = "but has no value" if given is None else f"not '{given}'"
            raise PipelineError(f"option '{name}' of pass '{self.name}' must be {wanted}, {problem}")
        return value

    def __repr__(self) -> str:
        return f"<pass {self.name}>"


def _as_kind(given: object, kind: type) -> object:
    """None if `given` is not of that kind, nor text for it."""
    if given is None:
        return True if kind is bool else None
    if not isinstance(given, str):
        if (kind, type(given)) in ((tuple, list), (float, int)):
            return kind(given)
        return given if type(given) is kind else None
    if kind is bool:
        return _TRUTH.get(given.lower() or "true")
    if kind is tuple:
        return tuple([item.strip() for item in given.split(",") if item.strip()])
    try:
        return kind(given)
    except ValueError:
        return None


def define_pass(
    name: str,
    *,
    converts: Iterable[str] = (),
    anchor: str | None = None,
    choices: Mapping[str, Sequence[str]] | None = None,
) -> Callable[[Callable[..., object]], Pass]:
    """Make a `Pass` of a function. The first line of its docstring is the summary."""
    if not isinstance(name, str):
        raise TypeError('the decorator needs the name of the pass: @define_pass("lower-poly")')

    def decorate(run: Callable[..., object]) -> Pass:
        _check_signature(name, run)
        summary = (run.__doc__ or "").strip().partition("\n")[0]
        return Pass(name, run, summary=summary, converts=converts, anchor=anchor, choices=choices)

    return decorate


def _check_signature(name: str, run: Callable[..., object]) -> None:
    code = getattr(run, "__code__", None)
    if code is None or hasattr(run, "__wrapped__") or hasattr(run, "__self__"):
        return
    if code.co_argcount != 1 or code.co_kwonlyargcount != len(getattr(run, "__kwdefaults__", None) or ()):
        example = f"def {code.co_name}(op, *, option=1)"
        raise TypeError(f"pass '{name}' must take the op, then keyword-only options with defaults: {example}")


def suggest(name: str, candidates: Iterable[str]) -> str | None:
    from odsgen.suggestions import did_you_mean  # It imports difflib, which a correct pipeline does not need.

    return did_you_mean(name, candidates)
