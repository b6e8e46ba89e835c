"""Whole jobs on files, folders and archives, in any format that the command reads. They run on every core."""

from __future__ import annotations

import json
from dataclasses import replace
from typing import Any

import pyarrow as pa

from . import _native
from ._reading import Path, Reading, Source, check_has_no_position, warned


def as_dict(text: str) -> dict[str, Any]:
    fields: dict[str, Any] = json.loads(text)
    return fields


def as_table(batches: object) -> pa.Table:
    # The batches are as small as the workers' parts, which would slow down whatever reads the table.
    return pa.RecordBatchReader.from_stream(batches).read_all().combine_chunks()


def judge(paths: Source, rule: str | None = None, **options: Any) -> pa.Table:
    """A row for each record, with the fields of `fivescan judge`; `prove=True` adds those of `--prove`.

    A record that cannot be read raises `ValueError`; with `skip_bad` it is an `InputWarning`.
    """
    return as_table(warned(_native.judge(Reading.proving(paths, rule, options), False)))


def analyze(
    paths: Source,
    *,
    ply: int | None = None,
    vcf: bool = False,
    vct: bool = False,
    forced: bool = False,
    tried: str | None = None,
    missed: bool = False,
    shortest: bool = False,
    budget: int | None = None,
    rule: str | None = None,
    **options: Any,
) -> pa.Table:
    """A row for each record, with the arguments of `fivescan analyze` and the columns of its CSV.

    `tried` is its `--try`.
    """
    solver = _native.Solver(budget, shortest=shortest)
    reading = Reading.of(paths, rule, options)
    return as_table(warned(_native.analyze(reading, solver, ply, (vcf, vct, forced, missed), tried)))


def explore(paths: Source, position: str = "", *, rule: str | None = None, **options: Any) -> dict[str, Any]:
    """What `fivescan explore --format json` prints: the moves that were played from a position such as "h8 i9"."""
    check_has_no_position(options)
    counts = warned(_native.partial_explore(Reading.of(paths, rule, options), position))
    return as_dict(warned(_native.finish_explore(counts, [])))


def review(
    paths: Source, *, budget: int | None = None, journal: Path | None = None, rule: str | None = None, **options: Any
) -> dict[str, Any]:
    """The totals of `fivescan review`, and under "reviews" the row of each game.

    Each review is kept in the file `journal`, and those that it has are not done again.
    """
    rows, totals = warned(_native.review(Reading.of(paths, rule, options), budget, journal))
    return as_dict(totals) | {"reviews": json.loads(rows)}


def convert(
    paths: Source,
    output: Path,
    *,
    to: str | None = None,
    merge_tree: bool = False,
    append: bool = False,
    to_encoding: str | None = None,
    rule: str | None = None,
    **options: Any,
) -> int:
    """Writes the records in the format `to`, or else that of the extension, and returns their number.

    `merge_tree` makes one SGF tree of them, and `append` adds them to those of a record file.
    `to_encoding` is the code page of a RenLib library.
    """
    return warned(_native.convert(Reading.proving(paths, rule, options), output, to, merge_tree, append, to_encoding))


def dedupe(
    paths: Source,
    output: Path,
    *,
    by: str = "game",
    list_dropped: bool = False,
    memory: int | None = None,
    to: str | None = None,
    rule: str | None = None,
    **options: Any,
) -> dict[str, Any]:
    """As `convert`, with only the first of the records that are equal up to symmetry.

    `by` is what they must share: the "game" (moves, rule, players, result and date), its "moves", or its final
    "position". A kept record loses a recorded result that its duplicates contradict. Returns the totals of
    `fivescan dedupe`, and with `list_dropped` each record that was left out, under "dropped".
    `memory` is a limit in bytes.
    """
    reading = replace(Reading.of(paths, rule, options), memory=memory)
    return as_dict(warned(_native.dedupe(reading, output, to, by, list_dropped)))
