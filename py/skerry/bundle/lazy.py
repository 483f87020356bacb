"""Makes Panel and Bokeh import their parts on first use.

`import panel` defines hundreds of classes, from chat feeds to map tiles, and the page needs a few
dozen. Each package below only re-exports names, so its `__init__` can be swapped for one that
knows where each name lives. Every name still works, whenever it is first asked for.
"""

import ast
import re
import sys
from collections.abc import Iterator
from importlib.util import resolve_name
from pathlib import Path

PACKAGES = [
    *("bokeh.embed", "bokeh.io", "bokeh.models", "bokeh.models.annotations"),
    *("bokeh.models.renderers", "bokeh.models.ui", "bokeh.models.widgets"),
    *("panel", "panel.io", "panel.layout", "panel.models", "panel.pane", "panel.widgets"),
    "panel.theme",
]

_INIT = """
import sys
from importlib import import_module
from importlib.util import find_spec

_HOMES = {homes!r}
__all__ = [name for name in _HOMES if not name.startswith("_")]


class _Package(type(sys)):
    def __getattr__(self, name):
        if name in _HOMES:
            module, original = _HOMES[name]
            globals()[name] = getattr(import_module(module), original)
            return globals()[name]
        if not name.startswith("_") and find_spec(f"{{__name__}}.{{name}}"):
            return import_module(f"{{__name__}}.{{name}}")
        raise AttributeError(f"module {{__name__!r}} has no attribute {{name!r}}")

    def __setattr__(self, name, value):
        # Importing panel/config.py must not hide the object panel.config.
        if name not in _HOMES or not isinstance(value, type(sys)):
            super().__setattr__(name, value)


sys.modules[__name__].__class__ = _Package
"""

# Panel picks a pane for a bare object from those defined so far, so all must be by then.
_EVERY_PANE = """
_get_pane_type = PaneBase.get_pane_type.__func__


def _among_all_panes(cls, obj, **kwargs):
    if not isinstance(obj, Viewable):
        exec("from panel.pane import *", {})
    return _get_pane_type(cls, obj, **kwargs)


PaneBase.get_pane_type = classmethod(_among_all_panes)
"""

# Panel and Bokeh compile their HTML templates as they are imported, and the page renders none.
_ON_FIRST_USE = """
from functools import cached_property


class OnFirstUse:
    def __init__(self, make):
        self._make = make

    _made = cached_property(lambda self: self._make())
    __class__ = property(lambda self: type(self._made))

    def __getattr__(self, name):
        return getattr(self._made, name)


class JinjaOnFirstUse(OnFirstUse):
    def get_template(self, name):
        return OnFirstUse(lambda: self._made.get_template(name))
"""
_JINJA = "__import__('jinja2')"
_ENTITIES = "__import__('html.entities').entities.html5"

