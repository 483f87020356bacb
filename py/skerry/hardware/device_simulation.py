"""Sample a plan under a device's calibrated noise, with Aer.

A noise model of the whole device takes many seconds to build, and a sweep is too wide for any
memory. So each group of coupled qubits runs alone, on a device cut down to those qubits.
"""

from collections.abc import Callable, Iterator
from typing import Any, NoReturn

import numpy as np
import rustworkx
from qiskit import QuantumCircuit
from qiskit.primitives import BitArray
from qiskit.providers import BackendV2, Options
from qiskit.transpiler import Target
from qiskit_aer import AerSimulator
from qiskit_aer.noise import NoiseModel

from skerry.hardware.chain_simulation import sample_chain
from skerry.hardware.plan import Plan

NOISY_GATES = ("cz", "sx", "x", "rz", "measure")


def sample(
    plan: Plan, target: Target, seed: int | None = None, wanted: Callable[[], bool] = lambda: True
) -> BitArray | None:
    """Return noisy shots, or None as soon as `wanted()` is false."""
    rng = np.random.default_rng(seed)
    if plan.chain:
        return sample_chain(plan.chain, plan.circuit, plan.shots, target, rng, wanted)
    angles = np.empty((1, 0)) if plan.angles is None else plan.angles
    columns = dict(zip(plan.circuit.parameters, angles.T.tolist(), strict=True))
    bits = np.zeros((len(angles), plan.shots, plan.circuit.num_clbits), dtype=bool)
    for qubits, clbits, part in _independent_groups(plan.circuit):
        if not wanted():
            return None
        simulator = AerSimulator(noise_model=NoiseModel.from_backend(_SubDevice(target, qubits)))
        rows = [{parameter: columns[parameter] for parameter in part.parameters}]
        result = simulator.run(
            part,
            parameter_binds=rows if part.parameters else None,
            shots=plan.shots,
            seed_simulator=int(rng.integers(2**31)),
            max_parallel_threads=1,
        ).result()
        for row in range(len(angles)):
            counts = result.data(row if part.parameters else 0)["counts"]
            states = np.repeat([int(state, 16) for state in counts], list(counts.values()))
            bits[row][:, clbits] = rng.permutation(states)[:, None] >> np.arange(len(clbits)) & 1
    return BitArray.from_bool_array(bits, order="little")


def _independent_groups(
    circuit: QuantumCircuit,
) -> Iterator[tuple[list[int], list[int], QuantumCircuit]]:
    """Split a circuit into groups that never interact: their qubits, their bits, their circuit."""
    steps = [
        (
            step.operation,
            [circuit.find_bit(qubit).index for qubit in step.qubits],
            [circuit.find_bit(clbit).index for clbit in step.clbits],
        )
        for step in circuit.data
        if step.name != "barrier"
    ]
    couplings: rustworkx.PyGraph[Any, Any] = rustworkx.PyGraph()
    couplings.extend_from_edge_list([(qubits[0], qubits[-1]) for _, qubits, _ in steps])
    for group in rustworkx.connected_components(couplings):
        own = [step for step in steps if step[1][0] in group]
        qubits, clbits = sorted(group), sorted({clbit for *_, bits in own for clbit in bits})
        if clbits:
            part = QuantumCircuit(len(qubits), len(clbits))
            for operation, on, into in own:
                part.append(operation, [*map(qubits.index, on)], [*map(clbits.index, into)])
            yield qubits, clbits, part


class _SubDevice(BackendV2):  # type: ignore[misc]
    """Some qubits of a device, renumbered from 0, with their calibration. Aer needs a backend."""

    max_circuits = None

    def __init__(self, device: Target, qubits: list[int]) -> None:
        super().__init__(name="patch")
        properties = [device.qubit_properties[qubit] for qubit in qubits]
        self._target = Target(num_qubits=len(qubits), dt=device.dt, qubit_properties=properties)
        for name in NOISY_GATES:
            calibration = {
                tuple(map(qubits.index, on)): figures
                for on, figures in device[name].items()
                if set(on) <= set(qubits)
            }
            if calibration:
                self._target.add_instruction(device.operation_from_name(name), calibration)

    @property
    def target(self) -> Target:
        return self._target

    @classmethod
    def _default_options(cls) -> Options:
        return Options()

    def run(self, *_: Any, **__: Any) -> NoReturn:
        raise NotImplementedError("a sub-device only describes noise")
