"""Time whole commands on one thread, and print the ratios that docs/performance.md gives.

Usage: python benches/commands.py FIVESCAN GAMES POSITIONS

GAMES holds real renju games, and POSITIONS the positions to search for forced wins. About 4 GB of
temporary files are written. The jobs take turns, and each one's best time counts.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

RUNS = 7


def main(fivescan: str, games: str, positions: str, folder: Path) -> None:
    def run(*args: object) -> str:
        return subprocess.run([fivescan, "-q", *map(str, args)], check=True, stdout=subprocess.PIPE, text=True).stdout

    def repeated(name: str, source: Path, times: int) -> Path:
        run("pack", *[source] * times, "-o", folder / name)
        return folder / name

    run("pack", games, "-o", folder / "real.five")
    lengths = [row["plies"] for row in json.loads(run("judge", folder / "real.five", "--format", "json"))]
    times = -(-1_000_000 // len(lengths))
    real, moves = repeated("million.five", folder / "real.five", times), times * sum(lengths)
    text = folder / "million.moves"
    run("convert", real, "-o", text)
    run("generate", "--count", 500_000, "--rule", "standard", "-o", folder / "g.five")
    run("generate", "--count", 500_000, "--rule", "standard", "--positions", "-o", folder / "p.five")
    many_games, boards_10, boards_20 = (
        repeated("games.five", folder / "g.five", 20),
        repeated("10.five", folder / "p.five", 20),
        repeated("20.five", folder / "p.five", 40),
    )
    start = json.loads(run("convert", folder / "g.five", "--to", "jsonl", "--shard", "1/100").splitlines()[0])["moves"]
    searched = json.loads(run("judge", positions, "--summary", "--format", "json"))["records"]

    jobs: dict[str, list[object]] = {
        "renju": ["judge", "--summary", "--rule", "renju", real],
        "freestyle": ["judge", "--summary", "--rule", "freestyle", real],
        "text": ["judge", "--summary", "--rule", "freestyle", text],
        "stats of games": ["stats", "--rule", "renju", real],
        "summary of 20": ["judge", "--summary", boards_20],
        "stats of 20": ["stats", boards_20],
        "summary of 10": ["judge", "--summary", boards_10],
        "find": ["find", many_games, "--position", " ".join(start[:8])],
        "vcf": ["analyze", "--vcf", "--format", "jsonl", positions],
    }
    commands = {name: [fivescan, "-q", "--threads", "1", *map(str, args)] for name, args in jobs.items()}
    commands["wc"] = ["wc", "-w", str(text)]
    best = dict.fromkeys(commands, float("inf"))
    for _ in range(RUNS):
        for name, command in commands.items():
            began = time.perf_counter()
            subprocess.run(command, check=True, stdout=subprocess.DEVNULL, env={**os.environ, "LC_ALL": "C"})
            best[name] = min(best[name], time.perf_counter() - began)

    for name, seconds in best.items():
        print(f"{name:16}{seconds:8.3f} s")
    print(f"renju: {moves / best['renju']:,.0f} moves/s; freestyle: {moves / best['freestyle']:,.0f} moves/s")
    print(f"forced wins: {searched / best['vcf']:,.0f} positions/s")
    pairs = [("text", "wc"), ("stats of games", "renju"), ("stats of 20", "summary of 20"), ("find", "summary of 10")]
    for job, base in pairs:
        print(f"{job} takes {best[job] / best[base]:.2f} times as long as {base}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(sys.argv[1], sys.argv[2], sys.argv[3], Path(scratch))
