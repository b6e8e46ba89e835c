"""Judge five-in-a-row games (gomoku, renju, caro) in bulk."""

from importlib.metadata import version

from ._arrays import Outcome, forbidden_points, judge_boards
from ._batches import Batch, batches
from ._files import InputWarning, judge, stats

__all__ = ["Batch", "InputWarning", "Outcome", "batches", "forbidden_points", "judge", "judge_boards", "stats"]
__version__ = version("fivescan")
