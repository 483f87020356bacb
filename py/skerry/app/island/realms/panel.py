"""The Realms view's controls and words."""

from collections.abc import Callable
from dataclasses import replace

from skerry.app import browser
from skerry.app.hardware import hardware_fold
from skerry.app.jobs import pause
from skerry.app.kit import Button, Choice, Fold, Gallery, Group, Text, Thumbnail, control
from skerry.app.state import State
from skerry.circuit_kinds.realms import report
from skerry.errors import counted
from skerry.export import export
from skerry.files.names import safe_name
from skerry.generation import generate
from skerry.places.place import Place
from skerry.places.realms.politics import Politics
from skerry.recipe import SETTINGS
from skerry.render.realm_cloth import cloth_recipe, realm_cloth
from skerry.running.measurements import has_chain_counts
from skerry.settings.measurement import is_set_aside
from skerry.world import window_of

WHY = (
    "Each town is a qubit, each era entangles linked towns so that they tend to read alike, and "
    "one shot puts a border wherever they disagree. A classical program could imitate the "
    "picture, so this is no quantum advantage."
)
HINT = "Click a border for its chance, and its pair's entanglement witness."
ONE_REALM = "In this shot every town agrees. For borders, lower Eras or take another shot."
CHAIN_KEY = "White towns read 1 and dark ones 0. Red links cross rough ground or water."
FINDING, NO_TOWNS = "Finding the realms…", "This land has no towns, and so no realms."
OTHER_CHAIN = "The link's measured shots are of other towns or eras, so these are simulated."
CLOTH_SIZE, THUMBNAIL_SIZE = 512, 96


class RealmsPanel:
    def __init__(self, state: State, on_chain: Callable[[], object]) -> None:
        self._state, self._on_chain = state, on_chain
        self._politics: Politics | None = None
        self.has_chain = False
        self._count, self._source, self._key = Text(kind="status"), Text(), Text()
        self.border = Text(HINT, kind="status")
        self._chain = Choice("On the map", {False: "Names", True: "Chain of qubits"}, self._choose)
        self._chain.show(False)
        self._gallery = Gallery("Download a realm's cloth", self._save_later, columns=3)
        self._cloths = Fold(
            "The realms' tartans", lambda: [Text("Click one to download it."), self._gallery]
        )
        self._cloths.param.watch(lambda _: self._show_cloths(), "opened")
        another = Button("Another shot", self._roll, icon="dice", makes_step=True)
        self.layout = Group(
            control(state, "eras"),
            Group(another, self._count, kind="line"),
            self._source,
            Group(self.border, kind="callout"),
            Text(WHY, manual="realms"),
            self._chain,
            self._key,
            self._cloths,
            hardware_fold(state, "realms"),
        )

    def wait(self) -> None:
        self._count.text, self.border.text = FINDING, HINT

    def show(self, politics: Politics | None) -> None:
        recipe, self._politics = self._state.recipe, politics
        self._show_cloths()
        if not politics:
            self._count.text, self._source.text = NO_TOWNS, ""
            return
        realms, qubits = len(politics.realms), len(politics.parishes)
        self._count.text = f"{counted(realms, 'realm')} from {counted(qubits, 'qubit')}"
        if self._state.live:  # nothing moves under a slider that is held
            return
        if len(politics.outcome.chances):
            where = "hardware" if politics.outcome.source == "hardware" else "a simulated device"
            self._source.text = f"Measured on {where}. {report(politics.circuit, politics.outcome)}"
        else:
            is_unused = has_chain_counts(recipe, "realms") and not is_set_aside(recipe.measured)
            self._source.text = OTHER_CHAIN * is_unused

    def _roll(self) -> None:
        shots = int(SETTINGS["realm_shot"].bounds[1]) + 1
        self._state.change(realm_shot=(self._state.recipe.realm_shot + 1) % shots)

    def _choose(self, has_chain: bool) -> None:
        self.has_chain, self._key.text = has_chain, CHAIN_KEY * has_chain
        self._chain.show(has_chain)
        self._on_chain()

    def _show_cloths(self) -> None:
        if self._cloths.opened and not self._state.live:
            self._state.run(self._weave_cloths, name="realms' cloths")

    async def _weave_cloths(self) -> None:
        state, thumbnails = self._state, []
        for realm in self._politics.realms if self._politics else []:
            await pause()
            pixels = realm_cloth(state.recipe, realm.details, THUMBNAIL_SIZE, state.cache)
            thumbnails.append(Thumbnail(realm, realm.name, pixels))
        self._gallery.offer(thumbnails)

    def _save_later(self, realm: Place) -> None:
        self._state.run(self._save, realm)

    async def _save(self, realm: Place) -> None:
        """Its link opens the cloth on the Tartan tab."""
        await pause()
        cloth = generate(replace(cloth_recipe(self._state.recipe, realm.details), size=CLOTH_SIZE))
        name = f"tartan-{safe_name(realm.name)}.png"
        await browser.download(name, export(window_of(cloth), "picture", name).files[name])
