"""A user's program: it works with the modules of `stored_audio`, whichever release generated them."""

import re
from pathlib import Path

from odsgen import execution, ir, rewrite
from stored_audio import audio, filters, mixer

text = Path("input.mlir").read_text()
for name, generic in ("custom.mlir", False), ("generic.mlir", True):
    stored = Path(name).read_text().strip()
    assert ir.to_text(ir.parse(text), generic=generic).strip() == stored, name
    assert ir.to_text(ir.parse(stored), generic=generic).strip() == stored, name

for case in Path("invalid.mlir").read_text().split("// -----"):
    before, message = re.match(r"(.*)// expected-error @\+1 \{\{(.*?)}}", case, re.DOTALL).groups()
    try:
        ir.parse(case)
    except ir.Error as error:
        assert message in error.diagnostics[0].message, error
        assert error.diagnostics[0].position()[1] == before.count("\n") + 2, error
    else:
        raise AssertionError(f"it is accepted: {case}")

middle, clipped, settled, exact, rough = execution.run(ir.parse(text), "main")
assert [middle.value, settled.value, exact.value, rough.value] == [300, 600, 0.25, 0.25]
assert isinstance(clipped, execution.Poison)

module = ir.parse(text)
rewrite.PassManager("lower-audio,linalg-generalize-named-ops,canonicalize").run(module)
assert str(module).strip() == Path("rewritten.mlir").read_text().strip(), module

i16, rate = ir.IntegerType.get(16), audio.SampleRateAttr.get(44100)
module = ir.parse("")
with ir.InsertionPoint(module.regions[0].entry):
    heard = audio.record("microphone", rate)
    joined = audio.JoinChannelsOp.twice(heard)
    faded = audio.FadeOp(50, joined.result, audio.Curve.smooth)
    played = audio.PlayOp(faded.result, audio.Side.both)
    swept = mixer.SweepOp(mixer.BandType.get(20, 80), 20, 80)
module.verify()
assert faded.result.type is audio.StreamType.stereo(i16)
assert [faded.result.type.bits(), faded.result.type.fits(16), rate.per_second()] == [32, False, 44100]
assert isinstance(heard.type, audio.Sized) and isinstance(rate, audio.Timed) and isinstance(faded, audio.Delaying)
assert [joined.latency(), faded.latency()] == [64, 16]
assert list(played.written_resources()) == ["audio.Speaker"]
assert "Pure" in swept.traits and filters.CorrelateOp.name == "filters.correlate"
assert filters.Switch98.on.value == 1
