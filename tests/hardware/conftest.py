"""A stand-in for IBM on loopback, for the real client to talk to, and a guard on its sockets.

The shapes of the replies come from reading the client's source.
"""

import json
import re
import sys
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from importlib.resources import files
from urllib.parse import parse_qs, unquote, urlsplit

import pytest

KEY = "key-that-must-stay-secret"


def crn(plan):
    return f"crn:v1:bluemix:public:quantum-computing:us-east:a/standin:{plan}::"


class SocketGuard:
    """While `address` is set, no other can be looked up or reached."""

    def __init__(self):
        self.address = None
        self.blocked = []
        sys.addaudithook(self.audit)  # a hook cannot be removed again

    def audit(self, event, arguments):
        if self.address is None or not event.startswith("socket."):
            return
        if event in ("socket.connect", "socket.sendto"):
            allowed = tuple(arguments[1][:2]) == self.address
        elif event in ("socket.getaddrinfo", "socket.gethostbyname", "socket.gethostbyaddr"):
            allowed = arguments[0] == self.address[0]
        else:
            return
        if not allowed:
            self.blocked.append((event, arguments))
            raise PermissionError(f"the guard blocked {event}")


class StandIn(ThreadingHTTPServer):
    """Tests set its attributes, to inject faults and to move jobs along."""

    daemon_threads = True
    key = KEY

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.plans = ["premium", "open"]
        self.queues = {"ibm_busy": 9, "ibm_quiet": 3}
        self.down = {}  # device: the status that it reports in place of active
        self.usage = {"usage_limit_seconds": 600, "usage_consumed_seconds": 100}
        self.faulty = []  # qubits as [q] and couplers as [a, b], marked as not operational
        self.rep_delays = {}  # device: microseconds, in place of the stored 250
        self.refusal = None  # the status and message for a submission, once no reply is lost
        self.failing = {}  # the start of "METHOD /path": the status to answer with
        self.hanging = set()  # the same, for requests that get no answer until `release` is set
        self.release = threading.Event()
        self.lost_replies = 0  # submissions that make a job and still answer 502
        self.search_lags = False
        self.jobs = {}
        self.requests = []

    def finish(self, job, status="Completed", **more):
        self.jobs[job]["state"] = {"status": status, **more}

    def statuses(self):
        return [job["state"]["status"] for job in self.jobs.values()]

    def answer(self, method, path, query, headers, body):
        request = f"{method} {path}"
        self.requests.append(request)
        if any(map(request.startswith, self.hanging)):
            self.release.wait()
        for start, status in self.failing.items():
            if request.startswith(start):
                return status, {"errors": [{"message": f"injected, for {KEY}"}]}
        if path == "/identity/token":
            return self.log_in(parse_qs(body.decode())["apikey"][0])
        if path == "/v3/resources/search":
            instance = {"tags": [], "doc": {"extensions": {"allocated": True}}}
            return 200, {
                "items": [
                    instance | {"crn": crn(plan), "name": plan, "service_plan_unique_id": plan}
                    for plan in self.plans
                ]
            }
        if found := re.fullmatch(r"/catalog/(\w+)", path):
            return 200, {
                "overview_ui": {"en": {"display_name": found[1].title()}},
                "metadata": {"pricing": {"type": "free" if found[1] == "open" else "paid"}},
            }
        if path == "/instances/usage":
            return 200, self.usage
        if path.startswith("/backends"):
            return 200, self.describe(*path.split("/")[2:])
        if request == "POST /jobs":
            return self.accept(json.loads(body), headers)
        if request == "GET /jobs":
            tagged = [name for name, job in self.jobs.items() if job["tags"] == query["tags"]]
            listed = [] if self.search_lags else [self.summary(name) for name in tagged]
            return 200, {"jobs": listed[:: 1 if "sort" in query else -1], "count": len(listed)}
        if (found := re.fullmatch(r"/jobs/([\w-]+)/?(\w*)", path)) and found[1] in self.jobs:
            return self.act_on_job(*found.groups())
        return 404, {}

    def log_in(self, key):
        import jwt

        if key != KEY:
            return 400, {"errorCode": "BXNIM0415E", "errorMessage": f"No such API key: {key}"}
        now = int(time.time())
        return 200, {"access_token": jwt.encode({"iat": now, "exp": now + 3600}, "x" * 32)}

    def describe(self, device=None, aspect=None):
        if device is None:
            online = {"status": {"name": "online"}, "qubits": 156, "queue_length": 0}
            return {"devices": [online | {"name": name} for name in self.queues]}
        if aspect == "status":
            status = self.down.get(device, "active")
            working = status != "offline"
            return {"state": working, "status": status, "length_queue": self.queues[device]}
        name = "conf_kingston.json" if aspect == "configuration" else "props_kingston.json"
        stored = files("qiskit_ibm_runtime.fake_provider") / "backends" / "kingston" / name
        described = json.loads(stored.read_bytes()) | {"backend_name": device}
        if aspect == "configuration":
            return described | {"default_rep_delay": self.rep_delays.get(device, 250)}
        mark = {
            "date": described["last_update_date"],
            "name": "operational",
            "unit": "",
            "value": 0,
        }
        for qubit, figures in enumerate(described["qubits"]):
            if [qubit] in self.faulty:
                figures.append(mark)
        for gate in described["gates"]:
            if len(gate["qubits"]) == 2 and sorted(gate["qubits"]) in self.faulty:
                gate["parameters"].append(mark)
        return described

    def accept(self, job, headers):
        if self.refusal and not self.lost_replies:
            status, message = self.refusal
            solution = f"Check {KEY} and {headers['Authorization']}."
            error = {"code": 1200, "message": message, "solution": solution}
            return status, {"errors": [error], "trace": "abc"} if message else "<html>Blocked"
        name, instance = f"job{len(self.jobs)}", headers["Service-CRN"]
        self.jobs[name] = job | {"state": {"status": "Queued"}, "plan": instance.split(":")[-3]}
        if self.lost_replies:
            self.lost_replies -= 1
            return 502, {}
        return 200, {"id": name, "backend": job["backend"]}

    def summary(self, name):
        job = self.jobs[name]
        shared = {key: job[key] for key in ("backend", "state", "tags")}
        return shared | {"id": name, "program": {"id": job["program_id"]}}

    def act_on_job(self, name, action):
        status = self.jobs[name]["state"]["status"]
        if action == "results":
            return 200, self.results(name) if status == "Completed" else ""
        if action == "cancel":
            if status not in ("Queued", "Running"):
                return 409, {}
            self.finish(name, "Cancelled")
            return 204, ""
        return 200, self.summary(name)

    def program(self, name):
        from ibm_quantum_schemas.executor.version_2_0.models import ParamsModel
        from qiskit_ibm_runtime.quantum_program.converters import converters_2_0

        sent = ParamsModel.model_validate(self.jobs[name]["params"])
        return sent.quantum_program, converters_2_0.quantum_program_from_2_0(sent)[0]

    def results(self, name):
        """Run what was really sent, without noise."""
        from ibm_quantum_schemas.executor.version_2_0 import models
        from qiskit_aer.primitives import SamplerV2

        sent, program = self.program(name)
        (item,) = program.items
        sampler = SamplerV2(seed=1, options={"backend_options": {"max_parallel_threads": 1}})
        job = sampler.run([(item.circuit, item.circuit_arguments)], shots=program.shots)
        registers = {
            register: models.CompressedTensorModel.from_numpy(bits.to_bool_array(order="little"))
            for register, bits in job.result()[0].data.items()
        }
        result = models.QuantumProgramResultItemModel(
            results=registers, metadata=models.ItemMetadataModel()
        )
        return models.QuantumProgramResultModel(
            data=[result],
            metadata=models.MetadataModel(chunk_timing=[]),
            passthrough_data=sent.passthrough_data,
            semantic_role=sent.semantic_role,
        ).model_dump_json()


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        url = urlsplit(self.path)
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        status, reply = self.server.answer(
            self.command, unquote(url.path), parse_qs(url.query), self.headers, body
        )
        data = (reply if isinstance(reply, str) else json.dumps(reply)).encode()
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(data)))
        self.end_headers()
        self.wfile.write(data)

    do_POST = do_GET

    def log_message(self, *_):
        pass


