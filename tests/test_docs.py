"""The README and the manual: their examples run, and their links lead somewhere."""

import multiprocessing
import os
import re
import shlex
import subprocess
import sys
from functools import cache
from pathlib import Path

import pytest
from markdown_it import MarkdownIt

from skerry.recipe import SETTINGS
from skerry.settings import DEFAULTS

ROOT = Path(__file__).parents[1]
MANUAL = ROOT / "site" / "docs"
PAGES = [ROOT / "README.md", *sorted(MANUAL.glob("*.md"))]
# CI itself runs `build.py test`, and test_install.py installs and serves.
RUN_ELSEWHERE = ("python build.py", "pip install", "skerry serve")
MOST_WORDS = 24_000
RUN_COMMAND = """
import os, runpy, sys
os.environ.update(environment)
sys.argv = words
runpy.run_module(words[0], run_name="__main__")
"""


@cache
def tokens(page):
    return MarkdownIt().enable("table").parse(page.read_text(encoding="utf-8"))


def examples(page):
    return [token for token in tokens(page) if token.info in ("python", "sh")]


def commands(example):
    lines = example.content.replace("\\\n", "").splitlines()
    words = [
        shlex.split(line, comments=True) for line in lines if not line.startswith(RUN_ELSEWHERE)
    ]
    return filter(None, words)


@pytest.fixture(scope="module")
def processes():
    """Each command has its own, but starts past the imports that all commands begin with."""
    context = multiprocessing.get_context("spawn" if os.name == "nt" else "forkserver")
    context.set_forkserver_preload(["pytest", "skerry.cli.commands"])
    return context


@pytest.mark.slow
@pytest.mark.parametrize("page", list(filter(examples, PAGES)), ids=lambda page: page.name)
def test_the_examples_run_in_an_empty_folder(page, processes, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("SKERRY_CACHE", str(tmp_path / "cache"))
    for example in examples(page):
        if example.info == "python":
            subprocess.run([sys.executable, "-c", example.content], check=True)
            continue
        for words in commands(example):
            given = {"words": words, "environment": dict(os.environ)}
            process = processes.Process(target=exec, args=(RUN_COMMAND, given))
            process.start()
            process.join()
            assert process.exitcode == 0, shlex.join(words)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def targets(page):
    inline = [child for token in tokens(page) for child in token.children or []]
    addresses = [each.attrs.get("href") or each.attrs.get("src") for each in inline]
    for address in filter(None, addresses):
        if not address.startswith(("http", "../")):
            name, _, anchor = address.partition("#")
            yield page.parent / name if name else page, anchor


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_and_pictures_exist(page):
    for target, anchor in targets(page):
        assert target.exists()
        assert not anchor or anchor in anchors(target)


def test_every_page_is_listed_and_every_picture_is_shown():
    for contents in (ROOT / "README.md", MANUAL / "index.md"):
        listed = {target for target, _ in targets(contents)}
        assert set(PAGES) - listed <= {ROOT / "README.md", MANUAL / "index.md"}
    shown = {target for page in PAGES for target, _ in targets(page)}
    assert set((MANUAL / "pictures").iterdir()) <= shown


@pytest.mark.parametrize("name", SETTINGS)
def test_the_manual_has_each_setting_and_its_default(name):
    default = "" if DEFAULTS[name] is None else SETTINGS[name].written(DEFAULTS[name])
    row = f"| `{name}` | {default and f'`{default}`'} |"
    assert row in (MANUAL / "links.md").read_text(encoding="utf-8")


def test_the_manual_stays_short():
    """Words are counted as `wc -w` counts them. To make room, say fewer things."""
    texts = [page.read_text(encoding="utf-8") for page in MANUAL.glob("*.md")]
    assert sum(len(text.split()) for text in texts) <= MOST_WORDS


def test_every_read_more_link_of_the_page_has_its_page():
    sources = (ROOT / "py" / "skerry" / "app").rglob("*.py")
    code = "".join(source.read_text(encoding="utf-8") for source in sources)
    named = set(re.findall(r'\bmanual="([\w-]+)', code))
    assert named and named <= {page.stem for page in PAGES}
