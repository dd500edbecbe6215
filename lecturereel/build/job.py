"""Everything that one scene's video depends on, as plain data that a worker can be sent."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any

from lecturereel.errors import blaming
from lecturereel.lecture.catalog import outline_of
from lecturereel.lecture.lecture import Lecture
from lecturereel.lecture.spec import SceneSpec, Staging
from lecturereel.quality import Quality
from lecturereel.script.script import Template
from lecturereel.speech.choice import VoiceChoice
from lecturereel.tables import Outline
from lecturereel.theme import Theme


@dataclass(frozen=True, eq=False)
class Job:
    spec: SceneSpec
    tables: Mapping[str, Mapping[str, Any]]
    """Only the keys that the scene reads."""
    outline: Outline
    rewording: Mapping[str, Any]
    lang: str
    theme: Theme
    quality: Quality
    narrated: bool
    captions: str | None
    voice: VoiceChoice | None

    def template(self) -> Template:
        return self.spec.worded(self.lang, self.outline, self.rewording)

    def facts(self) -> Any:
        with blaming(self.spec.folder):
            tables = {
                name: table.model_construct(**self.tables[name]) for name, table in self.spec.tables.items()
            }
            return self.spec.facts(tables)

    @cached_property
    def staging(self) -> Staging:
        facts = self.facts()
        with blaming(self.spec.folder):
            script = self.spec.script(self.lang, facts, self.outline, self.rewording)
        return Staging(facts, script, self.theme, self.narrated, self.captions == "picture")

    def __getstate__(self) -> dict[str, Any]:
        """A worker computes the facts again: those of a user's scene are of a class it has yet to import."""
        return {name: value for name, value in vars(self).items() if name != "staging"} | {
            "spec": SceneSpec(self.spec.folder)
        }


@cache
def job_for(lecture: Lecture, scene_id: str, *, narrated: bool) -> Job:
    spec, outline = lecture.specs[scene_id], outline_of(scene_id, lecture.order)
    inputs = spec.inputs({**lecture.parameters, "outline": outline})
    return Job(
        spec=spec,
        tables={name: dict(vars(table)) for name, table in inputs.items()},
        outline=outline,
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
