"""A recipe: settings that have been checked, and their link."""

from collections import defaultdict
from dataclasses import dataclass, replace
from difflib import get_close_matches
from functools import wraps
from typing import Any, Self, TypeVar

from skerry.errors import (
    GatesError,
    LinkError,
    RecipeError,
    SettingError,
    UnknownSettingError,
    short_repr,
)
from skerry.generators import PRESETS, is_endless, preset_of, readers_of
from skerry.generators.tartan.pattern import motif_of
from skerry.portable.gray_grid import qubits_for
from skerry.recipe import link
from skerry.running.measurements import checked_counts
from skerry.settings import DEFAULTS, TABLE, Settings, weaves
from skerry.settings.mistakes import refusal
from skerry.settings.tiles import check_tile

T = TypeVar("T")

SETTINGS = TABLE | {
    "preset": replace(TABLE["preset"], choices=tuple(PRESETS)),
    "measured": replace(TABLE["measured"], tidy=checked_counts),
}
ALWAYS_WRITTEN = ("preset", "seed", "size")
# A setting that was left out holds one of these very objects, or that in `DEFAULTS`. `replace`
# hands them on, which is how a width that nobody chose follows a change of preset.
PRESET_DEFAULTS = defaultdict[str, list[float]](list)
for _name, _family in PRESETS.items():
    for _setting, _value in _family.presets[_name].defaults.items():
        PRESET_DEFAULTS[_setting].append(_value)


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
                raise UnknownSettingError(f"{short_repr(name)} is no setting; {known_names(name)}")
            if name != "edition" and SETTINGS[name].edition > 1 and settings[name] is not None:
                settings = {"edition": SETTINGS[name].edition, **settings}
        initialise(self, *arguments, **settings)

    cls.__init__ = checked  # type: ignore[assignment,method-assign]
    return cls


@refusing_unknown_settings
@dataclass(frozen=True, kw_only=True, repr=False)
class Recipe(Settings):
    """All that decides a world and how it is shown. Values may also be given as text.

    >>> Recipe(preset="classic", seed="arran", size=200).to_link()
    '#v=1&check=47baac&preset=classic&seed=arran&size=200'
    """

    # Set if skerry wrote its link, which keeps other presets' settings on purpose. As a slot it is
    # no setting, and stays out of `vars`.
    __slots__ = ("_keeps_leftovers",)

    def __getstate__(self) -> dict[str, Any]:
        """What was left out stays so, though a pickle would make a new object of it."""
        defaults = {**DEFAULTS, **preset_of(self).defaults}
        return {name: value for name, value in vars(self).items() if value is not defaults[name]}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(DEFAULTS | state)
        vars(self).update({**preset_of(self).defaults, **state})

    def __post_init__(self) -> None:
        if self.shots is None:
            object.__setattr__(self, "shots", 0)
        if hasattr(self.weave, "num_qubits"):
            self._write_out_weave()
        for name, rules in SETTINGS.items():
            if (value := getattr(self, name)) is not DEFAULTS[name]:
                is_presets = any(value is each for each in PRESET_DEFAULTS.get(name, ()))
                if is_presets or rules.is_left_out(value):
                    object.__setattr__(self, name, DEFAULTS[name])
                    continue
                object.__setattr__(self, name, value := rules.checked(name, value))
                needed = max(rules.edition, rules.edition_for(value))
                if needed > 1 and value != DEFAULTS[name]:
                    object.__setattr__(self, "edition", max(self.edition, needed))
        self._follow_preset()
        if self.weave not in weaves.WEAVES:
            self._check_own_weave()
        if self.tile != DEFAULTS["tile"]:
            self._check_tile()

    def __repr__(self) -> str:
        values = ", ".join(f"{name}={value!r}" for name, value in self._chosen().items())
        return f"Recipe({values})"

    def to_link(self) -> str:
        """The URL fragment that opens this world, with its `#`.

        >>> Recipe(preset="peak", size="64").to_link()
        '#v=1&check=ff1d14&preset=peak&seed=skerry&size=64'
        """
        chosen = self._chosen()
        written = {name: SETTINGS[name].written(value) for name, value in chosen.items()}
        return link.write({name: SETTINGS[name].shorten(text) for name, text in written.items()})

    @classmethod
    def from_link(cls, url_or_fragment: str) -> Self:
        """The recipe in a link, even one that a chat or mail program has wrapped or re-encoded.

        >>> Recipe.from_link("<https://example.org/#v=1&preset=atoll&amp;seed=eigg>")
        Recipe(preset='atoll', seed='eigg', size=512)
        """
        values: dict[str, Any] = link.read(url_or_fragment)
        if unknown := [name for name in values if name not in SETTINGS]:
            raise LinkError(
                f"the link sets {short_repr(unknown[0])}, which is misspelt "
                f"or needs a newer skerry; {known_names(unknown[0])}"
            )
        recipe = cls(**values)
        object.__setattr__(recipe, "_keeps_leftovers", not link.is_typed(url_or_fragment))
        return recipe

    def _follow_preset(self) -> None:
        preset = preset_of(self)
        object.__setattr__(self, "edition", max(self.edition, preset.edition))
        for name, value in preset.defaults.items():
            if getattr(self, name) is DEFAULTS[name]:
                object.__setattr__(self, name, value)
        if (widths := preset.true_widths_m) and not widths[0] <= self.width <= widths[1]:
            least, most = (f"{each / 1000:g} km" for each in widths)
            reason = f"a {self.preset} is true to scale; choose {least} to {most}"
            raise SettingError("width", self.width, reason)

    def _write_out_weave(self) -> None:
        """It was given as a circuit."""
        from skerry.recipe.circuit_weave import weave_of  # here, as the page gives only text

        motif = motif_of(Recipe(motif=self.motif, cells=self.cells))
        object.__setattr__(self, "weave", weave_of(self.weave, qubits_for(motif.size)))

    def _check_own_weave(self) -> None:
        """Typed gates may name a qubit that this motif lacks, or divide by this angle."""
        try:
            weaves.gates(self.weave, self.axis, len(motif_of(self)), self.angle)
        except GatesError as error:
            raise refusal("weave", self.weave, error) from None

    def _check_tile(self) -> None:
        try:
            if self.preset not in (tiled := readers_of("tile")):
                raise RecipeError(f"{self.preset} has no tiles; choose {', '.join(tiled)}")
            check_tile(self.tile, self.size, is_endless(self))
        except RecipeError as error:
            raise SettingError("tile", self.tile, str(error)) from None

    def _chosen(self) -> dict[str, Any]:
        defaults = {**DEFAULTS, **preset_of(self).defaults}
        return {
            name: getattr(self, name)
            for name in SETTINGS
            if name in ALWAYS_WRITTEN or getattr(self, name) != defaults[name]
        }
