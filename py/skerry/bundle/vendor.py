"""The site's vendor folder: everything that others wrote, trimmed to what the page can use."""

import shutil
import zipfile
from fnmatch import fnmatchcase
from pathlib import Path

from skerry.bundle import downloads, packs, wasm
from skerry.bundle.folders import cached, files_in

UNUSED = [
    *("*/tests/*", "*.pyi", "*.ts", "*.tsx", "*.jsx", "*.less", "*.map", "*-linux-gnu.so"),
    *("*.data/*", "*.dist-info/licenses/*", "*.dist-info/RECORD", "*.pxd", "*.pyx", "*.h", "*.a"),
    *("numpy/f2py/*", "numpy/testing/*", "numpy/*_tests.*", "numpy/random/_examples/*"),
    *("bokeh/server/static/*", "bokeh/sphinxext/*", "bokeh/sampledata/*"),
    *("panel/dist/bundled/*", "panel/dist/lib/*", "panel/dist/images/*", "panel/dist/panel.*"),
    *("panel/ui/*", "pyviz_comms/labextension/static/*"),
]
FIRST = ("numpy/", "png.")  # what the first picture needs, beside the standard library

NPM_FILES = {
    "pyodide": ["pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm"],
    "three": [
        "build/three.module.js",
        "build/three.core.js",
        "examples/jsm/controls/OrbitControls.js",
    ],
}


def vendor_folder() -> Path:
    npm, wheels = downloads.node_modules(), downloads.site_packages()

    def fill(folder: Path) -> None:
        _copy_scripts(folder, npm, wheels)
        files = wasm.to_bytecode(_python_files(npm, wheels))
        core = {
            name: content
            for name, content in files.items()
            if not name.startswith("site-packages/")
            or name.removeprefix("site-packages/").startswith(FIRST)
        }
        (folder / "core.pack").write_bytes(packs.pack(core))
        rest = {name: content for name, content in files.items() if name not in core}
        (folder / "panel.pack").write_bytes(packs.pack(rest))

    return cached("vendor", [npm.parent.name, wheels.name, Path(__file__)], fill)


def _python_files(npm: Path, wheels: Path) -> dict[str, bytes]:
    with zipfile.ZipFile(npm / "pyodide" / "python_stdlib.zip") as stdlib:
        files = {name: stdlib.read(name) for name in stdlib.namelist() if not name.endswith("/")}
    for name, path in files_in(wheels).items():
        if not any(fnmatchcase(name, pattern) for pattern in UNUSED):
            files[f"site-packages/{name}"] = path.read_bytes()
    return files


def _copy_scripts(folder: Path, npm: Path, wheels: Path) -> None:
    copies = {
        f"{package}/{name.removeprefix('build/').replace('examples/jsm', 'addons')}": npm
        / package
        / name
        for package, names in NPM_FILES.items()
        for name in names
    }
    for name in ("bokeh.min.js", "bokeh-widgets.min.js"):
        copies[f"bokeh/{name}"] = wheels / "bokeh" / "server" / "static" / "js" / name
    # Panel asks for its stylesheets under ROOT/VERSION/dist.
    version = next(wheels.glob("panel-*.dist-info")).stem.removeprefix("panel-")
    copies["panel/panel.min.js"] = wheels / "panel" / "dist" / "panel.min.js"
    for name, path in files_in(wheels / "panel" / "dist").items():
        if name.startswith(("css/", "assets/", "bundled/theme/")):
            copies[f"panel/{version}/dist/{name}"] = path
    for name, path in copies.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(path, folder / name)
