"""Times `fivescan serve` against `judge --summary`, and then has twenty clients ask at once. It needs Linux, Chromium
and `tests/browser/requirements.txt`.

    python benches/serve.py target/release/fivescan GAMES.five
"""

import json
import re
import shutil
import subprocess
import sys
import time
import urllib.request
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

from playwright.sync_api import Page, sync_playwright

RUNS = 5
CLIENTS = 20
SECONDS = 60


def seconds(job: Callable[[], object]) -> float:
    start = time.perf_counter()
    job()
    return time.perf_counter() - start


class Server:
    def __init__(self, fivescan: str, games: str) -> None:
        command = [fivescan, "serve", games, "--port", "0", "--quiet"]
        self.process = subprocess.Popen(command, stdout=subprocess.PIPE, text=True)
        assert self.process.stdout
        self.address = self.process.stdout.readline().strip()
        self.root, self.token = self.address.split("?token=")

    def ask(self, question: str) -> Any:
        opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        opener.addheaders = [("Authorization", f"Bearer {self.token}")]
        with opener.open(f"{self.root}api/{question}") as response:
            return json.load(response)

    def heap(self) -> float:
        """In megabytes, without the mapped file."""
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return int(re.findall(r"RssAnon:\s*(\d+)", status)[0]) / 1000

    def stop(self) -> None:
        self.process.terminate()
        self.process.communicate()


def show(page: Page, address: str, selector: str) -> None:
    page.goto(address)
    page.wait_for_function("selector => document.querySelector(selector)", arg=selector, polling="raf")


def one_visit(page: Page, fivescan: str, games: str) -> dict[str, float]:
    """From starting the server to the list of games, and then down the commonest line of the explorer."""
    judge = [fivescan, "judge", games, "--summary"]
    times = {"judge --summary": seconds(lambda: subprocess.run(judge, check=True, capture_output=True))}
    start = time.perf_counter()
    server = Server(fivescan, games)
    show(page, server.address, "tbody tr")
    times["start to first page"] = time.perf_counter() - start
    show(page, f"{server.root}#/explorer", ".hint.top")
    for move in range(1, 7):
        page.wait_for_function("() => !document.querySelector('.busy')")
        times[f"explorer, move {move}"] = page.evaluate("""async () => {
            const start = performance.now();
            const before = document.title;
            const isShown = () => document.title !== before && !document.querySelector(".stale");
            document.querySelector(".short tbody a").click();
            while (!isShown()) await new Promise(requestAnimationFrame);
            return (performance.now() - start) / 1000;
        }""")
    server.stop()
    return times


def crowd(server: Server) -> None:
    questions = ["games", "games?sort=plies&offset=5000", "games?player=bot-a", "game?id=77", "puzzles?limit=2"]
    questions += ["explore?position=h8", "explore?position=h8+i9+j8", "stats?position=h8+i9+j8"]
    expected = [server.ask(question) for question in questions]
    end = time.monotonic() + SECONDS

    def client(number: int) -> int:
        asked = 0
        while time.monotonic() < end:
            which = (number + asked) % len(questions)
            assert server.ask(questions[which]) == expected[which], questions[which]
            asked += 1
        return asked

    with ThreadPoolExecutor(CLIENTS) as pool:
        answers = pool.map(client, range(CLIENTS))
        heaps = []
        while time.monotonic() < end:
            time.sleep(0.5)
            heaps.append(server.heap())
        print(f"{CLIENTS} clients got {sum(answers)} answers in {SECONDS} s, all right")
    step = len(heaps) // 6
    print("most heap in each 10 s, MB:", *(round(max(heaps[at : at + step])) for at in range(0, 6 * step, step)))


def main(fivescan: str, games: str) -> None:
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=["--disable-gpu"]).new_page()
        visits = [one_visit(page, fivescan, games) for _ in range(RUNS)]
    best = {job: min(visit[job] for visit in visits) for job in visits[0]}
    for job, taken in best.items():
        print(f"{job:22} {taken:6.3f} s {taken / best['judge --summary']:5.2f}x")
    server = Server(fivescan, games)
    try:
        time.sleep(1)
        crowd(server)
    finally:
        server.stop()


if __name__ == "__main__":
    main(*sys.argv[1:])
