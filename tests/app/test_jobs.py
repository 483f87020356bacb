"""Long jobs take turns, and the user's input goes before them."""

import asyncio
import json
from collections import defaultdict

import numpy as np
import pytest

from skerry.app import browser, jobs
from skerry.app.boot import background, bridge


@pytest.fixture
def log(monkeypatch):
    """Each piece of work is followed by a pause, in which a click arrives."""
    entries = []

    async def let_a_click_in():
        await asyncio.sleep(0)
        if entries and entries[-1] in "AB":
            bridge.receive(json.dumps({"kind": "event", "name": "click", "args": []}), [])

    async def answer():
        await jobs.pause()
        entries.append("!")

    def hear():
        entries.append("?")
        return answer()

    monkeypatch.setattr(jobs, "SECONDS_BETWEEN_PAUSES", -1)
    monkeypatch.setattr(bridge, "_let_messages_in", let_a_click_in)
    monkeypatch.setattr(bridge, "_handlers", defaultdict(list, click=[hear]))
    return entries


def pieces(log, name, count):
    for done in range(count):
        log.append(name)
        yield done / count
    return name


def test_two_long_jobs_alternate_and_input_comes_between_their_pieces(log):
    async def both():
        return await asyncio.gather(*(jobs.work_through(pieces(log, name, 4)) for name in "AB"))

    assert asyncio.run(both()) == ["A", "B"]
    assert "".join(log).replace("!", "") == "AB?" + "A?B?" * 3  # each starts with no pause


def test_what_input_starts_goes_before_the_next_piece(log):
    asyncio.run(jobs.work_through(pieces(log, "A", 3)))
    assert "".join(log) == "A?!" * 3


def test_a_job_that_is_cancelled_gives_up_its_turn(log):
    async def run():
        first, second = (
            asyncio.ensure_future(jobs.work_through(pieces(log, name, 4))) for name in "AB"
        )
        await asyncio.sleep(0)
        first.cancel()
        return await second

    assert asyncio.run(run()) == "B"
    assert (log.count("A"), log.count("B")) == (1, 4)


def test_files_that_are_saved_together_arrive_whole_in_chunks(monkeypatch):
    chunks, saved = defaultdict(list), {}

    def hear(text, buffers):
        message = json.loads(text)
        file, other = message["args"]
        if message["name"] == "addToFile":
            chunks[file] += buffers
        else:
            saved[other] = b"".join(chunks[file])

    monkeypatch.setattr(bridge, "_post", hear)
    sizes = 0, 1, background.CHUNK, 2 * background.CHUNK + 1, 3 * background.CHUNK
    files = {str(size): np.random.default_rng(size).bytes(size) for size in sizes}

    async def save_all():
        await asyncio.gather(*(browser.download(*file) for file in files.items()))

    asyncio.run(save_all())
    assert saved == files
    assert max(len(chunk) for file in chunks.values() for chunk in file) == background.CHUNK
