"""Copying the link, and saying truly where it will open."""

from ipaddress import ip_address
from urllib.parse import urlsplit

from skerry.app import browser
from skerry.app.state import State

SAFE_LINK = 4000  # characters that chat and mail programs carry whole
HOW_TO_SHARE = (
    "Others can paste it into any skerry page, or give it to skerry island --link. "
    "For links that open anywhere, host the page and name it with --public-url."
)


def copy_link(state: State) -> None:
    state.run(_copy, state, state.recipe.to_link(), _left_out(state))


def reach(address: str) -> str:
    """Who can open an address: "computer", "network" or "anyone"."""
    host = urlsplit(address).hostname or ""
    try:
        number = ip_address(host)
    except ValueError:
        if host.rpartition(".")[2] == "localhost":
            return "computer"
        return "network" if "." not in host or host.endswith((".local", ".lan")) else "anyone"
    if number.is_loopback or number.is_unspecified:
        return "computer"
    return "anyone" if number.is_global else "network"


def link_warning(length: int) -> str:
    """What to say of a link of this length, starting well before it is too long."""
    if length > SAFE_LINK:
        return (
            f"The link has {length:,} characters, and some chat programs cut one after "
            f"{SAFE_LINK:,}. Nothing is lost here: to share it, send the downloaded PNG, "
            "which holds the link."
        )
    if length > 0.85 * SAFE_LINK:
        return f"The link has {length:,} of the {SAFE_LINK:,} characters that are safe to send."
    return ""


async def _copy(state: State, link: str, left_out: str) -> None:
    address = await browser.site_address() + link
    if not await browser.copy(address):
        state.tell("The browser would not copy the link. Here it is:", address)
        return
    caveats = [left_out, link_warning(len(address))]
    if (where := reach(address)) != "anyone":
        news = f"Link copied, but its address works only on this {where}. {HOW_TO_SHARE}"
    else:
        news = "Link copied." if any(caveats) else "Link copied. It opens this same world anywhere."
    state.tell(" ".join(filter(None, [news, *caveats])))


def _left_out(state: State) -> str:
    if state.unmakeable:
        return "Its settings make no world."
    if state.recipe.mode == "picture":
        return "It holds the settings, but not your photo."
    if state.base_in_use is not None:
        return "It holds the settings, but not your heightmap."
    return ""
