"""What audio.yaml cannot declare."""

from odsgen import execution, ir


def per_second_sample_rate_attr(item) -> int:
    return item.hertz


def verify_priority_attribute(op: ir.Operation, name: str, attribute: ir.Attribute) -> None:
    if attribute.value > 9:
        raise op.error(f"has {name} above 9")


def verify_play(op) -> None:
    if not op.sides.value:
        raise op.error("plays on no side")


def run_repeat(op, frame: execution.Frame) -> execution.Results:
    carried = [frame[op.start]]
    for _ in range(frame.known(op.count)):
        carried = frame.run(op.body, carried)
    return carried
