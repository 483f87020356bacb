import shlex

import pytest

from skerry.hardware.hints import fetch_command, proxy_command


@pytest.mark.parametrize("name", ["open", "Jo's lab & co", "crn:v1:a/b::", "Ø $HOME", 'a"b'])
def test_a_shell_reads_the_instance_as_one_word(name):
    assert shlex.split(fetch_command("job", False, name))[-2:] == ["--instance", name]


def test_the_quotes_are_those_that_cmd_exe_knows():
    assert fetch_command("job", False, "my lab") == 'skerry hardware fetch job --instance "my lab"'


def test_a_simulated_job_needs_no_instance():
    assert fetch_command("job", True, "my lab") == "skerry hardware fetch job --fake"


def test_the_proxy_is_started_where_the_page_looks_for_it():
    usual, other = "http://127.0.0.1:8765", "http://127.0.0.1:9000"
    assert proxy_command(usual, usual, simulated=False) == "skerry proxy"
    assert (
        proxy_command(other, "https://me.example", simulated=True)
        == "skerry proxy --fake --port 9000 --origin https://me.example"
    )
