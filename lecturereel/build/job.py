"""Everything that one scene's video depends on, as plain data that a worker can be sent."""

import copy
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, fields, replace
from functools import cache, cached_property
from typing import Any

from lecturereel.errors import blaming
from lecturereel.lecture.lecture import Lecture
from lecturereel.lecture.spec import Given, SceneSpec, outline_of
from lecturereel.quality import Quality
from lecturereel.script.script import Template
from lecturereel.script.staging import Staging
from lecturereel.speech.choice import VoiceChoice
from lecturereel.tables import Outline
from lecturereel.theme import Theme


@dataclass(frozen=True, eq=False)
class Job:
    spec: SceneSpec
    given: Given
    outline: Outline
    rewording: Mapping[str, Any]
    lang: str
    theme: Theme
    quality: Quality
    narrated: bool
    captions: str | None
    voice: VoiceChoice | None

    @cached_property
    def values(self) -> dict[str, Any]:
        """The parameters that the scene reads, by `table.key`."""
        with blaming(self.spec.folder):
            tables = self.spec.inputs(self.given, self.outline)
        tables.pop("outline", None)
        return {
            f"{name}.{key}": value for name, table in tables.items() for key, value in vars(table).items()
        }

    def template(self) -> Template:
        return self.spec.worded(self.lang, self.outline, self.rewording)

    def facts(self) -> Any:
        with blaming(self.spec.folder):
            return self.spec.facts(self.given, self.outline)

    @cached_property
    def staging(self) -> Staging:
        facts = self.facts()
        with blaming(self.spec.folder):
            script = self.spec.script(self.lang, facts, self.outline, self.rewording)
        return Staging(facts, script, self.theme, self.narrated, self.captions == "picture")

    def afresh(self) -> "Job":
        """The same job with none of the scene's code imported yet, so that its reading is still to come."""
        return replace(self, spec=copy.copy(self.spec))

    def __getstate__(self) -> dict[str, Any]:
        """What was computed is left behind: its classes belong to modules that a worker does not have."""
        return {field.name: getattr(self, field.name) for field in fields(self)}


@cache
def job_for(lecture: Lecture, scene_id: str, *, narrated: bool) -> Job:
    spec = lecture.specs[scene_id]
    return Job(
        spec=spec,
        given={name: table for name, table in lecture.given.items() if name in spec.tables},
        outline=outline_of(scene_id, lecture.order, lecture.contents),
        rewording=lecture.rewordings.get(lecture.lang, {}).get(scene_id, {}),
        lang=lecture.lang,
        theme=lecture.theme,
        quality=lecture.quality,
        narrated=narrated,
        captions=lecture.captions if narrated else None,
        voice=lecture.voice if narrated else None,
    )


def spoken_lines(jobs: Iterable[Job]) -> dict[str, str]:
    """By `scene.beat.line`."""
    return {f"{job.spec.id}.{line}": text for job in jobs for line, text in job.staging.script.spoken.items()}
