"""Errors in the page's own words."""

from skerry.app.world_cache import MAX_SIZE
from skerry.errors import SettingError, short_repr
from skerry.recipe import SETTINGS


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
