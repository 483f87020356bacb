"""Opening a file that holds a link. The readers load on first use."""

from skerry.app.files import File, Reopened
from skerry.app.state import State
from skerry.app.world_cache import within_limit
from skerry.errors import LinkError, SkerryError
from skerry.generation import generate
from skerry.generators import shaping
from skerry.recipe import Recipe


def carries_link(data: bytes) -> bool:
    """Whether a file opens a world. A blurred photo has a link too, but is only a picture."""
    from skerry.files.stamps import stamp_in

    try:
        link = stamp_in(data, "").link
    except LinkError:
        return False
    try:
        return not data.startswith(b"\x89PNG") or Recipe.from_link(link).mode != "picture"
    except SkerryError:  # reopening says what is wrong with it
        return True


def reopen(state: State, name: str, data: bytes) -> None:
    """Open the world that a file was exported from, or say what more that needs."""
    from skerry.files.stamps import stamp_in
    from skerry.library import matching
    from skerry.recipe.ignored import ignored_in_link

    try:
        stamp = stamp_in(data, name)
    except LinkError as error:
        raise LinkError(
            f"{error}. A photo goes on the Picture tab, a drawing of an island on the Island tab, "
            "and a heightmap under Your own heightmap."
        ) from error
    export = Reopened(name, data, stamp, within_limit(Recipe.from_link(stamp.link)))
    before = state.files.heightmap
    is_found, heightmap = True, before
    if matching.may_need_heightmap(export.recipe):
        is_found, heightmap = _heightmap_of(export, state)
    if not state.use_files(state.files._replace(heightmap=heightmap), **vars(export.recipe)):
        return
    state.awaiting_heightmap = None if is_found else export
    if not is_found:
        wrong = f" {matching.wrong_heightmap('It', stamp, before.name)}" if before else ""
        state.fail(
            f"{matching.heightmap_needed(name, stamp)}.{wrong} Its settings are open: "
            "choose the file under Your own heightmap."
        )
        return
    news = [f"Opened the world in {name}.", *ignored_in_link(stamp.link)]
    if heightmap and heightmap != before:
        news.append(f"It was made from your heightmap {heightmap.name}, which is in use again.")
    elif heightmap != before:
        news.append("It was made without your heightmap, which is no longer in use.")
    state.tell(" ".join(news))


async def check_heightmap(state: State) -> None:
    """Say whether the heightmap just given is the one that a reopened file asked for."""
    from skerry.library import matching

    export, given = state.awaiting_heightmap, state.files.heightmap
    if not (export and given and shaping(export.recipe) == shaping(state.recipe)):
        return
    world = await state.world_of(export.recipe, state.base_in_use)
    if given != state.files.heightmap:
        return
    if matching.shows(export.data, export.stamp, world):
        state.awaiting_heightmap = None
        state.tell(f"This is the world in {export.name}.")
    else:
        wrong = matching.wrong_heightmap(export.name, export.stamp, given.name)
        state.tell(f"{wrong} The map shows another world.")


def _heightmap_of(export: Reopened, state: State) -> tuple[bool, File | None]:
    """Whether the file's world can be made here, and from which heightmap if it needs one."""
    from skerry.library import matching

    for file in dict.fromkeys([state.files.heightmap, None, *state.heightmaps.files()]):
        heightmap = state.heightmaps.get(file)
        world = generate(export.recipe, heightmap.base_for(export.recipe) if heightmap else None)
        if matching.shows(export.data, export.stamp, world):
            return True, file if heightmap else None
    return False, None
