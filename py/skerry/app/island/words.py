"""What the Island tab says."""

PRESET_NAMES = {
    "highland": "Highland",
    "archipelago": "Archipelago",
    "volcano": "Volcano",
    "atoll": "Atoll",
    "peak": "Peak (one qubit)",
    "ripples": "Ripples (one qubit)",
    "ridge": "Ridge (one qubit)",
    "classic": "Classic (one qubit)",
    "woven": "Woven (classic with tartan)",
    "scattered": "Scattered (classic with tartan)",
    "custom": "Custom (your own gates)",
}

PRESET_NOTES = {
    "highland": "Ranges, glens and lochs, on land shaped by a qubit.",
    "archipelago": "A scatter of islands and skerries in a shallow sea.",
    "volcano": "One great cone, with gullies down its sides.",
    "atoll": "A low ring of land around a lagoon.",
    "peak": "Two rotations make a hill. Only shots use the seed.",
    "ripples": "Six rotations make waves. Only shots use the seed.",
    "ridge": "A random walk drags the peak out into a ridge.",
    "classic": "The original island: valleys between four walkers.",
    "woven": "The classic island, covered in tiles of your tartan.",
    "scattered": "The classic island, strewn with patches of your tartan.",
    "custom": "Every cell runs the gates that you write.",
}

SAMPLING = (
    "With 0 shots the probabilities are exact; otherwise each circuit is run that many times and "
    "counted, as on a real device. Every tab uses these two."
)

STAGE_NAMES = {"qubit": "1 Qubit", "tartan": "2 Tartan", "erosion": "3 Erosion"}

STAGE_NOTES = {
    "qubit": (
        "A circuit. Every cell turns one qubit by angles that depend on where the cell is, "
        "and its chance of reading 1 is the bare landform."
    ),
    "tartan": (
        "A circuit, then classical steps. A few qubits blur a motif into the tartan, and "
        "shuffled copies of that, blended at several scales, warp the coast and raise the ridges."
    ),
    "erosion": "All classical. Rain cuts valleys, hollows fill, and rivers run down to the sea.",
}

ONE_QUBIT = (
    "Every cell turns one qubit by angles that depend on where the cell is. "
    "Its height is the square of its chance of reading 1, and nothing else is added."
)

OVERLAID = (
    "Two circuits: one qubit for each cell makes the classic island, and a few qubits blur a "
    "motif into the tartan. Laying shuffled copies of the one over the other is classical."
)

CLICK_A_CELL = (
    "Click the map, tap it twice or press Enter on it to open the circuit behind that cell."
)

STAGE_SHOWING = {
    "qubit": "This is stage 1 of 3",
    "tartan": "This is stage 2 of 3",
}

NO_3D = {
    "webgl": "3D needs WebGL 2, which is off in this browser. This is the colour map.",
    "download": "3D needs a download that did not arrive. This is the colour map.",
}
