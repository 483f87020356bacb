"""File names that work everywhere."""

import hashlib
import re
import unicodedata
from pathlib import PurePath

from skerry.generators import has_tiles
from skerry.recipe import Recipe
from skerry.settings.tiles import WHOLE_MAP

_STEM_BYTES = 96  # of the usual 255, leaving room for a prefix, a companion's role and an ending
_WINDOWS_DEVICE = re.compile(r"con|prn|aux|nul|(com|lpt)[\d¹²³]", re.IGNORECASE)


def safe_name(seed: str) -> str:
    """A file-name stem from any text: its letters and numbers in any script, joined by hyphens."""
    kept = " "
    for character in unicodedata.normalize("NFC", seed):
        # Vowel signs and accents belong to the letter before them.
        marks_a_letter = unicodedata.category(character)[0] == "M" and kept[-1] != " "
        kept += character if character.isalnum() or marks_a_letter else " "
    stem = "-".join(kept.split()).encode()[:_STEM_BYTES].decode(errors="ignore").rstrip("-")
    if _WINDOWS_DEVICE.fullmatch(stem):
        return f"{stem}-world"
    return stem or "world"


def seed_name(seed: str) -> str:
    """Plain words name a file as they are. Any other seed adds digits, to keep it apart.

    >>> seed_name("Isle of Skye"), seed_name("5"), seed_name("-5")
    ('Isle-of-Skye', '5', '5_37aa1ccf')
    """
    stem = safe_name(seed)
    if stem == seed.replace(" ", "-"):
        return stem
    return f"{stem}_{hashlib.sha256(seed.encode()).hexdigest()[:8]}"


def tile_suffix(tile: str) -> str:
    """What a tile adds to a file's stem. Underscores leave the hyphen free for a minus sign.

    >>> tile_suffix("2/-1/3")
    '_2_-1_3'
    """
    return f"_{tile.replace('/', '_')}"


def world_name(recipe: Recipe) -> str:
    """Its seed, and its tile unless that is the whole map.

    >>> world_name(Recipe(seed="arran")), world_name(Recipe(preset="isle", tile="1/0/1"))
    ('arran', 'skerry_1_0_1')
    """
    is_tile = recipe.tile != WHOLE_MAP and has_tiles(recipe)
    return seed_name(recipe.seed) + (tile_suffix(recipe.tile) if is_tile else "")


def in_command(name: str) -> str:
    """A file's name for a command that any shell will take as it stands, or else a placeholder.

    >>> in_command("my dem (2).tif"), in_command("$(rm x).tif")
    ('"my dem (2).tif"', 'FILE')
    """
    return f'"{name}"' if re.fullmatch(r"\w[\w .,()+-]*", name) else "FILE"


def companion(name: str, role: str) -> str:
    """The name of a file that lies beside the main one.

    >>> companion("arran.raw", "unity-colour.png")
    'arran-unity-colour.png'
    """
    return f"{PurePath(name).stem}-{role}"
