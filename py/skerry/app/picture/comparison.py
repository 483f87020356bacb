"""A picture before and after, with a divider to slide between them."""

import param
from panel.custom import JSComponent

from skerry.app.boot.component import script


class Comparison(JSComponent):
    """Set `before` and `after` to `packed` pixels. They need not be of one resolution."""

    _esm = script("comparison.js")

    before = param.List()
    after = param.List()
    caption = param.String()
