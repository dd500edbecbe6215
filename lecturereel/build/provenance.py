"""Traces each of a scene's values to the defaults, the lecture file or --set."""

import re
from pathlib import PurePath
from typing import Any

from pydantic import ValidationError
from pydantic_core import to_jsonable_python

from lecturereel.build.job import job_for
from lecturereel.digest import digest
from lecturereel.lecture.document import entries
from lecturereel.lecture.lecture import Lecture
from lecturereel.provenance import Key, Provenance, Value
from lecturereel.values import plain

_PATH = re.compile(r"(~|\.\.?|[A-Za-z]:)?[/\\]\S|[^/\\]*\w[/\\].*\.[A-Za-z]\w{0,7}$")


def provenance_of(lecture: Lecture, scene_id: str, narrated: bool) -> Provenance:
    assigned = entries(lecture.assigned)
    values: dict[Key, Value] = {}
    for name, checked in job_for(lecture, scene_id, narrated=narrated).values.items():
        table, _, field = name.partition(".")
        given = lecture.given.get(table, {})
        typed = entries({table: {field: given[field]}}) if field in given else {(table, field): checked}
        for key, value in typed.items():
            source = "--set" if key in assigned else "file" if field in given else "default"
            values[key] = _value(key, value, source, _holds_path(checked))
    for key in sorted(assigned.keys() - values.keys()):
        if not may_affect(lecture, scene_id, narrated, key):
            continue
        is_parameter = key[0] in lecture.parameters
        if not is_parameter or _needs_unread_keys(lecture, scene_id, key[0]):
            values[key] = _value(key, assigned[key], "--set", is_parameter and _holds_path(assigned[key]))
    return lecture.names.model_copy(update={"values": tuple(values.values())})


def may_affect(lecture: Lecture, scene_id: str, narrated: bool, key: Key) -> bool:
    """Of [lecture], only the order counts: the rest is a clip's variant, or may be a path."""
    match key:
        case ("script", _, scene, *_):
            return scene == scene_id
        case ("lexicon", *_):
            return narrated
        case (table, field, *_) if table in lecture.parameters and table in lecture.specs[scene_id].tables:
            return field in type(lecture.parameters[table]).model_fields
    return key == ("lecture", "scenes")


def _needs_unread_keys(lecture: Lecture, scene_id: str, table: str) -> bool:
    """A table may be valid only with all that --set gave it, as when two lists must be equally long."""
    spec = lecture.specs[scene_id]
    read = {key: value for key, value in lecture.given[table].items() if f"{table}.{key}" in spec.reads}
    try:
        with spec.running():
            spec.tables[table].model_validate({**lecture.in_file.get(table, {}), **read})
    except ValidationError:
        return True
    return False


def _value(key: Key, value: Any, source: str, is_path: bool) -> Value:
    data = to_jsonable_python(plain(value), fallback=str)
    return Value.model_validate(
        {"key": key, "value": digest(data) if is_path else data, "source": source, "is_path": is_path}
    )


def _holds_path(value: Any) -> bool:
    if isinstance(value, str):
        return bool(_PATH.match(value))
    if isinstance(value, list | tuple | dict):
        return any(map(_holds_path, value.values() if isinstance(value, dict) else value))
    return isinstance(value, PurePath)
