"""Other people's libraries read what fivescan writes. Run `cargo build` first."""

import json
import os
import subprocess
from pathlib import Path

import numpy as np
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
