"""Land is what the sea cannot reach from the paper's edge without crossing a mark."""

from typing import NamedTuple

import numpy as np

from skerry.photo.drawing.colours import could_be
from skerry.photo.drawing.lakes import lakes_in
from skerry.photo.drawing.marks import Marks
from skerry.photo.drawing.shapes import (
    Mask,
    counts,
    grown,
    labelled,
    largest,
    overlap,
    regions,
    rim_of,
    shrunk,
    thick_parts,
    touching,
)
from skerry.photo.drawing.sheet import has_four_sides

# Lengths and areas are in the cells of Marks, of which 256 span the picture.
GAPS = (2, 4, 8, 12)  # an outline may be open by twice the last
LEAST_DRAWN = 0.7  # of an outline with gaps
SPECK = 6  # cells; a smaller mark is dust, or a dot of dotted paper
SMALLEST_INSIDE = 24  # cells; a smaller loop is a letter
SOLID_RADIUS = 6  # marks that are packed this thickly are shading, and not writing
STRENGTH_STEP = 1.4
MOST_LAND = 0.75  # of the sheet; more is the paper's own pattern
FAINTEST_BLOT = 0.2  # of white
WIDEST_MARGIN = 24  # cells that a blue sea may leave uncoloured
SMALLEST_FRAME = 0.3  # of the sheet


class Coast(NamedTuple):
    land: Mask
    drawn: Mask  # the marks that count
    sheet: Mask  # within any frame
    is_framed: bool = False


def coast_in(marks: Marks) -> Coast:
    """The reading at the faintest strength of mark where a stricter one would change little.

    Grain, stains and what is left of ruling fade out one by one as the strength rises. A drawn
    coast stays, so no one strength has to suit both a pencil and a marker.
    """
    strength, least = marks.strength, marks.faintest
    if (land := _amid_blue(marks)).any():
        return Coast(land, (strength > least) & grown(land, 1), marks.sheet)
    readings = [_reading(marks, strength > least)]
    while (least := least * STRENGTH_STEP) < strength.max():
        last, stricter = readings[-1], _reading(marks, strength > least)
        if _is_likely(last) and overlap(last.land, stricter.land) > 0.93:
            return stricter
        readings.append(stricter)
    best = max(readings, key=lambda each: (_is_likely(each), each.land.sum()))
    if (land := _soft_blots(marks)).sum() > best.land.sum():
        return Coast(land, rim_of(land), marks.sheet)
    return best


def _soft_blots(marks: Marks) -> Mask:
    """An airbrush leaves no sharp edge, but it is darker than a shadow or has another hue."""
    paper = np.median(marks.ground[rim_of(marks.sheet)], axis=0)
    darkening = (np.exp(paper) - np.exp(marks.ground)).max(axis=2) * marks.sheet
    blots = thick_parts(darkening > max(darkening.max() / 2, FAINTEST_BLOT), SOLID_RADIUS)
    blots &= ~touching(blots, rim_of(marks.sheet))
    return touching(blots, ~could_be(marks.ground, paper))


def _amid_blue(marks: Marks) -> Mask:
    """The land in a sea that is coloured blue to the sheet's margins. Its strokes are no coast."""
    if marks.blue[rim_of(marks.sheet, WIDEST_MARGIN)].mean() < 0.4:
        return np.zeros_like(marks.blue)
    dry = thick_parts(marks.sheet & ~marks.blue, 2)
    land = dry & ~touching(dry, rim_of(marks.sheet, 2))
    if (
        land.sum() < (dry & ~rim_of(marks.sheet, WIDEST_MARGIN)).sum() / 2
    ):  # most runs off the sheet
        return np.zeros_like(land)
    return touching(land, shrunk(land, 4))


def _is_likely(coast: Coast) -> bool:
    share = coast.land.sum() / coast.sheet.sum()
    return bool(0 < share < MOST_LAND and not (share > 0.5 and has_four_sides(coast.land)))


