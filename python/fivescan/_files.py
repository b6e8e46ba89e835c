"""Files, folders and archives, in any format that the command reads."""

import json
import os
import warnings
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import pyarrow as pa

from . import _native
from ._arrays import thread_count

Path = str | os.PathLike[str]
Paths = Path | Iterable[Path]
Size = int | tuple[int, int]


class InputWarning(UserWarning):
    """Something in the input was passed over, assumed or guessed."""


def rows_and_cols(size: Size | None) -> tuple[int, int] | None:
    return (size, size) if isinstance(size, int) else size


@dataclass(frozen=True)
class Reading:
    """What to read, and how."""

    paths: list[str]
    rule: str | None = None
    size: tuple[int, int] | None = None
    format: str | None = None
    encoding: str | None = None
    skip_bad: bool = False
    threads: int = 0
    shard: tuple[int, int] | None = None

    @classmethod
    def of(
        cls,
        paths: Paths,
        rule: str | None,
        size: Size | None,
        format: str | None,
        encoding: str | None,
        skip_bad: bool,
        threads: int | None,
    ) -> "Reading":
        names = [os.fsdecode(path) for path in ([paths] if isinstance(paths, str | bytes | os.PathLike) else paths)]
        return cls(names, rule, rows_and_cols(size), format, encoding, skip_bad, thread_count(threads))

    def table(self) -> pa.Table:
        stream, messages = _native.judge(self)
        _warn(messages)
        return pa.ipc.open_stream(stream).read_all()

    def partial_stats(self, by: str | None, trust: str, opening_plies: int) -> str:
        part, messages = _native.partial_stats(self, by, trust, opening_plies)
        _warn(messages)
        return part


def _warn(messages: list[str]) -> None:
    for message in messages:
        warnings.warn(message, InputWarning, stacklevel=4)


def figures(parts: list[str]) -> dict[str, Any]:
    merged: dict[str, Any] = json.loads(_native.merge_stats(parts, True))
    return merged


def judge(
    paths: Paths,
    rule: str | None = None,
    *,
    size: Size | None = None,
    format: str | None = None,
    encoding: str | None = None,
    skip_bad: bool = False,
    threads: int | None = None,
) -> pa.Table:
    """A row for each record, with the fields of `fivescan judge`.

    A record that cannot be read raises `ValueError`; with `skip_bad` it is an `InputWarning`.
    """
    return Reading.of(paths, rule, size, format, encoding, skip_bad, threads).table()


def stats(
    paths: Paths,
    rule: str | None = None,
    *,
    by: str | None = None,
    trust: str = "record",
    opening_plies: int = 3,
    size: Size | None = None,
    format: str | None = None,
    encoding: str | None = None,
    skip_bad: bool = False,
    threads: int | None = None,
) -> dict[str, Any]:
    """What `fivescan stats --format json` prints."""
    reading = Reading.of(paths, rule, size, format, encoding, skip_bad, threads)
    return figures([reading.partial_stats(by, trust, opening_plies)])
