"""Time and peak memory of a fresh process."""

import compileall
import subprocess
import sys
from typing import NamedTuple

import spacy_unsuplemma


class Run(NamedTuple):
    seconds: float
    processor_seconds: float
    megabytes: float
    output: str


TIMED = """
import time, {module}
start = time.perf_counter(); {work}; print(time.perf_counter() - start)
"""
# A child's peak memory starts from its parent's, so a small go-between does the measuring.
GO_BETWEEN = """
import resource, subprocess, sys, time
start = time.perf_counter()
code = subprocess.call(sys.argv[2:], stdout=subprocess.DEVNULL if sys.argv[1] == "quiet" else None)
seconds, used = time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN)
print(seconds, used.ru_utime + used.ru_stime, used.ru_maxrss / 1024)
sys.exit(code)
"""


def python(*arguments: object, repeats: int = 1, quiet: bool = False) -> Run:
    """The fastest of some runs."""
    # pip compiles the peers. Under PYTHONDONTWRITEBYTECODE, a clone would compile at every start.
    compileall.compile_dir(spacy_unsuplemma.__path__[0], quiet=1)
    runs = []
    for _ in range(repeats):
        command = [sys.executable, "-c", GO_BETWEEN, "quiet" if quiet else "", sys.executable]
        done = subprocess.run([*command, *map(str, arguments)], capture_output=True, text=True)
        if done.returncode:
            raise SystemExit(done.stderr)
        output, _, last = done.stdout.rstrip().rpartition("\n")
        runs.append(Run(*map(float, last.split()), output))
    return min(runs)


def unsuplemma(*arguments: object, repeats: int = 1) -> Run:
    return python("-m", "spacy_unsuplemma", *arguments, repeats=repeats, quiet=True)
