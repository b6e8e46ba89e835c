"""Records one by one."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Any

from . import _native
from ._native import Game, Record
from ._reading import Filter, Path, Reading, Source, warned


def read(paths: Source, rule: str | None = None, **options: Any) -> Iterator[Record]:
    """Each record in order, with its moves. Reading runs a little ahead on other threads, in bounded memory."""
    return _records(_native.RecordStream(Reading.of(paths, rule, options)))


def _records(stream: _native.RecordStream) -> Iterator[Record]:
    while part := stream.next_part():
        yield from warned(part)


def find(
    paths: Source,
    position: str | None = None,
    *,
    pattern: str | None = None,
    rule: str | None = None,
    **options: Any,
) -> Iterator[Record]:
    """As `read`, for the records that reach a position such as "h8 i9" or show a pattern such as ".xx./?oo?"."""
    options["where"] = searching(options.get("where") or Filter(), position, pattern)
    return read(paths, rule, **options)


def searching(where: Filter, position: str | None, pattern: str | None) -> Filter:
    sought = {"position": position, "pattern": pattern}
    return Filter(**vars(where) | {name: text for name, text in sought.items() if text is not None})


def write(records: Iterable[Record | Game], output: Path, *, to: str | None = None) -> int:
    """Writes records in the format `to`, or else that of the extension, and returns their number.

    The file appears whole, or after an exception not at all.
    """
    writer = _native.RecordWriter(output, to)
    for record in records:
        writer.write(Record(record) if isinstance(record, Game) else record)
    return warned(writer.finish())
