"""Links: `#v=1&check=5f3a&preset=classic&seed=arran&size=200` to and from names and values.

Chat and mail programs wrap, break and re-encode links. One that skerry wrote carries a checksum,
so each such change can be undone on trial and the result proved right. A typed link needs none,
and is read as it stands.
"""

import hashlib
import json
import re
import unicodedata
from collections.abc import Callable, Iterator, Mapping
from itertools import combinations
from urllib.parse import quote, unquote

from skerry.errors import LinkError, shown

VERSION = 1
MAX_LENGTH = 32_000

WRAPPERS = ("<>", '""', "''", "``", "“”", "‘’", "«»", "()", "[]")
INVISIBLE = "\ufeff\u200b\u200e\u200f"
LINE_BREAK = re.compile(r"[ \t]*[\r\n][\s>]*")  # with the marks that quote a mail
ENCODED_HASH = re.compile(r"^(https?:.*|[^=]*)%(25)*23")  # in a bare fragment, it is a seed's own
TRACKING = re.compile(r"[?&](utm_\w+|fbclid|gclid)=[^&]*", re.IGNORECASE)
REPAIRS: tuple[Callable[[str], str], ...] = (
    lambda text: re.sub(r"\s", "", text),
    lambda text: re.sub(r"(%0[AD])+(%20|%3E)*|(%3E|%22)$", "", text, flags=re.IGNORECASE),
    lambda text: text.rstrip(".,;:!?)]>\"'/"),
    lambda text: text.replace("%25", "%"),
    lambda text: text.replace("+", "%20"),
    lambda text: text.replace("%20", ""),
)


def write(values: Mapping[str, str]) -> str:
    pairs = {"v": str(VERSION), "check": _checksum(values), **values}
    return "#" + "&".join(f"{name}={quote(value, safe='/:')}" for name, value in pairs.items())


def read(link: str) -> dict[str, str]:
    """The values in a whole URL, or in its fragment alone."""
    if not isinstance(link, str):
        raise LinkError(f"the link is {shown(link)}; give it as text")
    if len(link) > MAX_LENGTH:
        raise LinkError(f"the link has {len(link)} characters; the limit is {MAX_LENGTH}")
    fragment = _fragment(link)
    _refuse_other_versions(fragment)
    if not re.search(r"(^|&)check=", re.sub(r"\s|%20|%0[AD]", "", fragment), re.IGNORECASE):
        return _values(fragment)
    for repaired in _repairs(fragment):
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


def _fragment(link: str) -> str:
    text = LINE_BREAK.sub("", link).strip().strip(INVISIBLE)
    while wrapper := next((pair for pair in WRAPPERS if text.startswith(pair[0])), None):
        text = text[1:].rstrip(".,;").removesuffix(wrapper[1]).strip()
    while "#" not in text and ENCODED_HASH.search(text):
        text = unquote(text)
    if "#" in text:
        text = text.partition("#")[2]
    elif "://" in text:
        raise LinkError(f"the link {shown(text)} ends before its #, where the world is written")
    while "=" not in text and re.search(r"%(25)*3D", text, re.IGNORECASE):
        text = unquote(text)
    return TRACKING.sub("", text.replace("&amp;", "&"))


def _refuse_other_versions(fragment: str) -> None:
    for version in re.findall(r"(?:^|&)\s*v\s*=\s*([0-9]{1,9})", fragment, re.IGNORECASE):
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
                f"the link's part {shown(pair)} is not name=value in UTF-8; "
                "it may be cut short, or have an & that should be written %26"
            ) from None
        name = name.strip().lower().replace("-", "_")
        if values.setdefault(name, value) != value:
            raise LinkError(
                f"the link gives {shown(name)} twice, "
                f"as {shown(values[name])} and {shown(value)}; keep one"
            )
    if (version := values.pop("v", str(VERSION))) != str(VERSION):
        raise LinkError(f"the link's v is {shown(version)}; this skerry reads version {VERSION}")
    return values


def _repairs(fragment: str) -> Iterator[str]:
    """The fragment as it came, and then with more and more changes undone."""
    for count in range(len(REPAIRS) + 1):
        for repairs in combinations(REPAIRS, count):
            text = fragment
            for repair in repairs:
                text = repair(text)
            yield text


def _checksum(values: Mapping[str, str]) -> str:
    """Six digits that depend on the values alone, not on their order or how they are escaped."""
    pairs = sorted((name, unicodedata.normalize("NFC", value)) for name, value in values.items())
    return hashlib.sha256(json.dumps(pairs).encode()).hexdigest()[:6]
