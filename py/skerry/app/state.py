"""All that the page knows: the recipe, the user's files, their world, and what to tell the user."""

import asyncio
from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace
from typing import Any, NamedTuple

import param

from skerry.app import browser
from skerry.app.cell_circuit import CellCircuit
from skerry.app.changes import changed, check_gates
from skerry.app.commands import world_command
from skerry.app.files import NO_FILES, File, Files, LostFileError, Recent, Reopened
from skerry.app.first_visit import FIRST_VISIT
from skerry.app.history import History, Step, step_at
from skerry.app.jobs import Jobs, free_old_worlds, pause
from skerry.app.problems import in_words
from skerry.app.runner import Runner
from skerry.app.world_cache import CachedWorld, TooLargeError, WorldCache, kind_of, within_limit
from skerry.cache import Cache
from skerry.errors import ExportError, SkerryError
from skerry.generators import BASE_PRESETS, choice_of
from skerry.ground.elevations import Base
from skerry.hardware.stale_counts import without_stale_counts
from skerry.photo.heightmap import Heightmap, read_heightmap
from skerry.recipe import Recipe
from skerry.recipe.fitting import refitted
from skerry.recipe.ignored import ignored_in_link
from skerry.settings import DEFAULTS
from skerry.settings.tiles import Tile
from skerry.world import World

# Work on the full world waits this many seconds for a newer request.
WAIT_AFTER_RELEASE, WAIT_WHILE_HELD = 0.05, 0.6
WAIT_FOR_DRAFT = 0.12  # a slider that rests this long gets a draft in place of its sketch
PLAYING = "playing"  # as a gesture of the history
HEIGHTMAPS_AT_HAND = 2  # the largest takes 134 MB


class Notice(NamedTuple):
    text: str = ""
    is_error: bool = False
    code: str = ""  # something to copy, shown below the text


