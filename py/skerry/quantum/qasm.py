"""A circuit as OpenQASM 3."""

from skerry.circuits.circuit import QuantumCircuit
from skerry.circuits.gates import Program, unpack
from skerry.errors import CircuitError
from skerry.quantum.preparation import prepare

MAX_PREPARED_QUBITS = 16
RZZ = "gate rzz(theta) a, b { cx a, b; rz(theta) b; cx a, b; }"  # stdgates.inc has none


def to_qasm(qc: QuantumCircuit) -> str:
    """The circuit as OpenQASM 3, which has no `initialize`: that is spelled out in gates.

    >>> qc = QuantumCircuit(1)
    >>> qc.rx(0.5, 0)
    >>> print(to_qasm(qc), end="")
    OPENQASM 3.0;
    include "stdgates.inc";
    qubit[1] q;
    rx(0.5) q[0];
    """
    program = unpack_for_text(qc, "OpenQASM")
    preparation, phase = prepare(list(map(complex, program.amplitudes)), program.order)

    header = ["OPENQASM 3.0;", 'include "stdgates.inc";']
    if any(gate.name == "rzz" for gate in program.gates):
        header.append(RZZ)
    lines = [f"qubit[{qc.num_qubits}] q"]
    if qc.num_clbits:
        lines.append(f"bit[{qc.num_clbits}] c")
    if phase:
        lines.append(f"gphase({phase!r})")
    for name, qubits, angle in preparation + program.gates:
        operation = name if angle is None else f"{name}({angle!r})"
        lines.append(f"{operation} " + ", ".join(f"q[{qubit}]" for qubit in qubits))
    lines += [f"c[{bit}] = measure q[{qubit}]" for bit, qubit in program.measured.items()]
    return "\n".join([*header, *(f"{line};" for line in lines), ""])


def unpack_for_text(qc: QuantumCircuit, language: str) -> Program:
    """The parsed circuit, if it can be written out in another language."""
    program = unpack(qc)
    if program.array_angles():
        raise CircuitError(f"the circuit has array angles; {language} takes one number for each")
    if len(program.order) > MAX_PREPARED_QUBITS:
        raise CircuitError(
            f"the circuit initializes {len(program.order)} qubits; "
            f"{language} is written for up to {MAX_PREPARED_QUBITS}"
        )
    return program
