"""Errors in the page's own words."""

import traceback

from skerry.app.world_cache import MAX_SIZE
from skerry.errors import SettingError, SkerryError, short_repr
from skerry.recipe import SETTINGS


def explained(error: Exception) -> Exception | str:
    """What to tell the user of any error. One that nobody foresaw also goes to the console."""
    if isinstance(error, SkerryError):
        return error
    if isinstance(error, MemoryError):
        return "the browser ran out of memory; choose a smaller size"
    traceback.print_exception(error)
    return f"skerry has a fault ({error!r}); reloading the page keeps your world"


def in_words(problem: Exception | str, by_label: bool = False) -> str:
    """A setting is named as in a link, or `by_label`. Its range is the one that the page allows."""
    if not (isinstance(problem, SettingError) and problem.name in SETTINGS):
        return str(problem)
    setting, reason = SETTINGS[problem.name], problem.reason
    if problem.name == "size":
        least, most = setting.bounds
        reason = (
            f"choose a whole number from {least} to {MAX_SIZE}; the command line goes to {most}"
        )
    return f"{setting.label if by_label else problem.name} is {short_repr(problem.value)}; {reason}"
