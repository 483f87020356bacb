"""From a click on an island to the Qubit tab."""

from weakref import WeakKeyDictionary

from skerry.app.qubit.origin import Origin, origin_of
from skerry.app.state import State
from skerry.app.worlds import shaping

# The circuit goes into the link, and the story of its cell waits here for the tab.
_opened: WeakKeyDictionary[State, Origin] = WeakKeyDictionary()


def open_cell(state: State, row: int, column: int) -> None:
    """Show the circuit behind a cell of the finished world's heights."""
    state.run(_open, state, row, column, name="cell")


def showing(state: State) -> Origin | None:
    """The cell that was opened, for as long as its circuit and its world are as they were."""
    origin = _opened.get(state)
    if origin is None or origin.gates != state.recipe.qubit or state.base_in_use is not None:
        return None
    return origin if shaping(origin.recipe) == shaping(state.recipe) else None


async def _open(state: State, row: int, column: int) -> None:
    origin = _opened[state] = origin_of(await state.finished_world(), row, column)
    state.change(mode="qubit", qubit=origin.gates)
