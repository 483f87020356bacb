"""What the page opens when its address has no link."""

from skerry.recipe import Recipe

# Not the default recipe, which links leave unsaid and so can never change.
FIRST_VISIT = Recipe(preset="isle")
