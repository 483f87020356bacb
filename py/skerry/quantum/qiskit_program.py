"""A circuit as the text of a Qiskit program. Only gate names and numbers are written into it."""

from skerry.circuits.circuit import QuantumCircuit
from skerry.circuits.gates import Program
from skerry.quantum.qasm import unpack_for_text

RUN_EXACTLY = [
    "for bits, probability in Statevector(qc).probabilities_dict().items():",
    "    print(bits, probability)",
]
RUN_SHOTS = [
    "result = StatevectorSampler().run([qc], shots=1024).result()",
    "for bits, count in sorted(result[0].data.c.get_counts().items()):",
    "    print(bits, count)",
]


def to_qiskit_program(qc: QuantumCircuit) -> str:
    """A program that builds the circuit as `qc`, runs it and prints the outcomes.

    >>> qc = QuantumCircuit(1)
    >>> qc.rx(0.5, 0)
    >>> print(to_qiskit_program(qc), end="")
    from qiskit import QuantumCircuit
    from qiskit.quantum_info import Statevector
    <BLANKLINE>
    qc = QuantumCircuit(1)
    qc.rx(0.5, 0)
    <BLANKLINE>
    for bits, probability in Statevector(qc).probabilities_dict().items():
        print(bits, probability)
    """
    program = unpack_for_text(qc, "a Qiskit program")
    imports = [
        "from qiskit import QuantumCircuit",
        "from qiskit.primitives import StatevectorSampler"
        if program.measured
        else "from qiskit.quantum_info import Statevector",
    ]
    bits = f", {qc.num_clbits}" if qc.num_clbits else ""
    lines = [f"qc = QuantumCircuit({qc.num_qubits}{bits})", *_preparation(program)]
    for name, qubits, angle in program.gates:
        arguments = qubits if angle is None else (float(angle), *qubits)
        lines.append(f"qc.{name}({', '.join(map(repr, arguments))})")
    lines += [f"qc.measure({qubit}, {bit})" for bit, qubit in program.measured.items()]
    run = RUN_SHOTS if program.measured else RUN_EXACTLY
    return "\n".join([*imports, "", *lines, "", *run, ""])


def _preparation(program: Program) -> list[str]:
    """Most of a motif's amplitudes are 0, so only the others are listed."""
    if not program.order:
        return []
    amplitudes = [
        f"state[{index}] = {value if value.imag else value.real!r}"
        for index, value in enumerate(map(complex, program.amplitudes))
        if value
    ]
    return [
        f"state = [0.0] * {2 ** len(program.order)}",
        *amplitudes,
        f"qc.initialize(state, {list(program.order)}, normalize=True)",
    ]
