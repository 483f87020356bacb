"""The climates. Each has a module, and gives one `Climate` record."""

from importlib import import_module

from skerry.climates.climate import Climate

NAMES = ("temperate", "tropical", "arid", "arctic")
CLIMATES: dict[str, Climate] = {name: import_module(f"{__name__}.{name}").CLIMATE for name in NAMES}
