"""The row of views under the map. It offers only those that the world has."""

from collections.abc import Callable
from typing import NamedTuple

from skerry.app.kit import Choice
from skerry.app.state import State
from skerry.circuit_kinds.realms import why_no_realms
from skerry.generators import has_bedrock
from skerry.recipe import SETTINGS, Recipe
from skerry.settings import DEFAULTS


class View(NamedTuple):
    label: str
    is_offered: Callable[[Recipe], bool] = lambda recipe: True


VIEWS = {
    "colour": View("Colour"),
    "contour": View("Contour"),
    "grey": View("Grey"),
    "bedrock": View("Bedrock", has_bedrock),
    "realms": View("Realms", lambda recipe: not why_no_realms(recipe)),
    "3d": View("3D"),
    "atlas": View("Atlas"),
}


def view_choice(state: State) -> Choice:
    def follow(recipe: Recipe) -> None:
        offered = {name: view.label for name, view in VIEWS.items() if view.is_offered(recipe)}
        choice.offer(offered)
        # The colour map stands in for a view that this world lacks.
        choice.show(recipe.view if recipe.view in offered else DEFAULTS["view"])

    setting = SETTINGS["view"]
    choice = Choice(
        setting.label,
        {},
        lambda view: state.change(view=view),
        help=setting.help,
        hide_label=True,
        makes_step=True,
    )
    state.on_recipe("island", follow)
    return choice
