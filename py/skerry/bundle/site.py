"""Puts the site together."""

import base64
import hashlib
import json
import re
import shutil
from pathlib import Path

from skerry.bundle import vendor
from skerry.bundle.folders import PACKAGE, SOURCES, Files, cached, read_files, write_files
from skerry.bundle.manual import manual_files
from skerry.bundle.payload import payload
from skerry.bundle.public_url import checked_public_url

_IMPORTS_THREE = re.compile(rb'^import .* from "three["/]', re.MULTILINE)
_PAGE_HASH = re.compile(rb'<div hidden data-page-hash="\w+"></div>')
_MANIFEST = re.compile(rb'(?<=id="manifest">).*?(?=</script>)')


def build_site(folder: Path, *, quick: bool = False) -> Path:
    """Write the site to `folder`. A quick build runs none of skerry's code, and starts slower."""
    files, manifest = payload(quick)
    manifest["scripts"] = _small_scripts()
    files |= read_files(SOURCES / "boot", "boot/") | read_files(SOURCES / "ui", "ui/")
    files |= vendor.vendor_files() | manual_files()
    files["licences.txt"] = vendor.licences()
    files["index.html"] = _filled("index.html", manifest)
    shutil.rmtree(folder / "python", ignore_errors=True)  # its names change with their contents
    write_files(folder, with_service_worker(files))
    return folder


def cached_site(public_url: str | None = None) -> Path:
    """The site of this very skerry, built into the user's cache on first use.

    With a `public_url`, the links that people copy from it lead there.
    """
    url = checked_public_url(public_url)
    sources = read_files(PACKAGE, "py/") | read_files(SOURCES, "site/")
    site = cached("site", [*sources, *sources.values()], build_site)
    if url is None:
        return site
    return cached(
        "public",
        [site.name, url],
        lambda folder: write_files(folder, with_public_url(read_files(site), url)),
    )


def with_public_url(site: Files, url: str) -> Files:
    """A built site with `publicUrl` in its manifest, and a service worker to match."""
    page = _MANIFEST.sub(
        lambda found: _as_json(json.loads(found[0]) | {"publicUrl": url}), site["index.html"]
    )
    return with_service_worker(site | {"index.html": page})


def with_service_worker(site: Files) -> Files:
    """The site, with the script that keeps exactly these files for offline use.

    Hosts add scripts to HTML and rewrite its links. So a page carries its hash near its end, and
    the service worker looks for that instead of working it out.
    """
    files, hashes = {}, {}
    for name, content in site.items():
        if name.endswith(".html"):
            page = _PAGE_HASH.sub(b"", content)
            hashes[name] = hashlib.sha256(page).hexdigest()
            mark = f'<div hidden data-page-hash="{hashes[name]}"></div></body>'
            files[name] = page.replace(b"</body>", mark.encode())
        elif name != "service-worker.js":
            hashes[name] = "sha256-" + base64.b64encode(hashlib.sha256(content).digest()).decode()
            files[name] = content
    return files | {"service-worker.js": _filled("service-worker.js", hashes)}


def _small_scripts() -> list[str]:
    """The scripts of site/ui that load before the page is ready: all that do without three.js."""
    files = read_files(SOURCES / "ui")
    return [n for n in files if n.endswith(".js") and not _IMPORTS_THREE.search(files[n])]


def _filled(template: str, value: object) -> bytes:
    return (SOURCES / template).read_bytes().replace(b'"$BUILD"', _as_json(value))


def _as_json(value: object) -> bytes:
    """JSON that cannot end the <script> element that holds it."""
    return json.dumps(value, separators=(",", ":")).replace("<", r"\u003c").encode()
