"""The tartan by itself, as cloth."""

from skerry.cache import Cache
from skerry.generators.family import (
    COMMON_SETTINGS,
    TARTAN_SETTINGS,
    Circuits,
    Family,
    Outcomes,
    Quality,
)
from skerry.generators.tartan.pattern import tartan_circuit, tartan_heights
from skerry.ground.record import Cover, Ground
from skerry.portable.arithmetic import Floats
from skerry.settings import Settings


def circuits(settings: Settings) -> Circuits:
    return {"tartan": tartan_circuit(settings)}


def cloth(heights: Floats) -> Ground:
    return Ground(heights, cover=Cover.CLOTH, plots=())


def assemble(settings: Settings, outcomes: Outcomes, quality: Quality, cache: Cache) -> Ground:
    return cloth(tartan_heights(settings, outcomes["tartan"]))


FAMILY = Family(
    presets={},
    settings=(*COMMON_SETTINGS, *TARTAN_SETTINGS, "cloth"),
    circuits=circuits,
    assemble=assemble,
    draft_size=None,
    command="tartan",
    of_heights=cloth,
)
