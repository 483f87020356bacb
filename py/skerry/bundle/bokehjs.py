"""Cuts BokehJS and Panel's script down to the models that the page uses.

They come as tables of modules that require each other. Together they define hundreds of models,
from map tiles to chat boxes, which the browser would have to fetch and run before it drew one.
"""

import json
import re
from pathlib import Path
from typing import NamedTuple

from skerry.bundle.folders import Files

# With all that these require. Any other model still works: site/boot/document.js fetches the rest.
GLYPHS = "hspan image_rgba multi_line patch patches quad scatter segment text vbar"
MODELS = [
    *("plots/plot", "ranges/range1d", "sources/column_data_source", "renderers/glyph_renderer"),
    *("tools/inspectors/hover_tool", "annotations/scale_bar", "reactive_esm"),
    *(f"glyphs/{name}" for name in GLYPHS.split()),
]

_MODULE = re.compile(r'^(?:"?(\w+)"?: )?(?=function _\()', re.MULTILINE)
_ENDING = re.compile(r"^[]}], \S+, ({.*}), {}\);}\);", re.MULTILINE)
_MAIN = """function (require, module, exports) {
  require("tslib").__exportStar(require("index"), exports);
  for (const id of %s) require("base").register_models(require(id), true);
},
"""
# It exports nothing, as the loader would try to set each export on `Bokeh`, which has them already.
_REST = 'function (require) { require("%s"); },\n'
# Panel translates each component's script from TypeScript. The page's are JavaScript already.
_IN_TRANSLATOR = ".getFormattedTokens="
_NO_TRANSLATOR = "function (_, module, exports) { exports.transform = (code) => ({ code }); },\n"


class _Bundle(NamedTuple):
    loader: str  # the text before the table, with the licence
    modules: dict[str, str]  # by id, each with its comma
    aliases: dict[str, str | int]


def scripts(wheels: Path) -> Files:
    """`page.js` draws the page, and `rest.js` adds what else bokeh.min.js has."""
    bokeh = _read(wheels / "bokeh/server/static/js/bokeh.min.js")
    widgets = _read(wheels / "bokeh/server/static/js/bokeh-widgets.min.js")
    panel = _read(wheels / "panel/dist/panel.min.js")
    modules = bokeh.modules | widgets.modules | panel.modules
    names = widgets.aliases | bokeh.aliases  # by which Panel requires them
    aliases = panel.aliases | names
    (translator,) = (id for id, code in panel.modules.items() if _IN_TRANSLATOR in code)
    modules[translator] = _NO_TRANSLATOR
    wanted = [str(aliases[name]) for name in ("index", *(f"models/{each}" for each in MODELS))]
    used = _required(wanted, modules, names)
    with_models = [str(id) for name, id in aliases.items() if name.startswith("models/")]
    main = _MAIN % json.dumps([id for id in with_models if id in used])
    kept = {id: code for id, code in modules.items() if id in used} | {"page": main}
    rest = {id: code for id, code in bokeh.modules.items() if id not in used}
    rest["rest"] = _REST % bokeh.aliases["main"]
    licence = panel.loader.partition("*/")[0].removeprefix("'use strict';") + "*/\n"
    return {
        "page.js": (_written(bokeh.loader, kept, "page", names) + licence).encode(),
        "rest.js": _written(panel.loader, rest, "rest", {}).encode(),
    }


def _read(path: Path) -> _Bundle:
    table, aliases, _ = _ENDING.split(path.read_text(encoding="utf-8"))
    start, *parts = _MODULE.split(table)
    numbered = enumerate(zip(parts[::2], parts[1::2], strict=True))
    modules = {id or str(number): code for number, (id, code) in numbered}
    return _Bundle(start.rstrip("[{\n"), modules, json.loads(aliases))


def _written(loader: str, modules: dict[str, str], entry: str, aliases: object) -> str:
    table = "".join(f'"{id}": {code}' for id, code in modules.items())
    return f'{loader}{{\n{table}}}, "{entry}", {json.dumps(aliases)}, {{}});}});\n'


def _required(ids: list[str], modules: dict[str, str], aliases: dict[str, str | int]) -> set[str]:
    """These modules and all that they require. A module's first parameter is its `require`."""
    found, waiting = set[str](), list(ids)
    while waiting:
        name = waiting.pop().removeprefix("@bokehjs/")
        id = str(aliases.get(name, aliases.get(f"{name}/index", name)))
        if id in modules and id not in found:
            found.add(id)
            require = re.escape(re.split("[(,]", modules[id], maxsplit=2)[1])
            waiting += re.findall(rf'(?<![\w$.]){require}\("?([\w@/.-]+)"?\)', modules[id])
    return found
