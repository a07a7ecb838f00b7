"""Bar charts of the comparison as one SVG: a row for each case, a panel for each figure."""

from collections.abc import Callable, Iterator
from html import escape

from benchmarks.results import Record, Results, number
from benchmarks.targets import first_wall, peak, total_cpu

_PANELS = (
    ("CPU, first pass + edit of all (s)", total_cpu),
    ("Wall time, first pass (s)", first_wall),
    ("Peak memory (MB)", peak),
)
_LABELS, _PANEL, _LONGEST_BAR, _LINE = 140, 240, 175, 20
_OURS, _THEIRS, _INK = "#0969da", "#afb8c1", "#1f2328"


def chart(results: Results) -> str:
    shapes = [
        _text(_LABELS + column * _PANEL, _LINE, title, 'font-weight="bold"')
        for column, (title, _) in enumerate(_PANELS)
    ]
    y = _LINE
    for workload, size, case in results.cases():
        y += _LINE + 8
        shapes.append(_text(10, y, f"{size:,} objects, {workload} workload", 'font-weight="bold"'))
        names = case.distinct("contender")
        shapes += (_text(10, y + row * _LINE, name) for row, name in enumerate(names, 1))
        for column, (_, figure) in enumerate(_PANELS):
            shapes += _panel(case, figure, _LABELS + column * _PANEL, y)
        y += len(names) * _LINE
    note = "Medians; shorter is better. A line spans the least and the most of the runs."
    shapes.append(_text(10, y + _LINE + 8, note))
    width, height = _LABELS + len(_PANELS) * _PANEL, y + 2 * _LINE
    head = (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" width="{width}" '
        f'role="img" font-family="sans-serif" font-size="12" fill="{_INK}">'
    )
    title = "<title>CPU, wall time and peak memory of kubesettle and its peers</title>"
    paper = f'<rect width="{width}" height="{height}" fill="white"/>'
    return "\n".join([head, title, paper, *shapes, "</svg>\n"])


def _panel(case: Results, figure: Callable[[Record], float], x: int, y: int) -> Iterator[str]:
    widest = case.spread(figure)
    scale = _LONGEST_BAR / widest.most if widest and widest.most else 0
    for name in case.distinct("contender"):
        y += _LINE
        runs = case.where(contender=name)
        if not (spread := runs.spread(figure)):
            yield _text(x, y, "skipped" if runs.distinct("skipped") else "did not finish")
            continue
        median, least, most = (value * scale for value in spread)
        color = _OURS if name == "kubesettle" else _THEIRS
        yield f'<rect x="{x}" y="{y - 11}" width="{median:.1f}" height="14" fill="{color}"/>'
        yield f'<path d="M{x + least:.1f} {y - 4}H{x + most:.1f}" stroke="{_INK}"/>'
        yield _text(x + most + 5, y, number(spread.median))


def _text(x: float, y: float, text: str, style: str = "") -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}" {style}>{escape(text)}</text>'
