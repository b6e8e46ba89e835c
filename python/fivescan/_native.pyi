from typing import Any, TypeAlias, final

import numpy as np
from numpy.typing import NDArray

from ._positions import Choice
from ._reading import Path, Reading, Size
from ._stats import Ratings

@final
class Verdict:
    """Who has won, how, and on which move."""

    def __new__(cls, outcome: str, by: str | None, ply: int | None, line: list[str] | None) -> Verdict: ...
    @property
    def outcome(self) -> str:
        """One of "black", "white", "draw", "unfinished" and "both"."""
    @property
    def by(self) -> str | None:
        """What decided it, such as "five" or "double-three"."""
    @property
    def ply(self) -> int | None:
        """The move that ended a game, from 1."""
    @property
    def line(self) -> list[str] | None:
        """The stones of the winning run."""

@final
class Solution:
    """Whether the side to move has a forced win."""

    def __new__(cls, status: str, length: int | None, line: list[str] | None) -> Solution: ...
    @property
    def status(self) -> str:
        """Either "win" or "none", which are proofs, or "unknown" if the budget ran out."""
    @property
    def length(self) -> int | None:
        """The number of attacking moves; 0 if five can be made at once."""
    @property
    def line(self) -> list[str] | None:
        """Attacks and replies in turn."""

@final
class Game:
    """A game under one rule. Points are names such as "h8", and "--" is a pass."""

    def __new__(cls, moves: str = "", rule: str = "freestyle", size: Size = 15) -> Game:
        """Reads what `str(game)` gives, such as "h8 i9". Stones before a "|" are set up and not played."""
    def play(self, point: str) -> Verdict:
        """Plays for the side to move. Raises `ValueError` if the point is not free or the game is over."""
    @property
    def moves(self) -> list[str]: ...
    @property
    def rule(self) -> str: ...
    @property
    def size(self) -> tuple[int, int]: ...
    @property
    def to_move(self) -> str: ...
    @property
    def verdict(self) -> Verdict: ...
    @property
    def is_over(self) -> bool: ...
    def board(self, ply: int | None = None) -> NDArray[np.int8]:
        """The board after `ply` moves, or after all: 0 is empty, 1 Black and 2 White, with row 0 at the top."""
    def position_at(self, ply: int) -> Game:
        """The position after `ply` moves, as a new game with the same side to move."""
    def forbidden_points(self) -> dict[str, str]:
        """The points that renju forbids to Black, each with its foul."""
    def winning_points(self) -> list[str]:
        """The points on which the side to move would win at once."""
    def win_by_fours(self, budget: int = ...) -> Solution:
        """The shortest win by consecutive fours for the side to move, trying at most `budget` moves."""
    def win_by_threats(self, budget: int = ..., *, shortest: bool = False) -> Solution:
        """A win by consecutive threats for the side to move, within `budget` steps of work."""
    def forced_win(self, budget: int = ...) -> Solution:
        """As `win_by_threats`, but a four of the defender's only puts the question off."""
    def judge_move(self, point: str, budget: int = ...) -> tuple[str, list[str] | None]:
        """Whether the move "wins", "holds" or "loses", or "unknown"; and the line after it that shows a win or loss."""

@final
class Record:
    """A game or a position, with what its file says about it."""

    def __new__(
        cls,
        game: Game,
        *,
        black_player: str | None = None,
        white_player: str | None = None,
        recorded: str | None = None,
        event: str | None = None,
        date: str | None = None,
        termination: str | None = None,
        tags: dict[str, str | list[str]] | None = None,
    ) -> Record: ...
    @property
    def game(self) -> Game:
        """A copy, to step through, play on or solve."""
    @property
    def moves(self) -> list[str]: ...
    @property
    def verdict(self) -> Verdict: ...
    @property
    def black_player(self) -> str | None: ...
    @property
    def white_player(self) -> str | None: ...
    @property
    def recorded(self) -> str | None:
        """The result that its file claims: "black", "white" or "draw"."""
    @property
    def result(self) -> str | None:
        """The result to count: the recorded one, or else that of the board. A disputed game has none."""
    @property
    def is_disputed(self) -> bool:
        """Whether the moves refute the recorded result, and `trust` has not said which to believe."""
    @property
    def rule(self) -> str | None:
        """The rule that it was judged by. With None, every rule gives its verdict, and `game` cannot be searched."""
    @property
    def event(self) -> str | None: ...
    @property
    def date(self) -> str | None: ...
    @property
    def termination(self) -> str | None:
        """How its file says that the game ended, such as "resign" or "time"."""
    @property
    def tags(self) -> dict[str, str | list[str]]:
        """Every other property or column of the game. A name with several values has a list."""
    @property
    def annotations(self) -> list[dict[str, Any]]:
        """For each move of which the file says anything: its `ply`, and its `comment`, `marks`, `milliseconds`,
        `evaluation` and `candidates` where it has them."""
    @property
    def book_plies(self) -> int:
        """How many of its first moves came from an opening book."""
    @property
    def is_sample(self) -> bool:
        """Whether it is a training sample, whose move is the first candidate of its last annotation."""
    @property
    def source(self) -> str: ...
    @property
    def index(self) -> int: ...
    @property
    def findings(self) -> list[str]:
        """What is wrong with it, such as "result-mismatch"."""
    @property
    def won_by(self) -> str | None:
        """How a game with a winner was won, such as "four-three"."""
    @property
    def match_ply(self) -> int | None:
        """The moves played when the position or the pattern of a filter first appeared."""

