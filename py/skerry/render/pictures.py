"""A window as its recipe asks to see it."""

from skerry.cache import Cache
from skerry.pieces import Pieces, finish
from skerry.render import views
from skerry.render.looks import look_of
from skerry.render.views import Pixels
from skerry.window import Window


def picture(window: Window, cache: Cache | None = None) -> Pixels:
    """The preview, which is also the `picture` export, as [y, x, channel]."""
    return finish(picture_in_pieces(window, cache or Cache()))


def picture_in_pieces(window: Window, cache: Cache) -> Pieces[Pixels]:
    return look_of(window).picture(window, cache)


def surface(window: Window, cache: Cache | None = None) -> Pixels:
    """Unlit sRGB colours, one for each height, for a renderer that brings its own light."""
    return finish(views.unlit(window, cache or Cache()))
