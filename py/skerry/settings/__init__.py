"""Every setting, once. Checks, links, the command's options and widgets all come from this table.

Links leave out defaults, so a default never changes, and a new setting's must keep old worlds.
"""

from dataclasses import dataclass, field, fields
from functools import partial
from math import pi, tau
from typing import Any, TypeVar

from skerry.circuits.checks import MAX_SHOTS
from skerry.climates import CLIMATES
from skerry.errors import RecipeError
from skerry.settings import (
    atlas_choices,
    cloths,
    distances,
    gate_text,
    measurement,
    motifs,
    renames,
    tiles,
    walk_text,
    weaves,
)
from skerry.settings import camera as cameras
from skerry.settings import paint as painting
from skerry.settings import pins as pinning
from skerry.settings import standpoint as standpoints
from skerry.settings.numerals import COMPASS, DEGREES, METRES
from skerry.settings.setting import Setting

T = TypeVar("T")

TABS = ("island", "tartan", "qubit", "explore", "picture")
AXES = ("x", "y")
CLASSIC_GATES = "rx(pi*d/80) ry(pi*w/35) rx(pi*d/80)"
MAX_SEED_LENGTH = 256


def plain_setting(default: T, label: str, help: str, **rules: Any) -> T:
    kinds = {int: "whole", float: "number", str: "text"}
    rules.setdefault("kind", "choice" if "choices" in rules else kinds[type(default)])
    return field(default=default, metadata={"setting": Setting(label, help, **rules)})


def angle_setting(default: float, label: str, help: str, **rules: Any) -> float:
    return plain_setting(default, label, help, kind="angle", bounds=(-tau, tau), **rules)


def bearing_setting(label: str, help: str) -> Any:
    """One that the seed chooses, unless it is given."""
    rules = Setting(
        label, help, "whole", (-360, 360), units=DEGREES, names=COMPASS, is_optional=True, edition=2
    )
    return field(default=None, metadata={"setting": rules})


def view_setting(default: T, label: str, help: str, **rules: Any) -> T:
    return plain_setting(default, label, help, is_view=True, **rules)


def short_seed(seed: str) -> str:
    if len(seed) > MAX_SEED_LENGTH:
        raise RecipeError(f"it has {len(seed)} characters; the limit is {MAX_SEED_LENGTH}")
    return seed


