"""From a click on an island to the Qubit tab."""

from weakref import WeakKeyDictionary

from skerry.app.qubit.origin import Origin, origin_of
from skerry.app.state import State

# The circuit goes into the link, and the story of its cell waits here for the tab.
_opened: WeakKeyDictionary[State, Origin] = WeakKeyDictionary()


def open_cell(state: State, row: int, column: int) -> None:
    """Show the circuit behind a cell of the finished world's heights."""
    state.run(_open, state, row, column, name="cell")


def showing(state: State) -> Origin | None:
    """The cell that was opened, for as long as its circuit is left as it was."""
    origin = _opened.get(state)
    return origin if origin and origin.gates == state.recipe.qubit else None


async def _open(state: State, row: int, column: int) -> None:
    origin = _opened[state] = origin_of(await state.finished_world(), row, column)
    state.change(mode="qubit", qubit=origin.gates)
