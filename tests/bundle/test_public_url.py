import base64
import hashlib
import json
import os
import re
import subprocess
import sys
from html.parser import HTMLParser

import pytest

from skerry.bundle import cached_site
from skerry.bundle.folders import read_files
from skerry.bundle.public_url import checked_public_url
from skerry.errors import BuildError


@pytest.mark.parametrize(
    ("typed", "url"),
    [
        (None, None),
        (" ", None),
        ("https://you.github.io/skerry/", "https://you.github.io/skerry/"),
        (" HTTP://example.org:8080\n", "http://example.org:8080/"),
        ("https://example.org/a/index.html#v=1&seed=x", "https://example.org/a/index.html"),
    ],
)
def test_an_address_is_made_ready_for_a_link(typed, url):
    assert checked_public_url(typed) == url


@pytest.mark.parametrize(
    "typed",
    [
        "you.github.io",
        "ftp://a.org",
        "https://",
        "https://a.org:x",
        "https://a b",
        "http://me@a.org",
    ],
)
def test_anything_else_is_refused(typed):
    with pytest.raises(BuildError, match="the public URL"):
        checked_public_url(typed)


@pytest.mark.slow
@pytest.mark.parametrize("command", [["serve", "--no-open"], ["proxy", "--fake"]])
def test_commands_take_it_from_a_flag_or_the_environment(command):
    for flags, variable in ((["--public-url", "nowhere"], ""), ([], "nowhere")):
        result = subprocess.run(
            [sys.executable, "-m", "skerry", *command, *flags],
            env=os.environ | {"SKERRY_PUBLIC_URL": variable},
            capture_output=True,
            text=True,
            timeout=120,
        )
        assert result.returncode
        assert "the public URL is 'nowhere'" in result.stderr


class Manifest(HTMLParser):
    def handle_data(self, data):
        if 'id="manifest"' in (self.get_starttag_text() or "") and data.strip():
            self.value = json.loads(data)


@pytest.mark.slow
def test_it_reaches_the_manifest_and_the_service_worker_still_knows_every_file():
    url = "https://example.org/Mòr/</script>/"
    plain, public = read_files(cached_site()), read_files(cached_site(url))
    assert [name for name in plain if plain[name] != public[name]] == [
        "index.html",
        "service-worker.js",
    ]
    manifest = Manifest()
    manifest.feed(public["index.html"].decode())
    assert manifest.value["publicUrl"] == url
    hashes = json.loads(re.search(rb"FILES = (.*);", public.pop("service-worker.js"))[1])
    assert set(hashes) == set(public)
    for name, content in public.items():
        if name.endswith(".html"):
            assert re.findall(r'data-page-hash="(\w+)"', content.decode()) == [hashes[name]]
        else:
            digest = base64.b64encode(hashlib.sha256(content).digest()).decode()
            assert hashes[name] == f"sha256-{digest}"
    assert hashes["index.html"].encode() not in plain["index.html"]
