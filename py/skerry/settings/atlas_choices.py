"""How an atlas is drawn and printed, as a few words: `ink, players, fit, a4, 6 pages, 4096 px`."""

import re
from typing import NamedTuple

from skerry.errors import RecipeError, short_repr

PAPERS_MM = {"a4": (210.0, 297.0), "letter": (215.9, 279.4)}
USUAL_PAGES, MOST_PAGES = 4, 16
LEAST_PIXELS, MOST_PIXELS = 16, 8192
SWITCHES = {"ink": "is_ink", "players": "is_for_players", "fit": "is_fitted"}
SYNONYMS = {"black": "ink", "player": "players", "fitted": "fit"}
HOW_TO_WRITE = "choose from ink, players, fit, a4, letter, and numbers such as 6 pages or 4096 px"

_WORD = re.compile(r"(?P<number>\d{1,9})\s*(?P<unit>pages?|px|pixels)\b|[^\s,;+'’]+")


class AtlasChoices(NamedTuple):
    is_ink: bool = False
    is_for_players: bool = False
    is_fitted: bool = False
    paper: str = ""  # with none, a PDF is one sheet of the map's own shape
    pages: int = USUAL_PAGES  # at most
    pixels: int = 0  # across a PNG; 0 follows `size`

    @classmethod
    def read(cls, text: str) -> "AtlasChoices":
        """
        >>> print(AtlasChoices.read("4096px; Players' Ink 9 pages"))
        ink, players, a4, 9 pages, 4096 px
        """
        chosen: dict[str, bool | int | str] = {}
        for found in _WORD.finditer(text.lower()):
            field, value = _meaning(found)
            if chosen.setdefault(field, value) != value:
                raise RecipeError(f"it gives both {chosen[field]} and {value}; choose one")
        if "pages" in chosen:
            chosen.setdefault("paper", "a4")
        return cls(**chosen)  # type: ignore[arg-type]

    def __str__(self) -> str:
        words = [word for word, field in SWITCHES.items() if getattr(self, field)]
        if self.paper:
            words.append(self.paper)
        if self.paper and self.pages != USUAL_PAGES:
            words.append(f"{self.pages} page{'s' * (self.pages > 1)}")
        if self.pixels:
            words.append(f"{self.pixels} px")
        return ", ".join(words)


def tidied(text: str) -> str:
    return str(AtlasChoices.read(text))


def _meaning(found: re.Match[str]) -> tuple[str, bool | int | str]:
    if found["number"]:
        field, least, most = (
            ("pages", 1, MOST_PAGES)
            if found["unit"].startswith("page")
            else ("pixels", LEAST_PIXELS, MOST_PIXELS)
        )
        if not least <= int(found["number"]) <= most:
            raise RecipeError(f"choose {least} to {most} {field}")
        return field, int(found["number"])
    if (word := SYNONYMS.get(found[0], found[0])) in SWITCHES:
        return SWITCHES[word], True
    if word in PAPERS_MM:
        return "paper", word
    raise RecipeError(f"{short_repr(word)} is unknown; {HOW_TO_WRITE}")
