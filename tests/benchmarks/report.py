"""One line of the benchmark's table, and the side-by-side timing behind most of them."""

import time
from typing import NamedTuple


class Row(NamedTuple):
    work: str
    measured: str
    target: str = ""
    met: bool | None = None  # None for a figure that has no target

    def __str__(self):
        verdict = {True: "met", False: "**missed**", None: ""}[self.met]
        return f"| {self.work} | {self.measured} | {self.target} | {verdict} |"


def best_times(contenders, rounds=7, patience=2.0):
    """Each contender's best time in seconds. They take turns, so all meet the same machine.

    One that has used up its patience, in seconds, sits out the later rounds.
    """
    times = {name: [] for name in contenders}
    for _ in range(rounds):
        for name, work in contenders.items():
            if len(times[name]) < 2 or sum(times[name]) < patience:
                start = time.perf_counter()
                work()
                times[name].append(time.perf_counter() - start)
    return {name: min(each) for name, each in times.items()}


def race(work, ours, peers, target=None, rounds=15):
    """How many times faster skerry is than the fastest peer."""
    times = best_times({"skerry": ours, **peers}, rounds)
    peer = min(peers, key=times.get)
    ratio = times[peer] / times["skerry"]
    measured = f"{ratio:.1f}× ({milliseconds(times['skerry'])}; {peer} {milliseconds(times[peer])})"
    return Row(work, measured, f"≥ {target}×", ratio >= target) if target else Row(work, measured)


def milliseconds(seconds):
    return f"{seconds * 1000:.{0 if seconds >= 0.1 else 1 if seconds >= 0.01 else 2}f} ms"
