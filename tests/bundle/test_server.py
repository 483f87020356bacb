from urllib.parse import urlsplit

import httpx
import pytest

from skerry.bundle.server import serving
from skerry.errors import BuildError


def test_modules_get_the_type_that_browsers_demand(tmp_path):
    (tmp_path / "a.mjs").write_text("export {}")
    with serving(tmp_path) as url:
        assert urlsplit(url).hostname == "127.0.0.1"
        response = httpx.get(f"{url}a.mjs", trust_env=False)
    assert (response.text, response.headers["content-type"]) == ("export {}", "text/javascript")


def test_a_port_in_use_is_named(tmp_path):
    with serving(tmp_path) as url:
        port = urlsplit(url).port
        with pytest.raises(BuildError, match=f"port {port}"), serving(tmp_path, port):
            pass
