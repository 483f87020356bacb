"""Past each limit, the refusal allocates nothing large: it comes with little memory to spare."""

import io
import struct
import subprocess
import sys

import numpy as np
import png
import pytest

PRELUDE = """
import os, re, resource
from pathlib import Path
import numpy as np
import skerry.portable.batch
from skerry import Recipe, SkerryError, blur, encode, generate
from skerry.photo.heightmap import read_heightmap
from skerry.photo.reading import read_photo
from skerry.quantum import QuantumCircuit, probabilities, simulate, statevector, to_qasm

def measured(num_qubits, *angles):
    qc = QuantumCircuit(num_qubits)
    for angle in angles:
        qc.rx(angle, 0)
    qc.measure_all()
    return qc

vast = np.broadcast_to(np.uint8(1), (9000, 9000))
used = int(Path("/proc/self/statm").read_text().split()[0]) * os.sysconf("SC_PAGE_SIZE")
resource.setrlimit(resource.RLIMIT_AS, (used + 50_000_000,) * 2)
"""
ATTEMPT = """
try:
    {}
    print("allowed")
except (SkerryError, MemoryError) as error:
    print(type(error).__name__, error)
"""
REFUSALS = {
    "np.ones(10**7)": "MemoryError",  # the cap is real
    "Recipe.from_link('seed=' + 'a' * 10**6)": "the limit is 32000",
    "Recipe(seed='a' * 257)": "the limit is 256",
    "generate(Recipe(size=4098))": "choose 16 to 4097",
    "generate(Recipe(shots=10**9 + 1))": "choose 0 to 1000000000",
    "Recipe(gates='h ' * 33)": "the limit is 32",
    "Recipe(weave='h ' * 33)": "the limit is 32",
    "Recipe(weave='h ' * 26)": "the limit is 200",
    "Recipe(walk='NS' * 2001)": "the limit is 4000",
    "Recipe(motif='32:' + '9999z' * 500)": "holds 1024",
    "statevector(QuantumCircuit(27))": "27 qubits, too many for memory",
    "simulate(measured(1000))": "or 26 qubits",
    "QuantumCircuit(10**9)": "from 1 to 1000",
    "simulate(QuantumCircuit(23), get='statevector')": "the limit is 4194304",
    "simulate(measured(1), shots=10**9, get='memory')": "the limit is 4194304",
    "probabilities(measured(1, np.ones(9000), np.ones((9000, 1))))": "81000000 cells",
    "blur(vast, 1)": "28 qubits, too many for memory",
    "encode(vast)": "28 qubits, too many for memory",
    "read_photo(Path('vast.png'))": "vast.png is 60000×60000; a photo has sides of 1 to 8192",
    "read_heightmap(Path('vast.png').read_bytes(), 'vast.png')": "sides of 1 to 4097",
    "read_heightmap(Path('vast.npy').read_bytes(), 'vast.npy')": "sides of 1 to 4097",
}


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces RLIMIT_AS")
def test_every_refusal_comes_within_a_memory_cap(tmp_path):
    header = struct.pack(">IIBBBBB", 60_000, 60_000, 8, 0, 0, 0, 0)
    with (tmp_path / "vast.png").open("wb") as file:
        png.write_chunks(file, [(b"IHDR", header), (b"IDAT", b"x"), (b"IEND", b"")])
    npy = io.BytesIO()
    layout = {"descr": "<f8", "fortran_order": False, "shape": (60_000, 60_000)}
    np.lib.format.write_array_header_1_0(npy, layout)
    (tmp_path / "vast.npy").write_bytes(npy.getvalue())

    program = PRELUDE + "".join(map(ATTEMPT.format, REFUSALS))
    answers = subprocess.check_output([sys.executable, "-c", program], cwd=tmp_path, text=True)
    for (attempt, message), answer in zip(REFUSALS.items(), answers.splitlines(), strict=True):
        assert message in answer, attempt
