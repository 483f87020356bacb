"""From an order to exactly what a device runs, and from the bits it returns to counts."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray
from qiskit import QuantumCircuit
from qiskit.primitives import BitArray
from qiskit.transpiler import Target

from skerry.circuit_kinds.chain_counts import chain_counts
from skerry.errors import HardwareError, counted
from skerry.hardware.calibration import (
    JOB_OVERHEAD,
    USUAL_REP_DELAY,
    can_route,
    duration_of,
    working_part,
)
from skerry.hardware.chain import LaidChain, lay_chain
from skerry.hardware.compiler import compile_circuit, two_qubit_gates
from skerry.hardware.preparation import Search
from skerry.hardware.sweep import sweep
from skerry.hardware.wire import (
    MAX_EXECUTIONS,
    MAX_TWO_QUBIT_GATES,
    Backend,
    Estimate,
    Job,
    Order,
)
from skerry.settings.measurement import digest


@dataclass(frozen=True)
class Plan:
    circuit: QuantumCircuit  # native gates on physical qubits
    angles: NDArray[np.float64] | None  # [row, parameter], for a sweep
    shots: int
    period: float = USUAL_REP_DELAY  # seconds from one execution to the next
    chain: LaidChain | None = None

    @property
    def executions(self) -> int:
        return self.shots * (1 if self.angles is None else len(self.angles))

    @property
    def seconds(self) -> float:
        """IBM's formula for the time that a job is charged."""
        return JOB_OVERHEAD + self.period * self.executions

    def estimate(self, backend: Backend, seconds_left: float | None) -> Estimate:
        return Estimate(
            backend=backend.name,
            source=backend.source,
            queue=backend.queue,
            qubits=self.circuit.num_clbits,
            two_qubit_gates=two_qubit_gates(self.circuit),
            executions=self.executions,
            seconds=round(self.seconds, 1),
            seconds_left=seconds_left,
        )


def make_plan(
    order: Order,
    target: Target,
    max_seconds: int,
    rep_delay: float = USUAL_REP_DELAY,
    search: Search | None = None,
) -> Plan:
    """Compile an order and check it against the limits, since IBM's client checks nothing."""
    circuit, cells = order.circuit.build(), order.circuit.cells
    target = working_part(target)
    chain = None
    if bases := order.circuit.bases:
        native, angles, chain = lay_chain(circuit, bases, target)
    elif cells is None:
        if not can_route(target, circuit.num_qubits):
            raise HardwareError("too few qubits of this device work today; choose another")
        native, angles = compile_circuit(circuit, target, search), None
    else:
        native, angles = sweep(circuit, cells, target)
    plan = Plan(native, angles, order.shots, rep_delay + duration_of(native, target), chain)
    # This comes back with the result, so that a job's id is enough to rebuild its world.
    plan.circuit.metadata = {"link": order.link, "cells": cells}
    if order.circuit.whole_shots:
        plan.circuit.metadata["whole_shots"] = True
    if chain:
        plan.circuit.metadata["chain"] = digest(circuit)

    # An error in a chain spoils only the links around it, so its depth is limited instead.
    if not chain and (gates := two_qubit_gates(plan.circuit)) > MAX_TWO_QUBIT_GATES:
        raise HardwareError(
            f"the circuit needs {gates:,} two-qubit gates, and past {MAX_TWO_QUBIT_GATES:,} "
            "a device returns only noise; paint fewer cells"
        )
    if plan.executions > MAX_EXECUTIONS:
        raise HardwareError(
            f"the run needs {plan.executions:,} executions; "
            f"take fewer shots, to stay within {MAX_EXECUTIONS:,}"
        )
    if plan.seconds > max_seconds:
        most = int(plan.shots * (max_seconds - JOB_OVERHEAD) / (plan.seconds - JOB_OVERHEAD))
        slow = "choose a faster device, " if rep_delay > 2 * USUAL_REP_DELAY else ""
        raise HardwareError(
            f"the run needs about {plan.seconds:.1f} QPU seconds and the cap is {max_seconds}; "
            f"take at most {counted(most, 'shot')}, {slow}or raise --max-seconds"
        )
    for step in plan.circuit.data:
        qubits = tuple(plan.circuit.find_bit(qubit).index for qubit in step.qubits)
        if step.name != "barrier" and not target.instruction_supported(step.name, qubits):
            raise HardwareError(f"the device cannot run {step.name} on qubits {qubits}")
    return plan


def finished_job(job: Job, bits: BitArray, metadata: dict[str, Any]) -> Job:
    """Add the counts: of each basis state, of ones in each cell, a chain's, or the whole shots."""
    values = bits.to_bool_array(order="little")  # [..., shot, bit]
    if metadata.get("chain"):
        counts = chain_counts(values.reshape(-1, *values.shape[-2:]), metadata["chain"])
    elif metadata["cells"] is not None:
        counts = values.sum(axis=-2).ravel()[: metadata["cells"]].tolist()
    else:
        shots = np.packbits(values.reshape(-1, bits.num_bits), axis=1, bitorder="little")
        counts = [int.from_bytes(shot.tobytes(), "little") for shot in shots]
        if not metadata.get("whole_shots"):
            counts = np.bincount(counts, minlength=1 << bits.num_bits).tolist()
    return replace(job, status="done", shots=bits.num_shots, counts=counts, link=metadata["link"])
