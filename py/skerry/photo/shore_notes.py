"""Notes on how a heightmap was read, and on what to set so that its shore is right."""

from math import isclose

from skerry.ground.elevations import Elevations
from skerry.settings import DEFAULTS, Settings

# A landscape roughens level ground by some metres, so a level sea needs this much water over it.
OVER_LEVEL_GROUND = 0.02
MOST_STRETCH = 1.1  # that goes unmentioned


def reading_notes(name: str, file: Elevations, settings: Settings) -> list[str]:
    """For a file that keeps its metres. `settings` have been fitted to it."""
    (low, high), sides_m = file.span_m, file.sides_m
    size = f"{sides_m[0] / 1000:,.4g} by {sides_m[1] / 1000:,.4g} km, " if sides_m else ""
    shore = "it has no sea" if low > 0 else "its shore is at 0 m"
    notes = [f"Read {name} as {size}{low:,.0f} to {high:,.0f} m high; {shore}."]
    if not sides_m:
        notes.append(
            f"It does not say how wide it is, so the width of {settings.width:,.0f} m is used."
        )
    elif not isclose(max(sides_m), settings.width, rel_tol=0.001):
        notes.append(f"The width of {settings.width:,.0f} m rescales it.")
    if settings.relief != (relief := file.measures["relief"]):
        notes.append(f"The relief rescales its heights; {relief:,.0f} m would keep them.")
    if holes := (file.is_void & ~file.is_outside).sum():
        notes.append(f"Its holes, {holes:,} cells, were filled from their edges.")
    east_m, south_m = sides_m or file.metres.shape
    if file.is_outside.any() or abs(east_m - south_m) > max(file.cell_m or [0]):
        notes.append("Where it has no heights, the square map is empty sea.")
    return notes


def elevation_notes(name: str, low: float, high: float, is_square: bool) -> list[str]:
    """For elevations from `low` to `high`, which were stretched to heights from 0 to 1."""
    if low == high:
        return []
    stretch = f"In {name}, {low:,.0f} to {high:,.0f} m became heights 0 to 1"
    if high <= 0:
        return [f"{stretch}, so all of it lies below 0 m. Set the sea level as you like."]
    zero = -low / (high - low)
    if zero > OVER_LEVEL_GROUND:
        advice = f"so 0 m is at {zero:.3f}. For its own shore on a landscape"
        return [f"{stretch}, {advice}, set the sea level to {zero:.3f}."]
    if zero > -OVER_LEVEL_GROUND:
        advice = "so 0 m is at the bottom. For its own shore"
        return [f"{stretch}, {advice}, set the sea level to {OVER_LEVEL_GROUND}."]
    if is_square:
        return [f"{stretch}, so 0 m lies below them all. For no sea, set the sea level to 0."]
    return [
        f"{stretch}, so 0 m lies below them all. It is not square, and height 0 fills the rest of "
        f"the map: set the sea level to {OVER_LEVEL_GROUND} to flood just that, or crop it square "
        "and set 0."
    ]


def darkness_notes(lightest: float, white: int) -> list[str]:
    """For a picture that would give blank sea, as one that holds metres does."""
    if not 0 < lightest <= DEFAULTS["sea_level"] * white:
        return []
    return [
        f"The heightmap's values reach only {lightest:,.0f} of {white:,}, so 0 m is at height 0 "
        "and all of it is under the usual sea level. If they are metres, stretch its levels until "
        f"the highest is white, or save it as .npy, and set the sea level to {OVER_LEVEL_GROUND}."
    ]


def cell_notes(name: str, width: float, height: float) -> list[str]:
    """For cells of this size on the ground, in any one unit. They are used as squares."""
    if not (width > 0 and height > 0) or 1 / MOST_STRETCH < width / height < MOST_STRETCH:
        return []
    way = "east to west" if width < height else "north to south"
    return [
        f"The cells of {name} are not square on the ground, so the land is stretched "
        f"{max(width / height, height / width):.1f} times from {way}. "
        "Reproject it to square cells in metres, such as UTM's."
    ]
