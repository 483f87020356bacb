"""A window as a 3D scene, for the glb export and the page's 3D view alike."""

from functools import cached_property
from typing import Any

from skerry.cache import Cache
from skerry.ground.record import Cover
from skerry.pieces import Pieces, between
from skerry.places.features import features, whole_structures
from skerry.places.masks import Mask
from skerry.places.units import life_size
from skerry.render.looks import look_of
from skerry.render.views import Pixels
from skerry.scene import cover, horizon, props, skin, streams, ways
from skerry.scene.built import Built, build
from skerry.scene.flora import stands, tuft_cover
from skerry.scene.ground import GroundMesh, full_ground, light_ground
from skerry.scene.mesh import Mesh, Vectors
from skerry.scene.nearby import Shape, nearby
from skerry.scene.sheets import Sheet
from skerry.scene.tracks import with_fields, with_roads
from skerry.scene.water import waters
from skerry.window import Window


def is_detailed(window: Window) -> bool:
    """Whether it is shown with tiling materials and ribbons, or else with one picture."""
    return window.ground.cover is Cover.CLIMATE and window.ground.edition > 1


class Scene:
    """Each part is made when first asked for, so the page can show the ground before the rest.

    Places are metres from the window's centre at height 0, with +X east, +Y up and +Z south.
    """

    def __init__(
        self,
        window: Window,
        most: int,
        is_light: bool = False,
        cache: Cache | None = None,
        is_needed: Mask | None = None,
    ) -> None:
        """`most` limits the vertices along a side. A light ground keeps each that `is_needed`."""
        self.window, self.side, self.is_light = window, min(window.side, most), is_light
        self._cache, self._is_needed = cache or Cache(), is_needed
        self.sea_m = window.sea_level * window.recipe.relief
        self.life_size = life_size(window.ground.scale, window.recipe)
        self.is_detailed = is_detailed(window)
        self._shapes: dict[str, list[Shape]] = {}

    @cached_property
    def ground(self) -> GroundMesh:
        if self.is_light:
            return light_ground(self.window, self.side, self._is_needed)
        return full_ground(self.window, self.side)

    def cover(self) -> "Pieces[cover.Cover]":
        buildings = (yield from self._nearby())["building"]
        work = cover.cover(self.window, self.ground, buildings, self.life_size, self._cache)
        return (yield from between(0.5, 1, work))

    def ways(self) -> Pieces[Sheet]:
        shapes = yield from self._nearby()
        return (yield from between(0.5, 1, ways.ways(self.ground, shapes, self.life_size)))

    def fresh_water(self) -> Pieces[Sheet]:
        rivers = (yield from self._nearby())["river"]
        work = streams.fresh_sheet(self.window, self.ground, rivers, self.life_size)
        return (yield from between(0.5, 1, work))

    def _nearby(self) -> Pieces[dict[str, list[Shape]]]:
        self._shapes = self._shapes or (yield from between(0, 0.5, nearby(self.window, self.side)))
        return self._shapes

    @cached_property
    def sea(self) -> Mesh:
        return horizon.sea(self.window)

    @cached_property
    def apron(self) -> Mesh:
        return horizon.apron(self.window, self.ground, self.life_size)

    @cached_property
    def waters(self) -> list[Mesh]:
        return waters(self.window, self.side)

    @cached_property
    def texels(self) -> Window:
        return self._texture[0]

    @cached_property
    def _texture(self) -> tuple[Window, int]:
        return look_of(self.window).texels(self.window)

    def colours(self) -> Pieces[Pixels]:
        plain = yield from look_of(self.window).colours(*self._texture, self._cache)
        farmed = with_fields(plain, self.window, self._structures)
        return with_roads(farmed, self.window, self.features)

    def built(self, is_coarse: bool = False) -> Pieces[Built]:
        return build(self.window, self.ground, self._structures, is_coarse)

    def stands(self) -> Pieces[dict[str, Vectors]]:
        return stands(self.window, self.ground, self._structures)

    def tuft_cover(self, side: int) -> Pieces[Pixels]:
        return tuft_cover(self.window, self._structures, side)

    def normal_map(self) -> Pieces[Pixels]:
        return skin.normal_map(self.window, self.ground, self.texels, self._cache)

    @cached_property
    def features(self) -> list[dict[str, Any]]:
        return list(features(self.window, has_realms=False)["features"])

    @cached_property
    def _structures(self) -> list[dict[str, Any]]:
        return whole_structures(self.window)

    @cached_property
    def instances(self) -> dict[str, Vectors]:
        return props.instances(self.window, self.ground)

    @cached_property
    def markers(self) -> list[props.Marker]:
        return props.markers(self.window, self.ground, self.features)
