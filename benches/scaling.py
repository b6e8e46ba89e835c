"""Run every command at a usual size and at ten times that, and print how time and heap grow.

Usage: python benches/scaling.py FIVESCAN

For Linux. About 3 GB of temporary files are written. The heap is the peak of the process's anonymous memory, which
leaves out mapped files. Each job runs on all cores, three times at each size in turn, and its best time counts.
"""

import contextlib
import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

GAMES, BOARDS, FILES = 100_000, 2_000_000, 10_000
SCALES = (1, 10)

JOBS = [
    "generate --count {games} --rule renju -o out.five",
    "pack games.sgf -o out.five",
    "verify games.five",
    "info games.five",
    "judge games.five --check --summary",
    "judge games.five -o out.csv",
    "judge games.five -o out.parquet",
    "judge games.sgf --summary",
    "judge boards.five --summary",
    "judge boards.five --summary (cold)",
    "judge files --summary",
    "judge files.zip --summary",
    "show games.five --index {last}",
    "convert games.five -o out.jsonl",
    "positions games.five --shuffle -o out.parquet",
    "positions games.five --result black,white --split 80,10,10 -o out.npz",
    "stats games.five",
    "report games.five -o out.html",
    "find games.five --position h8i9j8",
    "find games.five --pattern .xx./?oo? -o out.five",
    "explore games.five --position h8",
    "dedupe games.five -o out.five",
    "dedupe games.five -o out.five --memory 64M",
    "analyze games.five --vcf -o out.jsonl",
    "analyze files --missed --shard 1/10 -o out.jsonl",
]


def preparations(scale: int) -> list[str]:
    return [
        "generate --count {games} --rule renju -o games.five",
        "convert games.five -o games.sgf",
        f"generate --count {BOARDS // 10} --positions -o few.five",
        f"pack {'few.five ' * 10 * scale} -o boards.five",
        f"generate --count {FILES * scale} --rule renju -o few.five",
        "convert few.five --to psq -o files/",
    ]


def evict(path: Path) -> None:
    with path.open("rb") as file:
        os.posix_fadvise(file.fileno(), 0, 0, os.POSIX_FADV_DONTNEED)


def measure(command: list[str], folder: Path, *, watch: bool) -> tuple[float, float]:
    """The seconds taken and, if watched, the most megabytes of heap seen."""
    began, heap = time.perf_counter(), 0
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL) as process:
        while watch and process.poll() is None:
            with contextlib.suppress(OSError):
                sizes = re.findall(r"RssAnon:\s*(\d+)", Path(f"/proc/{process.pid}/status").read_text())
                heap = max([heap, *map(int, sizes)])
            time.sleep(0.001)
    if process.returncode not in (0, 1):
        raise subprocess.CalledProcessError(process.returncode, command)
    return time.perf_counter() - began, heap * 1024 / 1e6


def main(fivescan: str, root: Path) -> None:
    def command(args: str, scale: int) -> list[str]:
        return [fivescan, "-q", *args.format(games=GAMES * scale, last=GAMES * scale - 1).split()]

    def once(job: str, scale: int, *, watch: bool = False) -> tuple[float, float]:
        folder = root / str(scale)
        if job.endswith(" (cold)"):
            evict(folder / "boards.five")
        return measure(command(job.removesuffix(" (cold)"), scale), folder, watch=watch)

    for scale in SCALES:
        folder = root / str(scale)
        folder.mkdir()
        for args in preparations(scale):
            subprocess.run(command(args, scale), cwd=folder, check=True)
        shutil.make_archive(str(folder / "files"), "zip", folder / "files")

    print("| job | seconds | at 10× | growth | heap, MB | at 10× |\n|---|--:|--:|--:|--:|--:|")
    for job in JOBS:
        runs = [[once(job, scale)[0] for scale in SCALES] for _ in range(3)]
        short, long = map(min, zip(*runs, strict=True))
        small, large = (once(job, scale, watch=True)[1] for scale in SCALES)
        print(f"| `{job}` | {short:.3f} | {long:.2f} | {long / short:.1f}× | {small:.0f} | {large:.0f} |")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(str(Path(sys.argv[1]).resolve()), Path(scratch))
