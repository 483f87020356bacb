"""Keeps a Bokeh document in the worker and its twin in the page the same.

Panel has a link of its own for workers. It holds each change back for 50 ms, sends the first
render's pixels as base64 and cannot show a component whose class is imported later.
"""

from math import isfinite
from typing import Any

from bokeh.core.serialization import Buffer, Serializer
from bokeh.document import Document
from bokeh.document.events import DocumentChangedEvent, DocumentPatchedEvent
from bokeh.io.doc import set_curdoc
from bokeh.model import DataModel, Model
from bokeh.models.css import ImportedStyleSheet
from bokeh.util.serialization import make_id
from panel.io.state import state

from skerry.app.boot import bridge

_PAGE: Any = "page"  # the setter of changes that need not be sent back
# Panel links these from every component, which stays hidden until the network has answered.
# The kit uses nothing in them.
_UNUSED_STYLESHEETS = ("css/loading.css", "theme/default.css", "theme/native.css")


class _PatchSerializer(Serializer):
    """Leaves bytes for the bridge to carry, and notes the kinds of model that it meets."""

    def __init__(self, document: Document) -> None:
        super().__init__()
        self._models = document.models
        self.data_models: set[type] = set()  # of custom components
        self.names: set[str] = set()  # of the others, which the page may have to fetch

    def get_ref(self, obj: Any) -> Any:
        # Bokeh would list every model that the page has, for each patch.
        models = self._models
        if isinstance(obj, Model) and obj.id in models and obj not in models._new_models:
            return obj.ref
        return super().get_ref(obj)

    def add_ref(self, obj: Any, ref: Any) -> None:
        super().add_ref(obj, ref)
        if isinstance(obj, DataModel):
            self.data_models.add(type(obj))
        elif isinstance(obj, Model):
            self.names.add(obj.__qualified_model__)

    def _encode_list(self, obj: list[Any]) -> Any:
        if all(type(item) is float and isfinite(item) for item in obj):
            return list(obj)  # a line's points, which Bokeh would be slow to encode one by one
        return super()._encode_list([item for item in obj if not _is_unused_stylesheet(item)])

    def _encode_bytes(self, obj: bytes | memoryview) -> Any:
        return {"type": "bytes", "data": {"buffer": obj}}

    def _encode_ndarray(self, obj: Any) -> Any:
        if obj.dtype != "uint32":
            return super()._encode_ndarray(obj)
        # A picture. Bokeh would import numpy.ma, only to learn that it is no masked array.
        layout = {"shape": list(obj.shape), "dtype": "uint32", "order": "little"}
        return {"type": "ndarray", "array": self._encode_bytes(obj.tobytes()), **layout}


def open_document() -> Document:
    """An empty document, made current, whose every change reaches the page."""
    document = Document()
    declared: set[type] = set()

    def send(event: DocumentChangedEvent) -> None:
        if event.setter is _PAGE or not isinstance(event, DocumentPatchedEvent):
            return
        serializer = _PatchSerializer(document)
        events = serializer.encode([event])
        document.models.flush_synced(lambda model: not serializer.has_ref(model))
        definitions = Serializer().encode(list(serializer.data_models - declared))
        declared.update(serializer.data_models)
        patch = {"models": sorted(serializer.names), "definitions": definitions, "events": events}
        bridge.send("patch", patch=patch)

    def apply(patch: Any) -> None:
        document.apply_json_patch(_with_buffers(patch), setter=_PAGE)

    set_curdoc(document)
    document.on_change(send)
    bridge.on("bokeh:patch", apply)
    state._loaded[document] = state._connected[document] = True
    return document


def _is_unused_stylesheet(item: object) -> bool:
    return isinstance(item, ImportedStyleSheet) and any(
        name in str(item.url) for name in _UNUSED_STYLESHEETS
    )


def _with_buffers(value: Any) -> Any:
    if isinstance(value, list):
        return [_with_buffers(item) for item in value]
    if not isinstance(value, dict):
        return value
    if isinstance(value.get("buffer"), bytes):
        return Buffer(make_id(), value["buffer"])
    return {key: _with_buffers(item) for key, item in value.items()}
