"""Statistics, ratings, matches and openings."""

from __future__ import annotations

import json
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from . import _native
from ._files import as_dict
from ._reading import Path, Reading, Source, warned


@dataclass(frozen=True, kw_only=True)
class Ratings:
    """How players are ranked and rated. The fields mean what the flags of `fivescan stats` with the same names mean."""

    anchors: dict[str, float] = field(default_factory=dict)
    first_move_advantage: bool = False
    min_games: int = 5
    order: str | None = None
    tie_breaks: Sequence[str] = ("buchholz", "berger", "direct", "wins")


def keys_of(by: str | Sequence[str] | None) -> list[str]:
    return by.split(",") if isinstance(by, str) else list(by or [])


def stats(
    paths: Source,
    rule: str | None = None,
    *,
    by: str | Sequence[str] | None = None,
    opening_plies: int = 3,
    times: bool = False,
    how_won: bool = False,
    ratings: Ratings | None = None,
    **options: Any,
) -> dict[str, Any]:
    """What `fivescan stats --format json` prints: results, openings, heat maps, the table and ratings."""
    reading = Reading.proving(paths, rule, options)
    tally = warned(_native.partial_stats(reading, keys_of(by), opening_plies, (times, how_won)))
    return as_dict(_native.finish_stats([tally], ratings or Ratings()))


def match(
    paths: Source,
    player: str | None = None,
    opponent: str | None = None,
    *,
    sprt: tuple[float, float] | None = None,
    model: str = "logistic",
    alpha: float = 0.05,
    beta: float = 0.05,
    opening_plies: int | None = None,
    follow: bool = False,
    rule: str | None = None,
    **options: Any,
) -> dict[str, Any]:
    """What `fivescan match --format json` prints: whether `player` is stronger, and how surely.

    With `follow`, it watches files that are still being written, and returns when the test ends.
    """
    test = None if sprt is None else (*sprt, model, alpha, beta)
    reading = Reading.proving(paths, rule, options)
    return as_dict(warned(_native.head_to_head(reading, (player, opponent), opening_plies, test, follow)))


def openings(
    paths: Source,
    *,
    opening_plies: int | None = None,
    balanced: bool = False,
    margin: float = 10,
    min_games: int = 2,
    book: Path | None = None,
    to: str | None = None,
    rule: str | None = None,
    **options: Any,
) -> list[dict[str, Any]]:
    """The results of each book opening, with the arguments and the fields of `fivescan openings`."""
    limits = (margin / 100, min_games) if balanced else None
    found: list[dict[str, Any]] = json.loads(
        warned(_native.openings(Reading.of(paths, rule, options), opening_plies, limits, book, to))
    )
    return found
