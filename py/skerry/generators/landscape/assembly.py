"""From the circuits' outcomes to a tile: settle each island in its reach, then add the detail."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, TypeVar

from skerry.cache import Cache
from skerry.climates import CLIMATES
from skerry.errors import RecipeError
from skerry.generators.family import Outcomes, Quality
from skerry.generators.landscape.bedrock import cached_bedrock
from skerry.generators.landscape.blocks import TileMaker, reach_of, samples_of, stages_of
from skerry.generators.landscape.conditions import Conditions
from skerry.generators.landscape.editions import COUNTRY, EDITIONS, SECOND, Edition
from skerry.generators.landscape.grids import Grid
from skerry.generators.landscape.island.base import BaseHeightmap, gentler
from skerry.generators.landscape.island.fields import CoarseFields, DrainedIsland
from skerry.generators.landscape.island.rain import wind_degrees
from skerry.generators.landscape.island.relief import Relief
from skerry.generators.landscape.island.stages import LaidIsland, bare_rock
from skerry.generators.landscape.landform.circuit import read_landform
from skerry.generators.landscape.landform.terrains import rounded, terrain_of, under_terrain
from skerry.generators.landscape.noise import KeptNoise, Noise
from skerry.generators.landscape.ocean import IslandFrame, Ocean
from skerry.generators.landscape.plots import plot_of
from skerry.generators.landscape.presets import PRESETS
from skerry.generators.landscape.rivers.network import RiverNetwork
from skerry.generators.landscape.tile.mosaic import CoarseIsland
from skerry.generators.tartan.pattern import tartan_heights
from skerry.ground.elevations import Base, Elevations
from skerry.ground.record import Ground
from skerry.ground.scale import ISLAND_SCALE, Scale
from skerry.portable.arithmetic import Floats
from skerry.settings import DEFAULTS, Settings
from skerry.settings.paint import Stroke, for_qubits, for_sculpting
from skerry.settings.tiles import Tile

if TYPE_CHECKING:
    from skerry.generators.landscape.island.survey import Survey

T = TypeVar("T")

ROUGH_CELLS = {Quality.SKETCH: 64, Quality.DRAFT: 128}  # across the map, for a likeness
SKETCH_SIZE = 65
COUNTRY_CELLS = 512
OPEN_SEA = IslandFrame("isle", "", 0, 0, 0)  # for the steps of a tile, which belong to no island
SKETCH_MARGIN = 8  # coarse cells by which a sketch's nodes lie further out than a tile's


def is_ocean(settings: Settings) -> bool:
    return settings.preset == "ocean"


def edition_of(settings: Settings) -> Edition:
    return COUNTRY if PRESETS[settings.preset].true_widths_m else EDITIONS[settings.edition]


def scale_of(settings: Settings) -> Scale:
    preset = PRESETS[settings.preset]
    if preset.true_widths_m:
        return Scale(settings.width, preset.defaults["relief"], COUNTRY_CELLS, is_true=True)
    return ISLAND_SCALE


def frames(settings: Settings) -> dict[str, IslandFrame]:
    """The islands in reach of the tile, by the names of their circuits."""
    if not is_ocean(settings):
        return {
            "island": IslandFrame(settings.preset, settings.seed, 0, 0, scale_of(settings).cells)
        }
    reach = reach_of(samples_of(Tile.read(settings.tile), settings.size), ISLAND_SCALE, 1)
    found = Ocean(settings.seed).frames(reach.widened(SKETCH_MARGIN))
    return {f"island {frame.left},{frame.top}": frame for frame in found}


def paint_of(settings: Settings) -> str:
    """The part that turns the qubits."""
    return "" if is_ocean(settings) else for_qubits(settings.paint)


def strokes_of(settings: Settings) -> tuple[Stroke, ...]:
    """Those that are sculpted, once the qubits' land has been eroded."""
    return () if is_ocean(settings) else for_sculpting(settings.paint)


def assemble(settings: Settings, outcomes: Outcomes, quality: Quality, cache: Cache) -> Ground:
    work = Assembly(settings, outcomes, quality, cache)
    return work.tile([work.from_circuit(part, frame) for part, frame in frames(settings).items()])


def assemble_on_base(
    settings: Settings, outcomes: Outcomes, base: Base, quality: Quality, cache: Cache
) -> Ground:
    if settings.paint:
        raise RecipeError("paint turns qubits, and your own heightmap has none; leave out one")
    frame = frames(settings)["island"]
    if not (isinstance(base, Elevations) or keeps_heightmap(settings)):
        work = Assembly(settings, outcomes, quality, cache)
        return work.tile([work.from_heightmap(base, frame)])
    # These are imported here, as few worlds need them.
    from skerry.generators.landscape.island.survey import Survey, scale_for
    from skerry.generators.landscape.weathering import over_heightmap, reliefs_of

    scale, sea_level = scale_for(base, scale_of(settings), settings.width), settings.sea_level

    def surveyed() -> tuple[Base, Survey, Edition]:
        survey = Survey(base, sea_level, scale)  # kept with the base, so that its id stays its own
        return (
            base,
            survey,
            over_heightmap(COUNTRY if scale.is_true else SECOND, survey, scale.is_true),
        )

    _, survey, edition = cache.get("surveyed base", (id(base), sea_level, scale), surveyed)
    work = Assembly(settings, outcomes, quality, cache, (edition, scale))
    return work.tile([work.from_survey(survey, reliefs_of, frame._replace(cells=scale.cells))])


def keeps_heightmap(settings: Settings) -> bool:
    return edition_of(settings).keeps_heightmaps


