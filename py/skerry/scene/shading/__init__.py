"""How the scene is shaded, as functions that three.js and Godot both compile.

The files beside this one keep to what GLSL ES 3.0 and Godot's language share. A renderer declares
the two arrays of `materials` as `ground_albedo` and `ground_normals`, and brings light and haze.

Points are metres at life size, from the map's centre at sea level. Colours are sRGB.
"""

from pathlib import Path

import numpy as np

from skerry.climates.climate import Climate
from skerry.portable.fields import Field
from skerry.render.climates import DEPTHS
from skerry.scene.materials import PAINTED, map_colours
from skerry.scene.materials.canvas import rgb
from skerry.scene.materials.worked import ROAD_SPAN

PERIOD_M = 2048  # in which every pattern repeats
PARTS = ("sky", "ground", "way", "water")


def _read(name: str) -> str:
    return (Path(__file__).parent / f"{name}.glsl").read_text()


VERTEX_SOURCE = _read("lifted")


def source(climate: Climate, *parts: str) -> str:
    """The climate's constants, and the functions of some of `PARTS`, or else of all."""
    wanted = {*parts, *(["sky"] if "water" in parts else [])} or {*PARTS}
    names = [
        "common",
        *(["layers"] if wanted - {"sky"} else []),
        *(each for each in PARTS if each in wanted),
    ]
    return "\n".join([_constants(climate), *map(_read, names)])


def _constants(climate: Climate) -> str:
    air, colours = climate.atmosphere, climate.colours
    numbers = {f"{name.upper()}_LAYER": at for at, name in enumerate(PAINTED)}
    numbers |= {"PERIOD_M": PERIOD_M}
    floats = numbers | {"CLOUDS": air.clouds, "ROAD_SPAN": ROAD_SPAN}
    single = {
        "ZENITH": air.zenith,
        "HORIZON": air.horizon,
        "SUNLIGHT": air.sun,
        "FRESH": colours.fresh,
    }
    tables = {
        "LAYER_M": ("float", [str(float(layer.width_m)) for layer in PAINTED.values()]),
        "MAP_COLOURS": ("vec3", [*map(_vec3, map_colours(climate))]),
        "SEA_COLOURS": ("vec3", [*map(_vec3, rgb(colours.sea))]),
        "SEA_ROOTS": ("float", [f"{root:.3f}" for root in np.sqrt(DEPTHS)]),
    }
    lines = [f"const float {name} = {float(value)};" for name, value in floats.items()]
    lines += [f"const vec3 {name} = {_vec3(rgb(text)[0])};" for name, text in single.items()]
    for name, (kind, rows) in tables.items():
        lines += [f"const {kind} {name}[{len(rows)}] = {kind}[{len(rows)}]({', '.join(rows)});"]
    return "\n".join([*lines, ""])


def _vec3(colour: Field) -> str:
    return "vec3({:.3f}, {:.3f}, {:.3f})".format(*colour / 255)
