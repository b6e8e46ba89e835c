"""Judge five-in-a-row games (gomoku, renju, caro) in bulk."""

from importlib.metadata import version

from ._arrays import Outcome, forbidden_points, judge_boards
from ._batches import Batch, batches
from ._files import analyze, convert, dedupe, explore, judge, review
from ._native import Game, Record, Solution, Solver, Verdict
from ._positions import PositionBatch, position_table, positions
from ._reading import Filter, InputWarning
from ._records import find, read, write
from ._stats import Ratings, match, openings, stats
from ._tree import compare, opening_tree

__all__ = [
    "Batch",
    "Filter",
    "Game",
    "InputWarning",
    "Outcome",
    "PositionBatch",
    "Ratings",
    "Record",
    "Solution",
    "Solver",
    "Verdict",
    "analyze",
    "batches",
    "compare",
    "convert",
    "dedupe",
    "explore",
    "find",
    "forbidden_points",
    "judge",
    "judge_boards",
    "match",
    "opening_tree",
    "openings",
    "position_table",
    "positions",
    "read",
    "review",
    "stats",
    "write",
]
__version__ = version("fivescan")
