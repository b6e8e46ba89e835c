import json
import re
from pathlib import Path

import numpy as np
import pytest

import fivescan

ROOT = Path(__file__).parents[2]


def test_tables_and_statistics_equal_the_commands(command, games):
    assert fivescan.judge(games).to_pylist() == json.loads(command("judge", games, "--format", "json"))
    expected = json.loads(command("stats", games, "--by", "player", "--rule", "caro", "--format", "json"))
    assert fivescan.stats([games], "caro", by="player") == expected
    assert fivescan.judge([]).column_names == fivescan.judge(games).column_names


def test_bad_input_raises_or_warns(tmp_path):
    path = tmp_path / "games.txt"
    path.write_text("h8 i9 j10\nh8 oops\nh8 h9 h10\n")
    with pytest.raises(ValueError, match=r"games.txt:2: .*oops"):
        fivescan.judge(path, "renju")
    with pytest.warns(fivescan.InputWarning, match="games.txt:2"):
        assert fivescan.judge(path, "renju", skip_bad=True)["index"].to_pylist() == [0, 2]
    with pytest.raises(FileNotFoundError, match="missing"):
        fivescan.stats(tmp_path / "missing")


@pytest.mark.parametrize("batch_size", [1000, 4096, 9999])
def test_batches_hold_every_board_in_order(command, games, tmp_path, batch_size):
    command("convert", games, "-o", tmp_path / "b.npy")
    found = list(fivescan.batches(games, batch_size))
    assert {len(batch.planes) for batch in found[:-1]} == {batch_size}
    planes, outcomes, recorded = map(np.concatenate, zip(*found, strict=True))
    assert np.array_equal(planes[:, 0] + 2 * planes[:, 1], np.load(tmp_path / "b.npy"))
    table = fivescan.judge(games)
    for codes, column in [(outcomes, "outcome"), (recorded, "recorded")]:
        assert [fivescan.Outcome(code).name.lower() for code in codes] == table[column].to_pylist()


def test_mixed_sizes_need_a_choice(command, tmp_path):
    (tmp_path / "m.jsonl").write_text('{"size":9,"moves":"a1"}\n{"rows":5,"cols":7,"moves":"g1"}\n')
    command("pack", tmp_path / "m.jsonl", "-o", tmp_path / "m.five")
    with pytest.raises(ValueError, match="size="):
        list(fivescan.batches(tmp_path / "m.five"))
    [batch] = fivescan.batches(tmp_path / "m.five", size=(5, 7))
    assert np.argwhere(batch.planes).tolist() == [[0, 0, 4, 6]]


def test_the_manuals_examples_run(monkeypatch):
    monkeypatch.chdir(ROOT)
    pages = (ROOT / "docs/python.md").read_text() + (ROOT / "docs/positions.md").read_text()
    examples = re.findall(r"```python\n(.*?)```", pages, re.DOTALL)
    assert len(examples) == 4
    for example in examples:
        exec(example, {})  # noqa: S102


def test_the_readmes_example_runs(command, games, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    command("dedupe", games, "--clean", "-o", "train.five")
    (example,) = re.findall(r"```python\n(.*?)```", (ROOT / "README.md").read_text(), re.DOTALL)
    names = {}
    exec(example, names)  # noqa: S102
    assert len(names["batch"].planes) == len(names["batch"].move) > 0


def test_a_record_keeps_what_its_file_says(tmp_path):
    (tmp_path / "a.sgf").write_text("(;RU[renju]RE[B+R]RO[3];B[hh]C[opening move](;W[ii]C[7ms])(;W[ih]))")
    first, second = fivescan.read(tmp_path / "a.sgf", variations=True, default_event="Cup")
    assert (first.termination, first.tags, first.book_plies, second.event) == ("resign", {"RO": "3"}, 1, "Cup")
    assert first.annotations == [{"ply": 2, "milliseconds": 7}]
    for _ in range(2):
        fivescan.convert(tmp_path / "a.sgf", tmp_path / "a.five", variations=True, append=True)
    assert [len(batch.planes) for batch in fivescan.batches(tmp_path / "a.five", size=np.int64(15))] == [4]


def test_a_match_its_openings_and_anchored_ratings(tmp_path):
    path = tmp_path / "match.csv"
    games = ["new 2,old,1-0", "old,new 2,1/2-1/2", "new 3,old,1-0", "old,new 3,1-0"]
    path.write_text("black,white,result,moves\n" + "".join(f"{game},h8 h9 i9\n" for game in games))
    aliases = {"new *": "new"}

    result = fivescan.match(path, "new", sprt=(0, 5), rule="renju", aliases=aliases)
    assert (result["pentanomial"], result["verdict"]) == ([0, 0, 1, 1, 0], "continue")
    assert [opening["games"] for opening in fivescan.openings(path, rule="renju")] == [4]
    figures = fivescan.stats(
        path, "renju", by=["player", "colour"], ratings=fivescan.Ratings(anchors={"old": 2000}), aliases=aliases
    )
    assert [(player["name"], player["elo"] == 2000) for player in figures["players"]] == [("new", False), ("old", True)]
    assert len(figures["groups"]) == 4
