"""Filling a script's placeholders. Nothing here evaluates anything, so users' text stays text."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from lecturereel.errors import InputError, suggest
from lecturereel.script.korean import particle

_PLACEHOLDER = re.compile(r"\{\{|\}\}|\{(\w+)([^\w{}\s|][^{}|]*)?\}")
_FORMS = re.compile(r":([^/]*)/([^/]*)")


@dataclass(frozen=True)
class Term:
    """A name that the lecturer typed: translated if the lecture's `[terms]` has it, or else shown as is."""

    name: str


@dataclass(frozen=True)
class Label:
    """An entry of the script's `[labels]`."""

    key: str


Word = str | bool | Term | Label
Words = Mapping[str, Word]
"""What a scene's facts tell its script: displayed strings to fill in, and cases to choose by."""


def placeholders(template: str) -> set[str]:
    return {match[1] for match in _PLACEHOLDER.finditer(template) if match[1]}


def fill(template: str, values: Mapping[str, str], lang: str, where: str) -> str:
    """Replace `{name}` by its value, and `{name:a/b}` by the value and the form that agrees with it."""

    def replacement(match: re.Match[str]) -> str:
        name, suffix = match.groups()
        if name is None:
            return match[0][0]
        if name not in values:
            raise InputError(
                f"{where}: there is no placeholder {{{name}}}. {suggest(name, values)} "
                "For a brace as text, write {{ or }}."
            )
        value = values[name]
        if suffix is None:
            return value
        forms = _FORMS.fullmatch(suffix)
        if forms is None:
            raise InputError(
                f"{where}: {match[0]} is no placeholder. Write {{{name}}}, or two forms that agree "
                f"with the value, as in {{{name}:step/steps}} or {{{name}:은/는}}."
            )
        if lang == "ko":
            return value + particle(value, forms[1], forms[2])
        return f"{value} {forms[1] if value == '1' else forms[2]}"

    return _PLACEHOLDER.sub(replacement, template)
