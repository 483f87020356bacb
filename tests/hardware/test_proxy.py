"""The proxy's routes and guards, in front of the real client and the stand-in."""

import json

import pytest

from skerry.hardware.wire import MAX_BODY

pytestmark = pytest.mark.slow

SECRET = "0123456789abcdef01234567"
SITE = "https://someone.example"
ORDER = {
    "circuit": {
        "qubits": 2,
        "state": [[0, 0.6, 0], [3, 0, 0.8]],
        "gates": [{"name": "rx", "qubits": [1], "angle": 3.141592653589793}],
    },
    "shots": 100,
    "backend": "ibm_busy",
    "link": "#v=1",
    "tag": "skerry-00112233445566ff",
}


@pytest.fixture
def proxy(connect, tmp_path):
    from fastapi.testclient import TestClient

    from skerry.hardware.proxy import create_app

    (tmp_path / "site").mkdir()
    (tmp_path / "site" / "index.html").write_text("the site")
    app = create_app(connect(), SECRET, 8765, [SITE], tmp_path / "site")
    return TestClient(app, "http://127.0.0.1:8765", headers={"Authorization": f"Bearer {SECRET}"})


def refusal(response):
    assert set(response.json()) == {"code", "message"}
    return response.status_code, response.json()["code"]


def test_the_routes_are_permanent(proxy):
    routes = [route for route in proxy.app.routes if hasattr(route, "methods")]
    assert [(*route.methods, route.path) for route in routes] == [
        ("GET", "/v1/backends"),
        ("POST", "/v1/estimate"),
        ("POST", "/v1/jobs"),
        ("GET", "/v1/jobs/{job}"),
        ("DELETE", "/v1/jobs/{job}"),
    ]


def test_the_replies_are_permanent(proxy, stand_in):
    device = {"name": "ibm_quiet", "qubits": 156, "queue": 3, "source": "hardware"}
    assert proxy.get("/v1/backends").json()[0] == device
    assert proxy.post("/v1/estimate", json=ORDER).json() == {
        "backend": "ibm_busy",
        "source": "hardware",
        "queue": 9,
        "qubits": 2,
        "two_qubit_gates": 1,
        "executions": 100,
        "seconds": 2.0,
        "seconds_left": 500,
    }
    job = {"id": "job0", "status": "queued", "backend": "ibm_busy", "source": "hardware"}
    job |= {"message": "", "shots": 0, "counts": None, "link": ""}
    assert proxy.post("/v1/jobs", json=ORDER).json() == job
    assert proxy.delete("/v1/jobs/job0").json() == job | {"status": "cancelled"}
    stand_in.finish("job0")
    done = proxy.get("/v1/jobs/job0").json()
    assert (done["status"], done["shots"], done["link"]) == ("done", 100, "#v=1")
    assert [bool(count) for count in done["counts"]] == [False, True, True, False]
    assert refusal(proxy.get("/v1/jobs/job1")) == (404, "unknown-job")


@pytest.mark.parametrize(
    ("headers", "expected"),
    [
        ({"Authorization": ""}, (401, "unpaired")),
        ({"Authorization": f"Bearer {SECRET[:-1]}"}, (401, "unpaired")),
        ({"Authorization": "Bearer é".encode()}, (401, "unpaired")),
        ({"Host": "rebound.example:8765"}, (403, "forbidden")),
        ({"Host": "127.0.0.1:9999"}, (403, "forbidden")),
        ({"Origin": f"{SITE}.other.example"}, (403, "forbidden")),
        ({"Origin": "http://localhost:9999"}, (403, "forbidden")),
        ({"Origin": "null"}, (403, "forbidden")),
    ],
)
def test_strangers_are_refused_before_ibm_hears_of_them(proxy, stand_in, headers, expected):
    assert refusal(proxy.post("/v1/jobs", json=ORDER, headers=headers)) == expected
    assert refusal(proxy.get("/v1/backends", headers=headers)) == expected
    assert stand_in.requests == []


def test_an_allowed_site_can_call_and_read_refusals(proxy):
    ask = {"Access-Control-Request-Method": "DELETE"}
    ask |= {"Access-Control-Request-Headers": "authorization, content-type"}
    ask |= {"Access-Control-Request-Private-Network": "true"}
    allowed = proxy.options("/v1/jobs/x", headers=ask | {"Origin": SITE})
    assert (allowed.status_code, allowed.headers["Access-Control-Allow-Origin"]) == (200, SITE)
    other = proxy.options("/v1/jobs/x", headers=ask | {"Origin": "https://other.example"})
    assert "Access-Control-Allow-Origin" not in other.headers
    unpaired = proxy.get("/v1/backends", headers={"Origin": SITE, "Authorization": ""})
    assert (unpaired.status_code, unpaired.headers["Access-Control-Allow-Origin"]) == (401, SITE)


def test_the_site_needs_no_secret_but_the_right_host(proxy):
    assert proxy.get("/", headers={"Authorization": ""}).text == "the site"
    assert proxy.get("/", headers={"Host": "rebound.example:8765"}).status_code == 403


@pytest.mark.parametrize(
    ("body", "words"),
    [
        (b"\x80\x04not JSON", "body"),
        (b"[" * 100_000, "body"),
        (b"{", "JSON"),
        (b"[]", "body"),
        (ORDER | {"code": "print(1)"}, "body.code"),
        (ORDER | {"shots": "many"}, "body.shots"),
        (ORDER | {"shots": 10**9}, "shots is 1000000000"),
        (ORDER | {"tag": ""}, "tag is ''"),
        (ORDER | {"link": "\ud800"}, "link"),
        (ORDER | {"circuit": {"qubits": 40, "gates": []}}, "qubits is 40"),
        (ORDER | {"circuit": {"qubits": 1, "gates": [], "state": [[0, 1e999, 0]]}}, "finite"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_order_is_refused_by_name(proxy, stand_in, body, words):
    content = body if isinstance(body, bytes) else json.dumps(body)
    response = proxy.post("/v1/jobs", content=content, headers={"Content-Type": "application/json"})
    assert refusal(response) == (400, "refused")
    assert words in response.json()["message"]
    assert stand_in.requests == []


def test_a_large_body_is_refused_unread(proxy):
    assert refusal(proxy.post("/v1/jobs", content=b" " * (MAX_BODY + 1))) == (413, "too-large")
    assert refusal(proxy.post("/v1/jobs", content=iter([b"{}"]))) == (400, "refused")


def test_a_fault_arrives_without_the_key(proxy, stand_in):
    stand_in.failing["POST /identity"] = 400
    response = proxy.get("/v1/backends")
    assert refusal(response) == (502, "bad-key")
    assert stand_in.key not in response.text
