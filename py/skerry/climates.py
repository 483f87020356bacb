"""The climates."""

from typing import NamedTuple


class Weather(NamedTuple):
    """What a climate does to the ground. Each number but `wind` multiplies its process."""

    rain: float
    wind: int  # 1 from the west, -1 from the east
    gullies: float
    ice: float
    crags: float
    dunes: float
    fans: float


CLIMATES = {
    "temperate": Weather(rain=1.0, wind=1, gullies=1.0, ice=1.0, crags=1.0, dunes=0.0, fans=1.0),
    "tropical": Weather(rain=1.7, wind=-1, gullies=1.35, ice=0.2, crags=0.5, dunes=0.0, fans=0.8),
    "arid": Weather(rain=0.13, wind=-1, gullies=1.2, ice=0.0, crags=1.5, dunes=1.0, fans=1.6),
    "arctic": Weather(rain=0.6, wind=1, gullies=0.7, ice=1.9, crags=1.3, dunes=0.0, fans=1.3),
}
