"""Passes: named functions that transform an op, with their options."""

from __future__ import annotations

from odsgen.ir import Dialect, Operation

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Mapping, Sequence
    from types import ModuleType
    from typing import Any, TypeGuard

    Named = str | type[Operation] | Dialect | ModuleType

_TRUTH = {"true": True, "1": True, "false": False, "0": False}
_KINDS = {bool: "true or false", int: "an integer", float: "a number", str: "text", tuple: "a list"}

defined_names: set[str] = set()  # by `define_pass`, for the error when a pipeline cannot find one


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
    ops that the pass removes, for errors to point to it. A pass with an `anchor` runs on those ops only.
    """

    def __init__(
        self,
        name: str,
        run: Callable[..., object] | str | None = None,
        *,
        summary: str = "",
        converts: Iterable[Named] | Named = (),
        anchor: str | type[Operation] | None = None,
        choices: Mapping[str, Sequence[str]] | None = None,
        pipeline: str | None = None,
        title: str | None = None,
    ) -> None:
        if not isinstance(name, str) or not name.replace("-", "_").replace(".", "_").isidentifier() or name[0] == "-":
            raise ValueError(f"a pass needs a name like 'lower-poly', but got {name!r}")
        if (run is None) == (pipeline is None):
            raise ValueError(f"pass '{name}' needs either a function to run or a pipeline")
        if not (run is None or callable(run) or (isinstance(run, str) and ":" in run)):
            raise TypeError(f"pass '{name}' needs a function or a text like 'module:function', but got {run!r}")
        if not all(isinstance(text, str | None) for text in (summary, pipeline, title)):
            raise TypeError(f"the summary, pipeline and title of pass '{name}' must be strings")
        self.name = name
        self.summary = summary or ""
        self.converts = tuple(map(_name_of, converts if _is_several(converts) else [converts]))
        self.anchor = None if anchor is None else op_name(anchor)
        self.choices = _checked_choices(name, choices or {})
        self.pipeline = pipeline
        self.title = title or name.title().replace("-", "")  # what IR dumps and timings call it
        self._run = run

    @property
    def function(self) -> Callable[..., object]:
        if isinstance(self._run, str):
            module, _, name = self._run.partition(":")
            try:
                self._run = getattr(__import__(module, fromlist=[name]), name)
            except (ImportError, AttributeError) as error:
                raise PipelineError(f"pass '{self.name}' cannot load '{self._run}': {error}") from error
        if not callable(self._run):
            raise ValueError(f"pass '{self.name}' is a pipeline, and has no function")
        return self._run

    @property
    def defaults(self) -> dict[str, Any]:
        """The options by name, with dashes as on the command line."""
        declared = None if self.pipeline is not None else getattr(self.function, "__kwdefaults__", None)
        return {name.replace("_", "-"): value for name, value in (declared or {}).items()}

    def _call(self, op: Operation, options: Mapping[str, object]) -> None:
        function = self.function
        try:
            function(op, **options)
        except TypeError as error:
            if error.__traceback__ is not None and error.__traceback__.tb_next is None:  # It never began to run.
                raise PipelineError(f"pass '{self.name}' cannot be called with an op: {error}") from None
            raise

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


def op_name(op: str | type[Operation]) -> str:
    """Of an op that is given by its name or its class."""
    name = getattr(op, "name", None) if isinstance(op, type) and issubclass(op, Operation) else op
    if not isinstance(name, str):
        raise TypeError(f"expected an op's class or its name, but got {op!r}")
    return name


def _name_of(named: Any) -> str:
    dialect = getattr(named, "DIALECT", named)
    return dialect.name if isinstance(dialect, Dialect) else op_name(named)


def _is_several(given: object) -> TypeGuard[Iterable[Any]]:
    return hasattr(given, "__iter__") and not isinstance(given, str | type)


def _checked_choices(name: str, choices: Mapping[str, Sequence[str]]) -> dict[str, tuple[str, ...]]:
    listed = {option: tuple(words) for option, words in choices.items() if _is_several(words)}
    if len(listed) < len(choices) or not all(isinstance(word, str) for words in listed.values() for word in words):
        raise TypeError(f"the choices of pass '{name}' must map each option to a list of strings, but got {choices!r}")
    return listed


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
    converts: Iterable[Named] | Named = (),
    anchor: str | type[Operation] | None = None,
    choices: Mapping[str, Sequence[str]] | None = None,
) -> Callable[[Callable[..., object]], Pass]:
    """Make a `Pass` of a function. The first line of its docstring is the summary."""
    if not isinstance(name, str):
        raise TypeError('the decorator needs the name of the pass: @define_pass("lower-poly")')

    def decorate(run: Callable[..., object]) -> Pass:
        _check_signature(name, run)
        defined_names.add(name)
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
