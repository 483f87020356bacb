"""Custom Panel components whose JavaScript lives in site/ui."""


def script(name: str) -> str:
    """The `_esm` of a `JSComponent` that is drawn by `render` in site/ui/`name`."""
    return f'export {{ render }} from "ui/{name}";'
