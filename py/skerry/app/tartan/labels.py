"""The Tartan tab's longer texts."""

from skerry.settings.drawings import RUNES

MOTIF_NAMES = {
    "random": "Random cells",
    "face": "Face",
    "checkerboard": "Checkerboard",
    **{rune: f"Rune {number}" for number, rune in enumerate(RUNES, 1)},
    "painted": "Custom cells",
}

PAINT_HERE = (
    "Paint on this motif. It becomes a state of {qubits} qubits, and turning each by the angle "
    "spreads it into the tartan."
)
EMPTY = "The motif is empty. Paint a cell to start a tartan."
COLLAPSING = (
    "These 32 cells are the bit strings of odd parity. Towards π/2 their amplitudes cancel."
)
COLLAPSED = "At π/2 all cancels but 000000 and 111111: a GHZ state."

SHAPES_ISLAND = "This is the tartan that shapes your island: change it, and the land changes."
NOT_ON_ISLAND = (
    "This tartan shapes the natural and woven islands. Yours is made of one qubit alone, so the "
    "button switches it to Woven."
)

RUNE_NOTE = (
    "Seven glyphs, turned by π/32 above and π/8 below. They are invented in the spirit of the "
    "Anglo-Saxon Ædwen Brooch, and are no facsimiles."
)

COMPARISON = (
    "The same motif, averaged with its surroundings again and again: no qubits. Averaging can "
    "only smear. A tartan's amplitudes also reach far cells, one bit away, and can cancel."
)

SAMPLING = (
    "With 0 shots the probabilities are exact; otherwise the circuit is run that many times and "
    "counted. Noise is the chance that each qubit is misread."
)
SEED = "The seed picks random cells, shuffles and shots. It is the island's seed too."

TEXTURE = (
    "Four copies, edge to edge. The PNG tiles like this at any size: slide to one, or type it. "
    "The island has the same size."
)
