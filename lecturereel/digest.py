"""The one digest that names everything in the cache."""

import hashlib
import json
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Any

_LENGTH = 32


def _spelled_out(value: Any) -> object:
    if hasattr(value, "tolist"):  # the repr of a long array leaves out its middle
        return value.tolist()
    if isinstance(value, set | frozenset):
        return sorted(map(repr, value))
    is_record = hasattr(value, "__dict__") and not callable(value) and not hasattr(value, "_value_")
    return [type(value).__name__, list(vars(value).items())] if is_record else repr(value)


def bytes_digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:_LENGTH]


def digest(*parts: object) -> str:
    return bytes_digest(json.dumps(parts, default=_spelled_out).encode("ascii"))


def file_digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()[:_LENGTH]


def files_digest(paths: Iterable[Path]) -> str:
    return digest(*((path.name, bytes_digest(path.read_bytes())) for path in sorted(paths, key=str)))


@cache
def library_version(name: str) -> str:
    from importlib.metadata import version

    return version(name)
