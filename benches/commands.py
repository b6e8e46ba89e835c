"""Time whole commands on one thread, and print the table of jobs in docs/performance.md.

Usage: python benches/commands.py FIVESCAN

About 4 GB of temporary files are written. The jobs take turns, and each one's best time counts.
"""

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


BOARDS = "judge boards.five --summary"
GAMES = "judge games.five --summary"
JOBS = [
    Job("judge boards.five -o verdicts.npy", BOARDS),
    Job("judge boards.five --format csv", BOARDS),
    Job("judge boards.five --format jsonl", BOARDS),
    Job("stats boards.five", BOARDS),
    Job("explore games.five --position h8", GAMES),
    Job("judge games.five --summary --rule freestyle", GAMES),
    Job("judge games.five --format csv", GAMES),
    Job("stats games.five", GAMES),
    *(Job(f"judge {text} --summary", f"wc -w {text}") for text in ["games.sgf", "games.jsonl", "games.csv"]),
    Job("judge grids.txt --summary --rule standard", "wc -w grids.txt"),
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


def main(fivescan: str, folder: Path) -> None:
    print("| job | seconds | against | ratio |\n|---|--:|---|--:|")
    for args in PREPARATIONS:
        subprocess.run([fivescan, "--quiet", *args.split()], cwd=folder, check=True)
    best = best_seconds(fivescan, folder)
    for command, against in JOBS:
        ratio = best[command] / best[against]
        print(f"| `{command}` | {best[command]:.3f} | `{against}` | {ratio:.2f}× |")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(str(Path(sys.argv[1]).resolve()), Path(scratch))
