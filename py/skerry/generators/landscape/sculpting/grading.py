"""The levels of painted water, which never climb, and the floors of the valleys that it needs."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from skerry.generators.landscape.grids import Mask
from skerry.generators.landscape.rivers.network import MOUTH_LEVEL_M, lowest_upstream
from skerry.generators.landscape.sculpting import lines
from skerry.generators.landscape.sculpting.banks import TOE_CELLS, Targets
from skerry.generators.landscape.sculpting.cliffs import Cliff
from skerry.generators.landscape.sculpting.courses import Course, half_width_m
from skerry.generators.landscape.sculpting.site import Site
from skerry.portable.arithmetic import Floats
from skerry.portable.fields import Field, Indices, ramp

FREEBOARD_M = 0.8  # from the water up to the valley's floor
LOWEST_FLOOR_M, FLOOR_SLOPE = 0.5, 0.02
FALL_CELLS = 1.8  # on either side of a cliff, over which the coarse ground is a ramp
FALL_SHARE, LEAST_FALL_SHARE = 0.7, 0.35  # of a cliff's height
LOWEST_POOL_M = 0.5
SAME_REACH_CELLS = 3  # a course that meets itself after more has crossed itself
WIDEST_FLOOR_CELLS = 5
TORRENT_SLOPES, TORRENT_NARROWING, TORRENT_CUT_RADII = (0.08, 0.4), 0.55, 0.3
BROOK_CELLS, SLIGHT_CUT_M = 0.25, 2.5  # a river of less radius has no floor
SOURCE_WIDTH, SOURCE_RADII = 0.25, 9  # a river starts so narrow, and widens over so many radii


class Streams(NamedTuple):
    """All the courses as one tree. The arrays have a value for each point."""

    points: Floats  # with the radius of the valley's floor
    down: Indices
    level_m: Floats
    half_width_m: Floats
    ground_m: Floats  # before any valley was cut, but for a torrent's ravine
    is_drawn: Mask
    has_floor: Mask  # a brook or a torrent needs none
    lake: Indices  # the pad that it lies in, or -1


def graded(
    courses: Sequence[Course],
    cliffs: Sequence[Cliff],
    lake_of: Indices,
    pad_levels_m: Floats,
    surface_m: Field,
    site: Site,
) -> Streams:
    """A river cuts down through whatever rises in its way, and so lowers any lake that it meets."""
    parts, count = [], 0
    for course in courses:
        part = _surveyed(course, cliffs, lake_of, pad_levels_m, surface_m, site)
        part.down[:] += count
        if course.joins >= 0:
            part.down[-1] = course.joins
        parts.append(part)
        count += len(part.down)
    streams = Streams(*map(np.concatenate, zip(*parts, strict=True)))
    level_m, in_lake = streams.level_m, streams.lake >= 0
    lakes, (ones, others) = streams.lake[in_lake], _meetings(courses, site)
    lake_m = np.zeros_like(pad_levels_m)
    np.maximum.at(lake_m, lakes, level_m[in_lake])
    level_m[in_lake] = lake_m[lakes]
    before_m = level_m + 1
    while (level_m < before_m).any():
        before_m = level_m.copy()
        level_m[:] = lowest_upstream(level_m, streams.down)
        np.minimum.at(lake_m, lakes, level_m[in_lake])
        level_m[in_lake] = lake_m[lakes]
        np.minimum.at(level_m, others, level_m[ones])
        level_m[ones] = np.minimum(level_m[ones], level_m[others])
    return streams


def ask_floors(targets: Targets, streams: Streams, site: Site) -> None:
    """Each cell of a valley's floor takes its height from the nearest point of the river."""
    ashore, spacing_m = (streams.lake < 0) & (streams.ground_m > 0), site.grid.spacing_m
    ashore &= streams.has_floor
    points, level_m = streams.points[ashore], streams.level_m[ashore]
    swell = site.fraying.at(points[:, 0], points[:, 1], 7 * site.grid.cell_m, 2)
    radius_m = np.minimum(points[:, 2] * (1.15 + 0.6 * swell), WIDEST_FLOOR_CELLS * spacing_m)
    nearest_m, nearest = np.full(site.grid.side**2, np.inf), np.zeros(site.grid.side**2, np.intp)
    reach_m = radius_m + TOE_CELLS * spacing_m
    reach = int(reach_m.max(initial=0) / spacing_m + 0.5)
    for offset in np.ndindex(2 * reach + 1, 2 * reach + 1):
        step_m = (np.array(offset) - reach) * spacing_m
        some = np.flatnonzero(reach_m + spacing_m > lines.norm(step_m))
        cells = site.cells(points[some, :2] + step_m)
        away_m = lines.norm(site.points(cells) - points[some, :2])
        np.minimum.at(nearest_m, cells, away_m)
        wins = away_m == nearest_m[cells]
        nearest[cells[wins]] = 0
        np.maximum.at(nearest, cells[wins], some[wins])
    cells = np.flatnonzero(nearest_m < np.inf)
    cells = cells[nearest_m[cells] < reach_m[nearest[cells]]]
    at, away_m = nearest[cells], nearest_m[cells]
    floor_m = level_m[at] + FREEBOARD_M + FLOOR_SLOPE * site.steepness * away_m
    targets.ask(cells, floor_m, away_m - radius_m[at])


