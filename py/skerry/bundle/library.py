"""The page's /lib/python3.14: the standard library and the pinned packages, as bytecode."""

import zipfile
from fnmatch import fnmatchcase
from pathlib import Path

from skerry.bundle import downloads, lazy, wasm
from skerry.bundle.folders import cached, files_in, write_files

# Never read in a browser: tests, type stubs, C headers, servers, and the sources of scripts.
UNUSED = [
    *("*/tests/*", "*.pyi", "*.ts", "*.tsx", "*.jsx", "*.less", "*.map", "*-linux-gnu.so"),
    *("*.data/*", "*.dist-info/licenses/*", "*.dist-info/RECORD", "*.pxd", "*.pyx", "*.h", "*.a"),
    *("*.c", "*.rst", "panel/dist/assets/logo/*"),
    *("numpy/f2py/*", "numpy/testing/*", "numpy/*_tests.*", "numpy/random/_examples/*"),
    *("bokeh/server/static/*", "bokeh/server/views/*", "bokeh/sphinxext/*"),
    *("bokeh/_sri/[012].*", "bokeh/_sri/3.?.*"),
    *("bokeh/command/*", "panel/command/*", "panel/ui/*", "panel/package-lock.json"),
    *("panel/dist/bundled/*", "panel/dist/lib/*", "panel/dist/images/*", "panel/dist/panel.*"),
    "pyviz_comms/labextension/static/*",
]


def library() -> Path:
    npm, wheels = downloads.node_modules(), downloads.site_packages()
    script = Path(lazy.__file__).read_text(encoding="utf-8") + wasm.COMPILE

    def fill(folder: Path) -> None:
        with zipfile.ZipFile(npm / "pyodide" / "python_stdlib.zip") as stdlib:
            stdlib.extractall(folder)
        wanted = {
            name: path.read_bytes()
            for name, path in files_in(wheels).items()
            if not any(fnmatchcase(name, pattern) for pattern in UNUSED)
        }
        write_files(folder / "site-packages", wanted)
        wasm.run_python("compile the page's Python", script, {"/building": folder})

    return cached("library", [npm.parent.name, wheels.name, script, *UNUSED], fill)


def module_in(path: str) -> str | None:
    """The module that a file of the library holds, unless it is data."""
    if not path.endswith((".py", ".pyc", ".so")):
        return None
    stem = path.removeprefix("site-packages/").partition(".")[0]
    return stem.removesuffix("/__init__").replace("/", ".")
