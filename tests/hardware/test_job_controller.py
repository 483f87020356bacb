"""The page's side of a run, in the corners that are hard to reach in a browser."""

import asyncio
import json
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict, replace

import numpy as np
import pytest

from skerry.hardware import polling, runs
from skerry.hardware.wire import Backend, Estimate, Job
from skerry.recipe import Recipe
from skerry.running.measurements import with_measurement
from skerry.settings import measurement

pytestmark = pytest.mark.slow  # it imports Panel

LINK = "mode=tartan&motif=4:z&size=16"


class Outside:
    """The browser's storage, and a proxy whose replies can go missing."""

    def __init__(self):
        self.storage, self.jobs, self.posted = {"proxy": ["127.0.0.1:1", "secret"]}, {}, []
        self.storage_works, self.mishap, self.source = True, None, "hardware"

    async def ask(self, name, *arguments):
        from skerry.app.boot.bridge import BrowserError

        match name, *arguments:
            case "recall", key:
                return self.storage.get(key)
            case "remember", key, value:
                if not self.storage_works:
                    raise BrowserError("the quota has been exceeded")
                self.storage[key] = value
            case "use", _, "kept", prefix:
                kept = self.storage.items()
                return [json.dumps(value) for key, value in kept if value and prefix in key]
            case "use", _, "origin":
                return "http://127.0.0.1:1"
            case "use", _, "callProxy", method, url, _, body:
                reply = self.answer(method, url.partition("/v1/")[2], json.loads(body or "null"))
                return reply and json.dumps(reply, default=asdict)
        return None

    def answer(self, method, route, order):
        if route == "backends":
            return [Backend("ibm_x", 156, 0, self.source)]
        if route == "estimate":
            return Estimate("ibm_x", self.source, 0, 4, 0, 16, 2.0, None)
        if method == "DELETE":
            return None
        if method == "GET":
            return self.jobs.get(route[5:], {"code": "unknown-job", "message": ""})
        self.posted.append(order["tag"])
        if self.mishap == "no quota":
            return {"code": "quota", "message": "Too little of the quota is left."}
        if self.mishap != "request lost":
            job = Job(order["tag"], "queued", "ibm_x", self.source, link=order["link"])
            self.jobs[job.id] = job
        return None if self.mishap else job

    def finish(self, **how):
        for name, job in self.jobs.items():
            done = {"status": "done", "shots": 16, "counts": [1] * 16}
            self.jobs[name] = replace(job, **how or done)


@pytest.fixture
def outside(monkeypatch):
    outside = Outside()
    monkeypatch.setattr("skerry.app.boot.bridge.ask", outside.ask)
    monkeypatch.setattr(polling, "POLL_SECONDS", dict.fromkeys(polling.POLL_SECONDS, 0.001))
    return outside


def in_a_page(story, resumes=True):
    """Play `story(state, controller)` in a fresh page, and give its polling time to settle."""
    from skerry.app.hardware.job_controller import JobController
    from skerry.app.state import State

    async def visit():
        state = State(LINK)
        controller = JobController(state, "tartan", lambda: None)
        if resumes:
            await controller.run_step("", controller.resume)
        await story(state, controller)
        return state, controller

    with ThreadPoolExecutor() as thread:  # Playwright may have a loop running in this one
        return thread.submit(lambda: asyncio.run(asyncio.wait_for(visit(), 20))).result()


async def send(_, controller):
    await controller.run_step("", lambda: controller.estimate(None, 16))
    await controller.run_step("", controller.send)


async def wait(_, controller):
    while controller.waiting:
        await asyncio.sleep(0.001)


def test_a_job_whose_reply_was_lost_is_found_after_a_reload_and_not_sent_again(outside):
    outside.mishap = "reply lost"
    assert "No proxy answers" in in_a_page(send)[1].problem
    outside.finish()
    state, _ = in_a_page(wait)
    assert (runs.compare(state.recipe, "tartan").source, len(outside.posted)) == ("hardware", 1)


