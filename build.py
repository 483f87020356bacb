"""Build, serve, test or benchmark skerry. It needs only Python 3.11+ and Node 20+.

python build.py          write the static site to dist/site
python build.py serve    build it, and open it in the browser
python build.py test     lint, types, import directions and every test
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
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PROGRAMS = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = PROGRAMS / ("python.exe" if os.name == "nt" else "python")
# Windows also has a shell script named npm, which `shutil.which` finds in early Python 3.12.
NPM = "npm.cmd" if os.name == "nt" else "npm"
ONE_THREAD = ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "QULACS_NUM_THREADS", "RAYON_NUM_THREADS")


def build(options: list[str]) -> int:
    parser = argparse.ArgumentParser(prog="build.py")
    parser.add_argument("--public-url", metavar="URL")
    if url := parser.parse_args(options).public_url:
        os.environ["SKERRY_PUBLIC_URL"] = url
    install()
    return run(PYTHON, "-m", "skerry.bundle", ROOT / "dist" / "site")


def serve(options: list[str]) -> int:
    return build([]) or run(PROGRAMS / "skerry", "serve", *options)


def test(options: list[str]) -> int:
    install("dev", "ibm")
    install_browser_tools()
    os.environ.update(dict.fromkeys(ONE_THREAD, "1"), SKERRY_FULL_BUILD="1")
    checks: dict[str, list[str | Path]] = {
        "ruff": [PYTHON, "-m", "ruff", "check"],
        "format": [PYTHON, "-m", "ruff", "format", "--check"],
        "types": [PYTHON, "-m", "mypy"],
        "import directions": [PROGRAMS / "lint-imports", "--no-logo"],
        "eslint": [find(NPM), "run", "--silent", "--prefix", "site", "lint"],
        "tests": [PYTHON, "-m", "pytest", "-m", "not browser", *options],
        "site": [PYTHON, "-m", "skerry.bundle", ROOT / "dist" / "site"],
    }
    in_browser = ["-m", "pytest", "-m", "browser", "tests/browser", *options]
    failed = []
    with ThreadPoolExecutor() as background:
        # The browser tests take as long as all the rest, so they run beside it.
        browser = background.submit(run_quietly, PYTHON, *in_browser)
        for name, command in checks.items():
            print(f"\n== {name}", flush=True)
            if run(*command):
                failed.append(name)
        print("\n== browser tests", flush=True)
        sys.stdout.buffer.write(browser.result().stdout)
        if browser.result().returncode:
            failed.append("browser tests")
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


def install_browser_tools() -> None:
    command = (find(NPM), "ci", "--prefix", "site", "--no-audit", "--no-fund", "--loglevel=error")
    site = ROOT / "site"
    once(site / "package-lock.json", site / "node_modules", "install eslint", *command)
    if not shutil.which("chromium"):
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
    command = {"": build, "serve": serve, "test": test, "bench": bench}.get(word)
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
