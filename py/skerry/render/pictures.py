"""A world as its recipe asks to see it."""

from skerry.render import views
from skerry.render.cloth import weave
from skerry.render.views import Heights, Pixels
from skerry.terrain.natural.fields import resize_by_strips
from skerry.world import World


def picture(world: World) -> Pixels:
    """The preview, which is also the `picture` export, as [y, x, channel]."""
    recipe = world.recipe
    if recipe.mode == "tartan":
        return weave(world.heights, recipe.cloth, recipe.size)
    heights, water = staged(world)
    if recipe.view == "grey":
        return views.grey(heights)
    draw = views.contour if recipe.view == "contour" else views.colour
    return draw(heights, world.sea_level, water, recipe.light)


def surface(world: World) -> Pixels:
    """Unlit sRGB colours, one for each of the world's heights."""
    return views.unlit(world.heights, world.sea_level, world.water)


def staged(world: World) -> tuple[Heights, Heights | None]:
    """The heights and the water at the recipe's stage. Only the last stage has any water."""
    if world.recipe.stage not in world.stages:
        return world.heights, world.water
    return resize_by_strips(world.stages[world.recipe.stage], len(world.heights)).clip(0, 1), None
