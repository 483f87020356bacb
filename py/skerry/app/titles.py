"""What a world is called in a bookmark and in a download."""

from skerry.errors import counted
from skerry.files.names import world_name
from skerry.generators import MODES, choice_of, settings_read
from skerry.recipe import Recipe
from skerry.settings.cloths import CLOTHS
from skerry.settings.weaves import WEAVES
from skerry.world import World


def page_title(recipe: Recipe | None) -> str:
    """
    >>> page_title(Recipe(preset="atoll", seed="eigg"))
    'Atoll “eigg” · skerry'
    """
    if recipe is None:
        return "skerry"
    motif = "painted" if ":" in recipe.motif else recipe.motif
    weave = WEAVES[recipe.weave].label if recipe.weave in WEAVES else "Weave"
    cloth = recipe.cloth if recipe.cloth in CLOTHS else "own colours"
    titles = {
        "island": f"{recipe.preset.capitalize()} “{recipe.seed}”",
        "tartan": f"{weave} “{recipe.seed}”: {motif}, {cloth}",
        "qubit": f"Qubit: {recipe.qubit[:40] or 'no gates'}",
        "explore": f"Explore: {counted(len(recipe.walk), 'step')}",
        "picture": "Picture blur",
    }
    return f"{titles[recipe.mode]} · skerry"


def file_stem(world: World) -> str:
    """A seed says little about a tartan or a walk, so theirs have part of the fingerprint."""
    recipe, choice = world.recipe, choice_of(world.recipe)
    parts = [choice, world_name(recipe)]
    if "cloth" in settings_read(recipe):
        parts.append(recipe.cloth)
    if choice in MODES:
        parts.append(world.fingerprint[:6])
    return "-".join(parts)
