"""Every setting, once. Validation, links, CLI options and widgets are all made from this table.

Links leave out defaults, so a default never changes, and a new setting's must keep old worlds.
"""

from dataclasses import dataclass, field, fields
from difflib import get_close_matches
from functools import partial, wraps
from math import pi, tau
from typing import Any, Self, TypeVar

from skerry import link
from skerry.errors import LinkError, RecipeError, UnknownSettingError, shown
from skerry.quantum.checks import MAX_SHOTS
from skerry.setting import Setting
from skerry.terrain import landforms, measurement, motifs, natural, program, walks
from skerry.terrain.blur import AXES
from skerry.terrain.numerals import DEGREES, METRES
from skerry.terrain.overlays import OVERLAYS

T = TypeVar("T")

MODES = ("island", "tartan", "qubit", "explore", "picture")
PRESETS = (*natural.PRESETS, *landforms.PRESETS, *OVERLAYS, "custom")
CLOTHS = ("heather", "moss", "ember", "sea", "peat", "grey")
MAX_SEED_LENGTH = 256
ALWAYS_WRITTEN = ("preset", "seed", "size")


def setting(default: T, label: str, help: str, **rules: Any) -> T:
    kinds = {int: "whole", float: "number", str: "text"}
    rules.setdefault("kind", "choice" if "choices" in rules else kinds[type(default)])
    return field(default=default, metadata={"setting": Setting(label, help, **rules)})


def angle_setting(default: float, label: str, help: str, **rules: Any) -> float:
    return setting(default, label, help, kind="angle", bounds=(-tau, tau), **rules)


def view_setting(default: T, label: str, help: str, **rules: Any) -> T:
    return setting(default, label, help, is_view=True, **rules)


def short_seed(seed: str) -> str:
    if len(seed) > MAX_SEED_LENGTH:
        raise RecipeError(f"it has {len(seed)} characters; the limit is {MAX_SEED_LENGTH}")
    return seed


def known_names(unknown: str) -> str:
    """The setting that was probably meant, or else all of them."""
    if close := get_close_matches(unknown.lower(), SETTINGS, n=1, cutoff=0.7):
        return f"did you mean {close[0]}?"
    return f"the settings are {', '.join(SETTINGS)}"


def refusing_unknown_settings(cls: type[T]) -> type[T]:
    """Check a dataclass's keywords before its own `__init__` raises a bare TypeError."""
    initialise = cls.__init__

    @wraps(initialise)
    def checked(self: T, /, *arguments: Any, **settings: Any) -> None:
        for name in settings:
            if name not in SETTINGS:
                raise UnknownSettingError(f"{shown(name)} is no setting; {known_names(name)}")
        initialise(self, *arguments, **settings)

    cls.__init__ = checked  # type: ignore[assignment,method-assign]
    return cls


