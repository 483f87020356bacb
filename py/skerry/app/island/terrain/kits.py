"""What the patches of one climate share: shaders, textures and models."""

from math import inf
from typing import Any

import numpy as np

from skerry.app.island.terrain import plain_shading
from skerry.app.island.terrain.packing import Packed, in_one, rgba, shape_of
from skerry.app.kit.pictures import Pixels
from skerry.climates import CLIMATES
from skerry.pieces import Pieces, between
from skerry.scene import shading
from skerry.scene.atmosphere import atmosphere_of
from skerry.scene.built import sheet_of
from skerry.scene.flora import flora_of
from skerry.scene.materials import material_set
from skerry.scene.mesh import Mesh
from skerry.scene.models import model

PLAIN = "plain"  # the kit of drafts, and of every world whose scene is not detailed
PLAIN_MODELS = ("broadleaf", "conifer", "acacia", "palm", "boulder")
WHITE = np.full((1, 1, 4), 255, np.uint8)


def plain_kit() -> Packed:
    air = atmosphere_of(CLIMATES["temperate"])
    return {
        "name": PLAIN,
        "isPlain": True,
        "source": plain_shading.source(air),
        "vertexSource": shading.VERTEX_SOURCE,
        "atmosphere": air._asdict(),
        **dict.fromkeys(("albedo", "normals"), _layers(WHITE[None])),
        **dict.fromkeys(("atlas", "sheet"), rgba(WHITE)),
        "models": {name: _model(in_one(model(name)), None, inf, inf) for name in PLAIN_MODELS},
        "tufts": [],
    }


def kit_of(name: str) -> Pieces[Packed]:
    """`name` is a climate's."""
    climate = CLIMATES[name]
    materials = yield from between(0, 0.5, material_set(climate))
    flora = yield from between(0.5, 0.9, flora_of(climate))
    sheet = yield from between(0.9, 1, sheet_of(climate))
    return {
        "name": name,
        "source": shading.source(climate),
        "vertexSource": shading.VERTEX_SOURCE,
        "atmosphere": atmosphere_of(climate)._asdict(),
        "albedo": _layers(materials.albedo),
        "normals": _layers(materials.normals),
        "atlas": rgba(flora.atlas),
        "sheet": rgba(sheet),
        "models": {name: _model(*each) for name, each in flora.models.items()},
        "tufts": [
            {
                "shape": shape_of(each.mesh),
                "height": each.height_m,
                "mostPerSquareMetre": each.most_per_m2,
            }
            for each in flora.tufts.values()
        ],
    }


def _layers(pixels: Pixels) -> list[Any]:
    return [pixels.shape[1], len(pixels), pixels.tobytes()]


def _model(
    near: Mesh, far: Mesh | None, near_m: float, far_m: float, sways: bool = False
) -> Packed:
    """JSON has no infinity."""
    near_m, far_m = (0 if each == inf else each for each in (near_m, far_m))
    shapes = {"near": shape_of(near), "far": far and shape_of(far)}
    return {**shapes, "nearM": near_m, "farM": far_m or None, "sways": sways}
