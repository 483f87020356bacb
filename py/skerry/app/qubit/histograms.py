"""A Bokeh histogram of the measurements along each axis, with its first shots listed below."""

from typing import Any

import param
from bokeh.models import ColumnDataSource, HSpan, Plot, Range1d, Segment, Text, VBar
from panel.custom import JSComponent
from panel.viewable import Children

from skerry.app.boot.component import script
from skerry.app.kit import theme
from skerry.app.kit.plots import TEXT_STYLE, PlotBox, bare_plot, hover_tool
from skerry.app.qubit.measuring import Readings
from skerry.errors import counted

HOW_MEASURED = {"x": "after h", "y": "after rx(π/2)", "z": "directly"}
OUTCOMES = [0, 1]
BAR_WIDTH, DASH_WIDTH = 0.66, 0.86  # as shares of the distance between the bars
UNCLIPPED = "annotation"  # a render level that may draw in the plot's borders
TOOLTIP = {
    "Outcome": "@outcome",
    "Count": "@count",
    "Share": "@share{0.000}",
    "Exact chance": "@chance{0.000}",
}


class Histograms(JSComponent):
    """A card for each of x, y and z. The plots are made once, and `show` replaces their data."""

    _esm = script("histograms.js")
    _render_policy = "manual"

    plots = Children()
    headings = param.List(list(HOW_MEASURED.items()), doc="Each card's axis and how it is read.")
    footers = param.List(doc="Each card's line about P(1), and its first shots as one string.")
    legend = param.String()

    def __init__(self) -> None:
        sources = [ColumnDataSource() for _ in HOW_MEASURED]
        super().__init__(plots=[PlotBox(_plot(source)) for source in sources])
        self._sources = sources

    def show(self, every_axis: list[Readings]) -> None:  # type: ignore[override]
        for box, source, readings in zip(self.plots, self._sources, every_axis, strict=True):
            axis, _, shots, ones, _ = readings
            source.data = _columns(readings)
            box.alt = f"Along {axis}, {counted(shots - ones, 'shot')} read 0 and {ones} read 1"
        self.footers = [
            [f"P(1) = {each.chance_of_one:.3f}", "".join(each.first_shots)] for each in every_axis
        ]
        self.legend = (
            f"Bars count {counted(shots, 'simulated shot')} along each axis, "
            "and dashes mark the exact chances. The digits are the first shots."
        )


def _columns(readings: Readings) -> dict[str, Any]:
    """One row for each outcome."""
    counts = [readings.shots - readings.ones, readings.ones]
    shares = [count / readings.shots for count in counts]
    chances = [1 - readings.chance_of_one, readings.chance_of_one]
    return {
        "outcome": OUTCOMES,
        "colour": [theme.SECOND_ACCENT, theme.ACCENT],
        "count": [f"{count:,}" for count in counts],
        "share": shares,
        "chance": chances,
        "label_height": list(map(max, shares, chances)),
        "dash_start": [outcome - DASH_WIDTH / 2 for outcome in OUTCOMES],
        "dash_end": [outcome + DASH_WIDTH / 2 for outcome in OUTCOMES],
    }


def _plot(source: ColumnDataSource) -> Plot:
    plot = bare_plot(
        x_range=Range1d(start=-0.56, end=1.56),
        y_range=Range1d(start=0, end=1),
        min_border_top=20,  # room for the count above a full bar
        min_border_bottom=18,
    )
    _add_outcome_axis(plot)

    # Hover works over the whole column, because a bar may have no height.
    column: dict[str, Any] = {"x": "outcome", "top": 1, "width": 1, "line_color": None}
    columns = plot.add_glyph(
        source,
        VBar(**column, fill_alpha=0),
        hover_glyph=VBar(**column, fill_color=theme.TEXT, fill_alpha=0.07),
    )
    plot.add_tools(
        hover_tool(TOOLTIP, renderers=[columns], anchor="top_center", attachment="above")
    )

    bars = VBar(x="outcome", top="share", width=BAR_WIDTH, fill_color="colour", line_color=None)
    dashes = Segment(x0="dash_start", x1="dash_end", y0="chance", y1="chance")
    dashes.update(line_color=theme.TEXT, line_dash=[3, 3])
    counts = Text(x="outcome", y="label_height", text="count", y_offset=-4, text_align="center")
    counts.update(**TEXT_STYLE)
    plot.add_glyph(source, bars)
    for glyph in (dashes, counts):
        plot.add_glyph(source, glyph, level=UNCLIPPED)
    return plot


def _add_outcome_axis(plot: Plot) -> None:
    """Drawn with glyphs: Bokeh measures a real axis again at every repaint, which slows a drag."""
    labels = Text(x="x", y=0, text="text", y_offset=5, text_align="center", text_baseline="top")
    labels.update(**TEXT_STYLE, text_font_style="bold")
    outcomes = ColumnDataSource({"x": OUTCOMES, "text": list(map(str, OUTCOMES))})
    plot.add_glyph(outcomes, labels, level=UNCLIPPED)
    plot.add_glyph(
        ColumnDataSource({"y": [0]}), HSpan(y="y", line_color=theme.EDGE), level=UNCLIPPED
    )