@pytest.mark.parametrize("request_lost", ["send", "cancel"])
def test_the_error_of_a_lost_reply_clears_when_the_proxy_answers(outside, request_lost):
    async def story(state, controller):
        outside.mishap = "reply lost" if request_lost == "send" else None
        await send(state, controller)
        if request_lost == "cancel":
            await controller.run_step("", controller.cancel)
        assert "No proxy answers" in controller.problem
        while controller.problem or not controller.pairing.backends:
            await asyncio.sleep(0.001)
        assert ("not have been cancelled" in controller.status) == (request_lost == "cancel")
        outside.finish()
        await wait(state, controller)

    controller = in_a_page(story)[1]
    assert (controller.problem, controller.status[:5]) == ("", "Done.")


@pytest.mark.parametrize(("source", "flag"), [("hardware", ""), ("simulated device", " --fake")])
def test_hints_lead_to_the_device_that_has_the_job(outside, source, flag):
    async def story(state, controller):
        await send(state, controller)
        assert controller.problem.endswith(f"Start it with: skerry proxy{flag} --port 1")
        await controller.run_step("", controller.stop_waiting)
        assert controller.status.endswith(f"skerry hardware fetch {outside.posted[0]}{flag}")

    outside.source, outside.mishap = source, "reply lost"
    in_a_page(story)


def test_runs_that_the_first_release_kept_still_open(outside):
    outside.storage["run:tartan:skerry-00112233445566ff"] = json.loads(
        '{"part": "tartan", "tag": "skerry-00112233445566ff", "source": "hardware", '
        '"sent": 1790000000.5, "job": {"id": "d1", "status": "done", "backend": "ibm_x", '
        '"source": "hardware", "message": "", "shots": 16, '
        '"counts": [9, 1, 1, 0, 2, 0, 0, 0, 3, 0, 0, 0, 0, 0, 0, 0], '
        '"link": "#v=1&mode=tartan&motif=4:zz&angle=pi/8&size=16"}}'
    )
    outside.storage["run:tartan:skerry-0000000000000001"] = json.loads(
        '{"part": "tartan", "tag": "skerry-0000000000000001", "source": "hardware", '
        '"sent": 1790000001.0, "job": null}'
    )
    from skerry.app.hardware import job_store

    async def story(state, _):
        unanswered, done = await job_store.load("tartan")
        assert (unanswered.waiting, unanswered.name) == (True, "skerry-0000000000000001")
        state.change(**runs.changes_to_open(state.recipe, done.job))

    assert runs.compare(in_a_page(story)[0].recipe, "tartan").device == "ibm_x"


def test_a_request_that_was_lost_is_repeated_only_on_a_click_and_with_its_tag(outside):
    async def story(state, controller):
        outside.mishap = "request lost"
        await send(state, controller)
        await wait(state, controller)
        assert (controller.status, controller.problem) == ("The job did not arrive.", "")
        assert len(outside.posted) == 1
        outside.mishap = None
        await controller.run_step("", controller.send)

    assert in_a_page(story)[1].waiting.job.status == "queued"
    assert outside.posted == [*outside.jobs] * 2


def test_a_refusal_and_a_failure_are_told_and_leave_nothing_waiting(outside):
    outside.mishap = "no quota"
    controller = in_a_page(send)[1]
    assert (controller.problem, controller.waiting) == (
        "Too little of the quota is left.",
        None,
    )
    outside.mishap = None
    in_a_page(send)
    outside.finish(status="failed", message="The job failed on ibm_x.")
    assert in_a_page(wait)[1].problem == "The job failed on ibm_x."
    assert in_a_page(wait)[1].runs == []


def test_a_result_does_not_replace_another_measurement_that_was_opened_since(outside):
    from skerry.app.navigation import open_link

    async def story(state, controller):
        await send(state, controller)
        theirs = Job("a", "done", "ibm_y", "hardware", "", 16, [16] + [0] * 15, f"#{LINK}")
        open_link(state, runs.measured_recipe(theirs).to_link())
        outside.finish()
        await wait(state, controller)

    state, controller = in_a_page(story)
    assert runs.compare(state.recipe, "tartan").device == "ibm_y"
    assert controller.runs[0].job.counts == [1] * 16


