"""A guided tour. No two stops share a circuit, so the link alone says where the visitor is."""

from typing import NamedTuple

from skerry.app import gate_list


class Stop(NamedTuple):
    gates: str
    title: str
    lesson: str


# fmt: off
STOPS = (
    Stop("", "A fresh qubit",
         "A qubit starts at the top of the sphere, in state 0: measured along z it always reads 0, "
         "while x and y are tosses of a coin."),
    Stop("x", "Flip it",
         "The x gate is half a turn about the x axis, so the state lands at the bottom and z "
         "always reads 1."),
    Stop("x x", "Flip it back",
         "A second half turn brings it home: every gate can be undone."),
    Stop("h", "Superposition",
         "The h gate takes the state to the equator, where z is a coin toss but x is certain."),
    Stop("x h", "The other superposition",
         "Flip first, and z looks just the same while x reads 1 every time, so a superposition is "
         "more than not knowing."),
    Stop("x h ry(-pi/2)", "From chance to certainty",
         "A quarter turn about y takes that coin toss to a certain 1, which no shaking of a real "
         "coin could do."),
    Stop("ry(pi/2)", "Another road",
         "A quarter turn about y ends where h did, and no measurement can tell which road the "
         "state took."),
    Stop("ry(pi/4)", "Halfway there",
         "Stop halfway, and x and z each read 0 about 85 times in 100: certainty is shared out "
         "between the axes."),
    Stop("rx(-pi/8)", "A small turn",
         "A small turn about x leans the state towards y, and a few 1s creep into z."),
    Stop("rx(-pi/4)", "Twice as far",
         "Twice the angle takes P(1) along z from 0.038 to 0.146, because it is sin² of half the "
         "angle. The counts scatter around those dashes."),
    Stop("rx(-pi/2)", "All the way to y",
         "After a quarter turn y is certain, and z has given up all that it knew."),
    Stop("rx(pi/4)", "The other way round",
         "Turn the other way, and y reads 1 about 85 times in 100 while z does so about 15 times."),
    Stop("rx(pi)", "Half a turn",
         "Keep turning to π and you have made the x gate out of a rotation."),
    Stop("ry(pi/2) rz(pi/4)", "Phase",
         "A turn about z slides the state along the equator: z notices nothing, but x and y do."),
    Stop("ry(pi/2) rz(pi/2)", "From x to y",
         "A quarter turn about z hands all the certainty from x to y; now try gates of your own, "
         "or click an island to see the turns that made it."),
)
# fmt: on

_STOP_NUMBERS = {tuple(gate_list.read(stop.gates)): number for number, stop in enumerate(STOPS)}


def stop_number(gates: str) -> int | None:
    """Which stop shows this circuit, however its angles are spelled."""
    return _STOP_NUMBERS.get(tuple(gate_list.read(gates)))
