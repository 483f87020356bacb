"""From the circuits' outcomes to a tile: settle each island in its reach, then add the detail."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from skerry.cache import Cache
from skerry.climates import CLIMATES
from skerry.errors import RecipeError
from skerry.generators.family import Outcomes, Quality
from skerry.generators.landscape.blocks import TileMaker, reach_of, samples_of, stages_of
from skerry.generators.landscape.conditions import Conditions
from skerry.generators.landscape.editions import FIRST, Edition
from skerry.generators.landscape.grids import MAP_CELLS, RELIEF_M, Grid
from skerry.generators.landscape.island.base import BaseHeightmap, gentler
from skerry.generators.landscape.island.relief import Relief
from skerry.generators.landscape.island.stages import bare_rock
from skerry.generators.landscape.landform.circuit import read_landform
from skerry.generators.landscape.noise import KeptNoise, Noise
from skerry.generators.landscape.ocean import IslandFrame, Ocean
from skerry.generators.landscape.plots import plot_of
from skerry.generators.landscape.presets import KINDS
from skerry.generators.landscape.tile.mosaic import CoarseIsland
from skerry.generators.shared.octaves import cached_octaves
from skerry.generators.tartan.pattern import tartan_heights
from skerry.ground.record import Ground
from skerry.portable.arithmetic import Floats
from skerry.settings import DEFAULTS, Settings
from skerry.settings.tiles import Tile

STEPS = {Quality.SKETCH: 4, Quality.DRAFT: 2, Quality.FINAL: 1}  # of the coarse grid
SKETCH_SIZE = 65
SKETCH_MARGIN = 8  # coarse cells by which a sketch's nodes lie further out than a tile's


def is_ocean(settings: Settings) -> bool:
    return settings.preset not in KINDS


def frames(settings: Settings) -> dict[str, IslandFrame]:
    """The islands in reach of the tile, by the names of their circuits."""
    if not is_ocean(settings):
        return {"island": IslandFrame(settings.preset, settings.seed, 0, 0, MAP_CELLS)}
    reach = reach_of(samples_of(Tile.read(settings.tile), settings.size), 1)
    found = Ocean(settings.seed).frames(reach.widened(SKETCH_MARGIN))
    return {f"island {frame.left},{frame.top}": frame for frame in found}


def paint_of(settings: Settings) -> str:
    return "" if is_ocean(settings) else settings.paint


def assemble(
    settings: Settings, outcomes: Outcomes, quality: Quality, cache: Cache, edition: Edition = FIRST
) -> Ground:
    work = Assembly(settings, outcomes, quality, cache, edition)
    return work.tile([work.from_circuit(part, frame) for part, frame in frames(settings).items()])


def assemble_on_base(
    settings: Settings, outcomes: Outcomes, heights: Floats, quality: Quality, cache: Cache
) -> Ground:
    if settings.paint:
        raise RecipeError("paint turns qubits, and your own heightmap has none; leave out one")
    work = Assembly(settings, outcomes, quality, cache, FIRST)
    return work.tile([work.from_heightmap(heights, frames(settings)["island"])])


class Assembly:
    """What all the islands of one tile share, and which of their stages the cache keeps."""

    def __init__(
        self,
        settings: Settings,
        outcomes: Outcomes,
        quality: Quality,
        cache: Cache,
        edition: Edition,
    ) -> None:
        self._settings, self._outcomes, self._cache = settings, outcomes, cache
        self._edition, self._step = edition, STEPS[quality]
        self._is_sketch = quality is Quality.SKETCH
        tartan = tartan_heights(settings, outcomes["tartan"])
        self._octaves = cached_octaves(tartan, settings.seed, cache)

    def from_circuit(self, part: str, frame: IslandFrame) -> CoarseIsland:
        outcome, paint = self._outcomes[part], paint_of(self._settings)
        conditions, grid = self._conditions(frame.kind), Grid(frame.cells, self._step)

        def reliefs() -> list[Relief]:
            landform = read_landform(outcome, paint, self._cache)
            return self._edition.raise_land(landform, grid, self._noise(frame.seed), conditions)

        source = (outcome.chances.tobytes(), outcome.shots, paint)
        return self._island(part, frame, conditions, source, reliefs)

    def from_heightmap(self, heights: Floats, frame: IslandFrame) -> CoarseIsland:
        sea_level, conditions = self._settings.sea_level, gentler(self._conditions(frame.kind))
        # The cache keeps the heights too, so that their id stays theirs.
        _, base = self._cache.get(
            "base", (id(heights), sea_level), lambda: (heights, BaseHeightmap(heights, sea_level))
        )
        reliefs = partial(base.reliefs, self._step, conditions)
        return self._island("island", frame, conditions, base, reliefs)._replace(base=base)

    def tile(self, islands: list[CoarseIsland]) -> Ground:
        settings, noise = self._settings, self._noise(self._settings.seed)
        size = SKETCH_SIZE if self._is_sketch else settings.size
        samples, conditions = samples_of(Tile.read(settings.tile), size), self._conditions("isle")
        maker = TileMaker(
            self._edition,
            self._step,
            noise,
            conditions,
            CLIMATES[settings.climate],
            settings.sea_level,
        )
        plots = tuple(plot_of(island, maker, self._cache) for island in islands)
        ground = maker.ground(samples, maker.mosaic(samples, islands))
        return replace(ground, stages=stages_of(samples, ground), plots=plots)

    def _noise(self, seed: str) -> Noise:
        tile = self._octaves.tile
        if self._is_sketch:
            return self._cache.get(("noise", seed), self._octaves, lambda: KeptNoise(tile, seed))
        return Noise(tile, seed)

    def _conditions(self, kind: str) -> Conditions:
        settings = self._settings
        return Conditions(
            kind=KINDS[kind],
            weather=CLIMATES[settings.climate].weather,
            ruggedness=settings.ruggedness,
            erosion=settings.erosion,
            sea_rise_m=(settings.sea_level - DEFAULTS["sea_level"]) * RELIEF_M,
            has_neighbours=is_ocean(settings),
        )

    def _island(
        self,
        part: str,
        frame: IslandFrame,
        conditions: Conditions,
        source: object,
        reliefs: Callable[[], list[Relief]],
    ) -> CoarseIsland:
        """`source` is whatever else the `reliefs` depend on."""
        edition, noise, setting = self._edition, self._noise(frame.seed), self._settings.rivers
        if self._is_sketch:
            coarsest = reliefs()[:1]
            rock_m = edition.sketch_valleys(coarsest, noise, conditions)
            return CoarseIsland(frame, bare_rock(rock_m, coarsest[0]))
        step, inputs = (part, self._step), (source, self._octaves, frame, conditions, edition)
        island = self._cache.get(
            step, inputs, lambda: edition.drained(reliefs(), noise, conditions)
        )
        # The rivers are traced last, so their slider leaves the rest as it was.
        trace = partial(edition.trace_rivers, island, setting, conditions.weather.rain)
        rivers = self._cache.get((*step, "rivers"), (inputs, setting), trace)
        return CoarseIsland(frame, island.fields, rivers)
