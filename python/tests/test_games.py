"""The six jobs of `examples/`, each against the command."""

import copy
import io
import json
import pickle
import threading
import time
import zipfile
from pathlib import Path

import pytest

import fivescan
from fivescan import Filter, Game, Record


def rows(command, *args):
    return [json.loads(line) for line in command(*args, "--format", "jsonl").splitlines()]


def test_refereeing_a_game_move_by_move():
    game = Game(rule="renju")
    for point in ["h8", "a1", "h9", "a3", "i10", "a5", "j10"]:
        assert game.play(point).outcome == "unfinished"
    with pytest.raises(ValueError, match="j10 is taken"):
        game.play("j10")
    game.play("--")
    assert (game.to_move, game.forbidden_points()) == ("black", {"h10": "double-three"})
    verdict = game.play("h10")
    assert repr(verdict) == "Verdict(outcome='white', by='double-three', ply=9, line=None)"
    assert game.is_over and game.board(1).sum() == game.board()[7, 7] == 1
    assert game == Game(str(game), "renju") == pickle.loads(pickle.dumps(game)) == copy.copy(game)


def test_counting_wins_in_a_zip_in_memory(command, games):
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as members:
        members.writestr("games.sgf", command("convert", games, "--to", "sgf", "--shard", "1/13"))
    archive.seek(0)
    records = list(fivescan.read(archive, where=Filter(player="bot-c")))
    wins = sum(record.result == ("black" if record.black_player == "bot-c" else "white") for record in records)
    standings = json.loads(command("stats", games, "--shard", "1/13", "--format", "json"))["players"]
    assert [(len(records), wins)] == [(p["games"], p["wins"]) for p in standings if p["name"] == "bot-c"]
    assert records[0].source == "<bytes>/games.sgf"


def test_filtering_and_writing_sgf(command, games, tmp_path):
    where = Filter(result="white", max_plies=20, opening=["D4", "Hogetsu"], clean=True)
    flags = ["--result", "white", "--max-plies", 20, "--opening", "D4", "--opening", "Hogetsu", "--clean"]
    expected = command("convert", games, "--to", "sgf", *flags)
    assert fivescan.convert(games, tmp_path / "a.sgf", where=where) == expected.count("(;") > 0
    assert fivescan.write(fivescan.read(games, where=where), tmp_path / "b", to="sgf") == expected.count("(;")
    assert (tmp_path / "a.sgf").read_text() == (tmp_path / "b").read_text() == expected


def test_rating_a_tournament(command, games):
    expected = json.loads(command("stats", games, "--min-plies", 30, "--trust", "board", "--format", "json"))
    assert fivescan.stats(games, where=Filter(min_plies=30), trust="board") == expected
    assert expected["players"][0]["elo"] > 1600 > expected["players"][-1]["elo"]


def test_listing_next_moves_and_finding_their_games(command, games):
    explored = fivescan.explore(games, "h8 i9")
    assert explored == json.loads(command("explore", games, "--position", "h8 i9", "--format", "json"))
    assert explored["games"] == len(list(fivescan.find(games, "h8 i9"))) > 0
    expected = rows(command, "find", games, "--pattern", "xxxx/oooo", "--player", "bot-a")
    found = fivescan.find(games, pattern="xxxx/oooo", where=Filter(player="bot-a"))
    assert [(r.index, r.match_ply) for r in found] == [(row["index"], row["match_ply"]) for row in expected] != []


def test_solving_a_puzzle():
    game = Game("h8 g8 i8 a1 j8 a3 k9 a15 k10 o1", "renju")
    assert game.win_by_fours(budget=0).status == "unknown"
    solution = game.win_by_fours()
    assert (solution.status, solution.length, solution.line[:2]) == ("win", 2, ["k8", "l8"])
    for point in solution.line:
        game.play(point)
    game.play("--")
    assert len(game.winning_points()) == 2
    assert Game("h8").win_by_fours().status == "none"


def test_records_have_the_moves_and_details_of_their_file(command, games):
    expected = map(json.loads, command("convert", games, "--to", "jsonl").splitlines())
    for index, (record, row) in enumerate(zip(fivescan.read(games), expected, strict=True)):
        assert (record.index, record.moves, record.recorded) == (index, row["moves"], row["recorded"])
        assert (record.black_player, record.white_player) == (row["black_player"], row["white_player"])


def test_own_games_are_written_deduplicated_and_read_back(tmp_path):
    first = Record(Game("h8 i9", "caro"), black_player="Ann", recorded="1-0", date="2026-01-02")
    assert fivescan.write([first, Game("h8 g7", "caro"), Game("a1", "caro", (5, 7))], tmp_path / "a.five") == 3
    totals = fivescan.dedupe(tmp_path / "a.five", tmp_path / "b.jsonl", by="moves")
    assert totals.items() >= {"records": 3, "kept": 2, "duplicates": 1, "conflicts": 0, "other_players": 1}.items()
    kept = [(r.game, r.black_player, r.result, r.date) for r in fivescan.read(tmp_path / "b.jsonl")]
    assert kept == [(first.game, "Ann", "black", "2026-01-02"), (Game("a1", "caro", (5, 7)), None, None, None)]
    with pytest.warns(fivescan.InputWarning, match="leaves out: rules"):
        fivescan.write([first.game], tmp_path / "c.moves")


