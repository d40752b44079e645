"""Valid and invalid IR for every op, found from its constraints and rules.

`cases` decides what to look for and `search` looks, by changing a scene: plain data from which `scenes` builds IR.
`drafting` makes the first scene from the types and attributes in `pools`. `evaluation` tells which rule a scene breaks,
and `repairs` proposes changes that would mend it.
"""

from odsgen.examples.cases import OpCases
from odsgen.examples.suite import find_examples, render_test

__all__ = ["OpCases", "find_examples", "render_test"]
