"""Running the command and its server, and checking a page with axe."""

import json
import os
import subprocess
import time
import urllib.parse
import urllib.request
from pathlib import Path

ROOT = Path(__file__).parents[2]
TARGET = Path(os.environ.get("CARGO_TARGET_DIR", ROOT / "target"))
FIVESCAN = TARGET / "debug" / "fivescan"
HOSTILE = "<img src=x onerror=alert(1)>"
LONG_NAME = "An_engine_with_a_very_long_name_and_a_version_at_its_end_"
CLUB = f"""
(;SZ[15]RU[renju]RE[B+]PB[Ann]PW[{HOSTILE}]DT[2021-06-30];B[hh];W[aa];B[hg]C[<b>bold</b> plan];W[ac]
;B[if];W[ae];B[jf];W[ao];B[hf];W[oo])
(;SZ[15]RU[standard]PB[{LONG_NAME}1]PW[Ann]DT[2023-01-01];B[hh];W[hg];B[ih];W[ig];B[jh];W[aa];B[ca];W[ao]
;B[kh];W[lh];B[gh])
(;SZ[15]RU[standard]RE[0]PB[Ann]PW[{LONG_NAME}2];B[hh];W[ii])
"""


def fivescan(*args):
    return subprocess.run([FIVESCAN, *args], check=True, stdout=subprocess.PIPE, text=True).stdout


def serious_findings(page):
    page.evaluate((TARGET / "node/node_modules/axe-core/axe.min.js").read_text())
    found = page.evaluate("axe.run({resultTypes: ['violations'], preload: false})")["violations"]
    return [(each["id"], each["nodes"][0]["html"]) for each in found if each["impact"] in ("serious", "critical")]


class Server:
    def __init__(self, *inputs, env=None):
        self.inputs = inputs
        command = [FIVESCAN, "serve", *inputs, "--port", "0", "--quiet"]
        self.process = subprocess.Popen(command, stdout=subprocess.PIPE, text=True, cwd=ROOT, env=env)
        self.address = self.process.stdout.readline().strip()
        self.root, self.token = self.address.split("?token=")

    @classmethod
    def of_club(cls, folder):
        fivescan("generate", "--count", "300", "--rule", "renju", "-o", folder / "bots.five")
        (folder / "club.sgf").write_text(CLUB)
        return cls(folder / "bots.five", folder / "club.sgf")

    def __enter__(self):
        while not self.ask("files")["ready"]:
            time.sleep(0.02)
        return self

    def __exit__(self, *_):
        self.process.terminate()
        self.process.communicate()

    def get(self, route, **query):
        opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with opener.open(f"{self.root}api/{route}?token={self.token}&{urllib.parse.urlencode(query)}") as response:
            return response.read()

    def ask(self, route, **query):
        return json.loads(self.get(route, **query))
