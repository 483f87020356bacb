"""What the Weave fold holds: thumbnails to choose from, their entanglement, and the circuit."""

from dataclasses import replace

from panel.viewable import Viewable, Viewer

from skerry.app.jobs import pause
from skerry.app.kit import Fold, Gallery, Group, Text, Thumbnail
from skerry.app.kit.pictures import Pixels
from skerry.app.state import State
from skerry.app.tartan import labels
from skerry.app.tartan.entanglement_plot import EntanglementPlot
from skerry.app.tartan.galleries import SECONDS_BEFORE_THUMBNAILS
from skerry.app.tartan.weave_editor import WeaveEditor
from skerry.errors import RecipeError
from skerry.generation import generate
from skerry.generators import with_choice
from skerry.recipe import Recipe
from skerry.render.cloth import swatch
from skerry.settings.weaves import PLAIN, WEAVES, joins_qubits

LABELS: dict[str | None, str] = {name: weave.label for name, weave in WEAVES.items()}
LABELS[None] = "Your own"
GATES_ARE_KEPT = "The gates that you typed have a mistake. They are kept under Your own."
FIRST_OWN_WEAVE = (
    "ry(2*angle) rows[:-1]; ry(angle/3) cols; cx rows[:-1] cols[:-1]; rx(pi/2) cols[0]"
)


class WeavePanel(Viewer):
    """It does no work while its `fold` is closed."""

    def __init__(self, state: State, fold: Fold) -> None:
        super().__init__()
        self._state, self._fold = state, fold
        self._own = FIRST_OWN_WEAVE  # the user's last, which stays on offer
        self._drawn: tuple[Recipe, str] | None = None
        self._gallery = Gallery("Weaves", self._pick)
        self._gallery.offer([Thumbnail(name, label) for name, label in LABELS.items()])
        self._note, self._plot, self._editor = Text(), EntanglementPlot(), WeaveEditor(state)
        self._circuit = Fold("See and edit the circuit", lambda: self._editor)
        self._layout = Group(self._gallery, self._note, self._plot, self._circuit)
        for each in (fold, self._circuit):
            each.param.watch(state.action(self._update), "opened")
        # Not with the world, which is never made if another weave is picked at once.
        state.on_recipe("tartan", self._keep_own)
        state.on_world("tartan", self._update)

    def __panel__(self) -> Viewable:
        return self._layout

    def _pick(self, name: str | None) -> None:
        had_mistake = self._editor.shows_draft
        if self._state.change(weave=name or self._own):
            self._editor.reset()
        if name is None:
            self._circuit.opened = True
            self._editor.resume()
        elif had_mistake:
            self._state.tell(GATES_ARE_KEPT)

    def _keep_own(self, recipe: Recipe) -> None:
        if recipe.weave not in WEAVES:
            self._own = recipe.weave

    def _update(self, *_: object) -> None:
        recipe = self._state.recipe
        name = recipe.weave if recipe.weave in WEAVES else None
        if not self._fold.opened:
            return
        self._gallery.show(name)
        note = WEAVES[name].note if name else labels.OWN_WEAVE
        self._note.text = f"{note} {labels.SHUFFLED_WEAVE}" if recipe.shuffle else note
        self._plot.show(recipe)
        if self._circuit.opened:
            self._editor.show(recipe)
        if not self._state.live:
            self._state.run(self._draw_thumbnails, name="weaves")

    async def _draw_thumbnails(self) -> None:
        recipe = with_choice(replace(self._state.recipe, weave=PLAIN), "tartan")
        if self._drawn == (wanted := (recipe, self._own)):
            return
        await pause(SECONDS_BEFORE_THUMBNAILS)
        thumbnails = []
        for name, label in LABELS.items():
            if self._state.live:
                return
            thumbnails.append(Thumbnail(name, label, _pixels(recipe, name or self._own)))
            await pause()
        self._drawn = wanted
        self._gallery.offer(thumbnails)


def _pixels(recipe: Recipe, weave: str) -> Pixels | None:
    try:
        heights = generate(replace(recipe, weave=weave)).heights
    except RecipeError:  # the user's gates do not fit this motif; picking them says why
        return None
    return swatch(heights, recipe.cloth, joins_qubits(weave))
