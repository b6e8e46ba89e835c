"""What to read, and how: the arguments that every function on files shares."""

import io
import os
import warnings
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, make_dataclass, replace
from typing import IO, TYPE_CHECKING, Any, TypeVar

from . import _native
from ._arrays import thread_count

T = TypeVar("T")

Path = str | os.PathLike[str]
Paths = Path | Iterable[Path]
Source = Paths | IO[bytes]
Size = int | tuple[int, int]


class InputWarning(UserWarning):
    """Something in the input was passed over or assumed, or the output has no place for it."""


def _keywords(settings: list[tuple[str, bool, str]], renamed: dict[str, str]) -> dict[str, tuple[str, bool, str]]:
    """The library's settings by their keywords, which are the names of the command's flags but for the `renamed`."""
    return {renamed.get(setting[0], setting[0].replace("-", "_")): setting for setting in settings}


_FILTERS = _keywords(_native.settings(True), {"only-rule": "rule", "only-size": "size", "tag": "tags"})
_OPTIONS = _keywords(_native.settings(False), {"from": "format"})


def _texts(keyword: str, value: object) -> Iterator[str]:
    """A value as the command line would have it, once for each time that its flag would be given."""
    if isinstance(value, bool):
        yield str(value).lower()
    elif isinstance(value, Mapping):
        yield from (f"{key}={text}" for key, inner in value.items() for text in _texts(key, inner))
    elif keyword == "size" and isinstance(value, tuple):
        yield "x".join(map(str, value))
    elif isinstance(value, list | tuple | set | frozenset):
        if not value:
            raise ValueError(f"{keyword} is an empty list; None leaves the test out")
        yield from (text for item in value for text in _texts(keyword, item))
    elif value is not None:
        yield str(value)


def _settings_of(where: Any) -> list[tuple[str, str, str]]:
    return [(key, _FILTERS[key][0], text) for key, value in vars(where).items() for text in _texts(key, value)]


if TYPE_CHECKING:

    @dataclass(frozen=True, init=False)
    class Filter:
        """Which records to take. Its fields are the filters of the command, which `help(Filter)` lists."""

        def __init__(self, **tests: object) -> None: ...
        def __getattr__(self, name: str) -> Any: ...

else:
    Filter = make_dataclass(
        "Filter",
        [(key, Any, field(default=False if is_switch else None)) for key, (_, is_switch, _) in _FILTERS.items()],
        frozen=True,
        kw_only=True,
        namespace={"__post_init__": _settings_of},
    )
    Filter.__module__ = __name__
    Filter.__doc__ = (
        "Which records to take. A record must pass every test that is given; of a list, any one value is enough.\n"
        + "".join(f"\n{key}: {words}." for key, (_, _, words) in _FILTERS.items())
    )


@dataclass(frozen=True)
class Reading:
    """All that the native part needs to set up a scan. It can be pickled, and so sent to a worker."""

    paths: list[str]
    data: tuple[str, bytes] | None = None
    settings: Sequence[tuple[str, str, str]] = ()
    aliases: Sequence[tuple[str, str]] = ()
    alias_file: str | None = None
    skip_bad: bool = False
    threads: int = 0
    shard: tuple[int, int] | None = None
    memory: int | None = None
    prove: bool = False
    proof_budget: int | None = None

    @classmethod
    def of(cls, source: Source, rule: str | None, options: Mapping[str, Any]) -> "Reading":
        rest = {"rule": rule, **options}
        where = rest.pop("where", None) or Filter()
        aliases = rest.pop("aliases", None) or {}
        skip_bad = rest.pop("skip_bad", False)
        threads = thread_count(rest.pop("threads", None))
        rest["set"] = {key: rest.pop(f"default_{key}", None) for key in ("rule", "event", "date")} | rest.get("set", {})
        if unknown := rest.keys() - _OPTIONS.keys():
            raise TypeError(f"unexpected keyword argument {min(unknown)!r}")
        settings = [(key, _OPTIONS[key][0], text) for key, value in rest.items() for text in _texts(key, value)]
        return cls(
            *_paths_or_data(source),
            settings=settings + _settings_of(where),
            aliases=list(aliases.items()) if isinstance(aliases, Mapping) else (),
            alias_file=None if isinstance(aliases, Mapping) else os.path.abspath(aliases),
            skip_bad=skip_bad,
            threads=threads,
        )

    @classmethod
    def proving(cls, source: Source, rule: str | None, options: Mapping[str, Any]) -> "Reading":
        """As `of`, for the jobs that also take `prove` and its `budget`."""
        rest = dict(options)
        prove, budget = rest.pop("prove", False), rest.pop("budget", None)
        return replace(cls.of(source, rule, rest), prove=prove, proof_budget=budget)


def check_has_no_position(options: Mapping[str, Any]) -> None:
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
