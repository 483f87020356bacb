"""Containers and text. Set `visible` on any component to show or hide it."""

from collections.abc import Callable, Sequence
from typing import Any

import param
from panel.custom import JSComponent
from panel.viewable import Children, Viewable, Viewer

from skerry.app.boot.component import script
from skerry.errors import SkerryError

Part = Viewable | Viewer


def _as_list(parts: Part | Sequence[Part]) -> list[Part]:
    return list(parts) if isinstance(parts, Sequence) else [parts]


class Workspace(JSComponent):
    """A large picture beside its controls. On a phone it stays above them as they scroll.

    What is `below` goes under the picture, and scrolls away on a phone.
    """

    _esm = script("workspace.js")
    _render_policy = "manual"

    pictures = Children()
    below = Children()
    sidebar = Children()
    wide = param.Boolean(False, doc="Make room for two pictures.")

    def __init__(
        self, pictures: Part | Sequence[Part], controls: Sequence[Part], below: Sequence[Part] = ()
    ) -> None:
        super().__init__(pictures=_as_list(pictures), sidebar=list(controls), below=list(below))


class Group(JSComponent):
    """A column, with a heading if it has a `title`. Assign a new list to `objects` to change it.

    Other kinds are "line", "spread", "shelf", "pair", "chart", "callout", "card", "banner",
    "footer" and "contents": see site/ui/layout.css.
    """

    _esm = script("group.js")
    _render_policy = "manual"

    title = param.String()
    kind = param.String("column")
    reveal = param.Boolean(False, doc="Scroll to it whenever it becomes visible.")
    objects = Children()

    def __init__(self, *objects: Part, **params: Any) -> None:
        super().__init__(objects=list(objects), **params)


def Row(*objects: Part, even: bool = False, **params: Any) -> Group:
    """Components side by side: wrapping when needed, or in `even` columns."""
    return Group(*objects, kind="even" if even else "row", **params)


class Fold(JSComponent):
    """A collapsible section. `build` makes its contents when it is first `opened`."""

    _esm = script("fold.js")
    _render_policy = "manual"

    title = param.String()
    opened = param.Boolean(False)
    objects = Children()

    def __init__(
        self, title: str, build: Callable[[], Part | Sequence[Part]], **params: Any
    ) -> None:
        super().__init__(title=title, **params)
        self._build, self._is_built = build, False
        self.param.watch(self._fill, "opened")
        self._fill()

    def _fill(self, *_: object) -> None:
        if self._is_built or not self.opened:
            return
        try:
            contents, self._is_built = self._build(), True
        except SkerryError as error:  # such as a failed download; the next opening tries again
            contents = Text(str(error), kind="problem")
        self.objects = _as_list(contents)


class Text(JSComponent):
    """Plain text, never markup. Line breaks are kept, and empty text takes no room.

    `kind` is "note", "body", "heading", "caption", "status" (read out when it changes),
    "problem", "mono", or "code" (with a Copy button). `manual` names a page to link to.
    """

    _esm = script("text.js")

    text = param.String()
    kind = param.String("note")
    manual = param.String()
    reveal = param.Boolean(False, doc="Scroll to it whenever it gets new text.")

    def __init__(self, text: str = "", kind: str = "note", **params: Any) -> None:
        super().__init__(text=text, kind=kind, **params)
