"""A note on the renames whose places have gone, in every view of the island."""

from skerry.app.jobs import pause, work_through
from skerry.app.kit import Button, Group, Text
from skerry.app.state import WAIT_WHILE_HELD, State
from skerry.settings import renames
from skerry.window import Window
from skerry.world import World, window_of

KEPT = "The link keeps such a name, in case its place comes back."


class UnusedNames:
    def __init__(self, state: State) -> None:
        self._state, self._keys = state, list[str]()
        self._note = Text(kind="status")
        forget = Button("Forget", self._forget, makes_step=True)
        self.group = Group(self._note, forget, kind="callout", visible=False)

    def follow(self, world: World, in_view: Window | None) -> None:
        """The ocean is judged only `in_view`, or else in the world's own tile.

        A draft has other towns than the finished land, so the last note stands meanwhile.
        """
        self._state.cancel("unused names")
        if not world.recipe.names:
            self._show({})
        elif self._state.finished:
            self._state.run(self._check, world, in_view, name="unused names")

    async def _check(self, world: World, in_view: Window | None) -> None:
        from skerry.places.rename_checks import unused_renames  # late, to keep the start short

        await pause(WAIT_WHILE_HELD if self._state.live else 0)
        self._show(await work_through(unused_renames(in_view or window_of(world))))

    def _show(self, notes: dict[str, str]) -> None:
        self._keys, self.group.visible = list(notes), bool(notes)
        self._note.text = "\n".join([*notes.values(), KEPT]) if notes else ""

    def _forget(self) -> None:
        self._state.change(names=renames.without(self._state.recipe.names, self._keys))
