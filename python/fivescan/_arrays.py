"""Boards held in NumPy arrays."""

from collections.abc import Iterator
from enum import IntEnum
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native

# The cells in one native call. Between calls Python can act on Ctrl-C, and no copy is larger than this.
_SLICE = 1 << 25


class Outcome(IntEnum):
    """The values in an array of outcomes. A winner has the number of its stones."""

    UNFINISHED = 0
    BLACK = 1
    WHITE = 2
    DRAW = 3
    BOTH = 4


def _checked(boards: ArrayLike) -> NDArray[Any]:
    array = np.asarray(boards)
    if array.dtype.kind not in "iu":
        raise TypeError(f"boards must be integers, not {array.dtype}; try array.astype('int8')")
    if array.ndim != 3:
        hint = "; for one board, pass board[None]" if array.ndim == 2 else ""
        raise ValueError(f"boards must have the shape (N, rows, cols), not {array.shape}{hint}")
    if not all(1 <= side <= 63 for side in array.shape[1:]):
        raise ValueError(f"boards must have 1 to 63 rows and columns, but the shape is {array.shape}")
    return array


def _slices(array: NDArray[Any]) -> Iterator[tuple[slice, NDArray[np.int8]]]:
    """Consecutive parts as contiguous int8. An empty array has one, so that the other arguments are checked."""
    step = _SLICE // (array.shape[1] * array.shape[2])
    for first in range(0, max(len(array), 1), step):
        part = array[first : first + step]
        # Narrowing would turn 257 into 1.
        if part.dtype != np.int8 and part.size and (part.min() < -1 or part.max() > 2):
            board, row, col = np.argwhere((part < -1) | (part > 2))[0]
            cell = f"cell [{first + board}, {row}, {col}] is {part[board, row, col]}"
            raise ValueError(f"{cell}; cells must be 0, 1 and 2, or 0, 1 and -1")
        yield slice(first, first + step), np.ascontiguousarray(part, dtype=np.int8)


def thread_count(threads: int | None) -> int:
    if threads is not None and threads < 1:
        raise ValueError(f"threads must be at least 1, not {threads}")
    return threads or 0


def judge_boards(array: ArrayLike, rule: str = "freestyle", *, threads: int | None = None) -> NDArray[np.uint8]:
    """The `Outcome` of each board of an (N, rows, cols) array: 0 is empty, 1 Black, and 2 or -1 White."""
    boards = _checked(array)
    outcomes = np.empty(len(boards), np.uint8)
    for place, part in _slices(boards):
        outcomes[place] = _native.judge_cells(part, rule, place.start, thread_count(threads))
    return outcomes


def forbidden_points(array: ArrayLike, *, threads: int | None = None) -> NDArray[np.bool_]:
    """A mask of the points that renju forbids to Black, in the shape of an (N, rows, cols) array."""
    boards = _checked(array)
    mask = np.empty(boards.shape, np.bool_)
    for place, part in _slices(boards):
        mask[place] = _native.forbidden_cells(part, place.start, thread_count(threads)).reshape(part.shape)
    return mask
