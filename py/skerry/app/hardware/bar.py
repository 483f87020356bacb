"""Below the large picture: a switch between exact and measured, and news of this browser's jobs."""

from functools import partial

from panel.viewable import Viewable

from skerry.app.hardware.kept_jobs import kept_jobs_of
from skerry.app.kit import Button, Choice, Group, Row, Text
from skerry.app.state import State
from skerry.recipe import Recipe
from skerry.running.sources import has_counts
from skerry.settings import measurement


def hardware_bar(state: State, tab: str) -> Viewable:
    """Empty and hidden until the link has counts or the browser has a job."""
    return HardwareBar(state, tab).layout


class HardwareBar:
    def __init__(self, state: State, tab: str) -> None:
        self.layout = Group(visible=False)
        self._state, self._jobs = state, kept_jobs_of(state)
        self._switch: Choice | None = None
        self._callouts: dict[str, Group] = {}  # by their text
        self._jobs.listeners.append(self._show_news)
        self._show_news()
        state.on_recipe(tab, self._show_switch)

    def _show_switch(self, recipe: Recipe) -> None:
        if self._state.live:  # nothing comes or goes under a slider that is held
            return
        if has_counts(recipe, has_base=self._state.base_in_use is not None):
            self._switch = self._switch or Choice(
                "Exact or measured", {}, self._flip, hide_label=True, makes_step=True
            )
            self._switch.offer({True: "Sampled" if recipe.shots else "Exact", False: "Measured"})
            self._switch.show(measurement.is_set_aside(recipe.measured))
        else:
            self._switch = None
        self._arrange()

    def _flip(self, is_set_aside: bool) -> None:
        counts = self._state.recipe.measured
        self._state.change(measured=measurement.set_aside(counts, is_set_aside))

    def _show_news(self) -> None:
        self._callouts = {
            controller.news: self._callouts.get(controller.news) or self._callout(part)
            for part, controller in self._jobs.controllers.items()
            if controller.news
        }
        self._arrange()

    def _callout(self, part: str) -> Group:
        controller, action = self._jobs.controllers[part], self._state.action
        callout = Group(Text(controller.news, kind="status"), kind="callout")
        if not controller.waiting:
            open_newest = partial(action(controller.open_result), controller.runs[0].tag)
            later = Button("Later", action(controller.mark_seen), kind="quiet")
            answers = Row(Button("Open it", open_newest, makes_step=True), later, even=True)
            callout.objects = [*callout.objects, answers]
        return callout

    def _arrange(self) -> None:
        shown = [*([self._switch] if self._switch else []), *self._callouts.values()]
        if shown != self.layout.objects:
            self.layout.param.update(objects=shown, visible=bool(shown))
