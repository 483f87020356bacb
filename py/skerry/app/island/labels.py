"""The Island tab's longer texts."""

# By the family's folder. A family that is not here has its folder's name.
PRESET_GROUPS = {
    "landscape": "Landscapes: paint them and zoom in",
    "natural": "Natural islands",
    "one_qubit": "One qubit",
    "overlay": "Under a tartan",
}

SAMPLING = (
    "With 0 shots the probabilities are exact; otherwise each circuit is run that many times and "
    "counted, as on a real device. Every tab uses these two."
)

OLD_EDITION = "This land is of edition 1. In edition 2, the cloth is its bedrock."
BEDROCK = (
    "The weave's circuit makes a cloth, and the cloth is the hardness of the rock. "
    "The Bedrock view shows it."
)
PLAY = "The angle sweeps, and interference moves the mountains."
MOTIF_IS_WOVEN = (
    "The weave spreads each cell that you paint into threads of hard rock, and the strike turns "
    "them. The bare motif raises hills just where you paint."
)
MOTIF_IS_BARE = "Each cell that you paint raises hills where it lies. Play spreads them again."

CLICK_A_CELL = (
    "To open the circuit behind a cell, click it or press Enter. With a finger, tap it, and "
    "tap it again after a moment."
)

PAINT = "These brushes act through the qubits: a stroke turns the qubit of each cell under it."
SCULPT = "It is classical, and gets finer as you zoom in."
SCULPTING_BRUSHES = {
    "level": "Level makes flat, dry ground.",
    "lake": "Lake makes level water at any height, with an outlet.",
    "river": "River cuts along your stroke, and runs on to the sea.",
    "cliff": "Cliff makes a face too steep to walk. A river that crosses it falls.",
    "erase": "Erase rubs out the strokes under it.",
}
PLACES = (
    "Click the map to add one. Drag any place to move it, or click it to rename or remove it. "
    "Places are classical, and change no height."
)

NOT_FOR_THIS_PRESET = (
    "{here} takes no {setting}. {there} is the nearest that does, and keeps your seed."
)
NEEDS_EDITION_2 = "These tools need edition 2, which makes other land from your seed and paint."
NO_PAINT_ON_HEIGHTMAP = "Paint turns qubits, and your own heightmap has none."
PAINT_IS_FULL = (
    "The link can hold no more strokes, so the brushes are off. All so far are kept. "
    "Undo some, or clear the paint."
)

NO_3D = {
    "webgl": "3D needs WebGL 2, which is off in this browser. This is the colour map.",
    "download": "3D needs a download that did not arrive. This is the colour map.",
}

# By what has taken the place of the seed's island.
LAND_IS_IDLE = {
    "heightmap": "Your heightmap decides how much land there is. Sea level moves its shore.",
    "picture": "Your picture decides how much land there is. Sea level moves its shore.",
    "sea": "On the open sea, your strokes decide how much land there is.",
}

ATLAS_OF_VIEW = "This atlas is of the part in view"
TILE_IN_3D = "3D shows a whole tile, not the part in view"
