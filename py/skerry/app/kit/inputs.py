"""Input widgets. Each passes the user's input to a callback, and `show` sets what it displays."""

import re
from collections.abc import Callable, Mapping
from typing import Any

import param
from panel.custom import JSComponent
from panel.viewable import Children, Viewable

from skerry.app.boot.component import script
from skerry.app.kit.layout import Fold
from skerry.settings.numerals import DEGREES, read_number

BARE_NUMBER = re.compile(r"[-+−]?\s*[\d.,]+")
DEGREE_ENDINGS = tuple(DEGREES)
MOST_KM = 1000


class Input(JSComponent):
    """The base of the inputs. A callback returns False to mark typed text as invalid."""

    label = param.String()
    help = param.String()
    makes_step = param.Boolean(False, doc="Using it changes a setting, which Back can undo.")


class Slider(Input):
    """A slider with a box to type in. `on_change(value, live)` gets a number, or the typed text.

    With `stops`, it moves between those values instead of from `start` to `end`. A bare number is
    in the unit that the box shows, and a typed angle keeps the unit that it was typed in.
    """

    _esm = script("slider.js")

    start = param.Number(0)
    end = param.Number(1)
    step = param.Number(0.01)
    stops = param.List()
    value = param.Number(0)
    text = param.String()
    refused = param.Boolean(False)
    disabled = param.Boolean(False)
    dragged = param.Number(0)  # a property, not a message, so that only the newest is handled

    def __init__(
        self,
        label: str,
        on_change: Callable[[Any, bool], object],
        is_angle: bool = False,
        **params: Any,
    ) -> None:
        super().__init__(label=label, **params)
        self._on_change, self._is_angle = on_change, is_angle
        self._shown = ""  # the last text that was not refused
        self._typed_angle: dict[float, str] = {}
        self.param.watch(lambda event: on_change(event.new, True), "dragged")

    def show(self, value: float, text: str) -> None:  # type: ignore[override]
        self._shown = self._typed_angle.get(value, text)
        self.param.update(value=value, text=self._shown, refused=False)

    def _handle_msg(self, data: Any) -> None:
        self._typed_angle = {}
        if isinstance(data, str):
            self.text, data = data, self._with_unit(data.strip())
        self.refused = self._on_change(data, False) is False
        if self._is_angle and isinstance(data, str) and not self.refused:
            self._typed_angle = {self.value: data.replace("pi", "π")}
            self.show(self.value, data)

    def _with_unit(self, text: str) -> str:
        if not BARE_NUMBER.fullmatch(text):
            return text
        if self._shown.endswith(DEGREE_ENDINGS):
            return f"{text}°"
        if self._shown.endswith(" km"):  # no map is so many kilometres wide
            return text if (read_number(text, {}, whole=True) or 0) > MOST_KM else f"{text} km"
        if not self._shown.endswith("%"):
            return text
        # No slider goes below 1%, so 0.2 can only mean 20%.
        is_share = self.start <= (read_number(text, {}, whole=True) or 0) <= self.end
        return text if is_share else f"{text}%"


class Choice(Input):
    """One of a few `options`, given as value: label. `kind` is "segments", "tools" or "menu"."""

    _esm = script("choice.js")

    kind = param.String("segments")
    hide_label = param.Boolean(False, doc="Only screen readers get the label.")
    labels = param.List()
    groups = param.List(doc="For a menu, the heading above each option.")
    index = param.Integer(-1)

    def __init__(
        self,
        label: str,
        options: Mapping[Any, str],
        on_change: Callable[[Any], object],
        **params: Any,
    ) -> None:
        super().__init__(label=label, labels=list(options.values()), **params)
        self._values, self._on_change = list(options), on_change

    def offer(self, options: Mapping[Any, str]) -> None:
        """Replace the options."""
        self._values, self.labels = list(options), list(options.values())

    def show(self, value: object) -> None:  # type: ignore[override]
        self.index = self._values.index(value) if value in self._values else -1

    def _handle_msg(self, data: Any) -> None:
        self._on_change(self._values[data])


class Entry(Input):
    """Text, sent on Enter or on leaving. With more `lines` it is code, and Ctrl+Enter sends it."""

    _esm = script("entry.js")

    placeholder = param.String()
    lines = param.Integer(1)
    text = param.String()
    refused = param.Boolean(False)

    def __init__(self, label: str, on_change: Callable[[str], object], **params: Any) -> None:
        super().__init__(label=label, **params)
        self._on_change = on_change

    def show(self, text: str) -> None:  # type: ignore[override]
        self.param.update(text=text, refused=False)

    def _handle_msg(self, data: Any) -> None:
        self.text = data
        self.refused = self._on_change(data) is False


class Button(Input):
    """`kind` is "plain", "primary", "quiet" or "icon". The icons are in site/ui/icons.js."""

    _esm = script("button.js")

    kind = param.String("plain")
    icon = param.String()
    disabled = param.Boolean(False)
    waiting = param.Integer(0, doc="How many of the files that it was asked for are not made yet.")
    copies = param.Boolean(False, doc="Set this if `on_click` calls `browser.copy`.")

    def __init__(self, label: str, on_click: Callable[[], object], **params: Any) -> None:
        super().__init__(label=label, **params)
        self._on_click = on_click

    def focus(self) -> None:
        self._send_msg("focus")

    def _handle_msg(self, data: Any) -> None:
        self._on_click()


class FileButton(JSComponent):
    """Asks for a file of a type in `accept`, and calls `on_file(name, data)`."""

    _esm = script("file-button.js")

    label = param.String()
    accept = param.String()

    def __init__(self, label: str, on_file: Callable[[str, bytes], object], **params: Any) -> None:
        super().__init__(label=label, **params)
        self._on_file = on_file

    def _handle_msg(self, data: Any) -> None:
        name, content = data
        self._on_file(name, bytes(content))


def red_box_in(component: Viewable) -> str:
    """The label of the first box in sight whose text was refused, or "" if there is none."""
    if not component.visible or (isinstance(component, Fold) and not component.opened):
        return ""
    if isinstance(component, Slider | Entry) and component.refused:
        return str(component.label)
    parameters = component.param.objects(instance=False).items()
    slots = (getattr(component, name) for name, each in parameters if isinstance(each, Children))
    return next(filter(None, (red_box_in(child) for slot in slots for child in slot)), "")