# Imports that the page never uses, and that cost it a second and a megabyte. Each module's entry
# maps some of its text to what replaces that.
_EDITS = {
    "panel.viewable": {
        "        from .param import ParamMethod\n": "",
        "view = ParamMethod(": "from .param import ParamMethod; view = ParamMethod(",
    },
    "panel.theme.native": {"from ..widgets.indicators import Number": "class Number: ..."},
    "panel.io.cache": {"import unittest.mock\n": "", "unittest.mock.Mock": "'unittest.mock.Mock'"},
    "bokeh.settings": {
        "import yaml\n": "",
        "yaml.load(f, Loader=yaml.SafeLoader)": "__import__('yaml').safe_load(f)",
    },
    "bokeh.themes.theme": {"import yaml\n": "", "yaml.safe_load": "__import__('yaml').safe_load"},
    "bokeh.util.token": {"import calendar\n": "", "calendar.": "__import__('calendar')."},
    "bokeh.core.templates": {
        "from jinja2 import Environment, FileSystemLoader, Template\n": (
            "from on_first_use import OnFirstUse\n"
        ),
        "Environment(loader=": f"{_JINJA}.Environment(loader={_JINJA}.",
        "_templates[name]()": "OnFirstUse(_templates[name])",
    },
    "bokeh.document.document": {
        "from jinja2 import Template\n": "",
        "(Template, str)": f"({_JINJA}.Template, str)",
    },
    "panel.io.resources": {
        "from jinja2.environment import Environment\n": "",
        "from jinja2.loaders import FileSystemLoader": "from on_first_use import JinjaOnFirstUse",
        "Environment(loader=": f"{_JINJA}.Environment(loader={_JINJA}.",
        "_env = get_env()\n": "def _made_env():\n    _env = get_env()\n",
        "\n_env.": "\n    _env.",
        "= page_theme\n": "= page_theme\n    return _env\n_env = JinjaOnFirstUse(_made_env)\n",
    },
    "panel.reactive": {"import jinja2\n": "", "jinja2.Template(": f"{_JINJA}.Template("},
    "html": {"from html.entities import html5 as _html5\n": "", "_html5": _ENTITIES},
    "html.parser": {
        "from html.entities import html5 as html5_entities\n": "",
        "html5_entities": _ENTITIES,
    },
}
# The documentation of a property or parameter, which compiling does not drop as it does docstrings.
_HELP = re.compile(r'\b(help|doc)="""(?:(?!""").)*"""(?=\s*[,)])', re.DOTALL)


def make_lazy(root: Path) -> None:
    """Rewrite the packages below `root`."""
    # A name's first import wins: panel.io has one `serve` for Pyodide, and then one for servers.
    homes = {package: dict(reversed([*_exports(root, package)])) for package in PACKAGES}
    for package, names in homes.items():
        _source(root, package).write_text(_INIT.format(homes=names))
    for module, edits in _EDITS.items():
        is_standard = module.partition(".")[0] in sys.stdlib_module_names
        _edit(_source(root.parent if is_standard else root, module), edits)
    _source(root, "on_first_use").write_text(_ON_FIRST_USE)
    for source in [*root.glob("bokeh/models/**/*.py"), *root.glob("panel/**/*.py")]:
        source.write_text(_HELP.sub(r'\1=""', source.read_text()))
    for metadata in root.glob("*.dist-info/METADATA"):  # its headers are read, but not its README
        metadata.write_text(metadata.read_text().partition("\n\n")[0] + "\n")
    panes = _source(root, "panel.pane.base")
    panes.write_text(panes.read_text() + _EVERY_PANE)
    # skerry.app.boot does this module's job. It holds JavaScript objects, which no snapshot can.
    _source(root, "panel.io.pyodide").write_text("serve = None")


def _edit(source: Path, edits: dict[str, str]) -> None:
    text = source.read_text()
    for old, new in edits.items():
        if old not in text:
            raise LookupError(f"{source} no longer has {old!r}; bring _EDITS up to date")
        text = text.replace(old, new)
    source.write_text(text)


def _source(root: Path, module: str) -> Path:
    path = root.joinpath(*module.split("."))
    return path / "__init__.py" if path.is_dir() else path.with_suffix(".py")


def _exports(root: Path, package: str) -> Iterator[tuple[str, tuple[str, str]]]:
    """Each name that a package imports, with the module that it comes from and its name there."""
    for node in ast.walk(ast.parse(_source(root, package).read_bytes())):
        if not isinstance(node, ast.ImportFrom) or node.module is None:
            continue
        module = resolve_name("." * node.level + node.module, package)
        for alias in node.names:
            if alias.name != "*":
                yield alias.asname or alias.name, (module, alias.name)
            elif _source(root, module).name == "__init__.py":
                yield from _exports(root, module)
            else:
                yield from ((name, (module, name)) for name in _all_of(_source(root, module)))


def _all_of(source: Path) -> list[str]:
    for node in ast.parse(source.read_bytes()).body:
        if isinstance(node, ast.Assign) and ast.unparse(node.targets[0]) == "__all__":
            return list(ast.literal_eval(node.value))
    return []


if __name__ == "__main__":  # under Pyodide, since the host's Python may not parse these packages
    make_lazy(Path("/building/site-packages"))
