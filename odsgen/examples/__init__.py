"""Valid and invalid IR for every op, found from its constraints and rules.

`cases` decides what to look for and `search` looks, by changing a scene: plain data from which `scenes` builds IR.
`drafting` makes the first scene from the types and attributes in `pools`. The evaluator tells which rule a scene
breaks, and `repairs` proposes changes that would mend it.
"""

from odsgen.examples.cases import OpCases as OpCases
from odsgen.examples.suite import find_examples as find_examples
from odsgen.examples.suite import render_test as render_test
