"""skerry as a user installs it: in a clean environment, far from this checkout."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import httpx
import pytest

import skerry
from skerry.bundle import downloads
from skerry.bundle.library import library

pytestmark = pytest.mark.slow

ROOT = Path(__file__).parents[1]
LINK = "#v=1&preset=classic&seed=arran&size=64"
# Compression is most of a build's time, and the browser tests open a site at its real level.
COMPRESS_QUICKLY = "from skerry.bundle import packs; packs.SMALLEST = packs.QUICKEST"


def run(*command, **options):
    result = subprocess.run(command, capture_output=True, text=True, **options)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def as_wheel(scratch):
    run(sys.executable, "-m", "pip", "wheel", "--no-deps", "--wheel-dir", scratch, ROOT)
    return next(scratch.glob("skerry-*.whl"))


def as_git_url(scratch):
    """A repository of the files as they are now, so that uncommitted work is tested too."""
    repository = scratch / "repository"
    run("git", "init", repository)
    git = ["git", "--git-dir", repository / ".git", "--work-tree", ROOT]
    run(*git, "add", "--all", cwd=ROOT)
    identity = ["-c", "user.name=test", "-c", "user.email=test@example.org"]
    run(*git, *identity, "commit", "--no-gpg-sign", "--no-verify", "-m", "Test", cwd=ROOT)
    return f"git+{repository.as_uri()}"


@pytest.fixture(scope="module")
def user(tmp_path_factory):
    """Its name has an accent and brackets, which Pyodide misreads unless it is told its folder."""
    folder = tmp_path_factory.mktemp("users") / "José Smith (x)"
    (folder / "tmp").mkdir(parents=True)
    return folder


@pytest.fixture(scope="module")
def cache(user):
    """A user's cache that lacks only skerry's own part: the rest takes a minute and is the same."""
    for step in (downloads.node_modules().parent, downloads.site_packages(), library()):
        shutil.copytree(step, user / "cache" / step.name)
    return user / "cache"


@pytest.fixture
def venv(user):
    """An environment without skerry. It keeps the dependencies that the first install brings."""
    folder = user / "a venv"
    run(sys.executable, "-m", "venv", "--without-pip", folder)
    yield folder
    run(sys.executable, "-m", "pip", "--python", folder, "uninstall", "--yes", "skerry")


@pytest.mark.parametrize("source", [as_wheel, as_git_url])
def test_an_install_makes_an_island_and_serves_the_page(source, user, cache, venv, tmp_path):
    home = tmp_path / "my work"
    home.mkdir()
    programs = venv / ("Scripts" if os.name == "nt" else "bin")
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    environment |= {"SKERRY_CACHE": str(cache), "TMPDIR": str(user / "tmp")}
    # The "browser" that `skerry serve` opens prints the address that it is given.
    environment["BROWSER"] = f'"{Path(sys.executable).as_posix()}" -c "print(\'opened %s\')"'
    there = {"cwd": home, "env": environment}

    pip = [sys.executable, "-m", "pip", "--python", venv]
    run(*pip, "install", "--no-compile", source(tmp_path), **there)
    installed = run(*pip, "freeze", **there).lower()
    assert "numpy" in installed
    assert not re.search("^(qiskit|panel|bokeh)", installed, re.M)

    printed = run(programs / "skerry", "island", "--link", LINK, "-o", "a.png", "--json", **there)
    expected = skerry.generate(skerry.Recipe.from_link(LINK))
    assert json.loads(printed)["fingerprint"] == expected.fingerprint

    (tmp_path / "sitecustomize.py").write_text(COMPRESS_QUICKLY)
    environment["PYTHONPATH"] = str(tmp_path)
    command = [programs / "skerry", "serve", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, **there) as server:
        try:
            address = re.search(r"http://\S+", server.stdout.readline())[0]
            assert server.stdout.readline().strip() == f"opened {address}"
            with httpx.Client(base_url=address, trust_env=False) as client:
                needed = re.findall(r'"path":"(.*?)"', client.get("").text)
                assert any("interpreter" in path for path in needed)
                for path in [*needed, "boot/worker.js", "ui/services.js", "docs/hosting.html"]:
                    assert client.head(path).status_code == 200
        finally:
            server.terminate()
    # A site is named after its sources, so one for both installs shows that they are alike.
    assert len(list(cache.glob("site-*"))) == 1
    assert [path.name for path in home.iterdir()] == ["a.png"]
