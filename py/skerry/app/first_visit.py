"""What the page opens when its address has no link."""

from skerry.recipe import SETTINGS, Recipe

NEWEST_EDITION = int(SETTINGS["edition"].choices[-1])

# Not the default recipe, which links leave unsaid and so can never change. A twill's long
# ridges show best that the land is woven, and this seed has borders between its realms.
FIRST_VISIT = Recipe(preset="isle", edition=NEWEST_EDITION, weave="twill", seed="eigg")
