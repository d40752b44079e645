"""A pattern that is compiled on first use can be used by several threads from the start."""

import sys

from odsgen.ir.reader.lazy_pattern import lazy_pattern


def test_another_thread_may_step_in_at_any_line_of_the_first_use():
    def found_when_interrupted(step):
        pattern, steps, found = lazy_pattern("a"), iter(range(100)), []

        def trace(frame, event, _):
            if next(steps) == step:
                found.append(pattern.split("bab"))
            return trace

        outer = sys.gettrace()
        sys.settrace(lambda frame, *event: trace(frame, *event) if frame.f_code.co_name == "__getattr__" else None)
        try:
            assert pattern.match("a")
        finally:
            sys.settrace(outer)
        return found

    assert [found_when_interrupted(step) for step in range(20)] == [[["b", "b"]]] * 20
