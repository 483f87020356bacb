"""The sentence and the bar chart that show a weave's entanglement."""

import numpy as np
from bokeh.models import ColumnDataSource, HSpan, Plot, Range1d, Segment, VBar
from bokeh.models import Text as TextGlyph
from panel.viewable import Viewable, Viewer

from skerry.app.kit import Group, Text, theme
from skerry.app.kit.plots import TEXT_STYLE, PlotBox, bare_plot, hover_tool
from skerry.app.tartan import labels
from skerry.app.tartan.entanglement import entanglement, sentence
from skerry.recipe import Recipe

BAR_WIDTH, DASH_WIDTH = 0.66, 0.9  # as shares of the distance between the bars
TOOLTIP = {"Plaid": "@plaid", "In the cloth": "@cloth{0.0%}", "In the motif": "@motif{0.0%}"}
LEGEND = {"▮ This cloth": theme.ACCENT, "━ The motif": theme.SECOND_ACCENT}


class EntanglementPlot(Viewer):
    """The plot's axes stay as they are whatever it shows, so that `show` replaces only its data."""

    def __init__(self) -> None:
        super().__init__()
        self._source = ColumnDataSource()
        self._box, self._sentence = PlotBox(_plot(self._source)), Text(kind="body")
        self._layout = Group(
            self._sentence, Group(self._box, kind="chart"), Text(labels.PLAIDS, manual="tartan")
        )

    def __panel__(self) -> Viewable:
        return self._layout

    def show(self, recipe: Recipe) -> None:  # type: ignore[override]
        found = entanglement(recipe)
        self._layout.visible = found is not None
        if found is None:
            return
        self._sentence.text = sentence(found, recipe.weave)
        # Amplitudes, not shares: the cloth's logarithmic scale shows even the faintest plaids.
        dashes, bars = np.sqrt(np.divide(found, np.max(found)))
        count = len(bars)
        centres = (np.arange(count) + 0.5) / count
        columns = {
            "plaid": np.arange(count) + 1,
            "cloth": found.cloth,
            "motif": found.motif,
            "centre": centres,
            "width": np.full(count, BAR_WIDTH / count),
            "column_width": np.full(count, 1 / count),
            "bar": bars,
            "dash": dashes,
            "dash_alpha": np.sign(dashes),
            "dash_start": centres - DASH_WIDTH / count / 2,
            "dash_end": centres + DASH_WIDTH / count / 2,
        }
        self._source.data = {name: values.tolist() for name, values in columns.items()}
        self._box.alt = (
            f"The largest of {count} plaids holds {found.cloth[0]:.0%} of the cloth's state, "
            f"and {found.motif[0]:.0%} of the motif's"
        )


def _plot(source: ColumnDataSource) -> Plot:
    plot = bare_plot(x_range=Range1d(start=0, end=1), y_range=Range1d(start=-0.02, end=1.25))
    plot.add_glyph(ColumnDataSource({"y": [0]}), HSpan(y="y", line_color=theme.EDGE))

    # Hover works over the whole column, because a bar may have no height.
    whole = VBar(x="centre", top=1, width="column_width", line_color=None, fill_alpha=0)
    columns = plot.add_glyph(source, whole)
    plot.add_tools(hover_tool(TOOLTIP, renderers=[columns], attachment="above"))

    bars = VBar(x="centre", top="bar", width="width", fill_color=theme.ACCENT, line_color=None)
    dashes = Segment(x0="dash_start", x1="dash_end", y0="dash", y1="dash")
    dashes.update(line_color=theme.SECOND_ACCENT, line_width=2, line_alpha="dash_alpha")
    plot.add_glyph(source, bars)
    plot.add_glyph(source, dashes)

    legend = TextGlyph(x="x", y=1.25, text="text", text_align="right", text_baseline="top")
    legend.update(**TEXT_STYLE | {"text_color": "colour"})
    entries = {"x": [0.72, 0.99], "text": list(LEGEND), "colour": list(LEGEND.values())}
    plot.add_glyph(ColumnDataSource(entries), legend)
    return plot
