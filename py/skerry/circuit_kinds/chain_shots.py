"""A chain's shots in a link: the first few whole, and all of them as a tally for each link.

A device returns each shot as a number whose bit q is qubit q. If it measured along x and y as well
as z, the bits above those say which: 0 for z, 1 for x and 2 for y.
"""

import struct
from collections.abc import Sequence

import numpy as np

from skerry.circuit_kinds.counts import pack_counts, unpack_counts
from skerry.circuits.circuit import QuantumCircuit
from skerry.generators.family import Outcome
from skerry.settings.measurement import Measurement

HEADER = struct.Struct("<HBH")  # the numbers of qubits, of bases and of whole shots
KEPT_BITS, KEPT_SHOTS = 12_800, 256  # at most; the first take about 2,100 characters


def pack_shots(shots: Sequence[int], circuit: QuantumCircuit) -> bytes:
    qubits = circuit.num_qubits
    rows = b"".join(shot.to_bytes(qubits // 8 + 2, "little") for shot in shots)
    bytes_by_shot = np.frombuffer(rows, np.uint8).reshape(len(shots), -1)
    bits = np.unpackbits(bytes_by_shot, axis=1, count=qubits, bitorder="little")
    bases = np.array([shot >> qubits for shot in shots])
    disagreeing = bits[:, 1:] != bits[:, :-1]
    tally = np.array([disagreeing[bases == each].sum(axis=0) for each in range(bases.max() + 1)])
    kept = bits[bases == 0][: min(KEPT_BITS // qubits, KEPT_SHOTS)]
    header = HEADER.pack(qubits, len(tally), len(kept))
    return header + np.packbits(kept).tobytes() + pack_counts(tally.ravel().tolist(), circuit)


def unpack_shots(measured: Measurement) -> Outcome:
    if len(packed := measured.packed) < HEADER.size:
        raise ValueError("the shots have no header")
    qubits, bases, kept = HEADER.unpack_from(packed)
    end = HEADER.size + (qubits * kept + 7) // 8
    tally = unpack_counts(packed[end:], bases * qubits)
    if not (qubits and kept and bases in (1, 3)) or tally.max(initial=0) > measured.shots:
        raise ValueError("these are not the shots of a chain")
    bits = np.unpackbits(np.frombuffer(packed[HEADER.size : end], np.uint8), count=qubits * kept)
    chances = tally.reshape(bases, qubits - 1) / measured.shots
    return Outcome(chances, measured.shots, measured.source, bits.reshape(kept, qubits) == 1)
