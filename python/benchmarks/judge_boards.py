"""Time `judge_boards` on one thread beside a vectorised NumPy judge and a plain copy of the array.

Usage: python judge_boards.py BOARDS.five, a file from `fivescan generate --count 1000000 --positions`.
"""

import sys
import timeit
from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

import fivescan


def has_five(stones: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """Shifted slices with doubling: three ANDs for each direction."""
    head, tail, whole = (lambda n: slice(None, -n)), (lambda n: slice(n, None)), (lambda _: slice(None))
    directions = [
        (whole, whole, head, tail),
        (head, tail, whole, whole),
        (head, tail, head, tail),
        (head, tail, tail, head),
    ]
    won = np.zeros(len(stones), np.bool_)
    for row_from, row_to, col_from, col_to in directions:
        run = stones
        for step in (1, 2, 1):
            run = run[:, row_from(step), col_from(step)] & run[:, row_to(step), col_to(step)]
        won |= run.reshape(len(run), -1).any(axis=1)
    return won


def numpy_judge(boards: NDArray[np.int8]) -> NDArray[np.uint8]:
    """Freestyle, in slices that fit the cache, which is faster than the whole array at once."""
    outcomes = []
    for part in np.array_split(boards, max(1, len(boards) // 2000)):
        black, white, full = has_five(part == 1), has_five(part == 2), part.reshape(len(part), -1).all(axis=1)
        outcomes.append(np.select([black & white, black, white, full], [4, 1, 2, 3]).astype(np.uint8))
    return np.concatenate(outcomes)


def main() -> None:
    planes = (batch.planes for batch in fivescan.batches(sys.argv[1]))
    boards = np.concatenate([(each[:, 0] + 2 * each[:, 1]).astype(np.int8) for each in planes])
    if not np.array_equal(numpy_judge(boards), fivescan.judge_boards(boards, "freestyle")):
        sys.exit("the two judges disagree")
    jobs: dict[str, Callable[[], object]] = {
        "judge_boards": lambda: fivescan.judge_boards(boards, "freestyle", threads=1),
        "array.copy()": boards.copy,
        "NumPy judge": lambda: numpy_judge(boards),
    }
    best = dict.fromkeys(jobs, float("inf"))
    for _ in range(3):
        for name, job in jobs.items():
            # Twice in a row: memory that a virtual machine has left idle is slow to get back.
            best[name] = min(best[name], *timeit.repeat(job, number=1, repeat=2))
    for name, seconds in best.items():
        print(f"{name:14}{1000 * seconds:8.1f} ms {seconds / best['judge_boards']:7.2f}x")


if __name__ == "__main__":
    main()
