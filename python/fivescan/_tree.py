"""The opening tree of a collection, and where two collections differ."""

from __future__ import annotations

from typing import Any

from . import _native
from ._files import as_dict
from ._reading import Path, Reading, Source, check_has_no_position, warned


def opening_tree(
    paths: Source,
    position: str = "",
    *,
    depth: int,
    min_games: int = 1,
    output: Path | None = None,
    to_encoding: str | None = None,
    book: Path | None = None,
    to: str | None = None,
    balanced: bool = False,
    margin: float = 10,
    rule: str | None = None,
    **options: Any,
) -> dict[str, Any]:
    """What `fivescan explore --depth N --format json` prints: the whole tree below a position.

    It is also written to `output`, such as "tree.sgf" or "tree.lib", and its lines to `book`. The other arguments are
    the command's flags.
    """
    check_has_no_position(options)
    file = None if output is None else (output, to_encoding)
    lines = None if book is None else (book, to, margin / 100 if balanced else None)
    reading = Reading.of(paths, rule, options)
    return as_dict(warned(_native.opening_tree(reading, (position, depth, min_games), file, lines)))


def compare(
    paths: Source,
    other: Source,
    position: str = "",
    *,
    depth: int = 10,
    min_games: int = 1,
    rule: str | None = None,
    **options: Any,
) -> dict[str, Any]:
    """What `fivescan explore --against OTHER --format json` prints. The filter `where` is not applied to `other`."""
    check_has_no_position(options)
    own, others = Reading.of(paths, rule, options), Reading.of(other, rule, options | {"where": None})
    return as_dict(warned(_native.compare(own, others, (position, depth, min_games))))