def test_a_failed_write_leaves_the_old_file(tmp_path):
    (tmp_path / "bad.moves").write_text("h8\noops\n")
    old = tmp_path / "old.sgf"
    old.write_text("(;B[hh])")
    with pytest.raises(ValueError, match="bad.moves:2"):
        fivescan.write(fivescan.read(tmp_path / "bad.moves"), old)
    with pytest.raises(ValueError, match="bad.moves:2"):
        fivescan.convert(tmp_path / "bad.moves", old)
    with pytest.raises(ValueError, match="one of the inputs"):
        fivescan.convert(old, old)
    assert old.read_text() == "(;B[hh])"


def test_wrong_arguments_are_raised_before_any_record(games):
    with pytest.raises(ValueError, match="is no outcome"):
        fivescan.read(games, where=Filter(outcome="purple"))
    with pytest.raises(TypeError, match="'players'"):
        fivescan.read(games, players="Ann")
    with pytest.raises(TypeError, match="binary mode"):
        fivescan.read(io.StringIO("h8"))


@pytest.mark.skipif(not Path("/proc/self/task").exists(), reason="counts threads as Linux lists them")
def test_an_iterator_that_is_left_stops_its_scan(games):
    def native_threads():
        return len(list(Path("/proc/self/task").iterdir())) - threading.active_count()

    before = native_threads()
    records = fivescan.read([games] * 10_000)
    next(records)
    assert native_threads() > before
    del records
    deadline = time.monotonic() + 60
    while native_threads() > before:
        assert time.monotonic() < deadline
        time.sleep(0.01)


def test_a_mistyped_input_costs_no_file(tmp_path):
    output = tmp_path / "good.five"
    output.write_text("old")
    with pytest.raises(ValueError, match="no records"):
        fivescan.convert(tmp_path / "typo.sgf", output, skip_bad=True)
    assert output.read_text() == "old"


def test_a_win_by_threats_its_proof_and_a_review(tmp_path):
    game = fivescan.Game("h8 a1 i8 a15 j9 o1 j10 o15", rule="standard")
    solver = fivescan.Solver(shortest=True)
    assert (game.win_by_fours().status, game.win_by_threats().status) == ("none", "win")
    assert (game.win_by_threats(shortest=True).length, solver.proof(game)["move"]) == (2, "j8")
    [puzzle] = solver.puzzles(fivescan.Record(game), threats=True)
    assert puzzle.tags["solution"].startswith("j8")

    path = tmp_path / "game.csv"
    path.write_text("black,white,rule,moves\nAnn,Bob,standard,h8 h9 i8 i9 j8 a1 k8 l8 g8\n")
    reviewed = fivescan.review(path, budget=100_000)
    assert reviewed["reviews"][0]["losing_move"]["move"] == "a1"
    assert reviewed["players"]["Bob"]["losing_moves"] == 1
    assert fivescan.Solver(100_000).review(next(fivescan.read(path)))["losing_move"]["ply"] == 6


def test_a_filter_that_would_be_ignored_is_refused():
    with pytest.raises(ValueError, match="player is an empty list"):
        fivescan.Filter(player=[])
    with pytest.raises(ValueError, match="position as an argument"):
        fivescan.explore([], where=fivescan.Filter(position="h8"))


def test_a_move_is_judged_and_an_unfinished_game_is_proved(tmp_path):
    game = fivescan.Game("h8 a1 i8 a3 j8", rule="renju")
    assert game.judge_move("a5") == ("loses", ["k8"])
    assert game.forced_win().status == "none"
    path = tmp_path / "a.csv"
    path.write_text(
        "black,white,result,rule,moves\nnew,old,1/2-1/2,renju,h8 a1 i8 a3 j8 a5\nold,new,,renju,h8 a1 i8 a3 j8 a5\n"
    )
    assert fivescan.judge(path, prove=True, budget=1000)["proof"].to_pylist() == ["vcf", "vcf"]
    assert fivescan.analyze(path, ply=5, tried="a5", forced=True)["tried_status"].to_pylist() == ["loses"] * 2
    assert fivescan.stats(path, prove=True)["proofs"]["contradicted"] == 1
    assert fivescan.match(path, "new", prove=True)["proofs"]["wins"] == 1
    fivescan.convert(path, tmp_path / "b.five", prove=True)
    assert [record.recorded for record in fivescan.read(tmp_path / "b.five")] == ["draw", "black"]
    first = fivescan.review(path, budget=1000, journal=tmp_path / "journal")
    with pytest.warns(fivescan.InputWarning, match="took 2 of the reviews"):
        assert fivescan.review(path, budget=1000, journal=tmp_path / "journal") == first
