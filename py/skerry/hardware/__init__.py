"""Run skerry's circuits on IBM's devices, or on a simulated one.

wire, runs, polling, hints and client are the caller's side. The page imports them.
The rest needs the `ibm` extra. proxy offers a provider (ibm or fake) over HTTP, and a provider
sends a plan, which comes from compiler for a tartan and from sweep for an island.

>>> from qiskit.providers.fake_provider import GenericBackendV2
>>> from skerry import hardware, quantum
>>> qc = quantum.QuantumCircuit(1)
>>> qc.x(0)
>>> dict(hardware.transpile(qc, GenericBackendV2(2, seed=1)).count_ops())
{'x': 1, 'measure': 1}
"""

from importlib.util import find_spec
from typing import TYPE_CHECKING, Any

from skerry.errors import HardwareError

if TYPE_CHECKING:
    from skerry.hardware.compiler import transpile

__all__ = ["transpile"]


def __getattr__(name: str) -> Any:
    if name != "transpile":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    require("qiskit")
    from skerry.hardware.compiler import transpile

    return transpile


def require(*packages: str) -> None:
    """Raise an error that says what to install, if one of the packages is missing."""
    for package in packages:
        if find_spec(package) is None:
            raise HardwareError(
                f'{package} is not installed; in skerry\'s folder, run: pip install ".[ibm]"'
            )
