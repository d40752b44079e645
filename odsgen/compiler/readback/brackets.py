"""The brackets in the format of a type or attribute. Its end is found by them, so they must nest."""

from __future__ import annotations

from collections.abc import Sequence

from odsgen.compiler.model import formats as fm
from odsgen.compiler.model.formats import Element

_OPENING = {">": "<", ")": "(", "]": "[", "}": "{"}
_MOST_STACKS = 256


def can_nest(elements: Sequence[Element]) -> bool:
    """False only if they nest in no text of the format."""
    if any(isinstance(element, fm.Custom) for element in fm.flattened(elements)):
        return True
    stacks = _stacks_after(elements, {""})
    return stacks is None or "" in stacks


def always_enclose(elements: Sequence[Element]) -> bool:
    """Whether they nest in every text, and a `<` at the start is closed only at the end."""
    written = [element for element in elements if not isinstance(element, fm.Whitespace)]
    groups = [element for element in fm.flattened(written) if isinstance(element, fm.OptionalGroup)]
    if len(written) == 1 and groups:
        return always_enclose(groups[0].then) and always_enclose(groups[0].otherwise)
    texts = [element.text if isinstance(element, fm.Token) else "" for element in written]
    is_enclosed = texts[:1] + texts[-1:] == ["<", ">"]
    opens_angle = any(isinstance(element, fm.Token) and element.text == "<" for element in fm.flattened(written))
    sequences = [
        written[1:-1] if is_enclosed else written,
        *(b for group in groups for b in (group.then, group.otherwise)),
    ]
    return (is_enclosed or not opens_angle) and all(_stacks_after(each, {""}) == {""} for each in sequences)


def _stacks_after(elements: Sequence[Element], stacks: set[str] | None) -> set[str] | None:
    """The brackets that can be left open, in each text where none was closed wrongly. None if there are too many."""
    for element in elements:
        if stacks is None or len(stacks) > _MOST_STACKS:
            return None
        match element:
            case fm.Token(text=text) if text in _OPENING:
                stacks = {stack[:-1] for stack in stacks if stack.endswith(_OPENING[text])}
            case fm.Token(text=text) if text in _OPENING.values():
                stacks = {stack + text for stack in stacks}
            case fm.OptionalGroup():
                then, otherwise = _stacks_after(element.then, stacks), _stacks_after(element.otherwise, stacks)
                stacks = None if then is None or otherwise is None else then | otherwise
    return stacks
