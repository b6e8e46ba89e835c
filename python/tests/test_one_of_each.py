"""What the library defines once reaches Python: filters, rows, and values that can go to another process."""

import csv
import io
import json
import multiprocessing
import pickle
import re

import pyarrow.parquet as pq
import pytest

import fivescan
from fivescan import Filter, Game

SGF = """(;GM[4]RU[renju]PB[Ann]PW[Bob]RE[W+R]RO[3]DT[2021-06-30];B[hh];W[aa]C[far];B[ih];W[ac];B[jh];W[ae];B[kh];W[ag];B[lh])
(;GM[4]AB[hh][ii]AW[aa]PL[B])
(;GM[4]RU[caro]SZ[9];B[aa];W[];B[bb])
"""


@pytest.fixture
def club(tmp_path):
    path = tmp_path / "club.sgf"
    path.write_text(SGF)
    return path


def members(value):
    return {name: getattr(value, name) for name, kind in vars(type(value)).items() if hasattr(kind, "__set__")}


@pytest.mark.parametrize("options", [{}, {"trust": "board", "opening_rule": "rif", "where": Filter(position="h8")}])
def test_a_record_comes_back_whole_from_a_pickle(club, options):
    records = list(fivescan.read(club, **options))
    assert len(records) == (1 if options else 3)
    for record in records:
        assert {"game", "verdict", "match_ply", "annotations"} <= members(record).keys()
        assert members(pickle.loads(pickle.dumps(record))) == members(record)


def test_results_and_questions_can_be_pickled(club):
    game = Game("h8 g8 i8 a1 j8 a3 k9 a15 k10 o1", "renju")
    won, ruleless, _ = fivescan.read(club)
    for value in [game, ruleless.game, won.verdict, game.win_by_fours(), Filter(player="Ann", clean=True)]:
        assert pickle.loads(pickle.dumps(value)) == value
    with pytest.raises(ValueError, match="names no rule"):
        pickle.loads(pickle.dumps(ruleless.game)).win_by_fours()
    assert fivescan.Solver().proof(game) is not None
    assert pickle.loads(pickle.dumps(fivescan.Solver(0))).proof(game) is None


def test_records_go_to_other_processes(club):
    records = list(fivescan.read(club))
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        assert pool.map(str, records) == list(map(str, records))


def test_every_filter_of_the_command_is_a_field(command):
    filters = command("judge", "-h").split("Filters:")[1].split("\n\n")[0]
    flags = re.findall(r"^ +--([a-z-]+)", filters, re.MULTILINE)
    fields = [{"tag": "tags"}.get(flag, flag.removeprefix("only-").replace("-", "_")) for flag in flags]
    assert len(fields) > 20
    assert fields == list(vars(Filter()))


def test_an_error_names_the_keyword(club):
    with pytest.raises(ValueError, match=r"^min_plies: .*no whole number"):
        fivescan.judge(club, where=Filter(min_plies="many"))


def test_analyze_has_the_columns_of_the_command(command, club):
    table = fivescan.analyze(club, ply=2, vcf=True, default_rule="renju", skip_bad=True)
    printed = command("analyze", club, "--ply", 2, "--vcf", "--set", "rule=renju", "--format", "csv")
    rows = list(csv.DictReader(io.StringIO(printed)))
    assert table.column_names == list(rows[0])
    assert table["vcf_status"].to_pylist() == [row["vcf_status"] for row in rows] == ["none", "none"]


@pytest.mark.parametrize(
    ("job", "nested", "field"), [("analyze --vcf", "vcf", "line"), ("review", "losing_move", "ply")]
)
def test_a_jobs_own_columns_reach_parquet(command, games, tmp_path, job, nested, field):
    asked = [*job.split(), games, "--budget", 2000, "--max-plies", 10]
    command(*asked, "-o", tmp_path / "rows.parquet")
    rows = [json.loads(line) for line in command(*asked, "--format", "jsonl").splitlines()]
    expected = [row[nested] and row[nested][field] for row in rows]
    assert any(expected)
    assert pq.read_table(tmp_path / "rows.parquet")[f"{nested}_{field}"].to_pylist() == expected
