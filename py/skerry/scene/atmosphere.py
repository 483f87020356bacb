"""The sky, sun and haze of a scene."""

from skerry.climates.climate import Atmosphere, Climate


def atmosphere_of(climate: Climate) -> Atmosphere:
    return climate.atmosphere
