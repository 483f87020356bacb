"""The page: a frame around five tabs that share one `State`.

A tab is a `Viewer` that takes the state, and is imported and built when it is first shown.
`skerry.app.island` is the one to follow.

    class PlainTab(Viewer):
        def __init__(self, state):
            super().__init__()
            self.picture = Picture("An island from above")
            self.layout = Workspace(self.picture, [control(state, "seed"), control(state, "land")])
            state.on_world("island", lambda world: self.picture.show(picture(window_of(world))))

        def __panel__(self):
            return self.layout

| To                             | Use                                                          |
|--------------------------------|--------------------------------------------------------------|
| Change settings                | `state.change(angle="pi/4")`, with `live=True` in mid-drag   |
| Keep widgets up to date        | `state.on_recipe(mode, update)`: at once, so keep it quick   |
| Draw                           | `state.on_world(mode, paint)`: drafts too (`state.finished`) |
| Handle a click                 | `Button("Go", state.action(work))`: errors become notices    |
| Do slow work, newest winning   | `state.run(async_work, name="blur")`, awaiting `jobs.pause`  |
| Say something                  | `state.tell(text)`, `state.fail(text)`, or raise SkerryError |
| Take files dropped on the tab  | `state.drop_handlers[mode] = handler(name, data)`            |
| Use a file of the user's       | `state.use_files(files)`: see `skerry.app.files`             |
| Download, copy, store, call JS | `skerry.app.browser`                                         |
| Offer every export             | `skerry.app.exports.ExportPanel(state)`, inside a `Fold`     |

The widgets are in `skerry.app.kit`. A component of your own gets their look from `applyStyles` in
site/ui/kit.js, and its colours from the variables in site/ui/theme.css.
"""

from functools import partial
from importlib import import_module
from typing import Any

import param
from panel.custom import JSComponent
from panel.viewable import Children, Viewable, Viewer

from skerry.app import navigation
from skerry.app.boot import bridge
from skerry.app.boot.component import script
from skerry.app.kit.inputs import red_box_in
from skerry.app.reopening import reopen
from skerry.app.sharing import copy_link
from skerry.app.state import State
from skerry.settings import TABS


class Frame(JSComponent):
    """The header, the notice, and whichever tab the recipe names."""

    _esm = script("frame.js")
    _render_policy = "manual"

    modes = param.List(list(TABS))
    mode = param.String()
    notice = param.List()
    panels = Children()

    def __init__(self, state: State) -> None:
        super().__init__()
        self._state = state
        state.red_box = lambda: red_box_in(self)
        self._tabs: dict[str, tuple[Viewer, Viewable]] = {}
        state.param.watch(lambda _: self._show_notice(), "notice")
        state.param.watch(lambda _: state.run(self._show_tab), "recipe")
        self._show_notice()
        state.run(self._show_tab)

    def _show_notice(self) -> None:
        self.notice = list(self._state.notice)

    def _show_tab(self) -> None:
        mode = self._state.recipe.mode
        if mode == self.mode and mode in self._tabs:  # one that failed to load is tried again
            return
        self.mode = mode
        for name, (_, view) in self._tabs.items():
            view.visible = name == mode
        if mode not in self._tabs:
            tab = getattr(import_module(f"skerry.app.{mode}"), f"{mode.title()}Tab")(self._state)
            self._tabs[mode] = tab, tab.__panel__()
            self.panels = [view for _, view in self._tabs.values()]

    def _handle_msg(self, data: Any) -> None:
        match data:
            case ["tab", mode]:
                self._state.change(mode=mode)
            case ["copy"]:
                copy_link(self._state)
            case ["dismiss", text] if text == self._state.notice.text:
                self._state.dismiss()


def build(state: State) -> Viewable:
    def take_file(name: str, data: bytes) -> None:
        if handler := state.drop_handlers.get(state.recipe.mode):
            state.run(handler, name, data)
        else:
            state.run(reopen, state, name, data)

    bridge.on("link", lambda fragment: navigation.open_link(state, f"#{fragment}"))
    bridge.on("travel", lambda by, hash, files: navigation.travel(state, by, f"#{hash}", files))
    bridge.on("undo", partial(navigation.undo, state))
    bridge.on("paste", state.action(partial(navigation.paste, state)))
    bridge.on("drop", take_file)
    bridge.on("problem", state.fail)
    return Frame(state)
