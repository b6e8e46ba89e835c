"""Time batches of positions beside `np.copy` of the same arrays, and the rows a second of Parquet and `npz`.

Usage: python positions.py FIVESCAN

All jobs run on one thread, on generated renju games of 15x15. They take turns, and each one's best time counts.
"""

import subprocess
import sys
import tempfile
import time
from collections import deque
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import numpy as np

import fivescan

GAMES = 100_000
RUNS = 5


def batches(games: Path, mask: bool) -> Iterator[fivescan.PositionBatch]:
    return fivescan.positions(games, 1024, mask=mask, shuffle=True, symmetries="random", threads=1)


def load(games: Path, mask: bool) -> None:
    deque(batches(games, mask), maxlen=0)


def copy(kept: list[fivescan.PositionBatch]) -> None:
    """Each copy is dropped at once, as each batch of `load` is."""
    deque(([np.copy(array) for array in batch if array is not None] for batch in kept), maxlen=0)


def main(command: str, folder: Path) -> None:
    def run(*args: object) -> None:
        subprocess.run([command, "--quiet", "--threads", "1", *map(str, args)], check=True)

    def write(name: str) -> None:
        run("positions", games, "-o", folder / name)

    all_games, games = folder / "all.five", folder / "games.five"
    run("generate", "--count", GAMES, "--rule", "renju", "-o", all_games)
    run("convert", all_games, "--result", "black,white,draw", "-o", games)
    kept = {mask: list(batches(games, mask)) for mask in (False, True)}
    positions = sum(len(batch.move) for batch in kept[False])
    jobs: dict[str, tuple[Callable[[], None], str | None]] = {
        "np.copy": (partial(copy, kept[False]), None),
        "batches": (partial(load, games, False), "np.copy"),
        "np.copy with the mask": (partial(copy, kept[True]), None),
        "batches with the mask": (partial(load, games, True), "np.copy with the mask"),
        "Parquet": (partial(write, "positions.parquet"), None),
        "npz": (partial(write, "positions.npz"), None),
    }
    best = dict.fromkeys(jobs, float("inf"))
    for _ in range(RUNS):
        for name, (job, _) in jobs.items():
            began = time.perf_counter()
            job()
            best[name] = min(best[name], time.perf_counter() - began)
    print(f"{positions:,} positions\n\n| job | million a second | time, against the copy |\n|---|--:|--:|")
    for name, (_, against) in jobs.items():
        ratio = f"{best[name] / best[against]:.1f}×" if against else ""
        print(f"| {name} | {positions / best[name] / 1e6:.1f} | {ratio} |")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(sys.argv[1], Path(scratch))
