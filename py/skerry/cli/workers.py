"""One job over many arguments, on every core."""

import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from contextlib import contextmanager
from multiprocessing import get_context, parent_process
from typing import Any, TypeVar

from skerry.cli.progress import with_progress
from skerry.errors import SkerryError

Result = TypeVar("Result")

WRITING = threading.Lock()  # a worker that ended in mid-write would leave its drafts behind

_job: Callable[..., Any]  # a worker's own copy


class WorkerKilledError(SkerryError):
    """Something outside skerry ended a worker."""


def on_all_cores(label: str, job: Callable[..., Result], *arguments: Sequence[Any]) -> list[Result]:
    """Like `map`. Each worker gets `job` once, so what that holds lasts from call to call."""
    # Workers ignore Ctrl-C, so each finishes the file that it has begun. Here it is only noted,
    # since a second one that broke into the pool's shutdown would hang it.
    pool = ProcessPoolExecutor(None, get_context("spawn"), _start_worker, (job,))
    presses: list[int] = []
    usual = signal.signal(signal.SIGINT, lambda number, _: presses.append(number))
    try:
        with _ctrl_c_held():
            coming = pool.map(_work, *arguments)
        results = []
        for result in with_progress(coming, label, len(arguments[0])):
            if presses:
                raise KeyboardInterrupt
            results.append(result)
        return results
    except BrokenExecutor:
        raise WorkerKilledError("a worker process was killed, or crashed") from None
    finally:
        pool.shutdown(cancel_futures=True)
        signal.signal(signal.SIGINT, usual)


def _start_worker(job: Callable[..., Any]) -> None:
    global _job
    _job = job
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":  # a terminal that closes ends the parent, and so this worker
        signal.signal(signal.SIGHUP, signal.SIG_IGN)
    # The pool sends this to the others when one worker dies.
    signal.signal(signal.SIGTERM, lambda *_: threading.Thread(target=_end_between_files).start())
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _work(*arguments: Any) -> Any:
    return _job(*arguments)


def _end_with_parent() -> None:
    """A parent that is killed cannot stop its workers, so each one watches it."""
    if parent := parent_process():
        parent.join()
        _end_between_files()


def _end_between_files() -> None:
    with WRITING:
        os._exit(1)


@contextmanager
def _ctrl_c_held() -> Iterator[None]:
    """Put off Ctrl-C. Workers that start meanwhile inherit this, and so load undisturbed."""
    if sys.platform == "win32":
        yield
        return
    usual = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, usual)
