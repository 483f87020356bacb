"""The address at which other people can open the page."""

from urllib.parse import urlsplit

from skerry.errors import BuildError, short_repr


def checked_public_url(typed: str | None) -> str | None:
    """The address, ready for a link to be appended. Nothing typed is None.

    A link that was pasted with it is dropped.
    """
    address = (typed or "").strip()
    if not address:
        return None
    problem = BuildError(
        f"the public URL is {short_repr(typed)}; give an http or https address, "
        "such as https://you.github.io/skerry/"
    )
    try:
        url = urlsplit(address)
        is_valid = url.scheme in ("http", "https") and url.hostname and url.port != 0
    except ValueError:
        raise problem from None
    if url.username is not None:
        raise BuildError("the public URL holds a user name, which every link would show; remove it")
    if not is_valid or len(address.split()) > 1:
        raise problem
    return url._replace(path=url.path or "/", fragment="").geturl()
