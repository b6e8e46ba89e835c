import os
import signal
import time

import pytest
from distributed import Client, LocalCluster

import fivescan
import fivescan.dask


@pytest.fixture(scope="module")
def client():
    cluster = LocalCluster(n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None)
    with cluster, Client(cluster) as client:
        yield client


@pytest.fixture(scope="module")
def inputs(command, games, tmp_path_factory):
    folder = tmp_path_factory.mktemp("many")
    for seed, kind in enumerate(["sgf", "jsonl", "csv", "five", "parquet"] * 2):
        command("generate", "--count", 50, "--seed", seed, "--size", 15 + seed % 2, "-o", folder / f"{seed}.{kind}")
    return [games, folder]


@pytest.mark.parametrize("partitions", [None, 1, 3, 70])
def test_statistics_equal_one_process(client, inputs, partitions):
    assert fivescan.dask.stats(inputs, by="size", partitions=partitions) == fivescan.stats(inputs, by="size")


def test_the_frame_has_every_row_once(client, inputs):
    def rows(frame):
        return sorted(zip(frame["source"], frame["index"], frame["outcome"], strict=True))

    assert rows(fivescan.dask.judge(inputs, partitions=5).compute()) == rows(fivescan.judge(inputs).to_pydict())


@pytest.mark.filterwarnings("ignore::fivescan.InputWarning")
def test_the_frame_of_positions_is_the_table_also_for_a_held_out_part(client, inputs):
    def rows(frame):
        return sorted(zip(frame["source"], frame["index"], frame["ply"], frame["key"], strict=True))

    options = {"split": (8, 1, 1), "part": "test", "exclude": "makes", "sample": 0.2}
    expected = rows(fivescan.position_table(inputs, **options).to_pydict())
    assert rows(fivescan.dask.positions(inputs, partitions=3, **options).compute()) == expected
    assert len(expected) > 10_000


def test_a_killed_worker_changes_nothing(client, inputs):
    inputs = inputs * 30
    worker, pid = next(iter(client.run(os.getpid).items()))
    future = client.compute(fivescan.dask.stats(inputs, partitions=200, compute=False))
    while not client.has_what().get(worker):
        time.sleep(0.001)
    os.kill(pid, signal.SIGKILL)
    assert not future.done()
    assert future.result(timeout=120) == fivescan.stats(inputs)
    assert pid not in client.run(os.getpid).values()


def test_find_and_explore_equal_one_process(client, inputs):
    frame = fivescan.dask.find(inputs, pattern="xxxx", partitions=3).compute()
    expected = [(record.source, record.index, record.match_ply) for record in fivescan.find(inputs, pattern="xxxx")]
    assert sorted(zip(frame["source"], frame["index"], frame["match_ply"], strict=True)) == sorted(expected) != []
    where = fivescan.Filter(player="bot-a")
    explored = fivescan.dask.explore(inputs[0], "h8", where=where, partitions=3)
    assert explored == fivescan.explore(inputs[0], "h8", where=where) and explored["games"] > 0


def test_reviews_equal_one_process(client, inputs):
    files = sorted(inputs[1].iterdir())[:2]
    assert fivescan.dask.review(files, budget=1000, partitions=2) == fivescan.review(files, budget=1000)


def test_the_parts_of_dedupe_together_are_its_one_file(client, inputs, tmp_path):
    def places(path):
        return sorted((record.source, record.index) for record in fivescan.read(path))

    twice = [inputs[1], *sorted(inputs[1].iterdir())[:3]]
    totals = fivescan.dask.dedupe(twice, tmp_path / "parts", partitions=3, memory=32 << 20)
    assert totals == fivescan.dedupe(twice, tmp_path / "one.five") and totals["duplicates"] == 150
    assert places(tmp_path / "parts") == places(tmp_path / "one.five")