def test_a_job_that_this_proxy_does_not_know_is_kept(outside):
    async def story(_, controller):
        while not controller.job_unreachable:
            await asyncio.sleep(0.001)

    in_a_page(send)
    outside.jobs.clear()
    assert "does not know job" in in_a_page(story)[1].problem
    assert in_a_page(story)[1].waiting


def test_with_no_storage_the_user_is_warned_and_still_gets_the_result(outside):
    async def story(state, controller):
        await send(state, controller)
        outside.finish()
        await wait(state, controller)

    outside.storage_works = False
    state, controller = in_a_page(story)
    assert "Keep the tab open" in controller.problem
    assert runs.compare(state.recipe, "tartan")


def test_an_island_under_a_heightmap_is_neither_estimated_nor_sent(outside, monkeypatch):
    from skerry.app.hardware.job_controller import JobController

    async def story(state, _):
        state.change(mode="island", preset="woven")
        island = JobController(state, "island", lambda: None)
        await island.run_step("", lambda: island.estimate(None, 16))
        assert island.quote
        monkeypatch.setattr(type(state), "base_in_use", np.zeros((16, 16)))
        await island.run_step("", island.send)
        await island.run_step("", lambda: island.estimate(None, 16))
        assert "cannot run your own heightmap" in island.problem

    assert in_a_page(story)[1].refusal == ""  # the tartan still shapes that world
    assert outside.posted == []


def test_an_island_of_another_seed_says_why_the_tartan_turns_exact_and_undo_mends_it(outside):
    from skerry.app.hardware.job_controller import JobController
    from skerry.app.hardware.job_store import Run
    from skerry.app.navigation import open_link, undo

    tartan = with_measurement(
        Recipe(preset="woven", size=16), "tartan", "hardware", "x", 256, [1] * 256
    )
    job = Job("a", "done", "x", "hardware", "", 4, [2] * 51**2, "#preset=woven&seed=other")
    outside.storage["run:island:a"] = asdict(Run("island", "a", "hardware", 0, job))

    async def story(state, _):
        open_link(state, tartan.to_link())
        island = JobController(state, "island", lambda: None)
        await island.follow()
        await island.open_result("a")
        assert "tartan is no longer the measured one: the change of seed" in state.notice.text
        assert list(measurement.read(state.recipe.measured)) == ["island"]
        undo(state)
        assert state.recipe == tartan
        stale = replace(tartan, angle=1)  # as the first release left its links
        open_link(state, stale.to_link())
        assert state.recipe == stale

    in_a_page(story)


def test_a_job_is_fetched_with_its_tab_closed_and_announced_until_it_is_seen(outside):
    from skerry.app.hardware.bar import HardwareBar
    from skerry.app.hardware.kept_jobs import kept_jobs_of

    async def bar_of(state):
        state.change(mode="island", preset="peak", motif="face")
        bar = HardwareBar(state, "island").layout
        while not kept_jobs_of(state).controllers:
            await asyncio.sleep(0.001)
        return bar, kept_jobs_of(state).controllers["tartan"]

    async def finishes(state, _):
        bar, controller = await bar_of(state)
        assert "job is queued on ibm_x" in bar.objects[0].objects[0].text
        outside.finish()
        await wait(state, controller)
        assert "Your tartan has been measured" in state.notice.text

    async def is_opened(state, _):
        bar, controller = await bar_of(state)
        assert bar.objects[0].objects[0].text == "Your tartan has been measured."
        await controller.open_result(outside.posted[0])
        assert state.recipe.mode == "tartan" and runs.compare(state.recipe, "tartan")

    async def is_quiet(state, _):
        assert not (await bar_of(state))[0].visible

    in_a_page(send)
    for story in (finishes, is_opened, is_quiet):
        in_a_page(story, resumes=False)
