"""From the circuits' outcomes to a tile: settle each island in its reach, then add the detail."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from skerry.cache import Cache
from skerry.errors import RecipeError
from skerry.generators.family import Ground, Outcomes, Quality
from skerry.generators.landscape import courses, island
from skerry.generators.landscape.base import Base, gentler
from skerry.generators.landscape.climates import CLIMATES
from skerry.generators.landscape.controls import Controls
from skerry.generators.landscape.grids import MAP_CELLS, RELIEF, Grid
from skerry.generators.landscape.mosaic import Island, Mosaic
from skerry.generators.landscape.noise import KeptNoise, Noise
from skerry.generators.landscape.ocean import Frame, Ocean
from skerry.generators.landscape.plots import plot_of
from skerry.generators.landscape.presets import KINDS
from skerry.generators.landscape.relief import Relief, reliefs_of
from skerry.generators.landscape.tiles import ground_of, reach_of, samples_of, stages_of
from skerry.generators.natural.octaves import cached_octaves
from skerry.generators.tartan.pattern import tartan_heights
from skerry.portable.arithmetic import Floats
from skerry.settings import DEFAULTS, Settings
from skerry.settings.tiles import Tile

STEPS = {Quality.SKETCH: 4, Quality.DRAFT: 2, Quality.FINAL: 1}  # of the coarse grid
SKETCH_SIZE = 65


def frames(settings: Settings) -> dict[str, Frame]:
    """The islands in reach of the tile, by the names of their circuits."""
    if settings.preset != "ocean":
        return {"island": Frame(settings.preset, settings.seed, 0, 0, MAP_CELLS)}
    reach = reach_of(samples_of(Tile.read(settings.tile), settings.size), 1)
    found = Ocean(settings.seed).frames(reach.widened(8))  # a sketch's nodes lie further out
    return {f"island {frame.left},{frame.top}": frame for frame in found}


def paint_of(settings: Settings) -> str:
    return "" if settings.preset == "ocean" else settings.paint


def assemble(settings: Settings, outcomes: Outcomes, quality: Quality, cache: Cache) -> Ground:
    work, paint, islands = Assembly(settings, outcomes, quality, cache), paint_of(settings), []
    for part, frame in frames(settings).items():
        outcome, controls = outcomes[part], work.controls(frame.kind)
        grid, noise = Grid(frame.cells, work.step), work.noise(frame.seed)
        reliefs = partial(reliefs_of, outcome, paint, grid, noise, controls, cache)
        source = (outcome.chances.tobytes(), outcome.shots, paint)
        islands.append(work.island(part, frame, controls, source, reliefs))
    return work.tile(islands)


def assemble_on_base(
    settings: Settings, outcomes: Outcomes, heights: Floats, quality: Quality, cache: Cache
) -> Ground:
    if settings.paint:
        raise RecipeError("paint turns qubits, and your own heightmap has none; leave out one")
    work, frame = Assembly(settings, outcomes, quality, cache), frames(settings)["island"]
    # The cache keeps the heights too, so that their id stays theirs.
    _, base = cache.get(
        "base",
        (id(heights), settings.sea_level),
        lambda: (heights, Base(heights, settings.sea_level)),
    )
    controls = gentler(work.controls(frame.kind))
    reliefs = partial(base.reliefs, work.step, controls)
    return work.tile([work.island("island", frame, controls, base, reliefs)._replace(base=base)])


class Assembly:
    """What all the islands of one tile share."""

    def __init__(
        self, settings: Settings, outcomes: Outcomes, quality: Quality, cache: Cache
    ) -> None:
        self.settings, self.quality, self.step, self.cache = (
            settings,
            quality,
            STEPS[quality],
            cache,
        )
        tartan = tartan_heights(settings, outcomes["tartan"])
        self.octaves = cached_octaves(tartan, settings.seed, cache)

    def noise(self, seed: str) -> Noise:
        if self.quality is not Quality.SKETCH:
            return Noise(self.octaves.tile, seed)
        return self.cache.get(
            ("noise", seed), self.octaves, lambda: KeptNoise(self.octaves.tile, seed)
        )

    def controls(self, kind: str) -> Controls:
        settings = self.settings
        flood = (settings.sea_level - DEFAULTS["sea_level"]) * RELIEF
        climate, is_ocean = CLIMATES[settings.climate], settings.preset == "ocean"
        return Controls(
            KINDS[kind], climate, settings.ruggedness, settings.erosion, flood, is_ocean
        )

    def island(
        self,
        part: str,
        frame: Frame,
        controls: Controls,
        source: object,
        reliefs: Callable[[], list[Relief]],
    ) -> Island:
        """`source` is whatever else the `reliefs` depend on."""
        noise, amount = self.noise(frame.seed), self.settings.rivers
        if self.quality is Quality.SKETCH:
            return Island(frame, island.sketch(reliefs()[0], noise, controls))
        step, inputs = (part, self.step), (source, self.octaves, frame, controls)
        land = self.cache.get(step, inputs, lambda: island.watershed(reliefs(), noise, controls))
        # The rivers are traced last, so their slider leaves the rest as it was.
        trace = partial(courses.trace, land, amount, controls.climate.rain)
        return Island(
            frame, land.fields, self.cache.get((*step, "rivers"), (inputs, amount), trace)
        )

    def tile(self, islands: list[Island]) -> Ground:
        settings, noise = self.settings, self.noise(self.settings.seed)
        size = SKETCH_SIZE if self.quality is Quality.SKETCH else settings.size
        samples, controls = samples_of(Tile.read(settings.tile), size), self.controls("isle")
        mosaic = Mosaic(islands, reach_of(samples, self.step), self.step, noise, controls)
        shared = (noise, controls, settings.sea_level)
        plots = tuple(plot_of(each, self.step, *shared, self.cache) for each in islands)
        ground = ground_of(samples, mosaic, *shared)
        return replace(ground, stages=stages_of(samples, ground), plots=plots)
