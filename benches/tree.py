"""Times an opening tree against `stats` of the same games, on all threads, and prints its peak memory. It needs Linux.

python benches/tree.py target/release/fivescan [GAMES]

The games are generated, 10 million unless a number is given, which takes 1.4 GB of temporary files.
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

RUNS = 3
JOBS = ["stats games.five", "explore games.five --depth 10 --min-games 100"]


def measure(fivescan: str, job: str, folder: str) -> tuple[float, float]:
    """The seconds, and the most megabytes in memory at once, with the mapped pages of the input."""
    start = time.perf_counter()
    process = subprocess.Popen([fivescan, "--quiet", *job.split()], cwd=folder, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0, job
    return time.perf_counter() - start, usage.ru_maxrss * 1024 / 1e6


def main(fivescan: str, games: str = "10000000") -> None:
    fivescan = str(Path(fivescan).resolve())
    with tempfile.TemporaryDirectory() as folder:
        measure(fivescan, f"generate --count {games} --rule renju -o games.five", folder)
        runs = [[measure(fivescan, job, folder) for job in JOBS] for _ in range(RUNS)]
    best = [min(results) for results in zip(*runs, strict=True)]
    for job, (seconds, megabytes) in zip(JOBS, best, strict=True):
        print(f"{job:46} {seconds:6.2f} s {seconds / best[0][0]:5.2f}x {megabytes:6.0f} MB")


if __name__ == "__main__":
    main(*sys.argv[1:])
