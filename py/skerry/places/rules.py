"""The numbers that say where places lie and which have names, for each edition and scale."""

from math import inf
from typing import NamedTuple

from skerry.ground.record import Ground
from skerry.ground.scale import Scale


class SiteRules(NamedTuple):
    """Where a town may stand."""

    steepest: float = 0.16  # 9°, which leaves room for the detail of a finer map
    lowest_m: float = 1.2
    from_water_cells: int = 2
    cliff: float = 0.7  # a slope across which no gentle road runs
    least_region_ha: float = 3
    tile_nodes: int = 0  # no town stands on the edges of tiles so wide, which would cut it in two


class AppealRules(NamedTuple):
    """What makes one site better than another. Farmland all round is worth 1."""

    farmland_slope: float = 1.5  # the steepest, as a multiple of a site's
    farmland_blurs: int = 10  # which gather it from about 35 m around
    fresh_water: float = 0.4
    fresh_water_nodes: int = 4  # how near it must be
    harbour: float = 0.6
    harbour_nodes: int = 4
    climb_m: float = 400  # the elevation that costs 1
    noise: float = 0.15


class SpacingRules(NamedTuple):
    """How many towns there are, and how far apart."""

    land_each_ha: float = 40  # at the highest settlement
    least_land: float = 1  # smaller land counts as enough for so many
    usual_land_share: float = 0  # of the map. A country with less is settled more densely,
    most_crowding: float = 1.4  # by up to this factor
    least_for_capital_ha: float = 120
    town_every: int = 3  # of the rest, one in so many is a town and the others are villages
    least_gap_m: float = 260
    rivalry: float = 2.2  # the appeal that a town takes from a site beside it
    rivalry_range_m: float = 1100
    district_nodes: int = 0  # a district holds one town, and gives it its name; 0 is no districts


class SpawnRules(NamedTuple):
    from_site_m: float = 40
    shore_penalty: float = 10  # added to the slope of a cell beside water


class PeakRules(NamedTuple):
    lowest_m: float = 20
    lowest_share: float = 0.2  # of the island's highest point
    summit_cells: int = 6  # a summit is the highest ground within so many
    isolation_m: float = 380  # from every higher summit
    prominence: float = 0.12  # the share of its elevation that is lost on the way to one
    most: int = 12


class NamingRules(NamedTuple):
    """A lesser place has no name, but for the largest island."""

    island_ha: float = 2.5
    lake_ha: float = 0.6
    river_length_m: float = 450
    peak_elevation_m: float = 15
    by_position: bool = False  # or else names are given out by rank


class BridgeRules(NamedTuple):
    half_span: float = 0.65  # in widths of the river, from its middle line
    abutment_m: float = 3  # from there to the bridge's end
    probe_gap_m: float = 2  # between the points at which a road is tested for water
    near_water_cells: int = 2  # a point further from fresh water is not tested
    search_m: float = 60  # around those points, for pieces of river
    shortest_step_m: float = 0.5  # at either end of a piece of road


class PinRules(NamedTuple):
    reach_m: float = 38  # from a pin to its place
    steepest: float = 0.75  # for a town; its houses have footings
    least_gap_m: float = 100  # between two pinned towns
    displacing_m: float = 150  # a town of the seed's that is nearer to a pinned one gives way
    removal_m: float = 100  # from a removal to the place that it takes


class LandmarkRules(NamedTuple):
    """The seed's own."""

    each: int = 0  # of every kind
    least_land_ha: float = 30
    gap_m: float = 220  # from towns, and from each other


class PlaceRules(NamedTuple):
    sites: SiteRules = SiteRules()
    appeal: AppealRules = AppealRules()
    spacing: SpacingRules = SpacingRules()
    spawn: SpawnRules = SpawnRules()
    peaks: PeakRules = PeakRules()
    naming: NamingRules = NamingRules()
    bridges: BridgeRules = BridgeRules()
    road_width_m: float = 4
    most_road_stretch: float = inf  # by which a wider map widens its roads
    road_sway_m: float = 0  # to either side of its line, near its ends
    berth_cells: float = inf  # the furthest that a harbour lies from the shore
    pins: PinRules = PinRules()
    landmarks: LandmarkRules = LandmarkRules()
    has_causeways: bool = False  # a road may keep to the very shore, where nothing else will do
    has_ferries: bool = False  # and roads to its harbours
    populations: dict[str, tuple[int, int]] | None = None  # the least and the most, by rank


FIRST = PlaceRules()
SECOND = PlaceRules(
    spacing=SpacingRules(district_nodes=24),
    naming=NamingRules(by_position=True),
    landmarks=LandmarkRules(each=1),
    most_road_stretch=1,
    has_causeways=True,
    has_ferries=True,
    populations={"capital": (340, 460), "town": (150, 250), "village": (60, 120)},
)
DISTRICT_M = 7000  # in a country
NARROWEST_COUNTRY_M = 10_000  # a user's elevation file may be less, and is settled as an island is


def country(scale: Scale) -> PlaceRules:
    """Market towns lie about 13 km apart, whatever the width. Its cells hide steeper ground."""
    district_nodes = max(round(DISTRICT_M / (2 * scale.cell_m)), 6)
    return PlaceRules(
        sites=SiteRules(
            steepest=0.07,
            lowest_m=4,
            from_water_cells=1,
            least_region_ha=1500,
            tile_nodes=8,
        ),
        appeal=AppealRules(fresh_water_nodes=2, harbour_nodes=2, climb_m=900, noise=0.3),
        spacing=SpacingRules(
            land_each_ha=9500,
            least_land=6,
            usual_land_share=0.33,
            town_every=4,
            least_gap_m=4000,
            rivalry_range_m=17_000,
            district_nodes=district_nodes,
        ),
        spawn=SpawnRules(from_site_m=0),
        peaks=PeakRules(lowest_m=200, isolation_m=max(scale.width_m / 20, 3000), most=24),
        naming=NamingRules(300, 150, scale.width_m / 9, 150, by_position=True),
        bridges=BridgeRules(abutment_m=8, probe_gap_m=scale.cell_m / 16, search_m=3 * scale.cell_m),
        road_width_m=6,
        road_sway_m=min(scale.cell_m / 16, 24),
        berth_cells=0.3,
        pins=PinRules(
            reach_m=4 * scale.cell_m,
            steepest=0.4,
            least_gap_m=max(3 * scale.cell_m, 600),
            displacing_m=max(5 * scale.cell_m, 2000),
            removal_m=8 * scale.cell_m,
        ),
        landmarks=LandmarkRules(each=3, gap_m=max(scale.width_m / 60, 1500)),
        most_road_stretch=1,
        has_causeways=True,
        has_ferries=True,
        populations={"capital": (1900, 2600), "town": (600, 1200), "village": (140, 380)},
    )


def rules_for(ground: Ground) -> PlaceRules:
    if ground.scale.is_true and ground.scale.width_m >= NARROWEST_COUNTRY_M:
        return country(ground.scale)
    return {1: FIRST, 2: SECOND}[ground.edition]
