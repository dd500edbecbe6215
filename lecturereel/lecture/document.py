"""The lecture file with each --set applied: plain data, not yet validated."""

import json
import tomllib
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from lecturereel.errors import InputError
from lecturereel.toml_hints import hint
from lecturereel.toml_input import parse_toml, read_toml

FORMAT = 1


def read_document(path: Path | None, assignments: Sequence[str]) -> dict[str, Any]:
    document = _read(path) if path else {}
    for assignment in assignments:
        merge(document, _parsed(assignment))
    version = document.pop("format", FORMAT)
    if type(version) is not int or version != FORMAT:
        raise InputError(
            f"format: this lecturereel reads format {FORMAT}, not {version!r:.40}. "
            f"Write format = {FORMAT}, without quotes, or upgrade lecturereel if a newer one wrote the file."
        )
    return document


def _read(path: Path) -> dict[str, Any]:
    if not path.exists():
        raise InputError(f"{path}: there is no such lecture file. `lecturereel init` writes one.")
    return read_toml(path)


def _parsed(assignment: str) -> dict[str, Any]:
    key, equals, value = (part.strip() for part in assignment.partition("="))
    if not equals or not _toml(f"{key} = 0"):
        raise InputError(f"--set {assignment[:200]}: write TABLE.KEY=VALUE, as in --set widening.steps=100.")
    if parsed := _toml(f"{key} = {value}"):
        return parsed
    # The shell takes the quotes off `--set lecture.lang="ko"`, and these tables hold only text.
    if key.startswith(("lecture.", "script.", "lexicon.")) and not value.startswith("["):
        quoted = json.dumps(value, ensure_ascii=False).replace("\x7f", "")  # also a TOML string
        return parse_toml(f"{key} = {quoted}", "--set")
    raise InputError(
        f"--set {key}: '{value[:200]}' is not a TOML value. {hint(f'key = {value[:200]}')} "
        """Quote the whole argument for the shell, as in --set 'stations.names=["a", "b"]'."""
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
