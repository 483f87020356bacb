"""One Pyodide in Node that runs script after script, as starting it takes longer than most."""

import json
import subprocess
from contextlib import contextmanager

from skerry.bundle import downloads, tools
from skerry.bundle.folders import PACKAGE, SOURCES

# Each request and each answer is one line of JSON.
SERVE = """
import contextlib, io, json, sys, traceback
sys.path += ["/packages", "/source"]
while line := sys.stdin.readline():
    printed, error = io.StringIO(), ""
    try:
        with contextlib.redirect_stdout(printed):
            exec(json.loads(line), {"__name__": "__main__"})
    except Exception:
        error = traceback.format_exc()
    print(json.dumps([printed.getvalue(), error]), flush=True)
"""


@contextmanager
def running_pyodide(scratch):
    """Gives a function from a script to what it prints."""
    (server := scratch / "serve.py").write_text(SERVE)
    command = [
        *(tools.node(), SOURCES / "tools" / "python.js", downloads.node_modules() / "pyodide"),
        *(server, f"/packages={downloads.site_packages()}", f"/source={PACKAGE.parent}"),
    ]
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as node:

        def run(script):
            print(json.dumps(script), file=node.stdin, flush=True)
            answer = node.stdout.readline()
            assert answer, "Pyodide has ended"
            printed, error = json.loads(answer)
            assert not error, error
            return printed

        try:
            yield run
        finally:
            node.kill()  # it may be in the middle of a script, after Ctrl-C
