"""The same jobs on a Dask cluster. Every worker must see the files under the same paths.

Each task is one shard: a range of each record file's chunks, and a share of the other files.
"""

from __future__ import annotations

import json
import os
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

try:
    import dask.dataframe as dd
    import pandas as pd
    from dask import delayed
except ImportError as error:
    raise ImportError("fivescan.dask needs the dask extra: pip install 'fivescan[dask]'") from error

from . import _native
from ._files import as_dict, as_table
from ._positions import Choice, Names, table_of
from ._reading import Filter, Path, Paths, Reading, check_has_no_position, warned
from ._records import searching
from ._stats import Ratings, keys_of

__all__ = ["dedupe", "explore", "find", "judge", "positions", "review", "stats"]

_TASK_BYTES = 32 << 20
_FAN_IN = 8


def _bytes_in(path: str) -> int:
    if not os.path.isdir(path):
        return os.path.getsize(path)
    files = (os.path.join(folder, name) for folder, _, names in os.walk(path) for name in names)
    return sum(os.path.getsize(file) for file in files if os.path.isfile(file))


def _shards(reading: Reading, partitions: int | None) -> list[Reading]:
    # A worker's current folder need not be ours.
    paths = [os.path.abspath(path) for path in reading.paths]
    if partitions is None:
        partitions = max(_FAN_IN, sum(map(_bytes_in, paths)) // _TASK_BYTES)
    if partitions < 1:
        raise ValueError(f"partitions must be at least 1, not {partitions}")
    return [replace(reading, paths=paths, shard=(index, partitions)) for index in range(partitions)]


def _frame(reading: Reading, with_match_ply: bool = False) -> pd.DataFrame:
    return as_table(warned(_native.judge(reading, with_match_ply))).to_pandas(types_mapper=pd.ArrowDtype)


def _one_thread(paths: Paths, rule: str | None, options: dict[str, Any]) -> Reading:
    return replace(Reading.of(paths, rule, options), threads=1)


def judge(paths: Paths, rule: str | None = None, *, partitions: int | None = None, **options: Any) -> dd.DataFrame:
    """A lazy Dask DataFrame with the rows of `fivescan.judge`, in the order of the shards."""
    reading = replace(Reading.proving(paths, rule, options), threads=1)
    return dd.from_map(_frame, _shards(reading, partitions), meta=_frame(replace(reading, paths=[])))


def positions(
    paths: Paths,
    *,
    include: Names = None,
    exclude: Names = None,
    budget: int | None = None,
    rule: str | None = None,
    partitions: int | None = None,
    **options: Any,
) -> dd.DataFrame:
    """A lazy Dask DataFrame with the rows of `fivescan.position_table`. `shuffle` mixes within each partition.

    For a held-out `part` of a split, every task also reads the whole input once.
    """
    choice = Choice.taken_from(options)
    reading = _one_thread(paths, rule, options)
    columns = (include, exclude, budget)
    meta = _positions(replace(reading, paths=[]), replace(choice, split=None, part=None), *columns)
    return dd.from_map(_positions, _shards(reading, partitions), args=(choice, *columns), meta=meta)


def _positions(reading: Reading, choice: Choice, include: Names, exclude: Names, budget: int | None) -> pd.DataFrame:
    return table_of(reading, choice, include, exclude, budget).to_pandas(types_mapper=pd.ArrowDtype)


def stats(
    paths: Paths,
    rule: str | None = None,
    *,
    partitions: int | None = None,
    by: str | Sequence[str] | None = None,
    opening_plies: int = 3,
    times: bool = False,
    how_won: bool = False,
    ratings: Ratings | None = None,
    compute: bool = True,
    **options: Any,
) -> Any:
    """Exactly what `fivescan.stats` gives, computed on the current cluster; with `compute=False`, as a Delayed."""
    shards = _shards(replace(Reading.proving(paths, rule, options), threads=1), partitions)
    parts = [delayed(_tally)(shard, keys_of(by), opening_plies, (times, how_won)) for shard in shards]
    while len(parts) > _FAN_IN:
        parts = [delayed(_merge)(parts[first : first + _FAN_IN]) for first in range(0, len(parts), _FAN_IN)]
    result = delayed(_statistics)(parts, ratings or Ratings())
    return result.compute() if compute else result


def _tally(reading: Reading, by: list[str], opening_plies: int, extras: tuple[bool, bool]) -> str:
    return warned(_native.partial_stats(reading, by, opening_plies, extras))


def _statistics(parts: list[str], ratings: Ratings) -> dict[str, Any]:
    return as_dict(_native.finish_stats(parts, ratings))


def _merge(parts: list[str]) -> str:
    return _native.merge_stats(parts)


def find(
    paths: Paths,
    position: str | None = None,
    *,
    pattern: str | None = None,
    rule: str | None = None,
    partitions: int | None = None,
    **options: Any,
) -> dd.DataFrame:
    """As `judge`, with `match_ply`, for the records that reach a position or show a pattern."""
    options["where"] = searching(options.get("where") or Filter(), position, pattern)
    reading = _one_thread(paths, rule, options)
    return dd.from_map(_matches, _shards(reading, partitions), meta=_matches(replace(reading, paths=[])))


def _matches(reading: Reading) -> pd.DataFrame:
    return _frame(reading, with_match_ply=True)


def explore(
    paths: Paths,
    position: str = "",
    *,
    rule: str | None = None,
    partitions: int | None = None,
    compute: bool = True,
    **options: Any,
) -> Any:
    """The figures of `fivescan.explore`. Its examples are the first in the order of the shards."""
    check_has_no_position(options)
    parts = [delayed(_count_moves)(shard, position) for shard in _shards(_one_thread(paths, rule, options), partitions)]
    result = delayed(_next_moves)(parts)
    return result.compute() if compute else result


def _count_moves(reading: Reading, position: str) -> str:
    return warned(_native.partial_explore(reading, position))


def _next_moves(parts: list[str]) -> dict[str, Any]:
    return as_dict(warned(_native.finish_explore(parts[0], parts[1:])))


def review(
    paths: Paths,
    *,
    budget: int | None = None,
    rule: str | None = None,
    partitions: int | None = None,
    compute: bool = True,
    **options: Any,
) -> Any:
    """What `fivescan.review` gives, with the games in the order of the shards."""
    parts = [delayed(_review)(shard, budget) for shard in _shards(_one_thread(paths, rule, options), partitions)]
    result = delayed(_reviews)(parts)
    return result.compute() if compute else result


def _review(reading: Reading, budget: int | None) -> tuple[bytes, str]:
    return warned(_native.review(reading, budget, None))


def _reviews(parts: list[tuple[bytes, str]]) -> dict[str, Any]:
    totals = _native.merge_review_totals([totals for _, totals in parts])
    return as_dict(totals) | {"reviews": [row for rows, _ in parts for row in json.loads(rows)]}


def dedupe(
    paths: Paths,
    folder: Path,
    *,
    by: str = "game",
    memory: int | None = None,
    to: str = "five",
    rule: str | None = None,
    partitions: int = _FAN_IN,
    compute: bool = True,
    **options: Any,
) -> Any:
    """Writes the records that `fivescan.dedupe` keeps as a file for each task in a new or empty folder.

    Every task reads the whole input, so have no more `partitions` than workers. Returns the totals.
    """
    shards = _shards(replace(_one_thread(paths, rule, options), memory=memory), partitions)
    os.makedirs(folder, exist_ok=True)
    if os.listdir(folder):
        raise FileExistsError(f"{os.fspath(folder)} is not empty")
    outputs = (os.path.abspath(os.path.join(folder, f"part-{number}.{to}")) for number in range(1, partitions + 1))
    parts = [delayed(_dedupe)(*task, to, by) for task in zip(shards, outputs, strict=True)]
    result = delayed(_add_up)(parts)
    return result.compute() if compute else result


def _dedupe(reading: Reading, output: str, to: str, by: str) -> dict[str, int]:
    return as_dict(warned(_native.dedupe(reading, output, to, by, False)))


def _add_up(parts: list[dict[str, int]]) -> dict[str, int]:
    return {name: sum(part[name] for part in parts) for name in parts[0]}
