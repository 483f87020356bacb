"""Commands that make on the user's computer what the page shows, or cannot make."""

from skerry.app.files import File
from skerry.export import FORMATS, format_for
from skerry.files.names import in_command
from skerry.generators import BASE_PRESETS, choice_of, family_of
from skerry.recipe import Recipe


def world_command(recipe: Recipe, heightmap: File | None = None, format: str = "picture") -> str:
    """
    >>> world_command(Recipe(preset="peak", size=64), format="heightmap")[-34:]
    '" -o island.png --format heightmap'
    """
    kind = family_of(recipe).command
    output = f"{kind}{FORMATS[format].ending}"
    words = f'skerry {kind} --link "{recipe.to_link()}" -o {output}'
    if format_for(output) != format:
        words += f" --format {format}"
    if heightmap and choice_of(recipe) in BASE_PRESETS:
        words += f" --base {in_command(heightmap.name)}"
    return words
