"""The values that a scene was made with, and where each came from. Safe to hand on: it holds no path."""

import json
from typing import Literal

from pydantic import BaseModel, Field, JsonValue

Key = tuple[str, ...]
"""A dotted key in parts, since a word of the lexicon may itself hold a dot."""


class Value(BaseModel, frozen=True, defer_build=True, ser_json_inf_nan="constants"):
    key: Key = Field(min_length=2)
    value: JsonValue
    """As typed."""
    source: Literal["default", "file", "--set"]
    is_path: bool = False
    """If so, `value` is only a digest of it."""

    @property
    def shown(self) -> str:
        return "a path" if self.is_path else json.dumps(self.value, ensure_ascii=False)

    def __str__(self) -> str:
        return f"{'.'.join(self.key)} = {self.shown}"


class Provenance(BaseModel, frozen=True, defer_build=True):
    lecture: str | None = None
    """The name of the --lecture folder."""
    file: str | None = None
    """The name of the lecture file that was in use."""
    values: tuple[Value, ...] = ()
    """The parameters that the scene reads, and whatever else --set changed for it."""

    @property
    def by_key(self) -> dict[Key, Value]:
        return {value.key: value for value in self.values}

    @property
    def assigned(self) -> list[Value]:
        return [value for value in self.values if value.source == "--set"]
