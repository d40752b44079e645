"""The hand-written syntax and functions of the llvm dialect."""

# The dialect's module and its hooks import one another, which works only if the dialect comes first.
import odsgen_dialects.llvm  # noqa: F401
