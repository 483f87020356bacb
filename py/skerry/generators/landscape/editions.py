"""The stages of the one landscape pipeline, and which function does each in each edition.

An edition's bits never change once it is released. A later one names only what differs: another
function for a stage, or the same one with other tuning, as in

    replace(FIRST, cut_valleys=partial(cut_valleys, tuning=VALLEYS._replace(creep=0)))
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import partial

from skerry.cache import Cache
from skerry.generators.landscape import country
from skerry.generators.landscape.conditions import Conditions
from skerry.generators.landscape.grids import Grid
from skerry.generators.landscape.island import crags, incision, lowlands, stages, uplift
from skerry.generators.landscape.island.fields import DrainedIsland
from skerry.generators.landscape.island.lakes import LakeTuning
from skerry.generators.landscape.island.relief import Relief, raise_land
from skerry.generators.landscape.island.stages import LaidIsland, Sediment, WornRock
from skerry.generators.landscape.island.valleys import SKETCHED_VALLEYS, cut_valleys
from skerry.generators.landscape.kinds import FIRST_KINDS, SECOND_KINDS, IslandKind
from skerry.generators.landscape.landform.circuit import Landform
from skerry.generators.landscape.noise import Noise, noise_of_cloth, noise_of_seed
from skerry.generators.landscape.rivers.courses import trace_rivers
from skerry.generators.landscape.rivers.network import RiverNetwork
from skerry.generators.landscape.tile import hillsides
from skerry.generators.landscape.tile.channels import COUNTRY_BANKS
from skerry.generators.landscape.tile.detail import add_detail
from skerry.generators.landscape.tile.levels import FineRock
from skerry.generators.landscape.tile.mosaic import Mosaic
from skerry.generators.landscape.tile.surface import Surface, finish_surface
from skerry.portable.arithmetic import Floats
from skerry.portable.fields import Field
from skerry.portable.lattice import Samples


@dataclass(frozen=True, kw_only=True, eq=False)
class Edition:
    """The stages in their order, each with what it takes and what it gives."""

    number: int
    kinds: Mapping[str, IslandKind]
    has_bedrock: bool
    keeps_heightmaps: bool  # a user's own keeps its shore and its metres
    shots_stream: str  # of an island's circuit, whose name is {part}
    make_noise: Callable[[Floats, str, Cache], Noise]  # once, from the cloth and the seed
    # Once for each island, on its coarse grid
    raise_land: Callable[[Landform, Grid, Noise, Conditions], list[Relief]]
    cut_valleys: Callable[[list[Relief], Noise, Conditions], Field]
    sketch_valleys: Callable[[list[Relief], Noise, Conditions], Field]  # a sketch stops here
    wear_rock: Callable[[Field, Relief, Noise, Conditions], WornRock]
    lay_sediment: Callable[[WornRock, Relief, Noise, Conditions], Sediment]
    fill_hollows: Callable[[WornRock, Sediment, Relief, Noise, Conditions], DrainedIsland]
    trace_rivers: Callable[[DrainedIsland, float, float], RiverNetwork]
    # For each block of a tile
    add_detail: Callable[[Samples, Mosaic, Noise, Conditions], FineRock]
    finish_surface: Callable[[FineRock, Samples, Mosaic], Surface]

    def laid(self, reliefs: list[Relief], noise: Noise, conditions: Conditions) -> LaidIsland:
        """`reliefs` are the same land on ever finer grids, and the result is on the last."""
        finest = (reliefs[-1], noise, conditions)
        worn = self.wear_rock(self.cut_valleys(reliefs, noise, conditions), *finest)
        return LaidIsland(worn, self.lay_sediment(worn, *finest), reliefs[-1])

    def drained(self, laid: LaidIsland, noise: Noise, conditions: Conditions) -> DrainedIsland:
        return self.fill_hollows(*laid, noise, conditions)


SKETCHED = (2,)  # rounds of incision
FIRST = Edition(
    number=1,
    kinds=FIRST_KINDS,
    shots_stream="island shots",
    has_bedrock=False,
    keeps_heightmaps=False,
    make_noise=noise_of_cloth,
    raise_land=raise_land,
    cut_valleys=cut_valleys,
    sketch_valleys=partial(cut_valleys, tuning=SKETCHED_VALLEYS),
    wear_rock=stages.wear_rock,
    lay_sediment=stages.lay_sediment,
    fill_hollows=stages.fill_hollows,
    trace_rivers=trace_rivers,
    add_detail=add_detail,
    finish_surface=finish_surface,
)
SECOND = replace(
    FIRST,
    number=2,
    kinds=SECOND_KINDS,
    shots_stream="{part} shots",
    has_bedrock=True,
    keeps_heightmaps=True,
    make_noise=noise_of_seed,
    raise_land=uplift.raise_bedrock,
    cut_valleys=incision.incise,
    sketch_valleys=partial(incision.incise, tuning=incision.INCISION._replace(rounds=SKETCHED)),
    wear_rock=partial(stages.wear_rock, tuning=lowlands.RAISED_BEACHES),
    fill_hollows=partial(
        stages.fill_hollows, tuning=LakeTuning(shallowest_m=4.5), ledges=crags.PATCHY_CRAGS
    ),
    add_detail=hillsides.add_hillsides,
)
# Edition 2 at the scale of a country, where a coarse cell is larger than a beach or a fan.
COUNTRY = replace(
    SECOND,
    raise_land=partial(uplift.raise_bedrock, tuning=country.UPLIFT),
    cut_valleys=partial(incision.incise, tuning=country.INCISION),
    sketch_valleys=partial(incision.incise, tuning=country.INCISION._replace(rounds=SKETCHED)),
    add_detail=partial(hillsides.add_hillsides, tuning=country.HILLSIDES),
    wear_rock=country.wear_rock,
    lay_sediment=country.lay_sediment,
    fill_hollows=country.fill_hollows,
    trace_rivers=country.trace_rivers,
    finish_surface=partial(finish_surface, banks=COUNTRY_BANKS),
)
EDITIONS = {1: FIRST, 2: SECOND}
