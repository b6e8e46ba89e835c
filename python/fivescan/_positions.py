"""The position before each move of each game, as batches for training and as a table."""

from __future__ import annotations

import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, fields, replace
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from . import _native
from ._files import as_table
from ._reading import Reading, Source, warned
from ._stats import keys_of

Names = str | Sequence[str] | None


class PositionBatch(NamedTuple):
    """Some positions on boards of one size. Row 0 is at the top."""

    planes: NDArray[np.uint8]
    """(N, 2, rows, cols): the stones of the side to move, and then the other side's."""
    to_move: NDArray[np.uint8]
    """0 for Black, and 1 for White."""
    move: NDArray[np.int64]
    """What was played, as `row * cols + col`. A pass is `rows * cols`."""
    result: NDArray[np.float32]
    """1, 0 or -1 for a win, a draw or a loss of the side to move; NaN if the game has no result, or a disputed one."""
    legal: NDArray[np.bool_] | None
    """(N, rows, cols), if `mask` asks for it: the points that are empty, and not forbidden to the side to move."""


@dataclass(frozen=True)
class Choice:
    """Which positions to take, and in what order."""

    split: str | None = None
    part: str | None = None
    sample: float | None = None
    shuffle: bool = False
    window: int | None = None
    symmetries: str | None = None
    seed: int = 0
    epoch: int = 0
    worker: tuple[int, int] | None = None

    @classmethod
    def taken_from(cls, options: dict[str, Any]) -> Choice:
        """Removes its keywords from `options`."""
        given = {field.name: options.pop(field.name) for field in fields(cls) if field.name in options}
        if not isinstance(given.get("split"), str | None):
            given["split"] = ",".join(map(str, given["split"]))
        return cls(**given)


def positions(
    paths: Source, batch_size: int = 1024, *, mask: bool = False, rule: str | None = None, **options: Any
) -> Iterator[PositionBatch]:
    """The position before each move, `batch_size` at a time; the last batch may be shorter.

    A position whose move is a foul or illegal is left out. Besides the input options, these keywords mean what the
    flags of `fivescan positions` mean: `split=(80, 10, 10)` with `part="train"`, `sample=0.1`, `shuffle=True`,
    `window`, `symmetries="random"` or `"all"`, and `seed`. Another `epoch` gives another sample, order and
    symmetries of the same split.

    In PyTorch, each worker of a `DataLoader` and each rank of `torch.distributed` gets its own share of the games.
    `worker=(index, count)` names the share instead, and `(0, 1)` takes all.
    """
    if batch_size < 1:
        raise ValueError(f"batch_size must be at least 1, not {batch_size}")
    choice = Choice.taken_from(options)
    reading = Reading.of(paths, rule, options)
    _native.check_positions(reading, choice)
    return _batches(reading, choice, batch_size, mask)


def _batches(reading: Reading, choice: Choice, batch_size: int, mask: bool) -> Iterator[PositionBatch]:
    # This runs only for the first batch, so the iterator may be made before a data loader forks its workers.
    choice = replace(choice, worker=choice.worker or _share_in_torch())
    if _torch_worker() and not reading.threads:
        reading = replace(reading, threads=1)
    stream = _native.PositionStream(reading, choice, batch_size, mask)
    while part := stream.next_part():
        if arrays := warned(part):
            size, planes, to_move, move, result, legal = arrays
            legal = None if legal is None else legal.reshape(-1, *size)
            yield PositionBatch(planes.reshape(-1, 2, *size), to_move, move, result, legal)


def _torch_worker() -> Any:
    data = sys.modules.get("torch.utils.data")
    return data and data.get_worker_info()


def _share_in_torch() -> tuple[int, int] | None:
    """PyTorch is asked only if the program has imported it."""
    index, count = 0, 1
    ranks = sys.modules.get("torch.distributed")
    if ranks and ranks.is_available() and ranks.is_initialized():
        index, count = ranks.get_rank(), ranks.get_world_size()
    if worker := _torch_worker():
        index, count = index * worker.num_workers + worker.id, count * worker.num_workers
    return (index, count) if count > 1 else None


def position_table(
    paths: Source,
    *,
    include: Names = None,
    exclude: Names = None,
    budget: int | None = None,
    rule: str | None = None,
    **options: Any,
) -> pa.Table:
    """The rows of `fivescan positions`. `include` and `exclude` are its `--with` and `--without`.

    It takes the keywords of `positions` that choose and mix them too.
    """
    choice = Choice.taken_from(options)
    return table_of(Reading.of(paths, rule, options), choice, include, exclude, budget)


def table_of(reading: Reading, choice: Choice, include: Names, exclude: Names, budget: int | None) -> pa.Table:
    return as_table(warned(_native.position_table(reading, choice, keys_of(include), keys_of(exclude), budget), 4))