def _reading(marks: Marks, drawn: Mask) -> Coast:
    pieces = labelled(grown(drawn & marks.sheet, 1))
    drawn = drawn & (counts(pieces, drawn) >= SPECK)[pieces]
    coast = Coast(_enclosed(marks, drawn, marks.sheet), drawn, marks.sheet)
    while (framed := _within_frame(marks, coast)) is not None:
        coast = framed
    land = coast.land
    dry = thick_parts(land & ~marks.blue, 2)
    if dry.sum() > land.sum() / 20:  # or else the land itself is drawn in blue
        land = _islands(dry, drawn)
    return coast._replace(land=land & ~lakes_in(marks, land, drawn, coast.sheet))


def _within_frame(marks: Marks, coast: Coast) -> Coast | None:
    """The reading inside a large four-sided figure, if there is one with land in it."""
    frame = largest(coast.land)
    if frame.sum() < SMALLEST_FRAME * coast.sheet.sum() or not has_four_sides(frame):
        return None
    border = touching(coast.drawn, rim_of(frame, 2)) & rim_of(frame, 6)
    sheet = largest(frame & ~rim_of(frame, 3) & ~grown(border, 1))
    if largest(sheet & ~coast.drawn).sum() < sheet.sum() / 4:  # a net, such as hex paper
        return None
    land = _enclosed(marks, coast.drawn & sheet, sheet)
    return Coast(land, coast.drawn & sheet, sheet, True) if land.sum() > frame.sum() / 30 else None


def _enclosed(marks: Marks, drawn: Mask, sheet: Mask) -> Mask:
    """Gaps are bridged only where that encloses new land, so bays and straits stay open."""
    shore = rim_of(sheet)
    land = _islands(_unreached(drawn, sheet, shore, 1), drawn)
    for gap in GAPS:
        more = labelled(_islands(_unreached(drawn, sheet, shore, gap) & ~land, drawn, gap))
        edge = rim_of(more > 0)
        is_new = counts(more, edge & grown(land, 3)) < 0.5 * counts(more, edge)
        is_new &= counts(more, edge & grown(drawn, 2)) > LEAST_DRAWN * counts(more, edge)
        if is_new.any():
            land = land | is_new[more] | (grown(is_new[more], 2) & grown(land, 2))
    return land | _cut_off(marks, drawn, sheet, land)


def _unreached(drawn: Mask, sheet: Mask, shore: Mask, gap: int) -> Mask:
    """The sea comes in as a disc that is too wide for the gap, from all round the sheet."""
    margin = gap + 1
    is_open = ~grown(np.pad(drawn, margin), gap)
    sea = grown(touching(is_open, np.pad(~sheet | shore, margin, constant_values=True)), gap + 1)
    return sheet & ~sea[margin:-margin, margin:-margin]


def _islands(solid: Mask, drawn: Mask, gap: int = 1) -> Mask:
    """Without the lines that enclose nothing, and without writing."""
    pieces = labelled(thick_parts(solid, 2))
    has_inside = counts(pieces, ~grown(drawn, gap)) >= SMALLEST_INSIDE * gap
    is_shaded = counts(pieces, shrunk(solid, SOLID_RADIUS + gap)) > 0
    return np.asarray((has_inside | is_shaded)[pieces])


def _cut_off(marks: Marks, drawn: Mask, sheet: Mask, land: Mask) -> Mask:
    """Land that runs off the sheet. It must outweigh the rest, which a thumb or a pen does not."""
    shore, found = rim_of(sheet), np.zeros_like(land)
    parts = regions(sheet & ~land & ~grown(drawn, 1), max(land.sum() / 2, sheet.sum() / 50))
    if len(parts) < 2:
        return found
    parts.sort(key=lambda part: int((part & shore).sum()))
    sea_colour = np.median(marks.colour[parts.pop()], axis=0)
    for part in parts:
        is_coloured = not could_be(np.median(marks.colour[part], axis=0), sea_colour)
        around = grown(part, 3) & drawn
        is_outlined = (marks.lines > marks.edges)[around].sum() > 0.8 * around.sum()
        is_mostly_inside = (part & shore).sum() < 0.4 * rim_of(part).sum()
        is_broad = thick_parts(part, 2 * SOLID_RADIUS).sum() > part.sum() / 2
        if is_coloured or (is_outlined and is_mostly_inside and is_broad):
            found |= grown(part, 2) & sheet
    return found