def beds_of(streams: Streams, site: Site) -> tuple[Indices, Indices]:
    """The cells under the streams, which join side to side, and the nearest point to each."""
    here, below = site.cells(streams.points), site.cells(streams.points[streams.down])
    corners = here - here % site.grid.side + below % site.grid.side
    cells, points = np.append(here, corners), np.tile(np.arange(len(here)), 2)
    order = np.lexsort((lines.norm(site.points(cells) - streams.points[points, :2]), cells))
    first = order[np.diff(cells[order], prepend=-1) != 0]
    return cells[first], points[first]


def ask_beds(
    targets: Targets,
    streams: Streams,
    ground_m: Field,
    is_lake: Mask,
    by_cliff: Mask,
    site: Site,
) -> None:
    """A groove, by which the land drains.

    Beside a cliff, or under water that needs no floor, it is only as deep as the water's cut.
    """
    cells, points = beds_of(streams, site)
    was_m, level_m = ground_m.take(cells), streams.level_m[points].clip(LOWEST_FLOOR_M)
    cut_m = (streams.ground_m[points] - level_m).clip(0)
    is_slight = ~streams.has_floor[points] & (cut_m < SLIGHT_CUT_M * site.conditions.scale.higher)
    is_slight &= streams.ground_m[points] >= level_m
    lowered_m = np.minimum(was_m, level_m)
    bed_m = np.where(is_lake.take(cells) & (cut_m > 0), lowered_m, level_m)
    bed_m = np.where(by_cliff.take(cells) | is_slight, np.maximum(was_m - cut_m, lowered_m), bed_m)
    at = (streams.lake[points] < 0) & (streams.ground_m[points] > 0)
    targets.ask(cells[at], bed_m[at])


