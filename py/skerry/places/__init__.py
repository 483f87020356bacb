"""What is worked out from finished ground, all of it classically. It changes no height.

Places: `land` surveys one island. `waters`, `peaks`, `towns` and `roads` find its places, and
`gazetteer` gives them their `names` and then the user's (`renaming`). `features` and the atlas
show what the gazetteer hands them. Links depend on these places, so they never change.

Cover: `biomes` and `cover` say what grows where, and `scatter` places each tree and boulder.

`units` says what a metre is here.
"""
