"""Links: `#v=1&check=5f3a&preset=classic&seed=arran&size=200` to and from names and values.

Chat and mail programs wrap, break and re-encode links. One that skerry wrote carries a checksum,
so each such change can be undone on trial and the result proved right. A typed link needs none,
and is read as it stands.
"""

import hashlib
import json
import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping
from urllib.parse import quote, unquote

from skerry.errors import LinkError, shown

VERSION = 1
MAX_LENGTH = 32_000

WRAPPERS = dict(zip("<([\"'`*“„‘«「（", ">)]\"'`*”“’»」）", strict=True))
# Words before a link that has brackets or quotes of its own.
PROSE = re.compile(rf"^[^#=]*?(?=[{re.escape(''.join(WRAPPERS))}]{{1,4}}https?://)")
# Marks for line breaking and direction. Not the joiners, which emoji and Persian need.
INVISIBLE = re.compile("[\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]")
LINE_BREAK = re.compile(r"(?<![ \t])[ \t]*[\r\n][\s>]*")  # with the marks that quote a mail
HTML_AMPERSAND = re.compile(r"&(amp;|#0*38;)+")
# A mail scanner's address, with the whole link as one value of its query.
REDIRECT = re.compile(r"^https?://[^#]*?=(?=[^&=#]*%23)(?=[^&=#]*%26)(http[^&=#]*+)&.*")
ENCODED_HASH = re.compile(r"^(https?:.*|[^=]*)%(25)*23")  # in a bare fragment, it is a seed's own
ENCODED_PAIRS = re.compile(r"(?!.*=).*%(25)*3D|v=\d+%(25)*26", re.IGNORECASE)
ENCODED_TWICE = re.compile(r"[^%]*(%25[0-9a-f]{2}[^%]*)+", re.IGNORECASE)
TRACKING = re.compile(r"[?&](utm_\w+|fbclid|gclid)=[^&]*|:~:text=.*", re.IGNORECASE)
# Words or a second copy after the last number, but never a setting that someone has added.
AFTERWORD = re.compile(r"(=\d++)[^&=#]*+(#.*)?$")
REPAIRS: tuple[Callable[[str], str], ...] = (
    lambda text: re.sub(r"\s", "", text),
    lambda text: re.sub(r"(%0[AD])+(%20|%3E)*|(%3E|%22)$", "", text, flags=re.IGNORECASE),
    lambda text: AFTERWORD.sub(r"\1", text),
    lambda text: text.lower() if text.isupper() else text,
    lambda text: text.rstrip(".,;:!?)]>\"'/"),
    lambda text: text.replace("%25", "%"),
    lambda text: text.replace("%2525", "%"),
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
        if ENCODED_TWICE.fullmatch(fragment):
            raise LinkError(
                "this link seems to be percent-encoded twice, and has no check=… part to tell by; "
                "write each %25 in it as %"
            )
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
    text = LINE_BREAK.sub("", INVISIBLE.sub("", link)).strip()
    text = PROSE.sub("", HTML_AMPERSAND.sub("&", text), count=1)
    while closer := WRAPPERS.get(text[:1]):
        inside = text[1:].rsplit(closer, 1)[0]
        text = (inside if "=" in inside or "%" in inside else text[1:]).strip()
    text = REDIRECT.sub(r"\1", text)
    while "#" not in text and ENCODED_HASH.search(text):
        text = unquote(text)
    if "#" in text:
        text = text.partition("#")[2].lstrip("#/")
    elif "://" in text:
        raise LinkError(f"the link {shown(text)} ends before its #, where the world is written")
    while ENCODED_PAIRS.match(text):
        text = unquote(text)
    return TRACKING.sub("", text)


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


def _repairs(fragment: str) -> Iterable[str]:
    """The fragment as it came, and then with every choice of changes undone."""
    texts = dict.fromkeys([fragment])
    for repair in REPAIRS:
        texts |= dict.fromkeys(map(repair, texts))
    return texts


def _checksum(values: Mapping[str, str]) -> str:
    """Six digits that depend on the values alone, not on their order or how they are escaped."""
    pairs = sorted((name, unicodedata.normalize("NFC", value)) for name, value in values.items())
    return hashlib.sha256(json.dumps(pairs).encode()).hexdigest()[:6]
