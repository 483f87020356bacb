"""`simulate`: a circuit's results in MicroQiskit's four forms."""

from collections import Counter
from collections.abc import Callable
from functools import partial
from operator import itemgetter
from random import Random
from typing import Any

from skerry.circuits import checks
from skerry.circuits.circuit import QuantumCircuit
from skerry.circuits.gates import Program, unpack
from skerry.errors import CircuitError, short_repr
from skerry.quantum import plain
from skerry.quantum.exact import engine_for

FORMS = ("counts", "memory", "statevector", "probabilities_dict")
MAX_LINE_QUBITS = 160


def simulate(
    qc: QuantumCircuit,
    shots: int = 1024,
    get: str = "counts",
    noise_model: Any = None,
    seed: int | str | None = None,
) -> Any:
    """Run a circuit, and return what `get` names.

    - `"counts"`: how often each bit string was measured, leaving out those that never were.
    - `"memory"`: the bit string of every shot.
    - `"statevector"`: the amplitudes, as [re, im] pairs.
    - `"probabilities_dict"`: the exact probability of all 2ⁿ bit strings.

    `noise_model` is the chance of misreading a qubit: one number, or one for each qubit.
    The same `seed` gives the same shots. The last two forms are exact, and ignore `shots`.
    The first two also take a shallow circuit on a line of up to 160 qubits, and stay exact.

    >>> qc = QuantumCircuit(2)
    >>> qc.x(0)
    >>> qc.measure_all()
    >>> simulate(qc, shots=100)
    {'01': 100}
    >>> simulate(qc, shots=3, get="memory")
    ['01', '01', '01']
    """
    program = unpack(qc)
    if not isinstance(get, str) or get not in FORMS:
        raise CircuitError(f"get is {short_repr(get)}; choose {', '.join(FORMS)}")
    if program.array_angles():
        raise CircuitError("the circuit has array angles; use probabilities() or statevector()")
    if get in ("counts", "memory"):
        shots = checks.whole_number("shots", shots, 1, checks.MAX_SHOTS)
    flips = checks.flip_chances(noise_model, program.num_qubits)
    is_wide = checks.HAS_NUMPY and 2**program.num_qubits > checks.most_amplitudes()
    if is_wide and get in ("counts", "memory"):
        return _shots(qc, program, get, seed, partial(_sample_line, program, flips, shots))
    engine = engine_for(program)
    outcomes = 2**program.num_qubits
    entries = min(shots, outcomes) if get == "counts" else shots if get == "memory" else outcomes
    if entries > checks.MAX_LISTED:
        raise CircuitError(f"{get} would have {entries} entries; the limit is {checks.MAX_LISTED}")

    if get == "statevector":
        return [[value.real, value.imag] for value in map(complex, engine.statevector(program))]
    if get == "probabilities_dict":
        chances = _misread(engine.probabilities(program), flips)
        return {f"{i:0{qc.num_qubits}b}": float(chance) for i, chance in enumerate(chances)}

    def sample(random: Random) -> dict[int, int]:
        return _sample_counts(_misread(engine.probabilities(program), flips), shots, random)

    return _shots(qc, program, get, seed, sample)


def _shots(
    qc: QuantumCircuit,
    program: Program,
    get: str,
    seed: int | str | None,
    sample: Callable[[Random], dict[int, int]],
) -> Any:
    """Counts or memory. `sample` gives the count of each basis state that turned up."""
    if not program.measured:
        raise CircuitError(f"{get} needs a measurement and the circuit has none; add measure_all()")
    random = Random(None if seed is None else str(seed).encode(errors="surrogatepass"))
    counts = _by_output(sample(random), program, qc.num_clbits)
    if get == "counts":
        return counts
    memory = list(Counter(counts).elements())
    random.shuffle(memory)
    return memory


def _misread(chances: Any, flips: list[float]) -> Any:
    if isinstance(chances, list):
        return plain.misread(chances, flips)
    from skerry.portable import shots

    return shots.misread(chances, flips)


def _sample_counts(chances: Any, shots: int, random: Random) -> dict[int, int]:
    if isinstance(chances, list):
        return {i: count for i, count in enumerate(plain.counts(chances, shots, random)) if count}
    import numpy as np

    chances = chances.astype(float, copy=False)
    # Unlike its newer generators, numpy promises never to change RandomState's draws.
    counts = np.random.RandomState(random.getrandbits(32)).multinomial(
        shots, chances / chances.sum()
    )
    (seen,) = counts.nonzero()
    return dict(zip(seen.tolist(), counts[seen].tolist(), strict=True))


def _sample_line(
    program: Program, flips: list[float], shots: int, random: Random
) -> dict[int, int]:
    import numpy as np

    from skerry.quantum.line import Line

    if program.num_qubits > MAX_LINE_QUBITS:
        raise CircuitError(
            f"the circuit has {program.num_qubits} qubits; shots are drawn for up to "
            f"{MAX_LINE_QUBITS} in a shallow line, or 26 qubits in any circuit"
        )
    draws, tally = np.random.RandomState(random.getrandbits(32)), Counter[int]()
    for bits in Line(program).readings(shots, draws):
        misread = bits ^ (draws.random_sample(bits.shape) < flips)
        rows = np.packbits(misread, axis=1, bitorder="little")
        tally.update(int.from_bytes(row.tobytes(), "little") for row in rows)
    return dict(sorted(tally.items()))


def _by_output(tally: dict[int, int], program: Program, num_clbits: int) -> dict[str, int]:
    """Turn basis states into strings of output bits, with bit 0 on the right."""
    zero_digit = program.num_qubits  # one digit more than the qubits need: a 0 for unmeasured bits
    digits = f"0{zero_digit + 1}b"
    pick = itemgetter(
        *(-1 - program.measured.get(bit, zero_digit) for bit in range(num_clbits)[::-1])
    )
    counts: dict[str, int] = {}
    for state, count in tally.items():
        output = "".join(pick(format(state, digits)))
        counts[output] = counts.get(output, 0) + count
    return counts
