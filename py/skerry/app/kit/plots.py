"""Bokeh plots in the page's look.

Build them from `bokeh.models`, as `bokeh.plotting` would add many modules to the download.
"""

from collections.abc import Mapping
from typing import Any

import param
from bokeh.models import HoverTool, Plot
from panel.custom import JSComponent
from panel.pane import Bokeh
from panel.viewable import Children

from skerry.app.boot.component import script
from skerry.app.kit import theme

# Properties for a text glyph.
TEXT_STYLE: dict[str, Any] = {
    "text_color": theme.TEXT,
    "text_font": {"value": theme.SANS},
    "text_font_size": "12px",
}


def bare_plot(**properties: Any) -> Plot:
    """A transparent plot with no toolbar, frame or margin, which fills its `PlotBox`."""
    return Plot(
        sizing_mode="stretch_both",
        toolbar_location=None,
        context_menu=None,
        background_fill_color=None,
        border_fill_color=None,
        outline_line_color=None,
        min_border=0,
        **properties,
    )


def hover_tool(rows: Mapping[str, str], **properties: Any) -> HoverTool:
    """A tooltip with a row for each label and Bokeh field, such as {"Share": "@share{0.00}"}."""
    # Bokeh's own table has fixed colours, and no stylesheet reaches inside a tooltip.
    cells = "".join(
        f'<tr><td style="padding: 0 14px 0 0; color: var(--muted)">{label}</td>'
        f'<td style="padding: 0; text-align: right">{field}</td></tr>'
        for label, field in rows.items()
    )
    table = f'<table aria-hidden="true" style="border-spacing: 0">{cells}</table>'
    return HoverTool(tooltips=table, show_arrow=False, **properties)


class PlotBox(JSComponent):
    """Shows a plot, as large as the element that holds it. Screen readers get only `alt`."""

    _esm = script("plot.js")
    _render_policy = "manual"

    alt = param.String()
    plot = Children()

    def __init__(self, plot: Plot, **params: Any) -> None:
        super().__init__(plot=[Bokeh(plot, margin=0)], **params)
