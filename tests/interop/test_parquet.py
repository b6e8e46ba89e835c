"""DuckDB and pyarrow on the Parquet of the real games. Needs ../shared."""

import json
import os
import subprocess
from pathlib import Path

import duckdb
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

ROOT = Path(__file__).parents[2]
CORPUS = ROOT.parent / "shared" / "corpus"


def fivescan(*args):
    binary = ROOT / os.environ.get("CARGO_TARGET_DIR", "target") / "debug" / "fivescan"
    return subprocess.run([binary, *args], check=True, capture_output=True, text=True).stdout


@pytest.mark.parametrize("subcommand", ["judge", "convert"])
def test_the_corpus_has_the_right_types_and_counts(tmp_path, subcommand):
    path = tmp_path / "corpus.parquet"
    fivescan(subcommand, CORPUS, "-o", path)
    rows = json.loads(fivescan("judge", CORPUS, "--format", "json"))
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
    stats = json.loads(fivescan("stats", CORPUS, "--format", "json"))
    counts = dict(duckdb.sql("SELECT outcome, count(*) FROM games GROUP BY outcome").fetchall())
    assert counts == {outcome: count for outcome, count in stats["outcomes"].items() if count}


def test_a_table_from_duckdb_is_read(tmp_path):
    path = tmp_path / "own.parquet"
    query = "SELECT 'a1 b1 a2 b2 a3 b3 a4 b4 a5' AS moves, 9 AS size, 'Ann' AS black, DATE '2020-01-02' AS date"
    duckdb.sql(query).write_parquet(str(path), compression="zstd")
    [row] = json.loads(fivescan("judge", path, "--format", "json"))
    assert (row["outcome"], row["rows"], row["black_player"]) == ("black", 9, "Ann")
