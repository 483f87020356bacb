"""What an export says about the realms in it."""

from collections.abc import Mapping, Sequence
from typing import Any

from skerry.errors import counted


def realm_notes(features: Sequence[Mapping[str, Any]]) -> list[str]:
    if not (count := sum(each["properties"]["kind"] == "realm" for each in features)):
        return []
    return [
        f"It has {counted(count, 'realm')}, from one shot of a circuit with a qubit for each town; "
        "realm_shot draws another map. A realm's cloth and shuffle are the settings of its tartan."
    ]