@pytest.fixture(scope="session")
def socket_guard():
    return SocketGuard()


@pytest.fixture
def stand_in(socket_guard, monkeypatch, tmp_path):
    """`url=` alone would still log in at IBM: every address must be set, and then guarded."""
    server = StandIn()
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    socket_guard.address, socket_guard.blocked = server.server_address, []
    (tmp_path / "empty.env").touch()
    for name, value in {
        "IAM_URL": server.url,
        "GLOBAL_SEARCH_URL": server.url,
        "GLOBAL_CATALOG_URL": f"{server.url}/catalog",
        "IBM_CREDENTIALS_FILE": str(tmp_path / "empty.env"),
        "QISKIT_IBM_URL": server.url,
        "QISKIT_IBM_TOKEN": KEY,
        "no_proxy": "*",
    }.items():
        monkeypatch.setenv(name, value)
    monkeypatch.delenv("QISKIT_IBM_INSTANCE", raising=False)
    monkeypatch.setattr("urllib3.util.Retry.sleep", lambda *_: None)  # as many retries, sooner
    yield server
    server.release.set()
    for thread in threading.enumerate():
        if thread.name == "ibm-call":  # one that missed its deadline must not outlive the guard
            thread.join()
    socket_guard.address = None
    server.shutdown()
    server.server_close()
    assert socket_guard.blocked == []


@pytest.fixture
def connect(stand_in, tmp_path):
    """Make a provider with the real client, as a fresh start of the proxy would."""
    from skerry.hardware.account import Account
    from skerry.hardware.ibm import IBM

    def make(instance=None, deadline=None, **caps):
        saved = str(tmp_path / "accounts.json")
        account = Account(instance, url_resolver=lambda *_: stand_in.url, filename=saved)
        account.deadline = deadline or account.deadline
        return IBM(account, **caps)

    return make


@pytest.fixture(scope="session")
def kingston():
    from qiskit_ibm_runtime.fake_provider import FakeKingston

    return FakeKingston()
