"""The service worker: a second visit needs no host, and deployments never mix."""

import os
import re
import shutil

import pytest

from skerry.bundle.folders import read_files, write_files
from skerry.bundle.server import serving
from skerry.bundle.site import with_service_worker

pytestmark = pytest.mark.browser

LINK = "v=1&preset=classic&seed=arran&size=32"
# A deployment that arrives once the page is in use waits for the next visit.
OUTCOME = """() => {
  navigator.serviceWorker.getRegistration().then((found) => (window.isWaiting = !!found.waiting));
  if (window.pageOf === "new") return "replaced";
  return window.isWaiting && document.documentElement.dataset.state === "ready" && "too late";
}"""

IS_UPDATED = """async () => {
  const { installing, waiting } = await (await navigator.serviceWorker.getRegistration()).update();
  while (installing?.state === "installing") await new Promise((done) => setTimeout(done, 50));
  return !!waiting || (!!installing && installing.state !== "redundant");
}"""


def deploy(folder, label):
    """Mark a page, a script and a file that is fetched late, as a new build would change them."""
    files, worker = read_files(folder), folder / "service-worker.js"
    later = worker.stat().st_mtime + 2  # HTTP tells two versions apart only by whole seconds
    files["index.html"] += f"<script>window.pageOf = '{label}'</script>".encode()
    files["ui/services.js"] += f"\nwindow.scriptOf = '{label}';".encode()
    files["late.txt"] = label.encode()
    files = with_service_worker(files)
    pages = {name: as_hosted(files[name]) for name in files if name.endswith(".html")}
    write_files(folder, files | pages)
    os.utime(worker, (later, later))


def as_hosted(page):
    """With a script added, as itch.io does, and the endings taken off links, as Netlify does."""
    page = re.sub(rb'href="([\w-]+)\.html"', rb"href='/class/app/docs/\1'", page)
    return page.replace(b"</body>", b"<script>window.isHosted = true</script></body>")


def labels(visitor):
    return visitor.page.evaluate(
        "async () => [pageOf, scriptOf, await (await fetch('late.txt')).text()]"
    )


def test_second_visits_work_offline_and_take_a_new_deployment_whole(visit, site_folder, tmp_path):
    redeploy_and_go_offline(visit, site_folder, tmp_path)


def redeploy_and_go_offline(visit, site, scratch):
    folder = shutil.copytree(site, scratch / "class" / "app")
    deploy(folder, "old")
    old_page = (folder / "index.html").read_bytes()
    with serving(scratch) as host:
        visitor = visit(LINK, site_url=f"{host}class/app/", service_workers="allow")
        visitor.page.wait_for_function("navigator.serviceWorker.controller", timeout=120_000)
        fingerprint = visitor.fingerprint

        # Uploads that are still under way: the page, and then another file, is not yet the one
        # that the others expect.
        deploy(folder, "abandoned")
        (folder / "index.html").write_bytes(old_page)
        assert not visitor.page.evaluate(IS_UPDATED)
        deploy(folder, "new")
        (folder / "late.txt").write_text("old")
        assert labels(visitor.open(LINK)) == ["old"] * 3
        assert not visitor.page.evaluate(IS_UPDATED)  # which also waits for that attempt to end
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
    visitor.page.goto(f"{host}class/app/docs/index.html")
    visitor.page.get_by_role("navigation").get_by_role("link", name="Hosting the page").click()
    visitor.page.wait_for_url("**/docs/hosting")
    assert visitor.page.evaluate("[isHosted, document.title]") == [
        True,
        "Hosting the page · skerry",
    ]
