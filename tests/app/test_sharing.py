import pytest

from skerry.app.sharing import reach


@pytest.mark.parametrize(
    ("host", "who"),
    [
        *((host, "computer") for host in ["127.0.0.1:8765", "localhost", "[::1]", "a.localhost"]),
        *((host, "network") for host in ["192.168.1.7:8000", "school-pc", "teacher.local"]),
        *((host, "anyone") for host in ["you.github.io", "localhost.example.org"]),
    ],
)
def test_who_can_open_an_address(host, who):
    assert reach(f"http://{host}/class/#v=1") == who
