"""From typed expressions to the core form. This is the one place that decides when an expression has a value."""

from odsgen.compiler.lower.bodies import Body as Body
from odsgen.compiler.lower.bodies import lower_checks as lower_checks
from odsgen.compiler.lower.bodies import lower_condition as lower_condition
from odsgen.compiler.lower.bodies import lower_value as lower_value
from odsgen.compiler.lower.expressions import lower_constraint as lower_constraint
from odsgen.compiler.lower.expressions import lower_function as lower_function
from odsgen.compiler.lower.expressions import lower_rule as lower_rule
from odsgen.compiler.lower.meanings import lower_case as lower_case
