"""A realm's tartan: a shuffle of the world's weave, in the realm's own colours."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from skerry.cache import Cache
from skerry.generators.tartan.pattern import tartan_circuit, tartan_heights
from skerry.recipe import Recipe
from skerry.render.cloth import fabric
from skerry.render.views import Pixels
from skerry.running.outcomes import run_circuits


def cloth_recipe(recipe: Recipe, realm: Mapping[str, Any]) -> Recipe:
    """The recipe of the tartan itself. `realm` is its place's details, or its properties."""
    return replace(recipe, mode="tartan", cloth=realm["cloth"], shuffle=realm["shuffle"])


def realm_cloth(recipe: Recipe, realm: Mapping[str, Any], size: int, cache: Cache) -> Pixels:
    """One repeat, `size` pixels across. Realms that share a cache share one run of the circuit."""
    own = cloth_recipe(recipe, realm)
    outcome = run_circuits({"tartan": tartan_circuit(own)}, own, cache)["tartan"]
    return fabric(tartan_heights(own, outcome), own, size, cache)
