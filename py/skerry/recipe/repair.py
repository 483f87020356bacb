"""Undoing what chat and mail programs do to links: they wrap, break and re-encode them."""

import re
from collections.abc import Callable, Iterable
from urllib.parse import unquote

from skerry.errors import LinkError, short_repr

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


def fragment_of(link: str) -> str:
    """The part after the #, without what is certainly no part of the link."""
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
        raise LinkError(
            f"the link {short_repr(text)} ends before its #, where the world is written"
        )
    while ENCODED_PAIRS.match(text):
        text = unquote(text)
    return TRACKING.sub("", text)


def candidates(fragment: str) -> Iterable[str]:
    """The fragment as it came, and then with every choice of changes undone."""
    texts = dict.fromkeys([fragment])
    for repair in REPAIRS:
        texts |= dict.fromkeys(map(repair, texts))
    return texts
