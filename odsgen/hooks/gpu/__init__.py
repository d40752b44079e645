"""The hand-written half of the gpu dialect."""

# The dialect's module and its hooks import one another, which works only if the dialect comes first.
import odsgen_dialects.gpu  # noqa: F401
