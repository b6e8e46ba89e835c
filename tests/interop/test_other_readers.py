"""Other people's libraries read what fivescan writes. Run `cargo build` first."""

import json
import os
import subprocess
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from sgfmill import sgf, sgf_grammar

TARGET = Path(os.environ.get("CARGO_TARGET_DIR", Path(__file__).parents[2] / "target"))


def fivescan(*args):
    command = [TARGET / "debug" / "fivescan", *args]
    return subprocess.run(command, check=True, capture_output=True).stdout


def records(path):
    lines = fivescan("convert", path, "--to", "jsonl").splitlines()
    return [json.loads(line) for line in lines]


def name(row_from_bottom, col):
    return f"{chr(ord('a') + col)}{row_from_bottom + 1}"


def stones(plane):
    return [name(len(plane) - 1 - row, col) for row, col in np.argwhere(plane)]


def test_sgfmill_reads_the_same_games(tmp_path):
    path = tmp_path / "games.jsonl"
    fivescan("generate", "--count", "200", "--rule", "renju", "-o", path)
    odd = {"moves": ["h8", "--"], "black_player": "a]b\\", "white_player": "Zoë 黑"}
    path.write_text(path.read_text() + json.dumps(odd))

    trees = sgf_grammar.parse_sgf_collection(fivescan("convert", path, "--to", "sgf"))
    assert len(trees) == 201
    for tree, record in zip(trees, records(path), strict=True):
        game = sgf.Sgf_game.from_coarse_game_tree(tree)
        moves = [node.get_move() for node in game.get_main_sequence()[1:]]
        assert [name(*at) if at else "--" for _, at in moves] == record["moves"]
        assert all(colour == "bw"[ply % 2] for ply, (colour, _) in enumerate(moves))
        assert game.get_size() == record["size"]
        assert game.get_player_name("b") == record["black_player"]
        assert game.get_player_name("w") == record["white_player"]
        winner = {"black": "b", "white": "w"}.get(record.get("recorded"))
        assert game.get_winner() == winner


@pytest.fixture
def boards(tmp_path):
    path = tmp_path / "boards.npy"
    fivescan("generate", "--count", "50", "--size", "9x13", "--positions", "-o", path)
    return path


def test_numpy_loads_the_same_boards(boards):
    array = np.load(boards)
    assert array.shape == (50, 9, 13)
    for board, record in zip(array, records(boards), strict=True):
        assert stones(board == 1) == record["black"]
        assert stones(board == 2) == record["white"]


@pytest.mark.parametrize(
    "form",
    [
        lambda cells: cells.astype(np.int64),
        lambda cells: cells.astype(">u2"),
        lambda cells: np.where(cells == 2, -1, cells).astype(np.float32),
        lambda cells: np.stack([cells == 1, cells == 2], axis=1),
    ],
    ids=["int64", "big-endian", "minus-one", "planes"],
)
def test_what_numpy_saves_is_read(boards, tmp_path, form):
    np.save(tmp_path / "saved.npy", form(np.load(boards)))
    assert records(tmp_path / "saved.npy") == records(boards)


def nodes(tree):
    """Every node of a tree with the path of moves to it, as sgfmill reads its properties."""
    game = sgf.Sgf_game.from_coarse_game_tree(tree, override_encoding="UTF-8")
    waiting = [((), game.get_root())]
    while waiting:
        path, node = waiting.pop()
        path += tuple(node.get_raw(colour) for colour in "BW" if node.has_property(colour))
        for key in node.properties():
            yield from ((path, key, sgf_grammar.text_value(value)) for value in node.get_raw_list(key))
        waiting += [(path, child) for child in node]


@pytest.mark.parametrize("options", [(), ("--variations",)], ids=["trees", "lines"])
def test_real_sgf_keeps_every_property_through_a_record_file(tmp_path, options):
    files = sorted((Path(__file__).parents[3] / "shared" / "corpus").glob("*/*.sgf"))
    assert len(files) == 8
    for path in files:
        try:
            text = path.read_bytes().decode()
        except UnicodeDecodeError:
            text = path.read_bytes().decode("gbk")
        fivescan("pack", path, "--encoding", "gbk", *options, "-o", tmp_path / "a.five")
        written = fivescan("convert", tmp_path / "a.five", "--to", "sgf")
        before, after = (
            {said for tree in sgf_grammar.parse_sgf_collection(data) for said in nodes(tree)}
            for data in (text.encode(), written)
        )
        # The encoding is now UTF-8, and a date that is not ISO has moved.
        after |= {(at, "DT", value) for at, key, value in after if key == "DATE"}
        assert {said for said in before - after if said[1] != "CA"} == set(), path


def test_numpy_loads_the_training_arrays(tmp_path):
    (tmp_path / "a.txt").write_text("h8 a15 b15 0-1")
    fivescan("convert", tmp_path / "a.txt", "-o", tmp_path / "a.npz")
    arrays = dict(np.load(tmp_path / "a.npz"))
    planes = np.unpackbits(arrays["binaryInputNCHWPacked"], axis=2)[:, :, :225].reshape(3, 3, 15, 15)
    assert planes[:, 0].all() and [stones(plane) for plane in planes[2, 1:]] == [["h8"], ["a15"]]
    assert arrays["globalInputNC"].tolist() == [[-1], [1], [-1]]
    assert arrays["globalTargetsNC"].tolist() == [[0, 1, 0], [1, 0, 0], [0, 1, 0]]
    assert arrays["policyTargetsNCMove"].argmax(axis=2).tolist() == [[112], [0], [1]]
    np.savez(tmp_path / "b.npz", **arrays)
    assert records(tmp_path / "b.npz") == records(tmp_path / "a.npz")


def test_a_parquet_struct_keeps_the_name_of_its_only_field_and_brotli_is_named(tmp_path):
    table = pa.table({"moves": ["h8"], "meta": [{"elo": 1500}]})
    pq.write_table(table, tmp_path / "a.parquet")
    assert records(tmp_path / "a.parquet")[0]["tags"] == {"meta.elo": "1500"}
    pq.write_table(table, tmp_path / "b.parquet", compression="brotli")
    with pytest.raises(subprocess.CalledProcessError) as failure:
        records(tmp_path / "b.parquet")
    assert b"brotli is not read" in failure.value.stderr