class State(param.Parameterized):
    """Tabs read `recipe` and `world`, ask for changes with `change`, and build nothing here."""

    recipe: Recipe = param.Parameter(FIRST_VISIT)  # type: ignore[assignment]
    notice: Notice = param.Parameter(Notice())  # type: ignore[assignment]
    travelled = param.Event(doc="Back, Undo or a link has overtaken whatever was playing.")

    def __init__(self, fragment: str | None = "") -> None:
        """Given None, no work runs until `start`."""
        super().__init__()
        self.world: World | None = None  # the last good one, which may be a draft
        self.finished = False  # `world` is no draft
        self.fingerprint = ""  # of the last finished world
        self.unmakeable = False  # the recipe's circuit cannot run, so `world` is an earlier one's
        self.live = False  # a slider is being held
        self.files = NO_FILES  # watchers of `recipe` hear of a change in these too
        self.heightmaps = Recent[Heightmap](HEIGHTMAPS_AT_HAND)
        self.awaiting_heightmap: Reopened | None = None  # an export that was made from one
        self.red_box: Callable[[], str] = str  # the label of a box in sight whose text was refused
        self.export_formats: dict[str, str] = {}  # the one chosen, by tab
        self.drop_handlers: dict[str, Callable[[str, bytes], object]] = {}  # by tab
        self.opened_cell: CellCircuit | None = None  # the last one, for the Qubit tab to explain
        self.cache = Cache()  # for what tabs share, or would work out again at every frame
        self.exporting = asyncio.Lock()  # files are made in turn, as each may need a worker
        self._worlds, self._jobs = WorldCache(), Jobs(self._report)
        self._painters: defaultdict[str, list[Callable[[World], object]]] = defaultdict(list)
        self._reported = ("", "")
        self._runner = Runner(self._jobs, self.fail, self.dismiss)
        self.run, self.action = self._runner.run, self._runner.action
        self.cancel, self.finish = self._jobs.cancel, self._jobs.finish
        if fragment is None:
            self.history = History(Step("", FIRST_VISIT))
        else:
            self.start(fragment)

    @property
    def base_in_use(self) -> Base | None:
        """The user's own heightmap, if the recipe's world lies on it."""
        return self._base_of(self.recipe, self.files)

    def _base_of(self, recipe: Recipe, files: Files) -> Base | None:
        heightmap = self.heightmaps.get(files.heightmap)
        is_used = heightmap and choice_of(recipe) in BASE_PRESETS
        return heightmap.base_for(recipe) if heightmap and is_used else None

    @property
    def is_fetching_heightmap(self) -> bool:
        """For that moment, `base_in_use` is None although the world will lie on a heightmap."""
        return bool(self.files.heightmap and not self.heightmaps.get(self.files.heightmap))

    def start(self, fragment: str, files: str = "") -> None:
        """Open the link that the page was loaded with."""
        link = f"#{fragment}" if fragment else self.recipe.to_link()
        self.files = Files.read(files)
        self.history = History(step_at(link, self.files))
        try:
            self.recipe = within_limit(Recipe.from_link(link))
            self.notice = Notice("\n".join(ignored_in_link(link)))
        except TooLargeError as error:
            self.recipe = replace(error.recipe, size=DEFAULTS["size"])
            self.notice = Notice(str(error), True, world_command(error.recipe))
        except SkerryError as error:
            instead = "The page shows its usual island instead."
            self.notice = Notice(f"{in_words(error)}. {instead}", True)
        self.run(self._make_world, name="world")
        self._jobs.begin()

    def first_look(self) -> World:
        """The quickest likeness of the recipe's world."""
        return self._worlds.at_once(self.recipe, None).seen_as(self.recipe)

    def change(self, *, live: bool = False, **settings: Any) -> bool:
        """Change settings, given as values or as text, and say whether they were allowed.

        A `live` change comes from a slider that is still held, and is left out of the link.
        """
        return self._change(settings, self.files, live)

    def use_files(self, files: Files, **settings: Any) -> bool:
        """Change the user's files, and any settings in the same step."""
        return self._change(settings, files)

    def play(self, **settings: Any) -> None:
        """Show a frame. All until `stop_playing` are one step, which Back finds from the first."""
        if self._change(settings, self.files, live=True) and self.history.gesture != PLAYING:
            self.history.record(self.recipe, PLAYING)
            self.param.trigger("recipe")  # there is now something to undo

    def stop_playing(self) -> None:
        """End whatever is live with its step."""
        self._change({}, self.files, gesture=PLAYING)
        self.history.gesture = ""

    def look(self, **view: Any) -> None:
        """Put a camera or a standpoint in the link, with no step of its own and no new world."""
        self.recipe = replace(self.recipe, **view)
        if not self.live:
            self.history.amend(self.recipe, self.files)

    def adopt(self, recipe: Recipe, files: Files, live: bool = False) -> None:
        """Show a recipe and files, leaving the history as it is."""
        self.files, self.live, self.unmakeable = files, live, False
        self.run(self._make_world, name="world")
        if self.notice.is_error or (self.notice.text and not live):  # it spoke of what was before
            self._post(Notice())
        self.recipe = recipe

    def do_without(self, lost: File, problem: str) -> None:
        """Take a file that the browser no longer has out of this step, and say so."""
        self.files = self.files.without(lost)
        self.history.amend(self.recipe, self.files)
        others = [self.notice.text] if self.notice.is_error else []  # several may go at once
        self.param.trigger("recipe")
        self.fail("\n".join([*others, problem]))

    def on_recipe(self, mode: str, update: Callable[[Recipe], object]) -> None:
        """Call `update` now and on every change of recipe, while the tab `mode` is showing."""

        def if_showing(*_: object) -> None:
            if self.recipe.mode == mode:
                self.run(update, self.recipe)

        self.param.watch(if_showing, "recipe")
        if_showing()

    def on_world(self, mode: str, paint: Callable[[World], object]) -> None:
        """Call `paint` with each draft, finished world and new view of it, while `mode` shows."""
        self._painters[mode].append(paint)
        self.run(self._make_world, name="world")

    async def finished_world(self) -> World:
        """The world on the screen, once it is no draft."""
        await self._jobs.finish("world")
        if not (
            self.world and self.finished and kind_of(self.world.recipe) == kind_of(self.recipe)
        ):
            raise ExportError("these settings make no world; change them, or go Back")
        return self.world

    async def world_of(self, recipe: Recipe, base: Base | None) -> World:
        """The finished world of a recipe that was on the screen, whatever has changed since."""
        await self._jobs.finish("world")
        return (await self._worlds.recalled(recipe, base)).seen_as(recipe)

    def tile_of(self, recipe: Recipe, tile: Tile, size: int) -> World:
        """Another part of the landscape on the screen. Its islands are not settled again."""
        return self._worlds.landscape(replace(recipe, tile=str(tile), size=size), self.base_in_use)

    def tell(self, text: str, code: str = "") -> None:
        if self.notice.is_error and not self.live:  # a bad link may still be in the address bar
            self.history.record(self.recipe)
        self._post(Notice(text, False, code))

    def fail(self, problem: Exception | str, by_label: bool = False) -> None:
        """Show an error until the next change. `by_label` names a setting as its control does."""
        code = ""
        if isinstance(problem, TooLargeError):
            # A size that was typed is for the Export fold; one in a link is for its picture.
            chosen = self.export_formats.get(self.recipe.mode, "picture")
            wanted = (self.files.heightmap, chosen) if by_label else ()
            code = world_command(problem.recipe, *wanted)
        self._post(Notice(in_words(problem, by_label), True, code))

    def dismiss(self) -> None:
        self.tell("")

    def _change(
        self, settings: dict[str, Any], files: Files, live: bool = False, gesture: str = ""
    ) -> bool:
        try:
            recipe, note = within_limit(changed(self.recipe, settings)), ""
            recipe = refitted(recipe, self.base_in_use, self._base_of(recipe, files))
            if not live:
                check_gates(recipe, settings)
        except SkerryError as error:
            if self.live and not live and (before := self.history.present.recipe):
                self.adopt(before, self.files)  # a slider goes back to where it started
            self.fail(error, by_label=True)
            return False
        if not live:
            if "measured" not in settings:  # a link or a result that brings counts opens whole
                recipe, note = without_stale_counts(self.recipe, recipe)
            self.history.record(recipe, gesture, files)
        self.adopt(recipe, files, live)
        if note:
            self.tell(note)
        return True

    async def _fetch_heightmap(self) -> None:
        if not (file := self.files.heightmap):
            return
        if heightmap := self.heightmaps.get(file):
            self.heightmaps.add(file, heightmap)
            return
        try:
            if heightmap := read_heightmap(await file.read(), file.name):
                self.heightmaps.add(file, heightmap)
                self.param.trigger("recipe")
        except LostFileError as lost:
            self.do_without(
                file, f"{lost} under Your own heightmap. The map shows the seed's island."
            )

    async def _make_world(self) -> None:
        await pause()
        await self._fetch_heightmap()
        is_dragged = self.live and self.history.gesture != PLAYING  # a film is worth its drafts
        sketch = self._worlds.sketched(self.recipe, self.base_in_use) if is_dragged else None
        if sketch:
            self._show(sketch)
            await pause(WAIT_FOR_DRAFT)
        try:
            await self._draft_and_finish(self.base_in_use, has_sketch=sketch is not None)
        except SkerryError:
            self.unmakeable = True
            if last_good := self._worlds.last_good(self.recipe):
                self._show(last_good)
            raise

    async def _draft_and_finish(self, base: Base | None, has_sketch: bool) -> None:
        is_starting = self.world is None
        if self.live and not has_sketch:  # the draft itself must keep up with the hand
            cached = self._worlds.at_once(self.recipe, base)
        else:
            cached = await self._worlds.drafted(self.recipe, base, can_wait=has_sketch)
        if not (cached.fingerprint or self.live):
            await pause()
        self._show(cached)
        if not cached.fingerprint:
            await pause(WAIT_WHILE_HELD if self.live else 0 if is_starting else WAIT_AFTER_RELEASE)
            while self.live and self.recipe.size > DEFAULTS["size"]:
                await pause(WAIT_WHILE_HELD)
            cached = await self._worlds.finished(self.recipe, base, is_starting)
            await pause()
            self._show(cached)

    def _show(self, cached: CachedWorld) -> None:
        self.world, self.finished = cached.seen_as(self.recipe), bool(cached.fingerprint)
        self.fingerprint = cached.fingerprint or self.fingerprint
        for paint in self._painters[self.recipe.mode]:
            paint(self.world)

    def _post(self, notice: Notice) -> None:
        self.notice, self._runner.failed = notice, None
        self._report()

    def _report(self) -> None:
        is_wrong = self.notice.is_error or self.unmakeable
        status = "busy" if self._jobs else "error" if is_wrong else "ready"
        if self._reported != (status, self.fingerprint):
            self._reported = (status, self.fingerprint)
            browser.set_status(status, self.fingerprint)
            if not (self._jobs or self.live):
                free_old_worlds()
