import json
import sys
from types import SimpleNamespace

import numpy as np
import pytest

import fivescan


@pytest.fixture(scope="module")
def few(command, tmp_path_factory):
    path = tmp_path_factory.mktemp("few") / "games.sgf"
    command("generate", "--count", 200, "--rule", "renju", "-o", path)
    return path


def cell(name):
    return (15 - int(name[1:])) * 15 + ord(name[0]) - ord("a")


def joined(batches):
    return [np.concatenate(arrays) for arrays in zip(*(batch[:4] for batch in batches), strict=True)]


def fingerprints(batches):
    planes, _, move, _ = joined(batches)
    return sorted(zip(map(bytes, planes), move.tolist(), strict=True))


def test_the_table_is_that_of_the_command(command, few):
    flags = ["--with", "stones,evaluation", "--without", "wins", "--shuffle", "--symmetries", "random", "--seed", 4]
    rows = json.loads(command("positions", few, *flags, "--format", "json"))
    options = {"shuffle": True, "symmetries": "random", "seed": 4}
    assert fivescan.position_table(few, include=["stones", "evaluation"], exclude="wins", **options).to_pylist() == rows


def test_batches_hold_the_rows_of_the_table_but_for_fouls(few):
    table = fivescan.position_table(few, include="stones", symmetries="random").to_pylist()
    rows = [row for row in table if row["makes"] != "foul"]
    batches = list(fivescan.positions(few, 500, mask=True, symmetries="random"))
    assert len(rows) < len(table)
    assert {batch.planes.shape for batch in batches[:-1]} == {(500, 2, 15, 15)}
    legal = np.concatenate([batch.legal for batch in batches])
    for row, planes, to_move, move, result, mask in zip(rows, *joined(batches), legal, strict=True):
        sides = ["black", "white"] if to_move == 0 else ["white", "black"]
        stones = [[cell(name) for name in row[f"{side}_stones"]] for side in sides]
        assert (row["to_move"], cell(row["move"])) == (sides[0], move)
        assert [np.flatnonzero(plane).tolist() for plane in planes] == stones
        assert set(np.flatnonzero(~mask)) == {*stones[0], *stones[1], *map(cell, row["forbidden"])}
        np.testing.assert_equal(result, {"win": 1, "draw": 0, "loss": -1, None: np.nan}[row["result"]])


def test_a_held_out_part_warns_of_what_it_leaves_out_and_stays_the_same_in_each_epoch(few):
    def part(name, epoch):
        return fingerprints(fivescan.positions(few, split=(80, 10, 10), part=name, shuffle=True, epoch=epoch))

    with pytest.warns(fivescan.InputWarning, match="so that none is in two parts"):
        test, again = part("test", 0), part("test", 1)
    assert test == again
    assert not {planes for planes, _ in test} & {planes for planes, _ in part("train", 2)}


def test_workers_and_ranks_of_torch_share_one_file_without_overlap(few, monkeypatch):
    whole = fingerprints(fivescan.positions(few))
    shares = []
    for rank, worker in [(0, 0), (0, 1), (1, 0), (1, 1)]:
        batches = fivescan.positions(few)
        ranks = SimpleNamespace(
            is_available=lambda: True, is_initialized=lambda: True, get_rank=lambda r=rank: r, get_world_size=lambda: 2
        )
        data = SimpleNamespace(get_worker_info=lambda w=worker: SimpleNamespace(id=w, num_workers=2))
        monkeypatch.setitem(sys.modules, "torch.distributed", ranks)
        monkeypatch.setitem(sys.modules, "torch.utils.data", data)
        shares.append(fingerprints(batches))
    assert all(len(share) > len(whole) / 8 for share in shares)
    assert sorted(position for share in shares for position in share) == whole
    assert fingerprints(fivescan.positions(few, worker=(0, 1))) == whole


@pytest.mark.parametrize(
    "options",
    [
        {"batch_size": 0},
        {"split": "80,10,10"},
        {"part": "test"},
        {"sample": 2},
        {"symmetries": "4"},
        {"worker": (2, 2)},
    ],
)
def test_wrong_arguments_raise_at_once(few, options):
    with pytest.raises(ValueError, match=r"batch_size|split|share|symmetries|worker"):
        fivescan.positions(few, **options)


def test_a_bad_record_raises_or_warns(tmp_path):
    path = tmp_path / "a.jsonl"
    path.write_text('{"moves":"??"}\n{"moves":"h8 i9"}\n')
    with pytest.raises(ValueError, match=r"a\.jsonl:1"):
        list(fivescan.positions(path))
    with pytest.warns(fivescan.InputWarning, match=r"a\.jsonl:1"):
        (batch,) = fivescan.positions(path, skip_bad=True)
    assert (batch.move.tolist(), batch.legal) == ([cell("h8"), cell("i9")], None)


def test_statistics_count_each_records_way_to_win(few):
    ways = [record.won_by for record in fivescan.read(few)]
    counts = fivescan.stats(few, how_won=True)["won_by"]
    assert counts == {way: ways.count(way) for way in counts}
    assert len(fivescan.judge(few, where=fivescan.Filter(won_by="four-three"))) == counts["four-three"] > 0
