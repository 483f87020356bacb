"""A window as a 3D scene, for the glb export and the page's 3D view alike."""

from functools import cached_property
from typing import Any

from skerry.cache import Cache
from skerry.export.scene import props, skin
from skerry.export.scene.ground import Ground, full_ground, light_ground
from skerry.export.scene.mesh import Mesh, Vectors
from skerry.export.scene.tracks import with_roads
from skerry.export.scene.water import waters
from skerry.pieces import Pieces
from skerry.places.features import features
from skerry.render.views import Pixels
from skerry.window import Window


class Scene:
    """Each part is made when first asked for, so the page can show the ground before the rest.

    Places are metres from the window's centre at height 0, with +X east, +Y up and +Z south.
    """

    def __init__(
        self, window: Window, most: int, is_light: bool = False, cache: Cache | None = None
    ) -> None:
        """`most` limits the vertices along a side."""
        self.window, self.side, self.is_light = window, min(window.side, most), is_light
        self._cache = cache or Cache()

    @cached_property
    def ground(self) -> Ground:
        return (light_ground if self.is_light else full_ground)(self.window, self.side)

    @cached_property
    def waters(self) -> list[Mesh]:
        return waters(self.window, self.side)

    @cached_property
    def texels(self) -> Window:
        return skin.texels_of(self.window)

    def colours(self) -> Pieces[Pixels]:
        plain = yield from skin.colours(self.texels, self._cache)
        return with_roads(plain, self.window, self.features)

    def normal_map(self) -> Pieces[Pixels]:
        return skin.normal_map(self.window, self.ground, self.texels, self._cache)

    @cached_property
    def features(self) -> list[dict[str, Any]]:
        return list(features(self.window)["features"])

    @cached_property
    def instances(self) -> dict[str, Vectors]:
        return props.instances(self.window, self.ground)

    @cached_property
    def markers(self) -> list[props.Marker]:
        return props.markers(self.window, self.ground, self.features)
