"""A record file as planes, for training."""

import operator
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._reading import Path, Reading, Size


class Batch(NamedTuple):
    """Some records of one size."""

    planes: NDArray[np.uint8]
    """(N, 2, rows, cols): Black's stones and White's, at the end of each record."""
    outcomes: NDArray[np.uint8]
    """The `Outcome` on each board."""
    recorded: NDArray[np.uint8]
    """The recorded result of each as an `Outcome`, and `UNFINISHED` where there is none or it is not to be trusted."""


def batches(
    path: Path,
    batch_size: int = 1024,
    *,
    rule: str | None = None,
    default_rule: str | None = None,
    trust: str = "neither",
    size: Size | None = None,
) -> Iterator[Batch]:
    """The records of a `.five` file in order, `batch_size` at a time; the last batch may be shorter.

    If the file has boards of several sizes, `size` must say which to take.
    """
    if batch_size < 1:
        raise ValueError(f"batch_size must be at least 1, not {batch_size}")
    _native.check_record_file(path)
    reading = Reading.of(path, rule, {"threads": 1, "default_rule": default_rule, "trust": trust})
    return _regrouped(_chunks(reading, None if size is None else _rows_and_cols(size)), batch_size)


def _rows_and_cols(size: Size) -> tuple[int, int]:
    rows, cols = np.broadcast_to(size, 2)
    return operator.index(rows), operator.index(cols)


def _chunks(reading: Reading, wanted: tuple[int, int] | None) -> Iterator[Batch]:
    # The scan's thread starts only with the first batch, so the iterator may be made before a fork.
    stream = _native.PlaneStream(reading)
    first = wanted
    while (part := stream.next_part()) is not None:
        for size, cells, outcomes, recorded in part:
            first = first or size
            if size == first:
                yield Batch(cells.reshape(-1, 2, *size), outcomes, recorded)
            elif wanted is None:
                raise ValueError(f"the file has boards of {first} and {size}; choose one with size=")


def _regrouped(chunks: Iterator[Batch], batch_size: int) -> Iterator[Batch]:
    def joined(parts: list[Batch]) -> Batch:
        return Batch(*map(np.concatenate, zip(*parts, strict=True)))

    parts: list[Batch] = []
    missing = batch_size
    for chunk in chunks:
        while len(chunk.planes):
            parts.append(Batch(*(column[:missing] for column in chunk)))
            chunk = Batch(*(column[missing:] for column in chunk))
            missing -= len(parts[-1].planes)
            if not missing:
                yield joined(parts)
                parts, missing = [], batch_size
    if parts:
        yield joined(parts)
