"""The built-in scenes, in the lecture's order."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any

from lecturereel.lecture.spec import BUILT_IN, SceneSpec, Staging
from lecturereel.tables import Outline
from lecturereel.theme import DARK, Theme

LECTURE = (
    "opening",
    "part_widening",
    "or_and",
    "geodesics",
    "radio",
    "cross_entropy",
    "projection",
    "widening",
    "epiplexity",
    "forecasters",
    "missing_station",
    "recap_widening",
    "part_stale",
    "drift",
    "importance",
    "map_refresh",
    "rounds",
    "recap_stale",
)


@cache
def built_in(scene_id: str) -> SceneSpec:
    return SceneSpec(BUILT_IN / scene_id)


def outline_of(scene_id: str, order: Sequence[str]) -> Outline:
    position = order.index(scene_id) if scene_id in order else None
    if position is None:
        return Outline.model_construct()
    return Outline.model_construct(before=list(order[:position]), after=list(order[position + 1 :]))


def stage(
    spec: SceneSpec, tables: Mapping[str, Mapping[str, Any]] = {}, lang: str = "en", theme: Theme = DARK
) -> Staging:
    """A scene's staging without a lecture file: the defaults, changed by `tables`.

    The table `outline` gives it other neighbours: {"outline": {"before": ["radio"], "after": []}}.
    """
    outline = outline_of(spec.id, LECTURE).model_copy(update=tables.get("outline"))
    parameters = {name: table(**tables.get(name, {})) for name, table in spec.tables.items()}
    facts = spec.facts({**parameters, "outline": outline})
    return Staging(facts, spec.script(lang, facts, outline, {}), theme)
