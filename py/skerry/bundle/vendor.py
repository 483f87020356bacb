"""The scripts and stylesheets that others wrote, and everyone's licences."""

import json
from email import message_from_bytes
from pathlib import Path

from skerry.bundle import bokehjs, downloads
from skerry.bundle.folders import Files, files_in, read_files

NPM_FILES = {  # the site's vendor/ path: the path in node_modules
    "pyodide/pyodide.mjs": "pyodide/pyodide.mjs",
    "pyodide/pyodide.asm.mjs": "pyodide/pyodide.asm.mjs",
    "three/three.module.js": "three/build/three.module.js",
    "three/three.core.js": "three/build/three.core.js",
    "three/addons/controls/OrbitControls.js": "three/examples/jsm/controls/OrbitControls.js",
    "zstddec/zstddec.mjs": "zstddec/dist/zstddec-stream.mjs",
}
WHEEL_FILES = {
    "bokeh/bokeh-widgets.min.js": "bokeh/server/static/js/bokeh-widgets.min.js",
    "panel/panel.min.js": "panel/dist/panel.min.js",
}

_PREAMBLE = """This site is skerry (Apache-2.0, https://www.apache.org/licenses/LICENSE-2.0) with
the software below. Python sources are shipped as bytecode, without tests. Some packages of Panel
and Bokeh are changed to import their parts on first use: see skerry/bundle/lazy.py. Their
scripts are split in the same way: see skerry/bundle/bokehjs.py."""
_PYODIDE = """Mozilla Public License 2.0: https://mozilla.org/MPL/2.0/
Source, with the licences of the libraries linked into it: https://github.com/pyodide/pyodide

It holds CPython, copyright (c) 2001 Python Software Foundation, all rights reserved, under the
Python Software Foundation License, whose text stands under typing_extensions below."""


def vendor_files() -> Files:
    npm, wheels = downloads.node_modules(), downloads.site_packages()
    files = {name: (npm / path).read_bytes() for name, path in NPM_FILES.items()}
    files |= {name: (wheels / path).read_bytes() for name, path in WHEEL_FILES.items()}
    files |= {f"bokeh/{name}": script for name, script in bokehjs.scripts(wheels).items()}
    # Panel asks for its stylesheets under PANEL_CDN_ROOT/VERSION/dist.
    version = next(wheels.glob("panel-*.dist-info")).stem.removeprefix("panel-")
    for folder in ("css", "assets", "bundled/theme"):
        files |= read_files(wheels / "panel/dist" / folder, f"panel/{version}/dist/{folder}/")
    return {f"vendor/{name}": content for name, content in files.items()}


def licences() -> bytes:
    npm = downloads.node_modules()
    texts = {_npm_title(npm / "pyodide"): _PYODIDE}
    for package in (npm / "three", npm / "zstddec"):
        texts[_npm_title(package)] = (package / "LICENSE").read_text(encoding="utf-8")
    for info in sorted(downloads.site_packages().glob("*.dist-info")):
        metadata = message_from_bytes((info / "METADATA").read_bytes())
        texts[f"{metadata['Name']} {metadata['Version']}"] = "\n\n".join(
            path.read_text(encoding="utf-8", errors="replace")
            for name, path in files_in(info).items()
            if name.lower().startswith("licen")
        )
    sections = [f"{title}\n{'=' * len(title)}\n\n{text.strip()}" for title, text in texts.items()]
    return "\n\n\n".join([_PREAMBLE, *sections]).encode("utf-8-sig")


def _npm_title(package: Path) -> str:
    return "{name} {version}".format_map(json.loads((package / "package.json").read_bytes()))
