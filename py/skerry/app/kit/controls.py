"""A widget for any setting, made from its entry in `SETTINGS`."""

from collections.abc import Mapping
from fractions import Fraction
from math import degrees, pi, radians
from typing import Any

from skerry.app.kit.inputs import Button, Choice, Entry, Slider
from skerry.app.kit.layout import Group
from skerry.app.state import State
from skerry.generators import preset_of
from skerry.generators.landscape.bedrock import strike_degrees
from skerry.generators.landscape.island.rain import wind_degrees
from skerry.recipe import SETTINGS
from skerry.settings.setting import Setting

MAX_SEGMENTS = 4

# Steps and stops for sliders that the default does not suit. Any allowed value can still be typed.
SLIDERS: dict[str, dict[str, Any]] = {
    "size": {"stops": [16, 33, 65, 129, 200, 257, 512, 513, 1025, 2049]},
    "shots": {"stops": [0, *(4**power for power in range(11))]},
    "noise": {"step": 0.005},
    "light": {"step": 5},
    "width": {"stops": [100, 250, 500, 1000, 2000, 4000, 8000, 16000, 32000]},
    "relief": {"stops": [10, 25, 50, 100, 200, 400, 600, 1000, 2000, 4000]},
    "strike": {"start": 0, "step": 5},
    "wind": {"start": 0, "step": 5},
}
TRUE_SCALE_STOPS = {
    "width": [1000 * km for km in (20, 30, 50, 75, 100, 150, 200, 300, 400, 500)],
    "relief": [500, 1000, 2000, 3000, 4000, 6000, 9000],
}
# Where the slider of a setting that is left to the seed stands.
SEEDS_CHOICES = {"strike": strike_degrees, "wind": wind_degrees}


def control(
    state: State, name: str, options: Mapping[Any, str] | None = None, **params: Any
) -> Choice | Entry | Slider:
    """A widget that shows and changes one setting. `params` override the widget's own.

    `options` (value: label) relabels a choice, or turns any other setting into a choice.
    """
    setting = SETTINGS[name]
    label = params.pop("label", setting.label)
    params.setdefault("help", setting.help)
    params["makes_step"] = True

    def commit(value: Any) -> bool:
        return state.change(**{name: value})

    def slide(value: Any, live: bool) -> bool:
        return state.change(live=live, **{name: snap_value(setting, value)})

    def follow(event: Any) -> None:
        if not state.live or getattr(event.old, name) != getattr(event.new, name):
            show(getattr(state.recipe, name))

    def show(value: Any) -> None:
        if not isinstance(widget, Slider):
            widget.show(value)
        elif value is None:
            widget.show(SEEDS_CHOICES[name](state.recipe) % 360, "seed")
        elif name in TRUE_SCALE_STOPS:
            is_true = preset_of(state.recipe).true_widths_m
            widget.stops = TRUE_SCALE_STOPS[name] if is_true else SLIDERS[name]["stops"]
            in_km = is_true and name == "width"
            widget.show(value, f"{value / 1000:.10g} km" if in_km else readable(setting, value))
        else:
            widget.show(value, readable(setting, value))

    widget: Choice | Entry | Slider
    if options or setting.kind == "choice":
        options = options or {choice: str(choice).capitalize() for choice in setting.choices}
        params.setdefault("kind", "segments" if len(options) <= MAX_SEGMENTS else "menu")
        widget = Choice(label, options, commit, **params)
    elif setting.kind == "text":
        widget = Entry(label, commit, **params)
    else:
        widget = Slider(label, slide, **{**_range(setting), **SLIDERS.get(name, {}), **params})
    state.param.watch(follow, "recipe")
    show(getattr(state.recipe, name))
    return widget


def seeded_control(state: State, name: str) -> Group:
    """The slider of a setting that may be left to the seed, with a button that leaves it so."""

    def follow(*_: object) -> None:
        leave.disabled = getattr(state.recipe, name) is None

    left_out: dict[str, Any] = {name: None}
    label = f"Leave the {SETTINGS[name].label.lower()} to the seed"
    leave = Button(
        label, lambda: state.change(**left_out), icon="dice", kind="icon", makes_step=True
    )
    state.param.watch(follow, "recipe")
    follow()
    return Group(control(state, name), leave, kind="line")


def snap_value(setting: Setting, value: float | str) -> float | str:
    """A slider's position without its rounding error, so that links say 0.3 and pi/4."""
    if isinstance(value, str):
        return value
    if setting.kind != "angle":
        return round(value, 6)
    half_turns = Fraction(round(value / pi * 360), 360)
    return half_turns.numerator * pi / half_turns.denominator


def readable(setting: Setting, value: Any) -> str:
    """A value as its box shows it, which can be typed back in."""
    if setting.kind != "angle":
        return setting.written(value)
    written = setting.written(value).replace("pi", "π")
    is_simple = "π" in written and written.partition("/")[2] in ("", "2", "3", "4", "6", "8", "16")
    return written if is_simple else f"{degrees(value):.4g}°"


def _range(setting: Setting) -> dict[str, Any]:
    if setting.kind == "angle":
        return {"start": 0, "end": pi, "step": radians(0.5), "is_angle": True}
    start, end = setting.bounds
    return {"start": start, "end": end, "step": 1 if setting.kind == "whole" else 0.01}
