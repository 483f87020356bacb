"""Opening a file that holds a link. The readers load on first use."""

from skerry.app.state import State
from skerry.errors import LinkError
from skerry.generation import generate
from skerry.recipe import Recipe


def carries_link(data: bytes) -> bool:
    from skerry.export.stamps import stamp_in

    try:
        stamp_in(data, "")
    except LinkError:
        return False
    return True


def reopen(state: State, name: str, data: bytes) -> None:
    """Open the world that a file was exported from, or say what more that needs."""
    from skerry import matching
    from skerry.export.stamps import stamp_in
    from skerry.recipe.ignored import ignored_in_link

    try:
        stamp = stamp_in(data, name)
    except LinkError as error:
        raise LinkError(
            f"{error}. A photo goes on the Picture tab, a drawing of an island on the Island tab, "
            "and a heightmap under Your own heightmap."
        ) from error
    recipe = Recipe.from_link(stamp.link)
    if not state.change(**vars(recipe)):
        return
    news = [f"Opened the world in {name}.", *ignored_in_link(stamp.link)]
    if matching.may_need_heightmap(recipe):
        bases = [None] if state.base is None else [state.base, None]
        fitting = [base for base in bases if matching.shows(data, stamp, generate(recipe, base))]
        if not fitting:
            state.fail(
                f"{matching.heightmap_needed(name, stamp)}. Its settings are open: "
                "choose the file under Your own heightmap."
            )
            return
        if fitting[0] is not state.base:
            state.use_base(None)
            news.append("It was made without your heightmap, which is no longer in use.")
    state.tell(" ".join(news))
