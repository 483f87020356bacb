"""Seeds that a person can say and remember."""

import random

STARTS = "ar bar bern col dun ei fa glen gru hal is jur kil lis mor nor or pab ron san tir ul va"
MIDDLES = "a an bo da en er i ka la li ma na o ra ri sa ta u va ve"
ENDS = "ay by dale ey firth holm ish land more ness ra say sker vaig voe wick"


def random_seed(dice: random.Random | None = None) -> str:
    """A made-up name from the northern isles."""
    choose = (dice or random).choice
    return "".join(choose(syllables.split()) for syllables in (STARTS, MIDDLES, ENDS))
