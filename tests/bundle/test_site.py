import gzip
import json
import re

import pytest
import zstandard

from skerry.bundle import cached_site
from skerry.bundle.folders import SOURCES, read_files


@pytest.fixture(scope="module")
def site():
    return read_files(cached_site())


def pins():
    lines = (SOURCES / "requirements.txt").read_text().splitlines()
    return [line for line in lines if line and not line.startswith("#")]


def test_every_package_is_pinned_to_a_hash_and_to_no_host():
    assert all(re.fullmatch(r"[\w-]+==[\w.]+ --hash=sha256:[0-9a-f]{64}", pin) for pin in pins())
    packages = json.loads((SOURCES / "package-lock.json").read_text())["packages"]
    assert all(
        "integrity" in each and "resolved" not in each for name, each in packages.items() if name
    )


@pytest.mark.slow
def test_every_shipped_package_has_its_licence(site):
    text = site["licences.txt"].decode().lower().replace("_", "-")
    sections = dict(re.findall(r"^(\S+) \S+\n=+\n\n(.{200})", text, re.M | re.S))
    from_npm = json.loads((SOURCES / "package.json").read_text())["dependencies"]
    assert set(sections) == {*from_npm, *(pin.partition("==")[0] for pin in pins())}


@pytest.mark.slow
def test_the_site_tells_nothing_of_the_machine_that_built_it(site):
    private = [str(SOURCES.parent).encode(), str(cached_site().parent).encode()]
    for name, content in site.items():
        inflate = gzip.decompress if "/deferred-" in name else zstandard.decompress
        plain = inflate(content) if name.endswith(".bin") else content
        # As whole names: a short folder's can begin one that numpy's own build left.
        assert not [path for path in private if re.search(re.escape(path) + rb"\b", plain)], name


@pytest.mark.slow
def test_no_file_is_one_that_static_hosts_drop_or_refuse(site):
    assert not [name for name in site if re.search(r"(^|/)[_.]", name)]
    assert max(map(len, site.values())) < 25e6
