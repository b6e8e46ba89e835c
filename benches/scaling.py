"""Run every command at a usual size and at ten times that, and print how time and heap grow.

Usage: python benches/scaling.py FIVESCAN

For Linux. About 3 GB of temporary files are written. The heap is the peak of the process's anonymous memory, which
leaves out mapped files. Each job runs three times on all cores, and its best time counts.
"""

import contextlib
import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

GAMES, BOARDS, FILES = 100_000, 2_000_000, 10_000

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
    "stats games.five",
    "report games.five -o out.html",
    "find games.five --position h8i9j8",
    "find games.five --pattern .xx./?oo? -o out.five",
    "explore games.five --position h8",
    "dedupe games.five -o out.five",
    "analyze games.five --vcf -o out.jsonl",
    "analyze files --missed -o out.jsonl",
]


def prepare(run: Callable[[str], object], folder: Path, scale: int) -> None:
    run(f"generate --count {GAMES * scale} --rule renju -o games.five")
    run("convert games.five -o games.sgf")
    run(f"generate --count {BOARDS // 10} --positions -o few.five")
    run(f"pack {'few.five ' * 10 * scale} -o boards.five")
    run(f"generate --count {FILES * scale} --rule renju -o few.five")
    run("convert few.five --to psq -o files")
    shutil.make_archive(str(folder / "files"), "zip", folder / "files")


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


def at_scale(fivescan: str, folder: Path, scale: int) -> list[tuple[float, float]]:
    def command(args: str) -> list[str]:
        return [fivescan, "-q", *args.format(games=GAMES * scale, last=GAMES * scale - 1).split()]

    def once(job: str, *, watch: bool) -> tuple[float, float]:
        if job.endswith(" (cold)"):
            evict(folder / "boards.five")
        return measure(command(job.removesuffix(" (cold)")), folder, watch=watch)

    prepare(lambda args: subprocess.run(command(args), cwd=folder, check=True), folder, scale)
    return [(min(once(job, watch=False)[0] for _ in range(3)), once(job, watch=True)[1]) for job in JOBS]


def main(fivescan: str) -> None:
    results = []
    for scale in (1, 10):
        with tempfile.TemporaryDirectory() as folder:
            results.append(at_scale(fivescan, Path(folder), scale))
    print("| job | seconds | at 10× | growth | heap, MB | at 10× |\n|---|--:|--:|--:|--:|--:|")
    for job, (short, small), (long, large) in zip(JOBS, *results, strict=True):
        print(f"| `{job}` | {short:.3f} | {long:.2f} | {long / short:.1f}× | {small:.0f} | {large:.0f} |")


if __name__ == "__main__":
    main(str(Path(sys.argv[1]).resolve()))
