"""The lecture file with each --set applied: plain data, not yet validated."""

import json
import tomllib
from collections.abc import Mapping, Sequence
from copy import deepcopy
from functools import reduce
from pathlib import Path
from typing import Any

from lecturereel.errors import InputError
from lecturereel.plain_text import chosen
from lecturereel.provenance import Key
from lecturereel.script.script import LANGUAGES
from lecturereel.toml_hints import hint
from lecturereel.toml_input import parse_toml, read_toml

FORMAT = 1


def read_file(path: Path | None) -> dict[str, Any]:
    if path and not path.exists():
        raise InputError(f"{path}: there is no such lecture file. `lecturereel init` writes one.")
    return read_toml(path) if path else {}


def read_assignments(assignments: Sequence[str]) -> dict[str, Any]:
    assigned: dict[str, Any] = {}
    for assignment in assignments:
        merge(assigned, _parsed(assignment))
    return assigned


def combined(in_file: dict[str, Any], assigned: dict[str, Any]) -> dict[str, Any]:
    document = deepcopy(in_file)
    merge(document, deepcopy(assigned))
    version = document.pop("format", FORMAT)
    if type(version) is not int or version != FORMAT:
        raise InputError(
            f"format: this lecturereel reads format {FORMAT}, not {version!r:.40}. "
            f"Write format = {FORMAT}, without quotes, or upgrade lecturereel if a newer one wrote the file."
        )
    return document


def entries(document: Mapping[str, Any], above: Key = ()) -> dict[Key, Any]:
    """Every value by its whole key, with languages as we spell them."""
    found: dict[Key, Any] = {}
    for name, value in document.items():
        key = (*above, chosen(name, LANGUAGES) if above in (("script",), ("lexicon",)) else name)
        is_table = isinstance(value, dict) and (value or not above)
        found |= entries(value, key) if is_table else {key: value}
    return found


def document_of(values: Mapping[Key, Any]) -> dict[str, Any]:
    """The reverse of `entries`."""
    document: dict[str, Any] = {}
    for key, value in values.items():
        merge(document, reduce(lambda inner, name: {name: inner}, reversed(key), deepcopy(value)))
    return document


def _parsed(assignment: str) -> dict[str, Any]:
    key, equals, value = (part.strip() for part in assignment.partition("="))
    if not equals or not _toml(f"{key} = 0"):
        raise InputError(f"--set {assignment[:200]}: write TABLE.KEY=VALUE, as in --set lecture.theme=light.")
    if parsed := _toml(f"{key} = {value}"):
        return parsed
    # The shell takes the quotes off `--set lecture.lang="ko"`, and these tables hold only text.
    if key.startswith(("lecture.", "script.", "lexicon.")) and not value.startswith("["):
        quoted = json.dumps(value, ensure_ascii=False).replace("\x7f", "")  # also a TOML string
        return parse_toml(f"{key} = {quoted}", "--set")
    raise InputError(
        f"--set {key}: '{value[:200]}' is not a TOML value. {hint(f'key = {value[:200]}')} "
        """Quote the whole argument for the shell, as in --set 'lecture.scenes=["a", "b"]'."""
    )


def _toml(text: str) -> dict[str, Any] | None:
    try:
        return parse_toml(text, "--set")
    except tomllib.TOMLDecodeError:
        return None


def merge(document: dict[str, Any], change: dict[str, Any]) -> None:
    for key, value in change.items():
        if isinstance(value, dict) and isinstance(document.get(key), dict):
            merge(document[key], value)
        else:
            document[key] = value
