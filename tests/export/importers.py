"""What Unity, Unreal and Terrain3D make of an export, given the numbers in its notes."""

import re


def typed(result, field):
    """The numbers that the notes give for one field of the import dialog."""
    (line,) = (note for note in result.notes if note.startswith(f"  {field}:"))
    value = line.partition(":")[2].partition("(")[0]
    return [float(number) for number in re.findall(r"-?[\d.]+", value)]
