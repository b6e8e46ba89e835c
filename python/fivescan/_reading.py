"""What to read, and how: the arguments that every function on files shares."""

import io
import os
import warnings
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import IO, TypedDict, TypeVar

from ._arrays import thread_count

T = TypeVar("T")

Path = str | os.PathLike[str]
Paths = Path | Iterable[Path]
Source = Paths | IO[bytes]
Size = int | tuple[int, int]


class InputWarning(UserWarning):
    """Something in the input was passed over or assumed, or the output has no place for it."""


@dataclass(frozen=True, kw_only=True)
class Filter:
    """Which records to take. A record must pass every test that is given; of a list, any one value is enough.

    The fields mean what the flags of `fivescan find` with the same names mean; `rule` and `size` are
    `--only-rule` and `--only-size`.
    """

    player: str | Sequence[str] | None = None
    opponent: str | Sequence[str] | None = None
    black: str | Sequence[str] | None = None
    white: str | Sequence[str] | None = None
    event: str | Sequence[str] | None = None
    source: str | Sequence[str] | None = None
    termination: str | Sequence[str] | None = None
    tags: dict[str, str | Sequence[str]] | None = None
    rule: str | Sequence[str] | None = None
    size: Size | None = None
    outcome: str | Sequence[str] | None = None
    result: str | Sequence[str] | None = None
    finding: str | Sequence[str] | None = None
    clean: bool = False
    opening: str | Sequence[str] | None = None
    min_plies: int | None = None
    max_plies: int | None = None
    since: str | None = None
    until: str | None = None
    dates: str | None = None
    position: str | None = None
    contains: bool = False
    pattern: str | None = None
    either_colour: bool = False

    def __post_init__(self) -> None:
        for name, value in (vars(self) | (self.tags or {})).items():
            if isinstance(value, list | tuple) and not value:
                raise ValueError(f"{name} is an empty list; None leaves the test out")


class Options(TypedDict, total=False):
    """The keyword arguments that say how to read."""

    where: Filter | None
    """Take only the records that pass."""
    size: Size | None
    """The size of boards that state none."""
    format: str | None
    """The format of the inputs, in place of detecting it."""
    encoding: str | None
    """The encoding of text that is not Unicode."""
    variations: bool
    """Read each line of an SGF tree or a RenLib library as a record."""
    pairs: str | None
    """How to read moves that are numbers: "row-col-0", "row-col-1", "col-row-0", "col-row-1" or "cell-0"."""
    default_rule: str | None
    """The rule of records that name none. Without it, those are judged only if every rule gives the same verdict."""
    default_event: str | None
    """The event of records that have none."""
    default_date: str | None
    """Likewise, the date."""
    aliases: Mapping[str, str] | Path | None
    """New names for players by their old ones, in which `*` stands for any text; or a file of `OLD=NEW` lines."""
    opening_rule: str | None
    """Raise the finding "opening-rule" where a game's first moves break this protocol, such as "taraguchi"."""
    trust: str
    """Which gives a game's result where the moves refute the record: "record" or "board"; by default "neither"."""
    skip_bad: bool
    """Warn of a record that cannot be read, in place of raising `ValueError`."""
    threads: int | None
    """How many; by default, one for each core."""


@dataclass(frozen=True)
class Reading:
    """All that the native part needs to set up a scan. It can be pickled, and so sent to a worker."""

    paths: list[str]
    data: tuple[str, bytes] | None = None
    rule: str | None = None
    default_rule: str | None = None
    where: Filter | None = None
    size: Size | None = None
    format: str | None = None
    encoding: str | None = None
    variations: bool = False
    pairs: str | None = None
    event: str | None = None
    date: str | None = None
    aliases: Sequence[tuple[str, str]] = ()
    alias_file: str | None = None
    opening_rule: str | None = None
    trust: str = "neither"
    skip_bad: bool = False
    threads: int = 0
    shard: tuple[int, int] | None = None
    memory: int | None = None

    @classmethod
    def of(cls, source: Source, rule: str | None, options: Options) -> "Reading":
        if unknown := options.keys() - Options.__annotations__.keys():
            raise TypeError(f"unexpected keyword argument {min(unknown)!r}")
        paths, data = _paths_or_data(source)
        aliases = options.get("aliases") or {}
        return cls(
            paths,
            data,
            rule,
            default_rule=options.get("default_rule"),
            where=options.get("where"),
            size=options.get("size"),
            format=options.get("format"),
            encoding=options.get("encoding"),
            variations=options.get("variations", False),
            pairs=options.get("pairs"),
            event=options.get("default_event"),
            date=options.get("default_date"),
            aliases=list(aliases.items()) if isinstance(aliases, Mapping) else (),
            alias_file=None if isinstance(aliases, Mapping) else os.path.abspath(aliases),
            opening_rule=options.get("opening_rule"),
            trust=options.get("trust", "neither"),
            skip_bad=options.get("skip_bad", False),
            threads=thread_count(options.get("threads")),
        )


def check_has_no_position(options: Options) -> None:
    """For `explore`, whose own position would take the place of the filter's."""
    where = options.get("where")
    if where and (where.position or where.contains):
        raise ValueError("explore takes its position as an argument, and no position or contains in its filter")


def _paths_or_data(source: Source) -> tuple[list[str], tuple[str, bytes] | None]:
    if isinstance(source, io.TextIOBase):
        raise TypeError("a file must be opened in binary mode; for text, pass io.BytesIO(text.encode())")
    if hasattr(source, "read"):
        name = getattr(source, "name", None)
        return [], (name if isinstance(name, str) else "<bytes>", source.read())
    paths = [source] if isinstance(source, str | bytes | os.PathLike) else source
    return [os.fsdecode(path) for path in paths], None


def warned(result_and_messages: tuple[T, list[str]], stacklevel: int = 3) -> T:
    """Warns of a native job's messages, by default at the caller of the public function that ran it."""
    result, messages = result_and_messages
    for message in messages:
        warnings.warn(message, InputWarning, stacklevel=stacklevel)
    return result
