"""Running the command and its server."""

import json
import os
import random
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


def league():
    """A small event with all that can make a figure differ from a list: forfeits, byes, games without a result, a
    disputed one, one against oneself, two sizes of board and two spellings of a name."""
    chance = random.Random(3)
    names = ["Ann", "Bo", "Cy Long-Name", "Di"]
    lines = ["h8 i9 j8", "h8 h9 h10", "h8 g9 f8 a1", "h8 a1 i8 a3 j8 a5 k8 a7 l8", "h8 a1 i8 a3 j8 a5 k8 a7 l8 l9"]
    rows = ["event,round,black,white,result,size,moves,BlackElo,WhiteElo,date,termination"]
    for number in range(40):
        black, white = chance.sample(names, 2)
        line = chance.choice(lines)
        result = "1-0" if "l8" in line else chance.choice(["1-0", "0-1", "1/2-1/2", ""])
        ending = "time" if result == "0-1" else ""
        size = chance.choice([15, 15, 20])
        rows.append(
            f"Cup,{number // 8 + 1},{black},{white},{result},{size},{line},1800,1700,2024-0{number // 8 + 1}-01,{ending}"
        )
    rows += [
        f"Cup,6,{game},,,," for game in ["Ann,BYE,1-0,15,", "Bo,Di,0-1,15,", "ANN,Bo,1-0,15,h8", "Ed,Ed,1-0,15,h8"]
    ]
    rows.append(f"Cup,7,Bo,Ann,0-1,15,{lines[3]},,,,")
    return "\n".join(rows) + "\n"


def fivescan(*args):
    return subprocess.run([FIVESCAN, *args], check=True, stdout=subprocess.PIPE, text=True).stdout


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
