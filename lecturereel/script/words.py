"""Filling a script's placeholders. Nothing here evaluates anything, so users' text stays text."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from lecturereel.errors import InputError, suggest
from lecturereel.plain_text import composed
from lecturereel.script.display import MINUS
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


Word = str | bool | int | Term | Label
Words = Mapping[str, Word]
"""What a scene's facts tell its script: displayed strings to fill in, and cases to choose by."""


def placeholders(template: str) -> set[str]:
    return {match[1] for match in _PLACEHOLDER.finditer(template) if match[1]}


def _builtin(value: object) -> object:
    """A NumPy scalar as Python's own."""
    return value.item() if hasattr(value, "item") and getattr(value, "ndim", None) == 0 else value


def _described(value: object) -> str:
    return "None" if value is None else f"the {type(value).__name__} {str(value)[:40]}"


def case_of(name: str, words: Words, where: str) -> str:
    """The key of the case that the fact `name` chooses."""
    value = _builtin(words[name])
    if isinstance(value, str):
        return composed(value)
    if isinstance(value, int):
        return str(value).lower()
    if value is None or isinstance(value, Term | Label):
        return "other"
    raise InputError(
        f"{where}: words() gives '{name}' as {_described(value)}, which cannot choose a case. "
        "Give True or False, a whole number or a string."
    )


def _shown(name: str, value: object, where: str) -> str:
    value = _builtin(value)
    if isinstance(value, str):
        return composed(value)
    if isinstance(value, bool):
        advice = f'It can choose a wording: write when = "{name}", with the cases true and false.'
    elif isinstance(value, int):
        return str(value).replace("-", MINUS)
    elif isinstance(value, float):
        advice = "Say how to round it, with fixed(value, 2) or percent(value) of lecturereel.script.display."
    else:
        advice = "Give a string in words()."
    raise InputError(f"{where}: {{{name}}} is {_described(value)}, not text to show. {advice}")


def fill(template: str, values: Mapping[str, object], lang: str, where: str) -> str:
    """Replace `{name}` by its value, and `{name:a/b}` by the value and the form that agrees with it."""

    def replacement(match: re.Match[str]) -> str:
        name, suffix = match.groups()
        if name is None:
            return match[0][0]
        if name not in values:
            texts = [key for key, value in values.items() if isinstance(value, str)]
            raise InputError(
                f"{where}: there is no placeholder {{{name}}}. {suggest(name, texts)} "
                "For a brace as text, write {{ or }}."
            )
        value = _shown(name, values[name], where)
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
        return f"{value} {forms[1] if value in ('1', '<1') else forms[2]}"

    return _PLACEHOLDER.sub(replacement, template)