def _surveyed(
    course: Course,
    cliffs: Sequence[Cliff],
    lake_of: Indices,
    pad_levels_m: Floats,
    surface_m: Field,
    site: Site,
) -> Streams:
    """One course by itself."""
    line, count = course.line, len(course.line)
    along_m, lake = lines.lengths_m(line), lake_of.take(site.cells(line))
    ground_m, falls = site.read(surface_m, line), _falls(line, cliffs)
    for at, _ in falls:
        reach_m = FALL_CELLS * site.grid.spacing_m
        first, last = np.searchsorted(along_m, along_m[at] + np.array([-reach_m, reach_m]))
        ground_m[first : at + 1] = ground_m[first : at + 1].max()
        ground_m[at + 1 : last + 2] = ground_m[at + 1 : last + 2].min()
    torrent = _torrent_share(ground_m, along_m, site)
    ground_m -= np.minimum(TORRENT_CUT_RADII * line[:, 2] * torrent, 0.4 * ground_m.clip(0))
    level_m = ground_m - np.minimum(FREEBOARD_M, 0.4 * ground_m)
    line = np.column_stack([line[:, :2], line[:, 2] * (1 - TORRENT_NARROWING * torrent)])
    for number in np.unique(lake[lake >= 0]):
        within = np.flatnonzero(lake == number)
        # An outlet may wind along the shore before it leaves.
        level_m[max(within[0], course.drawn) : within[-1]] = level_m[within] = pad_levels_m[number]
    level_m = np.minimum.accumulate(level_m.clip(MOUTH_LEVEL_M))
    # Each painted crossing is given its fall: from below if there is room, or else from above.
    falls = [(at, height_m) for at, height_m in falls if at < course.drawn and lake[at + 1] < 0]
    for at, height_m in falls:
        pool_m = max(level_m[at] - FALL_SHARE * height_m, LOWEST_POOL_M)
        level_m[at + 1 :] = np.minimum(level_m[at + 1 :], pool_m)
    for at, height_m in reversed(falls):
        level_m[: at + 1] = level_m[: at + 1].clip(level_m[at + 1] + LEAST_FALL_SHARE * height_m)

    half_m = half_width_m(line[:, 2], site)
    half_m *= 1 + 0.25 * site.fraying.at(line[:, 0], line[:, 1], 8 * float(half_m.max()))
    if lake[0] < 0 < ground_m[0]:
        widening_m = min(SOURCE_RADII * line[0, 2], 0.4 * along_m[-1]) + 1
        grown = SOURCE_WIDTH + (1 - SOURCE_WIDTH) * ramp(along_m, 0, widening_m)
        half_m, line = half_m * grown, np.column_stack([line[:, :2], line[:, 2] * grown])
    down = np.minimum(np.arange(count) + 1, count - 1)
    is_drawn = np.arange(count) < course.drawn
    has_floor = (line[:, 2] >= BROOK_CELLS * site.grid.spacing_m) & (torrent < 0.5)
    return Streams(line, down, level_m, half_m, ground_m, is_drawn, has_floor, lake)


def _torrent_share(ground_m: Floats, along_m: Floats, site: Site) -> Floats:
    """1 where a course is steep. Water there runs narrow, in a ravine with no floor."""
    fall_m = -np.gradient(np.minimum.accumulate(ground_m))
    slope = lines.smoothed(fall_m / (np.gradient(along_m) + 0.01), 6)
    return ramp(slope / site.steepness, *TORRENT_SLOPES)


def _falls(line: Floats, cliffs: Sequence[Cliff]) -> list[tuple[int, float]]:
    """The steps of a course that go over a cliff, each with the cliff's height."""
    found = []
    for cliff in cliffs:
        steps, _, sides = lines.crossings(line[:-1], line[1:], cliff.line[cliff.strength > 0.5])
        found += [(at, cliff.height_m) for at in steps[sides > 0].tolist()]
    return sorted(found)


def _meetings(courses: Sequence[Course], site: Site) -> tuple[Indices, Indices]:
    """Pairs of points at which two courses cross, or one crosses itself."""
    cells = np.concatenate([site.cells(course.line) for course in courses])
    # One scale for all, on which different courses lie far apart.
    apart_m = 1000 * site.conditions.scale.width_m
    along_m = np.concatenate(
        [lines.lengths_m(c.line) + at * apart_m for at, c in enumerate(courses)]
    )
    _, first, shared = np.unique(cells, return_index=True, return_inverse=True)
    ones = np.flatnonzero(along_m - along_m[first[shared]] > SAME_REACH_CELLS * site.grid.spacing_m)
    return ones, first[shared][ones]
