"""Links: `#v=1&check=5f3a&preset=classic&seed=arran&size=200` to and from names and values.

One that skerry wrote carries a checksum, which proves that a repair of it is right. A typed link
needs none, and is read as it stands.
"""

import hashlib
import json
import re
import unicodedata
from collections.abc import Mapping
from urllib.parse import quote, unquote

from skerry.errors import LinkError, short_repr
from skerry.recipe import repair

VERSION = 1
MAX_LENGTH = 32_000


def write(values: Mapping[str, str]) -> str:
    pairs = {"v": str(VERSION), "check": _checksum(values), **values}
    return "#" + "&".join(f"{name}={quote(value, safe='/:')}" for name, value in pairs.items())


def read(link: str) -> dict[str, str]:
    """The values in a whole URL, or in its fragment alone."""
    if not isinstance(link, str):
        raise LinkError(f"the link is {short_repr(link)}; give it as text")
    if len(link) > MAX_LENGTH:
        raise LinkError(f"the link has {len(link)} characters; the limit is {MAX_LENGTH}")
    fragment = repair.fragment_of(link)
    _refuse_other_versions(fragment)
    if is_typed(link):
        if repair.ENCODED_TWICE.fullmatch(fragment):
            raise LinkError(
                "this link seems to be percent-encoded twice, and has no check=… part to tell by; "
                "write each %25 in it as %"
            )
        return _values(fragment)
    for repaired in repair.candidates(fragment):
        try:
            values = _values(repaired)
        except LinkError:
            continue
        if values.pop("check", "").lower() == _checksum(values):
            return values
    raise LinkError(
        "this link was cut short or edited; copy all of it again, "
        "or delete its check=… part to open it as it stands"
    )


def is_typed(link: str) -> bool:
    """Whether it lacks the checksum that skerry writes."""
    fragment = re.sub(r"\s|%20|%0[AD]", "", repair.fragment_of(link))
    return not re.search(r"(^|&)check=", fragment, re.IGNORECASE)


def _refuse_other_versions(fragment: str) -> None:
    for version in re.findall(r"(?:^|&)\s*v\s*=\s*([0-9]{1,9})\b", fragment, re.IGNORECASE):
        if int(version) > VERSION:
            raise LinkError(
                f"this link is version {version} and needs a newer skerry; "
                f"this one reads version {VERSION}"
            )


def _values(fragment: str) -> dict[str, str]:
    values: dict[str, str] = {}
    for pair in filter(str.strip, fragment.split("&")):
        try:
            name, value = (unquote(part.strip(), errors="strict") for part in pair.split("=", 1))
        except ValueError:
            raise LinkError(
                f"the link's part {short_repr(pair)} is not name=value in UTF-8; "
                "it may be cut short, or have an & that should be written %26"
            ) from None
        name = name.strip().lower().replace("-", "_")
        if values.setdefault(name, value) != value:
            raise LinkError(
                f"the link gives {short_repr(name)} twice, "
                f"as {short_repr(values[name])} and {short_repr(value)}; keep one"
            )
    if (version := values.pop("v", str(VERSION))) != str(VERSION):
        raise LinkError(
            f"the link's v is {short_repr(version)}; this skerry reads version {VERSION}"
        )
    return values


def _checksum(values: Mapping[str, str]) -> str:
    """Six digits that depend on the values alone, not on their order or how they are escaped."""
    pairs = sorted((name, unicodedata.normalize("NFC", value)) for name, value in values.items())
    return hashlib.sha256(json.dumps(pairs).encode()).hexdigest()[:6]
