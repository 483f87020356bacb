"""Commands for a user to paste. Each has the flags that select the same devices as the run."""

import os
import re
import shlex
from subprocess import list2cmdline

from skerry.hardware.wire import DEFAULT_PORT


def fetch_command(job: str, simulated: bool, instance: str | None = None) -> str:
    flag = " --fake" if simulated else f" --instance {_quoted(instance)}" if instance else ""
    return f"skerry hardware fetch {job}{flag}"


def proxy_command(address: str, site: str, simulated: bool) -> str:
    """The command that starts a proxy at `address` that the page at `site` may use."""
    command = "skerry proxy --fake" if simulated else "skerry proxy"
    if (port := re.search(r":(\d+)/?$", address.strip())) and port[1] != str(DEFAULT_PORT):
        command += f" --port {port[1]}"
    return command if site == address else f"{command} --origin {site}"


def _quoted(word: str) -> str:
    """One word for sh, cmd.exe and PowerShell alike, or failing that for this system's shell."""
    if not re.search(r'["$`\\%!]', word):
        return f'"{word}"'
    return list2cmdline([word]) if os.name == "nt" else shlex.quote(word)