class Assembly:
    """What all the islands of one tile share, and which of their stages the cache keeps."""

    def __init__(
        self,
        settings: Settings,
        outcomes: Outcomes,
        quality: Quality,
        cache: Cache,
        of_base: tuple[Edition, Scale] | None = None,
    ) -> None:
        self._settings, self._outcomes, self._cache = settings, outcomes, cache
        self._edition, self._scale = of_base or (edition_of(settings), scale_of(settings))
        self._step = self._scale.cells // ROUGH_CELLS.get(quality, self._scale.cells)
        self._is_sketch = quality is Quality.SKETCH
        tartan = tartan_heights(settings, outcomes["tartan"])
        self._world_noise = self._edition.make_noise(tartan, settings.seed, cache)
        self._bedrock = cached_bedrock(tartan, self._world_noise, settings, cache)

    def from_circuit(self, part: str, frame: IslandFrame) -> CoarseIsland:
        outcome, paint = self._outcomes[part], paint_of(self._settings)
        conditions, grid = (
            self._conditions(frame),
            Grid(frame.cells, self._step, self._scale.cell_m),
        )

        def reliefs() -> list[Relief]:
            landform = read_landform(outcome, paint, self._cache)
            if terrain_of(self._settings):
                landform = rounded(landform)
            return self._edition.raise_land(landform, grid, self._noise(frame.seed), conditions)

        source = (outcome.chances.tobytes(), outcome.shots, paint)
        return self._island(part, frame, conditions, source, reliefs)

    def from_heightmap(self, heights: Floats, frame: IslandFrame) -> CoarseIsland:
        sea_level, conditions = self._settings.sea_level, gentler(self._conditions(frame))
        # The cache keeps the heights too, so that their id stays theirs.
        _, base = self._cache.get(
            "base",
            (id(heights), sea_level, self._scale),
            lambda: (heights, BaseHeightmap(heights, sea_level, self._scale)),
        )
        reliefs = partial(base.reliefs, self._step, conditions)
        return self._island("island", frame, conditions, base, reliefs)._replace(base=base)

    def from_survey(
        self,
        survey: "Survey",
        reliefs_of: Callable[["Survey", int, Conditions], list[Relief]],
        frame: IslandFrame,
    ) -> CoarseIsland:
        conditions = self._conditions(frame)
        reliefs = partial(reliefs_of, survey, self._step, conditions)
        return self._island("island", frame, conditions, survey, reliefs)._replace(base=survey)

    def tile(self, islands: list[CoarseIsland]) -> Ground:
        settings, noise = self._settings, self._noise(self._settings.seed)
        size = SKETCH_SIZE if self._is_sketch else settings.size
        samples, conditions = samples_of(Tile.read(settings.tile), size), self._conditions(OPEN_SEA)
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
        shared = self._world_noise
        if self._is_sketch:
            return self._cache.get(("noise", seed), shared, lambda: KeptNoise(shared.tile, seed))
        return Noise(shared.tile, seed)

    def _conditions(self, frame: IslandFrame) -> Conditions:
        settings, kind = self._settings, self._edition.kinds[frame.kind]
        return Conditions(
            kind=under_terrain(kind) if terrain_of(settings) else kind,
            scale=self._scale,
            frame=frame.square,
            bedrock=self._bedrock,
            wind_degrees=wind_degrees(settings),
            weather=CLIMATES[settings.climate].weather,
            ruggedness=settings.ruggedness,
            erosion=settings.erosion,
            sea_rise_m=(settings.sea_level - DEFAULTS["sea_level"]) * self._scale.relief_m,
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
        # The edition's number stays equal when a cache is pickled, as the record would not.
        step = (part, self._step)
        inputs = (source, self._world_noise, frame, conditions, edition.number)
        drained = partial(edition.drained, noise=noise, conditions=conditions)

        def sketched() -> CoarseFields:
            coarsest = reliefs()[:1]
            return bare_rock(edition.sketch_valleys(coarsest, noise, conditions), coarsest[0])

        def laid() -> LaidIsland:
            return edition.laid(reliefs(), noise, conditions)

        def traced(island: DrainedIsland) -> RiverNetwork:
            return edition.trace_rivers(island, setting, conditions.weather.rain)

        def kept(name: str, make: Callable[[], T], *more_inputs: object) -> T:
            return self._cache.get((*step, name), (inputs, *more_inputs), make)

        def watered(island: DrainedIsland) -> CoarseIsland:
            # The rivers are traced last, so their slider leaves the rest as it was.
            rivers = kept("rivers", partial(traced, island), setting)
            return CoarseIsland(frame, island.fields, rivers)

        if not (strokes := strokes_of(self._settings)):
            if self._is_sketch:
                return CoarseIsland(frame, sketched())
            return watered(self._cache.get(step, inputs, lambda: drained(laid())))

        from skerry.generators.landscape.sculpting import stages  # here, as few worlds need it

        # The land under the strokes is kept, so another stroke repeats none of its erosion.
        if self._is_sketch:
            fields = kept("sketch", sketched)
            return CoarseIsland(frame, *stages.sculpt_sketch(strokes, fields, noise, conditions))
        under = kept("laid", laid)
        unpainted = self._cache.get(step, inputs, partial(drained, under))
        sculpt = partial(stages.sculpt, strokes, under, unpainted, drained, noise, conditions)
        if not (sculpted := kept("sculpted", sculpt, strokes)):
            return watered(unpainted)
        with_rivers = partial(stages.with_rivers, sculpted, traced)
        return CoarseIsland(frame, *kept("sculpted rivers", with_rivers, strokes, setting))