@dataclass(frozen=True, kw_only=True, repr=False)
class Settings:
    """The values that the generators read. `Recipe` adds their checks, and knows the presets."""

    # fmt: off
    mode: str = plain_setting(
        "island", "Tab", "The page's tab. tartan and explore make worlds of their own.",
        choices=TABS)
    preset: str = plain_setting(
        "highland", "Preset", "The kind of island.", kind="choice")
    seed: str = plain_setting(
        "skerry", "Seed", "Any text. The same seed gives the same world.", tidy=short_seed)
    shots: int = plain_setting(
        0, "Shots", "Runs of each circuit; 0 gives exact probabilities.", bounds=(0, MAX_SHOTS))
    noise: float = plain_setting(
        0.0, "Readout noise", "The chance that a qubit is misread.", bounds=(0, 0.5))

    # The landscapes
    edition: int = plain_setting(
        1, "Edition", "2 lays the cloth over the map as its bedrock; 1 is the older land.",
        choices=(1, 2))
    grain: float = plain_setting(
        0.6, "Grain", "How far the cloth rules the rock.", edition=2)
    strike: int | None = bearing_setting(
        "Strike", "Degrees clockwise that the cloth is turned. Left out, the seed chooses.")
    wind: int | None = bearing_setting(
        "Wind", "Where it blows from, in degrees clockwise from north. Left out, the seed and "
        "the climate choose.")
    landform: str = plain_setting(
        "preset", "Landform", "A one-qubit terrain in place of the preset's; custom runs `gates`.",
        choices=("preset", "peak", "ripples", "ridge", "classic", "custom"), edition=2)
    climate: str = plain_setting(
        "temperate", "Climate", "Sets the rain, the rivers and what grows.",
        choices=tuple(CLIMATES))
    tile: str = plain_setting(
        tiles.WHOLE_MAP, "Tile", "One part of the map, as zoom/x/y from the north-west.",
        tidy=tiles.tidied)
    paint: str = plain_setting(
        "", "Paint", "Strokes such as 'sea 0.07 0.78,0.55 0.95,0.55; mountain 0.08 0.45,0.24'.",
        tidy=painting.tidied, shorten=painting.for_link, edition_for=painting.first_edition)

    # The landscapes and the natural presets
    land: float = plain_setting(
        0.35, "Land amount",
        "More or less of the seed's island. It is the share of the map only on highland.",
        bounds=(0.05, 0.6))
    ruggedness: float = plain_setting(
        0.5, "Ruggedness", "From rolling plains to jagged ranges.")
    erosion: float = plain_setting(
        0.5, "Erosion", "How deeply rain has cut the valleys.")
    rivers: float = plain_setting(
        0.5, "Rivers", "From none to every stream.")
    sea_level: float = plain_setting(
        0.25, "Sea level", "Floods or drains the land.")

    # One-qubit circuits
    gates: str = plain_setting(
        CLASSIC_GATES, "Gates",
        "What a custom preset or landform runs after x, with angles in x, y, d, w, xs, ys and pi.",
        tidy=partial(gate_text.tidied, variables=gate_text.VARIABLES))
    extent: int = plain_setting(
        25, "Extent", "The x and y of `gates` run this far from the centre.", bounds=(1, 100))
    walk: str = plain_setting(
        "", "Walk", "The explorer's moves, as N, E, S and W.", tidy=walk_text.checked_path)
    qubit: str = view_setting(
        "", "Circuit", "The gates on the Qubit tab.", tidy=gate_text.tidied)

    # The tartan
    motif: str = plain_setting(
        "random", "Motif", "random, face, checkerboard, rune1 to rune7, or painted cells.",
        tidy=motifs.checked)
    cells: int = plain_setting(
        16, "Cells", "The side of a random motif.", choices=motifs.SIDES, is_side=True)
    weave: str = plain_setting(
        "tartan", "Weave", f"{', '.join(weaves.WEAVES)}, or gates of your own.",
        kind="text", choices=tuple(weaves.WEAVES), tidy=weaves.checked)
    angle: float = angle_setting(
        pi / 4, "Angle", "How far the tartan's qubits turn, as pi/4, 45° or 0.785.")
    axis: str = plain_setting(
        "y", "Axis", "What the tartan's qubits turn about.", choices=AXES)
    decode: str = plain_setting(
        "log", "Scale", "log brings out faint threads; linear shows probabilities as they are.",
        choices=("log", "linear"))
    shuffle: int = plain_setting(
        0, "Shuffle", "Which reordering of the qubits to use; 0 is none.", bounds=(0, 9999))

    measured: str = plain_setting(
        "", "Measured", "A device's counts, used while the settings give the circuit that it ran.",
        tidy=measurement.checked)

    # Showing and exporting
    view: str = view_setting(
        "colour", "View", "How the island is drawn.",
        choices=("colour", "contour", "grey", "bedrock", "3d", "atlas", "realms"))
    camera: str = view_setting(
        "", "Camera", "Where the page's map looks, as x/y/span in widths of the tile.",
        tidy=cameras.tidied)
    standpoint: str = view_setting(
        "", "Standpoint", "Where you stand in the page's 3D view: spawn, or x/y/facing.",
        tidy=standpoints.tidied)
    stage: str = view_setting(
        "erosion", "Stage", "Draw a landscape or a natural island as it is after this step.",
        choices=("qubit", "tartan", "erosion"))
    light: int = view_setting(
        315, "Light", "Where the sun is, in degrees clockwise from north.", bounds=(0, 360),
        units=DEGREES, names=COMPASS)
    cloth: str = view_setting(
        "heather", "Cloth", f"{', '.join(cloths.CLOTHS)}, or hex colours from low to high.",
        kind="text", choices=tuple(cloths.CLOTHS), tidy=cloths.checked)
    width: float = view_setting(
        4000.0, "Width", "Metres across the map.", bounds=(1, 1_000_000), units=METRES)
    relief: float = view_setting(
        600.0, "Relief", "Metres from height 0 to height 1.", bounds=(0.1, 100_000), units=METRES)
    settlement: float = view_setting(
        0.5, "Settlement", "From no towns to many. Towns and roads are placed classically.")
    eras: int = view_setting(
        4, "Eras", "Rounds of entangling gates, in which towns join into realms; 0 has none.",
        bounds=(0, 5), edition=2)
    realm_shot: int = view_setting(
        0, "Realm shot", "Which shot of the realms' circuit draws the borders.",
        bounds=(0, 999_999), edition=2)
    names: str = view_setting(
        "", "Names", "Renamed places, as 'town 0.62,0.31=New name; Old name=Its new name'.",
        tidy=renames.tidied)
    pins: str = view_setting(
        "", "Pins", "Places where you put them, as 'capital 0.6,0.61 Kingsport; road 0.49,0.38'.",
        tidy=pinning.tidied, edition=2)
    hexes: int = view_setting(
        0, "Hexes", "How many hexes lie across the atlas; 0 is none.", bounds=(0, 100))
    hex_size: str = view_setting(
        "", "Hex size", "Numbers the atlas's hexes, and sets their width: 6 mi, 10 km or 300 ft.",
        tidy=distances.tidied, units=distances.UNITS)
    atlas: str = view_setting(
        "", "Atlas", "Any of ink, players, fit, a4 or letter, '6 pages' and '4096 px'.",
        tidy=atlas_choices.tidied)

    # The Picture tab. The photo itself is never in the link.
    photo_angle: float = angle_setting(
        pi / 8, "Angle", "How far every qubit of the photo turns.", is_view=True)
    photo_axis: str = view_setting(
        "x", "Axis", "x is gentle with photos; y breaks them up.", choices=AXES)
    photo_scale: float = view_setting(
        0.0, "Fine to coarse", "Which qubits turn most: -1 the fine ones, 1 the coarse.",
        bounds=(-1, 1))
    photo_mix: float = view_setting(
        0.5, "Mix", "From the photo, 0, to the second picture, 1.")

    # Last, so that a link ends in a digit, which no chat program takes for punctuation.
    size: int = plain_setting(
        512, "Size", "Cells along each side. For a tartan, the pixels of its picture.",
        bounds=(16, 4097), is_side=True)
    # fmt: on


TABLE: dict[str, Setting] = {each.name: each.metadata["setting"] for each in fields(Settings)}
DEFAULTS: dict[str, Any] = {each.name: each.default for each in fields(Settings)}
