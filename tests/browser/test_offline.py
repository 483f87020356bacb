"""The service worker: a second visit needs no host, and deployments never mix."""

import shutil

import pytest

from skerry.bundle.folders import read_files, write_files
from skerry.bundle.server import serving
from skerry.bundle.site import service_worker

pytestmark = pytest.mark.browser

LINK = "v=1&preset=classic&seed=arran&size=32"
# A deployment that arrives once the page is in use waits for the next visit.
OUTCOME = """() => {
  navigator.serviceWorker.getRegistration().then((found) => (window.isWaiting = !!found.waiting));
  if (window.pageOf === "new") return "replaced";
  return window.isWaiting && document.documentElement.dataset.state === "ready" && "too late";
}"""


def deploy(folder, label):
    """Mark a page, a script and a file that is fetched late, as a new build would change them."""
    files = read_files(folder)
    del files["service-worker.js"]
    files["index.html"] += f"<script>window.pageOf = '{label}'</script>".encode()
    files["ui/services.js"] += f"\nwindow.scriptOf = '{label}';".encode()
    files["late.txt"] = label.encode()
    write_files(folder, files | {"service-worker.js": service_worker(files)})


def labels(visitor):
    return visitor.page.evaluate(
        "async () => [pageOf, scriptOf, await (await fetch('late.txt')).text()]"
    )


def test_second_visits_work_offline_and_take_a_new_deployment_whole(visit, site_folder, tmp_path):
    redeploy_and_go_offline(visit, site_folder, tmp_path)


def redeploy_and_go_offline(visit, site, scratch):
    folder = shutil.copytree(site, scratch / "class" / "app")
    deploy(folder, "old")
    with serving(scratch) as host:
        visitor = visit(LINK, site_url=f"{host}class/app/", service_workers="allow")
        visitor.page.wait_for_function("navigator.serviceWorker.controller", timeout=120_000)
        fingerprint = visitor.fingerprint

        # An upload that is still under way: one file is not yet the one that the others expect.
        deploy(folder, "new")
        (folder / "late.txt").write_text("old")
        assert labels(visitor.open(LINK)) == ["old"] * 3
        visitor.problems.clear()  # Chromium reports the failed hash

        (folder / "late.txt").write_text("new")
        visitor.open(LINK, state=None)
        if visitor.page.wait_for_function(OUTCOME, timeout=120_000).json_value() == "too late":
            assert labels(visitor) == ["old"] * 3
            visitor.open(LINK, state=None)
            visitor.page.wait_for_function("window.pageOf === 'new'", timeout=120_000)
        visitor.wait()
        assert labels(visitor) == ["new"] * 3
        kept = visitor.page.evaluate(
            "async () => (await (await caches.open((await caches.keys())[0])).keys()).length"
        )
        assert kept == len(read_files(folder)) - 1  # plus the list, less the worker and one pack

    visitor.open(f"{LINK}&view=contour")  # the host is gone
    assert labels(visitor) == ["new"] * 3
    assert visitor.fingerprint == fingerprint
    assert visitor.python("import numpy; str(numpy.fft.fft([1, 2]).real)") == "[ 3. -1.]"
