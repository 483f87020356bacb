"""The Tartan tab's longer texts."""

from skerry.circuits.gates import GATES
from skerry.settings.drawings import RUNES
from skerry.settings.gate_text import MAX_GATES
from skerry.settings.weave_text import MAX_APPLIED

MOTIF_NAMES = {
    "random": "Random cells",
    "face": "Face",
    "checkerboard": "Checkerboard",
    **{rune: f"Rune {number}" for number, rune in enumerate(RUNES, 1)},
    "painted": "Custom cells",
}

PAINT_HERE = (
    "Paint on this motif. It becomes a state of {qubits} qubits, and the weave's gates "
    "spread it into cloth."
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

WEAVE_FOLD = "Weave: twill, argyle and more"
OWN_WEAVE = "Gates of your own, which the link keeps."
SHUFFLED_WEAVE = "Your shuffle then mixes row and column qubits, which changes the look."
PLAIDS = (
    "A plaid is one pattern of rows times one of columns, and each bar is a plaid's amplitude in "
    "the exact state. A laptop works all this out: there is no quantum advantage."
)
WEAVE_SYNTAX = """\
ry(angle) rows      each qubit of a half
h all               every qubit
x cols[0]           one: 0 is the coarsest
cx rows cols        each pair
cz rows[0] cols[1:] one with several"""
WEAVE_LIMITS = (
    f"Up to {MAX_GATES} of {', '.join(GATES)}, making up to {MAX_APPLIED} in the diagram. "
    "In an angle, angle is the slider, i the qubit's number and n the qubits in a half."
)

COLOURS = "From the lowest cells to the highest. Dark to light shows the pattern best."
