"""The sky, the haze and the sun."""

from math import radians

from skerry.export.godot_project.resources import Node, Resource, colour, placed, script, shaded
from skerry.scene.atmosphere import atmosphere_of
from skerry.window import Window

SKY_BACKGROUND, AMBIENT_FROM_COLOUR, TWO_SHADOW_SPLITS = 2, 2, 1  # Godot's numbers for them
SHADOW_REACH_M = 220.0
LEAST_SIGHT_IN_WIDTHS = 2  # so that haze does not hide a wide map's far side


def sky_and_sun(window: Window) -> list[Node]:
    air = atmosphere_of(window.ground.climate)
    environment = {
        "background_mode": SKY_BACKGROUND,
        "sky": Resource("Sky", {"sky_material": shaded("sky/sky.gdshader")}),
        "ambient_light_source": AMBIENT_FROM_COLOUR,
        "ambient_light_color": colour(air.ambient),
        "ambient_light_energy": air.ambient_energy,
        "fog_enabled": True,
        "fog_light_color": colour(air.horizon),
        "fog_density": 1 / max(air.visibility_m, LEAST_SIGHT_IN_WIDTHS * window.width),
        "fog_sky_affect": 0.0,
    }
    turn, tilt = radians(180 - window.recipe.light), -radians(air.sun_elevation_deg)
    sun = {
        "transform": placed([0, 0, 0], turn, tilt),
        "light_color": colour(air.sun),
        "shadow_enabled": True,
        "directional_shadow_mode": TWO_SHADOW_SPLITS,
        "directional_shadow_split_1": 0.18,
        "directional_shadow_blend_splits": True,
        "directional_shadow_max_distance": SHADOW_REACH_M,
        "script": script("sky/sun.gd"),
        "energy": air.sun_energy,
    }
    return [
        Node("Sky", "WorldEnvironment", {"environment": Resource("Environment", environment)}),
        Node("Sun", "DirectionalLight3D", sun),
    ]
