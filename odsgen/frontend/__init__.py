"""Helpers for programs that build IR from Python: functions, loops, branches, variables, constants and locations."""

from odsgen.frontend.control_flow import for_, if_, while_
from odsgen.frontend.functions import Function, function
from odsgen.frontend.locations import python_locations
from odsgen.frontend.values import as_value, constant
from odsgen.frontend.variables import Variable

__all__ = ["Function", "Variable", "as_value", "constant", "for_", "function", "if_", "python_locations", "while_"]
