"""DuckDB and pyarrow on the Parquet of the real games. Needs ../shared."""

import json
import os
import re
import subprocess
from collections import Counter
from pathlib import Path

import duckdb
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

ROOT = Path(__file__).parents[2]
CORPUS = [ROOT.parent / "shared" / "corpus", "--encoding", "gbk", "--set", "rule=freestyle"]
BINARY = ROOT / os.environ.get("CARGO_TARGET_DIR", "target") / "debug" / "fivescan"


def fivescan(*args):
    return subprocess.run([BINARY, *args], check=True, capture_output=True, text=True).stdout


@pytest.mark.parametrize("subcommand", ["judge", "convert"])
def test_the_corpus_has_the_right_types_and_counts(tmp_path, subcommand):
    path = tmp_path / "corpus.parquet"
    fivescan(subcommand, *CORPUS, "-o", path)
    rows = json.loads(fivescan("judge", *CORPUS, "--format", "json"))
    table = pq.read_table(path)
    assert len(rows) > 2900
    assert table.select(list(rows[0])).to_pylist() == rows
    assert [table.schema.field(name).type for name in ["index", "ply", "by"]] == [pa.int64(), pa.int32(), pa.string()]

    games = duckdb.read_parquet(str(path))
    types = dict(zip(games.columns, map(str, games.types), strict=True))
    assert [types[name] for name in ["index", "plies", "outcome", "line"]] == [
        "BIGINT",
        "INTEGER",
        "VARCHAR",
        "VARCHAR[]",
    ]
    stats = json.loads(fivescan("stats", *CORPUS, "--format", "json"))
    counts = dict(duckdb.sql("SELECT outcome, count(*) FROM games GROUP BY outcome").fetchall())
    assert counts == {outcome: count for outcome, count in stats["outcomes"].items() if count}


def test_a_table_from_duckdb_is_read(tmp_path):
    path = tmp_path / "own.parquet"
    query = "SELECT 'a1 b1 a2 b2 a3 b3 a4 b4 a5' AS moves, 9 AS size, 'Ann' AS black, DATE '2020-01-02' AS date"
    duckdb.sql(query).write_parquet(str(path), compression="zstd")
    [row] = json.loads(fivescan("judge", path, "--format", "json"))
    assert (row["outcome"], row["rows"], row["black_player"]) == ("black", 9, "Ann")


def refusal(path):
    """What `judge` says of a file that it must refuse, in 1 GB of address space and 20 seconds of CPU time."""
    command = ["sh", "-c", 'ulimit -v 1000000 && ulimit -t 20 && exec "$0" judge "$1" --rule standard', BINARY, path]
    run = subprocess.run(command, check=False, capture_output=True, text=True)
    assert run.returncode == 2, run.stderr
    return run.stderr


@pytest.mark.parametrize("version", ["1.0", "2.0"])
def test_a_long_list_is_refused_before_it_is_decoded(tmp_path, version):
    items = pa.DictionaryArray.from_arrays(pa.repeat(pa.scalar(0, pa.int8()), 30_000_000), ["h8"])
    table = pa.table({"moves": pa.ListArray.from_arrays([0, len(items)], items)})
    pq.write_table(table, tmp_path / "a.parquet", data_page_version=version)
    assert "limit of 256 MiB" in refusal(tmp_path / "a.parquet")


@pytest.mark.parametrize(("megabytes", "limit"), [(2, "1 MiB"), (250, "1 MiB"), (400, "256 MiB")])
@pytest.mark.parametrize("dictionary", [True, False])
def test_a_long_field_is_refused_before_it_is_copied(tmp_path, megabytes, limit, dictionary):
    table = pa.table({"moves": ["h8 " * (megabytes * 10**6 // 3)]})
    pq.write_table(table, tmp_path / "a.parquet", compression="zstd", use_dictionary=dictionary, write_statistics=False)
    assert f"limit of {limit}" in refusal(tmp_path / "a.parquet")


@pytest.mark.parametrize("page_bytes", [1000, 1 << 30])
def test_many_short_lists_are_read_from_one_page_or_from_many(tmp_path, page_bytes):
    items = pa.DictionaryArray.from_arrays(pa.repeat(pa.scalar(0, pa.int8()), 8_000_000), ["--"]).cast(pa.string())
    table = pa.table({"moves": pa.ListArray.from_arrays(list(range(0, len(items) + 1, 1000)), items)})
    pq.write_table(table, tmp_path / "a.parquet", data_page_size=page_bytes, use_dictionary=False)
    statistics = json.loads(fivescan("stats", tmp_path / "a.parquet", "--rule", "renju", "--format", "json"))
    assert statistics["records"] == 8000


def test_a_null_among_stones_is_refused(tmp_path):
    pq.write_table(pa.table({"black_stones": [["a1"]], "white_stones": [["b1", None, "b3"]]}), tmp_path / "a.parquet")
    assert "a stone is null" in refusal(tmp_path / "a.parquet")


def test_a_page_that_fails_its_checksum_is_refused(tmp_path):
    path = tmp_path / "a.parquet"
    pq.write_table(pa.table({"moves": ["h8 i9"]}), path, compression="none", write_page_checksum=True)
    assert "unfinished" in fivescan("judge", path, "--rule", "standard", "--format", "json")
    path.write_bytes(path.read_bytes().replace(b"h8 i9", b"h8 i7"))
    assert "checksum" in refusal(path)


def test_the_manuals_questions_about_positions_have_the_answers_of_a_recount(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    games = ROOT.parent / "shared" / "corpus" / "gomocup-2021-renju"
    fivescan("judge", games, "-o", "games.parquet")
    fivescan("positions", games, "-o", "positions.parquet")
    queries = re.findall(r"```sql\n(.*?)```", (ROOT / "docs/positions.md").read_text(), re.DOTALL)
    unblocked, scores, choices = (duckdb.sql(query).fetchall() for query in queries)

    rows = pq.read_table("positions.parquet").to_pylist()
    blockable = [row for row in rows if len(row["threats"]) == 1 and not row["wins"]]
    blockable = [row for row in blockable if row["threats"][0] not in row["forbidden"]]
    assert sum(answer[1] for answer in unblocked) == len(blockable) > 1000
    assert sum(answer[2] for answer in unblocked) == sum(row["move"] != row["threats"][0] for row in blockable)
    four_threes = {row["source"] + row["to_move"] for row in rows if row["makes"] == "four-three" and row["result"]}
    assert sum(answer[1] for answer in scores) == len(four_threes) > 100
    assert choices[0][2] == Counter(row["key"] for row in rows if row["ply"] == 10).most_common(1)[0][1]
