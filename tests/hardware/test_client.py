import pytest

from skerry.errors import HardwareError
from skerry.hardware.client import Client
from skerry.hardware.wire import Backend


def backends(reply, address="http://127.0.0.1:8765", secret="abc"):
    async def transport(*request):
        assert request == ("GET", "http://127.0.0.1:8765/v1/backends", "abc", None)
        return reply

    # Playwright may have left a loop running in this thread, and nothing here really waits.
    with pytest.raises(StopIteration) as finished:
        Client(address, secret, transport).backends().send(None)
    return finished.value.value


@pytest.mark.parametrize("address", ["127.0.0.1:8765", " HTTP://127.0.0.1:8765/\n"])
def test_an_address_and_a_secret_as_people_paste_them(address):
    reply = '[{"name": "a", "qubits": 1, "queue": 2, "source": "hardware"}]'
    assert backends(reply, address, " abc\n") == [Backend("a", 1, 2, "hardware")]


@pytest.mark.parametrize(
    "address", ["", "https://far.example", "http://localhost:1@far.example", "localhost.example:80"]
)
def test_the_secret_never_leaves_this_computer(address):
    with pytest.raises(HardwareError, match="give one on this computer"):
        backends("[]", address)


@pytest.mark.parametrize(
    ("reply", "words"),
    [
        (None, "No proxy answers at .*8765"),
        ("<html>", "Something other than skerry's proxy"),
        ('{"error": 1}', "Something other than skerry's proxy"),
        ('{"code": "quota", "message": "Too little."}', "^Too little.$"),
    ],
)
def test_each_failure_has_its_message(reply, words):
    with pytest.raises(HardwareError, match=words):
        backends(reply)
