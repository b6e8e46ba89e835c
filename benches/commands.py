"""Time whole commands on one thread, and print the table of jobs in docs/performance.md.

Usage: python benches/commands.py FIVESCAN

About 4 GB of temporary files are written. The jobs take turns, and each one's best time counts.
"""

import json
import os
import shlex
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

RUNS = 7

PREPARATIONS = [
    "generate --count 500000 --rule standard --positions -o few-boards.five",
    "generate --count 500000 --rule renju -o few-games.five",
    f"pack {'few-boards.five ' * 40} -o boards.five",
    f"pack {'few-games.five ' * 10} -o games.five",
    "convert few-games.five -o games.sgf",
    "convert few-games.five -o games.jsonl",
    "convert few-games.five -o games.csv",
    "convert few-boards.five --to grid -o grids.txt",
]


class Job(NamedTuple):
    command: str
    against: str
    goal: float | None = None


BOARDS = "judge boards.five --summary"
GAMES = "judge games.five --summary --rule freestyle"
JOBS = [
    Job("judge boards.five -o verdicts.npy", BOARDS, 1.3),
    Job("judge boards.five --format csv", BOARDS, 8),
    Job("judge boards.five --format jsonl", BOARDS, 8),
    Job("stats boards.five", BOARDS, 2),
    Job("explore games.five --position h8", GAMES, 2),
    Job("judge games.five --summary", GAMES),
    Job("stats games.five", GAMES),
    *(
        Job(f"judge {text} --summary --rule freestyle", f"wc -w {text}", 0.4)
        for text in ["games.sgf", "games.jsonl", "games.csv", "grids.txt"]
    ),
]


def best_seconds(fivescan: str, folder: Path) -> dict[str, float]:
    best = {command: float("inf") for job in JOBS for command in (job.against, job.command)}
    for _ in range(RUNS):
        for command, so_far in best.items():
            program = [] if command.startswith("wc ") else [fivescan, "--quiet", "--threads", "1"]
            (folder / "verdicts.npy").unlink(missing_ok=True)
            began = time.perf_counter()
            subprocess.run(
                program + shlex.split(command),
                cwd=folder,
                check=True,
                stdout=subprocess.DEVNULL,
                env={**os.environ, "LC_ALL": "C"},
            )
            best[command] = min(so_far, time.perf_counter() - began)
    return best


def print_scan(fivescan: str, kernel: str, goal: float) -> None:
    """A row for `judge --summary` against the bare read, from `fivescan bench`."""
    command = [fivescan, "bench", "--quiet", "--threads", "1", "--kernel", kernel, "--format", "json"]
    bench = subprocess.run(command, check=False, capture_output=True, text=True)
    job = f"| `judge --summary --kernel {kernel}` |"
    if bench.returncode != 0:
        print(f"{job} | {bench.stderr.strip()} | | |")
        return
    report = json.loads(bench.stdout)
    rate = next(rate for rate in report["rates"] if rate["job"] == "summary-process")
    seconds = report["boards"] / rate["boards_per_second"]
    print(f"{job} {seconds:.3f} | the rate of a bare read | {rate['of_bare_read']:.0%} | {goal:.0%} |")


def main(fivescan: str, folder: Path) -> None:
    print("| job | seconds | against | ratio | goal |\n|---|--:|---|--:|--:|")
    print_scan(fivescan, "avx512", 0.85)
    print_scan(fivescan, "avx2", 0.65)
    for args in PREPARATIONS:
        subprocess.run([fivescan, "--quiet", *args.split()], cwd=folder, check=True)
    best = best_seconds(fivescan, folder)
    for command, against, goal in JOBS:
        ratio = best[command] / best[against]
        print(f"| `{command}` | {best[command]:.3f} | `{against}` | {ratio:.2f}× | {f'{goal}×' if goal else ''} |")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(str(Path(sys.argv[1]).resolve()), Path(scratch))
