"""Opening a file that skerry exported."""

from skerry.app.state import State
from skerry.recipe import Recipe


def reopen(state: State, name: str, data: bytes) -> None:
    """Open the world whose link is in an exported PNG."""
    from skerry.export.png import link_in

    recipe = Recipe.from_link(link_in(data, name))
    if state.change(**vars(recipe)):
        state.tell(f"Opened the world in {name}.")
