"""Build, serve, test or benchmark skerry. It needs only Python 3.11+ and Node 20+.

python build.py          write the static site to dist/site
python build.py serve    build it, and open it in the browser
python build.py check    lint, types, import directions and the quick tests
python build.py test     all that and every other test, in browsers too
python build.py bench    the benchmarks, on one thread

Each first sets up what it needs, in .venv. The first two take --public-url URL: where others
can open the page, and so where copied links lead.
"""

from __future__ import annotations

import argparse
import hashlib
import os
import shutil
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor, as_completed
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:  # an older Python must get as far as being told so
    Command = list[str | Path]

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PROGRAMS = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = PROGRAMS / ("python.exe" if os.name == "nt" else "python")
# Windows also has a shell script named npm, which `shutil.which` finds in early Python 3.12.
NPM = "npm.cmd" if os.name == "nt" else "npm"
ONE_THREAD = ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "QULACS_NUM_THREADS", "RAYON_NUM_THREADS")
PYTEST: Command = [PYTHON, "-m", "pytest"]
MYPY: Command = [PYTHON, "-m", "mypy"]
WORLD_TESTS = ("tests/export", "tests/generators", "tests/places")  # about half of the quick time


def build(options: list[str]) -> int:
    parser = argparse.ArgumentParser(prog="build.py")
    parser.add_argument("--public-url", metavar="URL")
    if url := parser.parse_args(options).public_url:
        os.environ["SKERRY_PUBLIC_URL"] = url
    install()
    return run(PYTHON, "-m", "skerry.bundle", ROOT / "dist" / "site")


def serve(options: list[str]) -> int:
    return build([]) or run(PROGRAMS / "skerry", "serve", *options)


def check(options: list[str]) -> int:
    install("dev", "ibm")
    install_eslint()
    if options:
        return run_checks({"quick tests": [*PYTEST, *options], **linters(), "types": MYPY})
    halves: dict[str, Command] = {
        "quick tests of worlds": [*PYTEST, *WORLD_TESTS],
        "other quick tests": [*PYTEST, *(f"--ignore={folder}" for folder in WORLD_TESTS)],
    }
    return run_checks({**halves, **linters(), "types": MYPY})


def test(options: list[str]) -> int:
    install("dev", "ibm")
    install_browser_tools()
    os.environ["SKERRY_FULL_BUILD"] = "1"
    in_browser = [*PYTEST, "tests/browser", *options]
    # The site comes early, as tests wait for it. The rest go from long to short, to end together.
    checks: dict[str, Command] = {
        **linters(),
        "site": [PYTHON, "-m", "skerry.bundle", ROOT / "dist" / "site"],
        "types": MYPY,
        "browser tests": [*in_browser, "-m", "browser and not engines"],
        "slow tests": [*PYTEST, *options, "-m", "slow and not browser"],
        "three engines": [*in_browser, "-m", "engines"],
        "quick tests": [*PYTEST, *options],
    }
    return run_checks(checks)


def linters() -> dict[str, Command]:
    return {
        "ruff": [PYTHON, "-m", "ruff", "check"],
        "format": [PYTHON, "-m", "ruff", "format", "--check"],
        "import directions": [PROGRAMS / "lint-imports", "--no-logo"],
        "eslint": [find(NPM), "run", "--silent", "--prefix", "site", "lint"],
    }


def run_checks(checks: dict[str, Command]) -> int:
    """Run them in order, one on each core, and show each one's output when it ends."""
    os.environ.update(dict.fromkeys(ONE_THREAD, "1"))
    failed, start = [], time.monotonic()
    lanes = ThreadPoolExecutor(os.cpu_count())
    names = {lanes.submit(run_quietly, *command): name for name, command in checks.items()}
    try:
        for ended in as_completed(names):
            print(f"\n== {names[ended]}, at {time.monotonic() - start:.0f} s", flush=True)
            sys.stdout.buffer.write(ended.result().stdout)
            sys.stdout.flush()
            if ended.result().returncode:
                failed.append(names[ended])
    finally:
        lanes.shutdown(cancel_futures=True)  # after Ctrl-C, start no more
    print(f"\nFailed: {', '.join(failed)}" if failed else "\nAll checks passed.")
    return len(failed)


def bench(options: list[str]) -> int:
    install("bench", "dev", "ibm")
    install_browser_tools()
    os.environ.update(dict.fromkeys(ONE_THREAD, "1"))
    return run(PYTHON, "-m", "tests.benchmarks", *options)


def install(*extras: str) -> None:
    if not (VENV / "made").exists():
        remedy = "install Python's venv module (python3-venv on Debian and Ubuntu)"
        require("make .venv", remedy, sys.executable, "-m", "venv", VENV)
        (VENV / "made").touch()
    target = f".[{','.join(extras)}]" if extras else "."
    command = (PYTHON, "-m", "pip", "install", "--quiet", "--editable", target)
    once(ROOT / "pyproject.toml", VENV, "install the Python packages", *command)


def install_eslint() -> None:
    command = (find(NPM), "ci", "--prefix", "site", "--no-audit", "--no-fund", "--loglevel=error")
    site = ROOT / "site"
    once(site / "package-lock.json", site / "node_modules", "install eslint", *command)


def install_browser_tools() -> None:
    install_eslint()
    if not (shutil.which("chromium-headless-shell") or shutil.which("chromium")):
        remedy = "install it yourself, so that `chromium` is on PATH"
        require("download Chromium", remedy, PYTHON, "-m", "playwright", "install", "chromium")


def once(pins: Path, folder: Path, task: str, *command: str | Path) -> None:
    """Fill `folder` by running `command`, unless that was done since `pins` last changed."""
    key = hashlib.sha256(pins.read_bytes() + repr(command).encode()).hexdigest()
    stamp = folder / f".installed-{key[:16]}"
    if not stamp.exists():
        print(f"About to {task}.", flush=True)
        require(task, "see the message above, and check your connection", *command)
        stamp.touch()


def require(task: str, remedy: str, *command: str | Path) -> None:
    if run(*command):
        sys.exit(f"build.py: could not {task}; {remedy}")


def find(program: str) -> str:
    return shutil.which(program) or sys.exit(
        f"build.py: {program} is missing; install Node 20 or later from https://nodejs.org"
    )


def run(*command: str | Path) -> int:
    return subprocess.call(command, cwd=ROOT)


def run_quietly(*command: str | Path) -> subprocess.CompletedProcess[bytes]:
    return subprocess.run(command, cwd=ROOT, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)


def main() -> int:
    word, *options = sys.argv[1:] or [""]
    if word.startswith("--public-url"):
        word, options = "", [word, *options]
    command = {"": build, "serve": serve, "check": check, "test": test, "bench": bench}.get(word)
    if command is None:
        print(__doc__)
        return 0 if word in ("-h", "--help") else 2
    if sys.version_info[:2] < (3, 11):  # noqa: UP036 - this is what an older Python is told
        sys.exit("build.py: this Python is too old; install 3.11 or later from https://python.org")
    find("node")
    try:
        return command(options)
    except KeyboardInterrupt:
        return 130


if __name__ == "__main__":
    sys.exit(main())
