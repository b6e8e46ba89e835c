import os
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="session")
def command():
    # Built as for the Rust tests, so that their build serves here too.
    subprocess.run(["cargo", "test", "--no-run", "--quiet", "--test", "cli"], cwd=ROOT, check=True)
    binary = ROOT / os.environ.get("CARGO_TARGET_DIR", "target") / "debug" / "fivescan"
    return lambda *args: subprocess.run([binary, *map(str, args)], check=True, capture_output=True, text=True).stdout


@pytest.fixture(scope="session")
def games(command, tmp_path_factory):
    path = tmp_path_factory.mktemp("games") / "games.five"
    command("generate", "--count", 50_000, "--rule", "renju", "-o", path)
    return path