@final
class Solver:
    """Proves wins, reviews games and makes puzzles. `budget` and `shortest` are those of `fivescan analyze`."""

    def __new__(cls, budget: int | None = None, *, shortest: bool = False) -> Solver: ...
    def proof(self, game: Game) -> dict[str, Any] | None:
        """The win by threats against every defence, as a tree of "move", "is_repeat" and "next"."""
    def review(self, record: Record) -> dict[str, Any]:
        """The losing move and the missed wins, with the fields of `fivescan review`."""
    def puzzles(
        self, record: Record, *, min_length: int = 2, missed: bool = False, threats: bool = False, unique: bool = False
    ) -> list[Record]:
        """The puzzles that `fivescan analyze --puzzles` makes of the record."""

# The rest is private to the package. A list of strings in a result is the messages to warn of.

_Planes: TypeAlias = tuple[tuple[int, int], NDArray[np.uint8], NDArray[np.uint8], NDArray[np.uint8]]
_Tensors: TypeAlias = tuple[
    tuple[int, int],
    NDArray[np.uint8],
    NDArray[np.uint8],
    NDArray[np.int64],
    NDArray[np.float32],
    NDArray[np.bool_] | None,
]

def judge_cells(boards: NDArray[np.int8], rule: str, first: int, threads: int) -> NDArray[np.uint8]: ...
def forbidden_cells(boards: NDArray[np.int8], first: int, threads: int) -> NDArray[np.bool_]: ...
def settings(filters: bool) -> list[tuple[str, bool, str]]: ...
def judge(reading: Reading, with_match_ply: bool) -> tuple[object, list[str]]: ...
def analyze(
    reading: Reading, solver: Solver, ply: int | None, searches: tuple[bool, bool, bool, bool], tried: str | None
) -> tuple[object, list[str]]: ...
def partial_stats(
    reading: Reading, by: list[str], opening_plies: int, extras: tuple[bool, bool]
) -> tuple[str, list[str]]: ...
def merge_stats(parts: list[str]) -> str: ...
def finish_stats(parts: list[str], ratings: Ratings) -> str: ...
def head_to_head(
    reading: Reading,
    sides: tuple[str | None, str | None],
    opening_plies: int | None,
    test: tuple[float, float, str, float, float] | None,
    follow: bool,
) -> tuple[str, list[str]]: ...
def openings(
    reading: Reading, opening_plies: int | None, balanced: tuple[float, int] | None, book: Path | None, to: str | None
) -> tuple[str, list[str]]: ...
def partial_explore(reading: Reading, position: str) -> tuple[str, list[str]]: ...
def finish_explore(first: str, others: list[str]) -> tuple[str, list[str]]: ...
def merge_review_totals(parts: list[str]) -> str: ...
def convert(
    reading: Reading, output: Path, to: str | None, merge_tree: bool, append: bool, to_encoding: str | None
) -> tuple[int, list[str]]: ...
def opening_tree(
    reading: Reading,
    shape: tuple[str, int, int],
    output: tuple[Path, str | None] | None,
    book: tuple[Path, str | None, float | None] | None,
) -> tuple[str, list[str]]: ...
def compare(reading: Reading, other: Reading, shape: tuple[str, int, int]) -> tuple[str, list[str]]: ...
def dedupe(reading: Reading, output: Path, to: str | None, by: str, list_dropped: bool) -> tuple[str, list[str]]: ...
def review(reading: Reading, budget: int | None, journal: Path | None) -> tuple[tuple[bytes, str], list[str]]: ...
def check_record_file(path: Path) -> None: ...
def check_positions(reading: Reading, choice: Choice) -> None: ...
def position_table(
    reading: Reading, choice: Choice, include: list[str], exclude: list[str], budget: int | None
) -> tuple[object, list[str]]: ...

@final
class RecordWriter:
    def __new__(cls, output: Path, to: str | None) -> RecordWriter: ...
    def write(self, record: Record) -> None: ...
    def finish(self) -> tuple[int, list[str]]: ...

@final
class RecordStream:
    def __new__(cls, reading: Reading) -> RecordStream: ...
    def next_part(self) -> tuple[list[Record], list[str]] | None: ...

@final
class PlaneStream:
    def __new__(cls, reading: Reading) -> PlaneStream: ...
    def next_part(self) -> list[_Planes] | None: ...

@final
class PositionStream:
    def __new__(cls, reading: Reading, choice: Choice, batch_size: int, mask: bool) -> PositionStream: ...
    def next_part(self) -> tuple[_Tensors | None, list[str]] | None: ...
