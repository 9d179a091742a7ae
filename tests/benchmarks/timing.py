"""Timing, and the table that it is reported in."""

import statistics
import subprocess
import sys
import time
from pathlib import Path

BAYESGUI = [sys.executable, "-m", "bayesgui"]
ROOT = Path(__file__).parents[2]


def together(*jobs, repeats=9):
    """Each job's median seconds. They take turns, so that a busy moment falls on all alike."""
    times = [[] for _ in jobs]
    for turn in range(repeats + (repeats > 1)):
        for job, taken in zip(jobs, times, strict=True):
            started = time.perf_counter()
            job()
            taken += [time.perf_counter() - started] * (turn > 0 or repeats == 1)
    return list(map(statistics.median, times))


def seconds(job, repeats=9):
    return together(job, repeats=repeats)[0]


def command(*words, **options):
    return lambda: subprocess.run(list(map(str, words)), check=True, capture_output=True, cwd=ROOT, **options)


def shown(value, unit="s"):
    if unit != "s":
        return f"{value:,.0f} {unit}"
    return f"{value:.2f} s" if value >= 1 else f"{value * 1000:.{1 if value < 0.02 else 0}f} ms"


def heading(title):
    print(f"\n### {title}\n\n| What | Measured | Beside | Target | Met |\n|---|--:|---|---|---|", flush=True)


def report(what, value, peer="", peer_value=None, times=None, under=None, unit="s"):
    """The target is at most `times` the peer's figure, or `under` a fixed one."""
    beside = f"{peer}: {shown(peer_value, unit)}" if peer else ""
    target, met = "", ""
    if times or under:
        target = (
            f"under {shown(under, unit)}" if under else f"within {times:g}×" if times >= 1 else f"{1 / times:g}× faster"
        )
        met = "yes" if value <= (under or times * peer_value) else "**no**"
    print(f"| {what} | {shown(value, unit)} | {beside} | {target} | {met} |", flush=True)
