"""Which of a user's pins do not hold in one window, and why."""

from skerry.pieces import Pieces
from skerry.places.gazetteer import survey_of
from skerry.places.pinning import IN_THE_SEA
from skerry.places.plots import plots_in
from skerry.places.rename_checks import can_judge
from skerry.places.renaming import is_on_island
from skerry.recipe.ignored import is_ignored
from skerry.settings import pins
from skerry.window import Window


def pin_notes(window: Window) -> Pieces[dict[int, str]]:
    """A note for each, by the pin's number from 0."""
    recipe, notes = window.recipe, {}
    for number, pin in enumerate([] if is_ignored(recipe, "pins") else pins.read(recipe.pins)):
        if not can_judge(str(pin.address._replace(kind="town")), window):
            continue
        fault: str | None = None if pin.kind == "remove" else IN_THE_SEA  # between islands
        for plot, _ in plots_in(window):
            if is_on_island(pin.address, plot):
                survey = yield from survey_of(plot, recipe, window.sea_level)
                fault = survey.pin_faults.get(number)
        if fault:
            notes[number] = f"The pin “{pin}” does not hold: {fault}."
    return notes
