"""Uses the page as a visitor would. The build runs this to learn which modules the page needs.

Whatever is imported by the end is downloaded before the page is ready. The rest is deferred.
"""

import asyncio
import importlib
import json
import pkgutil
import traceback
from dataclasses import replace
from typing import Any

from bokeh.document import Document
from bokeh.io import curdoc
from panel.models.esm import ReactiveESM

from skerry import app
from skerry.app import page, start
from skerry.app.atlas_files import ATLAS_FORMATS
from skerry.app.boot import bridge
from skerry.app.island.atlas_view import TABLE_FOLD
from skerry.app.picture.sample import sample
from skerry.app.state import State
from skerry.export import FORMATS, export
from skerry.generation import generate
from skerry.generators import PRESETS
from skerry.photo.sketch import read_sketch
from skerry.recipe import Recipe
from skerry.render import picture
from skerry.settings import TABS
from skerry.world import World, window_of

# These are a later download.
LATER_VIEWS = ("skerry.app.island.realms.", "skerry.app.island.terrain.")
LATER_FORMATS = (*ATLAS_FORMATS, "glb", "glb-light", "godot-project")
NEEDED_LATER = ("csv", "xml.etree.ElementTree")  # small, and they spare the atlas a large pack
SIZE = 33
PAINT = "mountain 0.08 0.4,0.3; level 0.02 0.5,0.6; lake 0.02 0.4,0.5; river 0.005 0.4,0.5 0.3,0.6"
DIRECTED = Recipe(preset="isle", paint=PAINT, pins="marker 0.5,0.5; town 0,0", size=SIZE)


async def rehearse() -> None:
    for module in pkgutil.walk_packages(app.__path__, "skerry.app."):
        if not module.name.startswith(LATER_VIEWS):
            importlib.import_module(module.name)
    for name in NEEDED_LATER:
        importlib.import_module(name)
    await start.show_page(DIRECTED.to_link()[1:])
    for preset in PRESETS:
        picture(window_of(generate(Recipe(preset=preset, size=SIZE, shots=16, noise=0.1))))
    for recipe in (Recipe(size=SIZE), replace(DIRECTED, tile="1/0/1")):
        await _export_and_reopen(generate(recipe))

    generate(Recipe(preset="isle", edition=2, size=SIZE), [[0, 1], [1, 0]])
    read_sketch(sample())

    document = curdoc()
    for mode in TABS[1:]:
        document.add_root(page.build(State(f"mode={mode}&size={SIZE}")).get_root(document))
    await _use_controls(document)
    _format_an_error()


async def _export_and_reopen(world: World) -> None:
    for format, kind in FORMATS.items():
        if format in LATER_FORMATS:
            continue
        name = f"island{kind.ending}"
        result = export(window_of(world), format, name)
        await _emit("drop", name, {"$bytes": 0}, buffer=result.files[name])
    await _emit("drop", "island.zip", {"$bytes": 0}, buffer=result.zipped())
    for encoding in ("utf-8-sig", "utf-16"):  # as Notepad saves text
        await _emit("drop", "link.txt", {"$bytes": 0}, buffer=f"#size={SIZE}".encode(encoding))


async def _use_controls(document: Document) -> None:
    await asyncio.sleep(0.1)
    for plot in _components(document, "viewport"):
        await _change(plot, "viewport", [0.5, 0.5, 0.1, 64, 64])
        await _change(plot, "pointer", [0.5, 0.5])
    for fold in _components(document, "opened"):
        if fold.data.title != TABLE_FOLD:  # its buttons would import the atlas
            await _change(fold, "opened", True)
    for slider in _components(document, "dragged")[:1]:
        await _change(slider, "dragged", 0.5)
        await _message(slider, 0.5)
    for button in _components(document, "copies"):
        await _message(button, "click")
    await asyncio.sleep(0.5)


def _format_an_error() -> None:
    """Reporting an error imports modules of its own, and must not need the network."""
    try:
        json.loads("")
    except ValueError:
        traceback.format_exc()


def _components(document: Document, parameter: str) -> list[Any]:
    """The models of the components that have this parameter, oldest first."""
    models: list[Any] = [model for model in document.models if isinstance(model, ReactiveESM)]
    return sorted((m for m in models if parameter in m.data.properties()), key=lambda m: m.id)


async def _change(model: Any, name: str, value: object) -> None:
    event = {"kind": "ModelChanged", "model": model.data.ref, "attr": name, "new": value}
    await _emit("bokeh:patch", {"events": [event]})


async def _message(model: Any, data: object) -> None:
    """What `model.send_msg(data)` sends from the page."""
    values = {"type": "map", "entries": [["model", model.ref], ["data", data]]}
    message = {"type": "event", "name": "data_event", "values": values}
    event = {"kind": "MessageSent", "msg_type": "bokeh_event", "msg_data": message}
    await _emit("bokeh:patch", {"events": [event]})


async def _emit(name: str, *arguments: object, buffer: bytes = b"") -> None:
    bridge.receive(json.dumps({"kind": "event", "name": name, "args": arguments}), [buffer])
    await asyncio.sleep(0.02)