@refusing_unknown_settings
@dataclass(frozen=True, kw_only=True, repr=False)
class Recipe:
    """All that decides a world and how it is shown. Values may also be given as text.

    >>> Recipe(preset="classic", seed="arran", size=200).to_link()
    '#v=1&check=47baac&preset=classic&seed=arran&size=200'
    """

    # fmt: off
    mode: str = setting(
        "island", "Tab", "The page's tab. tartan and explore make worlds of their own.",
        choices=MODES)
    preset: str = setting(
        "highland", "Preset", "The kind of island.", choices=PRESETS)
    seed: str = setting(
        "skerry", "Seed", "Any text. The same seed gives the same world.", tidy=short_seed)
    shots: int = setting(
        0, "Shots", "Runs of each circuit; 0 gives exact probabilities.", bounds=(0, MAX_SHOTS))
    noise: float = setting(
        0.0, "Readout noise", "The chance that a qubit is misread.", bounds=(0, 0.5))

    # The natural presets
    land: float = setting(
        0.35, "Land share", "How much of the map is land.", bounds=(0.05, 0.6))
    ruggedness: float = setting(
        0.5, "Ruggedness", "From rolling plains to jagged ranges.")
    erosion: float = setting(
        0.5, "Erosion", "How deeply rain has cut the valleys.")
    rivers: float = setting(
        0.5, "Rivers", "From none to every stream.")
    sea_level: float = setting(
        0.25, "Sea level", "Floods or drains the land.")

    # One-qubit circuits
    gates: str = setting(
        landforms.PRESETS["classic"].gates, "Gates",
        "What the custom preset runs after x, with angles in x, y, d, w, xs, ys and pi.",
        tidy=partial(program.tidied, variables=landforms.VARIABLES))
    extent: int = setting(
        25, "Extent", "The custom preset's x and y run this far from the centre.", bounds=(1, 100))
    walk: str = setting(
        "", "Walk", "The explorer's moves, as N, E, S and W.", tidy=walks.checked_path)
    qubit: str = view_setting(
        "", "Circuit", "The gates on the Qubit tab.", tidy=program.tidied)

    # The tartan
    motif: str = setting(
        "random", "Motif", "random, face, checkerboard, rune1 to rune7, or painted cells.",
        tidy=motifs.checked)
    cells: int = setting(
        16, "Cells", "The side of a random motif.", choices=motifs.SIDES, is_side=True)
    angle: float = angle_setting(
        pi / 4, "Angle", "How far every qubit of the tartan turns, as pi/4, 45° or 0.785.")
    axis: str = setting(
        "y", "Axis", "What the tartan's qubits turn about.", choices=AXES)
    decode: str = setting(
        "log", "Scale", "log brings out faint threads; linear shows probabilities as they are.",
        choices=("log", "linear"))
    shuffle: int = setting(
        0, "Shuffle", "Which reordering of the qubits to use; 0 is none.", bounds=(0, 9999))

    measured: str = setting(
        "", "Measured", "A device's counts, used while the settings give the circuit that it ran.",
        tidy=measurement.checked)

    # Showing and exporting
    view: str = view_setting(
        "colour", "View", "How the island is drawn.", choices=("colour", "contour", "grey", "3d"))
    stage: str = view_setting(
        "erosion", "Stage", "Draw a natural island as it is after this step.",
        choices=("qubit", "tartan", "erosion"))
    light: int = view_setting(
        315, "Light", "Where the sun is, in degrees clockwise from north.", bounds=(0, 360),
        units=DEGREES)
    cloth: str = view_setting(
        "heather", "Cloth", "The tartan's colours.", choices=CLOTHS)
    width: float = view_setting(
        4000.0, "Width", "Metres across the map.", bounds=(1, 1_000_000), units=METRES)
    relief: float = view_setting(
        600.0, "Relief", "Metres from height 0 to height 1.", bounds=(0.1, 100_000), units=METRES)

    # The Picture tab. The photo itself is never in the link.
    photo_angle: float = angle_setting(
        pi / 8, "Angle", "How far every qubit of the photo turns.", is_view=True)
    photo_axis: str = view_setting(
        "x", "Axis", "x is gentle with photos; y breaks them up.", choices=AXES)
    photo_scale: float = view_setting(
        0.0, "Fine to coarse", "Which qubits turn most: -1 the fine ones, 1 the coarse.",
        bounds=(-1, 1))

    # Last, so that a link ends in a digit, which no chat program takes for punctuation.
    size: int = setting(
        512, "Size", "Cells along each side. For a tartan, the pixels of its picture.",
        bounds=(16, 4097), is_side=True)
    # fmt: on

    def __post_init__(self) -> None:
        if self.shots is None:
            object.__setattr__(self, "shots", 0)
        for name, rules in SETTINGS.items():
            if (value := getattr(self, name)) is not DEFAULTS[name]:
                object.__setattr__(self, name, rules.checked(name, value))

    def __repr__(self) -> str:
        values = ", ".join(f"{name}={value!r}" for name, value in self._chosen().items())
        return f"Recipe({values})"

    def to_link(self) -> str:
        """The URL fragment that opens this world, with its `#`."""
        chosen = self._chosen()
        return link.write({name: SETTINGS[name].written(value) for name, value in chosen.items()})

    @classmethod
    def from_link(cls, url_or_fragment: str) -> Self:
        """The recipe in a link, even one that a chat or mail program has wrapped or re-encoded."""
        values: dict[str, Any] = link.read(url_or_fragment)
        if unknown := [name for name in values if name not in SETTINGS]:
            raise LinkError(
                f"the link sets {shown(unknown[0])}, which is misspelt or needs a newer skerry; "
                f"{known_names(unknown[0])}"
            )
        return cls(**values)

    def _chosen(self) -> dict[str, Any]:
        return {
            name: getattr(self, name)
            for name in SETTINGS
            if name in ALWAYS_WRITTEN or getattr(self, name) != DEFAULTS[name]
        }


SETTINGS: dict[str, Setting] = {each.name: each.metadata["setting"] for each in fields(Recipe)}
DEFAULTS: dict[str, Any] = {each.name: each.default for each in fields(Recipe)}
