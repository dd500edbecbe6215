"""Checks a lecture's tables, and words each mistake so that it says how to fix it."""

import sys
from collections.abc import Mapping
from typing import Any

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from lecturereel.errors import InputError, suggest
from lecturereel.lecture.document import merge
from lecturereel.lecture.renamed import migrated
from lecturereel.lecture.source import SceneSource
from lecturereel.plain_text import chosen
from lecturereel.script.script import LANGUAGES, reworded
from lecturereel.tables import Table

FREE_TABLES = ("script", "lexicon")
_MOST_REPORTED = 20
_MESSAGES = {
    "greater_than": "must be more than {gt:,}, not {input}",
    "greater_than_equal": "must be at least {ge:,}, not {input}",
    "less_than": "must be less than {lt:,}, not {input}",
    "less_than_equal": "must be at most {le:,}, not {input}",
    "too_short": "must have at least {min_length} entries, not {actual_length}",
    "too_long": "may have at most {max_length} entries, not {actual_length}",
    "string_too_long": "may have at most {max_length} characters",
    "finite_number": "must be a finite number, not {input}",
    "int_from_float": "must be a whole number, not {input}",
    "int_type": "must be one whole number, not {input}",
    "float_type": "must be one number, not {input}",
    "list_type": "must be a list in square brackets, not {input}",
    "string_type": "must be text in quotes, not {input}",
    "literal_error": "must be {expected}, not {input}",
    "value_error": "{error}",
}


def validated(document: Mapping[str, Any], models: Mapping[str, type[Table]]) -> dict[str, Table]:
    """Every table, with defaults for what the document leaves out. All mistakes are reported at once."""
    tables = {name: model.model_construct() for name, model in models.items()}
    problems: list[str] = []
    for name, given in document.items():
        if name in FREE_TABLES or len(problems) >= _MOST_REPORTED:
            continue
        if name not in models:
            problems.append(_unknown_table(name, given, models))
        elif not isinstance(given, dict):
            problems.append(
                _elsewhere(name, name, models) or f"{name}: must be a table, under the line [{name}]."
            )
        else:
            try:
                tables[name] = models[name].model_validate(given)
            except ValidationError as failure:
                problems += (_described(name, error, models) for error in failure.errors()[:_MOST_REPORTED])
    if problems:
        raise InputError("\n".join(problems[:_MOST_REPORTED]))
    return tables


def _elsewhere(key: str, where: str, models: Mapping[str, type[Table]]) -> str:
    if key == "format":
        return f"{where}: format belongs on the first line, above every table."
    homes = [f"[{name}]" for name, model in models.items() if key in model.model_fields]
    return f"{where}: unknown key here. It belongs in the table {' or '.join(homes)}." if homes else ""


def _unknown_table(name: str, given: Any, models: Mapping[str, type[Table]]) -> str:
    if not isinstance(given, dict):
        keys = [
            "format",
            *(f"{table}.{key}" for table, model in models.items() for key in model.model_fields),
        ]
        return _elsewhere(name, name, models) or f"{name}: unknown key. {suggest(name, keys)}"
    return (
        f"{name}: unknown table. {suggest(name, [*models, *FREE_TABLES])} "
        "If it belongs to a scene of your own, add --with and that scene's folder."
    )


def _described(table: str, error: ErrorDetails, models: Mapping[str, type[Table]]) -> str:
    where = table + "".join(
        f", entry {part + 1}" if isinstance(part, int) else f".{part}" for part in error["loc"]
    )
    if error["type"] == "extra_forbidden":
        key = str(error["loc"][-1])
        nearest = suggest(key, models[table].model_fields)
        return f"{_elsewhere(key, where, models) or f'{where}: unknown key.'} {nearest}"
    context = {
        name: int(v) if isinstance(v, float) and v.is_integer() else v
        for name, v in error.get("ctx", {}).items()
    }
    template = _MESSAGES.get(error["type"])
    cause = template.format(input=repr(error["input"])[:80], **context) if template else error["msg"]
    return f"{where}: {cause.rstrip('.')}."


def _by_language(document: Mapping[str, Any], table: str) -> dict[str, dict[str, Any]]:
    given = document.get(table, {})
    found: dict[str, dict[str, Any]] = {}
    for typed, entries in given.items() if isinstance(given, dict) else [("", given)]:
        lang = chosen(typed, LANGUAGES)
        if lang not in LANGUAGES or not isinstance(entries, dict):
            raise InputError(f"{table}.{lang}: put the language first, as in [{table}.en] or [{table}.ko].")
        merge(found, {lang: entries})
    return found


def lexicons(document: Mapping[str, Any]) -> dict[str, dict[str, str]]:
    found = _by_language(document, "lexicon")
    for lang, entries in found.items():
        for written, said in entries.items():
            if not isinstance(said, str) or not written.strip():
                raise InputError(
                    f'lexicon.{lang}.{written}: write "as displayed" = "as spoken", both in quotes.'
                )
    return found


def rewordings(document: Mapping[str, Any], specs: Mapping[str, SceneSource]) -> dict[str, dict[str, Any]]:
    """The lecturer's wording by language and scene."""
    found = _by_language(document, "script")
    for lang, scenes in found.items():
        for scene, change in scenes.items():
            where = f"script.{lang}.{scene}"
            if scene not in specs:
                raise InputError(f"{where}: unknown scene. {suggest(scene, specs)}")
            scenes[scene], lost = migrated(change, specs[scene].renamed)
            reworded(specs[scene].template(lang), scenes[scene], where)
            if lost:
                print(
                    f"lecturereel: {where}: the scene has changed, and has no place for your wording of "
                    f"{', '.join(lost)}. `lecturereel list {scene}` prints its present lines.",
                    file=sys.stderr,
                )
    return found
