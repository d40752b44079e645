"""A bar chart of the ratios to MLIR, as SVG."""

from collections.abc import Sequence
from html import escape

from benchmarks.comparing import Comparison

# Middle tones on no background, which show on a light page and on a dark one.
_INK, _BAR = "#737b85", "#3d85d1"
_WIDTH, _TOP, _ROW = 800, 34, 26


def draw(comparisons: Sequence[Comparison]) -> str:
    height = _TOP + _ROW * len(comparisons) + 26
    shapes = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{_WIDTH}" height="{height}" viewBox="0 0 {_WIDTH} {height}"'
        f' font-family="sans-serif" font-size="14" fill="{_INK}" role="img">',
        "<title>odsgen's CPU time and peak memory as multiples of MLIR's</title>",
        *(_text(200, _TOP + _ROW * n + 17, row.workload.title, "end") for n, row in enumerate(comparisons)),
        *_panel("CPU time (less is better)", [row.time_ratio for row in comparisons], left=212, width=310),
        *_panel("Peak memory", [row.memory_ratio for row in comparisons], left=600, width=140),
        "</svg>",
    ]
    return "\n".join(shapes) + "\n"


def _panel(title: str, ratios: Sequence[float], left: int, width: int) -> list[str]:
    unit, bottom = width / max(1, *ratios), _TOP + _ROW * len(ratios)
    shapes = [f'<g font-weight="bold">{_text(left, 20, title)}</g>']
    for n, ratio in enumerate(ratios):
        top = _TOP + _ROW * n
        shapes.append(f'<rect x="{left}" y="{top + 4}" width="{ratio * unit:.1f}" height="16" fill="{_BAR}"/>')
        shapes.append(_text(left + max(ratio, 1) * unit + 6, top + 17, f"{ratio:.1f}×"))  # Clear of the line.
    shapes.append(f'<path d="M{left + unit:.1f} {_TOP}V{bottom + 4}" stroke="{_INK}" stroke-width="1.5"/>')
    return [*shapes, _text(left + unit, bottom + 19, "MLIR = 1", "middle")]


def _text(x: float, y: float, text: str, anchor: str = "start") -> str:
    return f'<text x="{x:.1f}" y="{y}" text-anchor="{anchor}">{escape(text)}</text>'
