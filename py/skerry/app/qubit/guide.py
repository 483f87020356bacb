"""The text beside the circuit: a stop of the tour, or the explanation of an island's cell."""

from html import escape

from skerry.app.kit import Button, Group
from skerry.app.qubit import tour
from skerry.app.qubit.drawing import Drawing
from skerry.app.state import State
from skerry.recipe import Recipe

OWN_CIRCUIT_TEXT = (
    "Every gate turns the sphere. Pick a gate in the diagram to see its axis and change it, "
    "and watch the three measurements follow."
)


class Guide:
    """`parts` go straight into the sidebar, so that a phone can keep the buttons in view."""

    def __init__(self, state: State) -> None:
        self._state = state
        self._last_stop = 0
        self._lesson = Drawing("lesson")
        self._back = Button("Back", self._go_back, makes_step=True)
        self._next = Button("Next", self._go_next, makes_step=True)
        self.parts = [self._lesson, Group(self._back, self._next, kind="footer")]
        state.on_recipe("qubit", self._update)

    def _update(self, recipe: Recipe) -> None:
        cell = self._state.opened_cell if self._state.base_in_use is None else None
        self._cell = cell if cell and cell.is_showing(recipe) else None
        self._stop = None if self._cell else tour.stop_number(recipe.qubit)
        if self._cell:
            self._show_lesson("Behind the island", self._cell.title, self._cell.explanation)
        elif self._stop is None:
            self._show_lesson("Off the tour", "Your own circuit", OWN_CIRCUIT_TEXT)
        else:
            self._last_stop = self._stop
            _, title, lesson = tour.STOPS[self._stop]
            self._show_lesson(f"Tour: {self._stop + 1} of {len(tour.STOPS)}", title, lesson)
        self._back.label = "Back to the island" if self._cell else "Back"
        self._back.disabled = not (self._cell or self._stop)
        if self._stop is None:
            self._next.param.update(label="To the tour", kind="plain")
        else:
            is_last = self._stop == len(tour.STOPS) - 1
            self._next.param.update(label="Start again" if is_last else "Next", kind="primary")

    def _show_lesson(self, *texts: str) -> None:
        markup = "<small>{}</small><h2>{}</h2><p>{}</p>"
        self._lesson.markup = markup.format(*map(escape, texts))

    def _go_back(self) -> None:
        if self._cell:
            self._state.change(mode="island")
        elif self._stop:
            self._go_to_stop(self._stop - 1)

    def _go_next(self) -> None:
        self._go_to_stop(self._last_stop if self._stop is None else self._stop + 1)

    def _go_to_stop(self, stop: int) -> None:
        self._state.change(qubit=tour.STOPS[stop % len(tour.STOPS)].gates)
