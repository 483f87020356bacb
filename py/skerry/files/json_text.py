"""JSON files that hold users' text after their link."""

import json
from typing import Any

_LINK = "#v=1&check="


def encode(document: dict[str, Any]) -> bytes:
    """A place may be named like a link. Escaped, it is never taken for the file's own."""
    before, link, after = json.dumps(document, separators=(",", ":")).partition(_LINK)
    return (before + link + after.replace(_LINK, f"\\u0023{_LINK[1:]}")).encode()
