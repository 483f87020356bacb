"""Taking counts out of a link once its settings no longer give the circuit that ran."""

from dataclasses import replace
from typing import Any

from skerry.circuit_kinds import KINDS
from skerry.errors import SkerryError
from skerry.generators import settings_read
from skerry.hardware.runs import places_of
from skerry.recipe import SETTINGS, Recipe
from skerry.running.measurements import linked_measurement
from skerry.settings import measurement


def without_stale_counts(before: Recipe, after: Recipe) -> tuple[Recipe, str]:
    """`after`, with only the counts that still apply, and a note on any that were taken out."""
    stale = [part for part in measurement.read(after.measured) if _is_stale(before, after, part)]
    if not stale:
        return after, ""
    notes = [
        f"The {part} are no longer the measured ones: this is another world."
        if KINDS[part].is_chain
        else f"The {part} is no longer the measured one: {_reason(before, after, part)}."
        for part in stale
    ]
    notes.append("Those counts have left the link. Undo or Back brings them back.")
    return replace(after, measured=measurement.without(after.measured, stale)), " ".join(notes)


def _is_stale(before: Recipe, after: Recipe, part: str) -> bool:
    """Only its places could judge a chain, so its shots stay until the seed or preset changes."""
    if not KINDS[part].is_chain:
        return not _applies(after, part)
    was_linked = (
        measurement.read(before.measured).get(part) == measurement.read(after.measured)[part]
    )
    return was_linked and (before.preset, before.seed) != (after.preset, after.seed)


def _applies(recipe: Recipe, part: str, **changes: Any) -> bool:
    """Judged on the Island tab, so that a visit to Explore, with its own circuit, loses nothing."""
    try:
        recipe = replace(recipe, mode="island", **changes)
        return linked_measurement(recipe, part, places_of(recipe)) is not None
    except SkerryError:  # such as gates that divide by zero
        return False


def _reason(before: Recipe, after: Recipe, part: str) -> str:
    """The changes that give another circuit alone. A slider's was made in mid-drag."""
    causes = [
        SETTINGS[name].label.lower()
        for name in settings_read(replace(after, mode="island")) + settings_read(after)
        if getattr(before, name) != getattr(after, name)
        if _applies(before, part) and not _applies(before, part, **{name: getattr(after, name)})
    ]
    cause = f"the change of {' and '.join(dict.fromkeys(causes))} gives" if causes else ""
    return f"{cause or 'these settings give'} it another circuit than the one that ran"
