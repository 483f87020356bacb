from dataclasses import replace

import pytest

from skerry.errors import HardwareError
from skerry.hardware import faults, polling
from skerry.hardware.wire import Job

QUEUED = Job("a", "queued", "fake_kingston", "simulated device")
RUNNING, DONE = (replace(QUEUED, status=status) for status in ("running", "done"))


class Scripted:
    """A provider that gives these replies to polls, and raises those that are errors."""

    def __init__(self, *replies):
        self.replies = iter(replies)

    def poll(self, _):
        if isinstance(reply := next(self.replies), BaseException):
            raise reply
        return reply


@pytest.fixture(autouse=True)
def pauses(monkeypatch):
    pauses = []
    monkeypatch.setattr("time.sleep", pauses.append)
    return pauses


def test_an_outage_slows_the_polls_and_each_status_is_told_once(pauses):
    told = []
    provider = Scripted(QUEUED, faults.outage(), faults.timeout(1), RUNNING, RUNNING, DONE)
    assert polling.wait_until_done(provider, QUEUED, told.append) == DONE
    assert told == ["queued", "IBM Quantum is not answering; still waiting", "running"]
    assert [pause > pauses[0] for pause in pauses] == [False, False, True, True, False, False]


def test_a_finished_job_needs_no_poll(pauses):
    told = []
    assert polling.wait_until_done(Scripted(), DONE, told.append) == DONE
    assert told == pauses == []


@pytest.mark.parametrize(
    ("reply", "message"),
    [
        (faults.bad_key(), "did not accept the API key"),
        (replace(QUEUED, status="failed", message="It broke."), "It broke."),
        (replace(QUEUED, status="cancelled"), "job a was cancelled"),
    ],
)
def test_any_other_failure_ends_the_wait(reply, message):
    with pytest.raises(HardwareError, match=message):
        polling.wait_until_done(Scripted(reply), QUEUED, print)


def test_ctrl_c_ends_the_wait():
    with pytest.raises(KeyboardInterrupt):
        polling.wait_until_done(Scripted(KeyboardInterrupt()), QUEUED, print)
