"""Which integer and float types the runtime has."""

WIDEST_INTEGER = 2**24 - 1
SIGNEDNESSES = ("signless", "signed", "unsigned")

# The bits of precision and the highest exponent of the usual float types, each of which can round any number.
USUAL_FLOATS = {
    "f16": (11, 15),
    "bf16": (8, 127),
    "tf32": (11, 127),
    "f32": (24, 127),
    "f64": (53, 1023),
    "f80": (64, 16383),
    "f128": (113, 16383),
}
FLOAT_NAMES = (
    *USUAL_FLOATS,
    *("f4E2M1FN", "f6E2M3FN", "f6E3M2FN", "f8E3M4", "f8E4M3", "f8E4M3B11FNUZ", "f8E4M3FN", "f8E4M3FNUZ"),
    *("f8E5M2", "f8E5M2FNUZ", "f8E8M0FNU"),
)
