"""Everything that one scene's video depends on, as plain data that a worker can be sent."""

import copy
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, fields, replace
from functools import cache, cached_property
from typing import Any, Self

from lecturereel.digest import digest
from lecturereel.errors import blaming
from lecturereel.lecture.lecture import Lecture
from lecturereel.lecture.plain import PlainSource
from lecturereel.lecture.source import SceneSource
from lecturereel.lecture.spec import Given, SceneSpec, outline_of
from lecturereel.quality import Quality
from lecturereel.script.script import Template
from lecturereel.script.staging import Staging
from lecturereel.speech.choice import VoiceChoice
from lecturereel.tables import Outline
from lecturereel.theme import Theme


@dataclass(frozen=True, eq=False)
class Job(ABC):
    spec: SceneSource
    lang: str
    quality: Quality
    captions: str | None
    voice: VoiceChoice | None

    @property
    def values(self) -> dict[str, Any]:
        """The parameters that the scene reads, by `table.key`."""
        return {}

    @property
    def spoken(self) -> Mapping[str, str]:
        """By `beat.line`."""
        return {}

    @property
    def drawn(self) -> Iterable[tuple[str, str]]:
        """The script's texts that are drawn in our font, with their keys."""
        return ()

    @abstractmethod
    def own_inputs(self) -> dict[str, str]:
        """A digest of each input that only this kind of scene has."""

    @abstractmethod
    def estimated_seconds(self) -> float: ...

    def for_check(self) -> Self:
        return self

    def afresh(self) -> Self:
        """The same job with none of the scene's code imported yet, so that its reading is still to come."""
        return replace(self, spec=copy.copy(self.spec))

    def __getstate__(self) -> dict[str, Any]:
        """What was computed is left behind: its classes belong to modules that a worker does not have."""
        return {field.name: getattr(self, field.name) for field in fields(self)}


@dataclass(frozen=True, eq=False)
class PlainJob(Job):
    """A plain Manim scene, which is the same in a lecture and in a clip, in any theme and with any voice."""

    spec: PlainSource

    def own_inputs(self) -> dict[str, str]:
        return {"class": digest(self.spec.file_name, self.spec.id)}

    def estimated_seconds(self) -> float:
        return 10


@dataclass(frozen=True, eq=False)
class ScriptedJob(Job):
    spec: SceneSpec
    given: Given
    outline: Outline
    rewording: Mapping[str, Any]
    theme: Theme
    narrated: bool

    @cached_property
    def values(self) -> dict[str, Any]:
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

    @property
    def spoken(self) -> Mapping[str, str]:
        return self.staging.script.spoken

    @property
    def drawn(self) -> Iterable[tuple[str, str]]:
        return self.staging.script.drawn()

    def for_check(self) -> Self:
        """Captions in the picture at reading pace: the fullest frames, and no voice to load."""
        return replace(self, narrated=True, captions="picture")

    def own_inputs(self) -> dict[str, str]:
        # The order counts by its effect, so that a new scene redraws only what shows it.
        order = {"scene order": digest(self.facts())} if "outline" in self.spec.tables else {}
        shared = {
            key: value for key, value in self.spec.contents.words(self.lang).items() if key != "lexicon"
        }
        return order | {"script": digest(self.spec.id, self.template(), shared), "theme": digest(self.theme)}

    def estimated_seconds(self) -> float:
        from lecturereel.script.captions import reading_delivery

        seconds = sum(reading_delivery(text, self.lang).duration + 0.5 for text in self.spoken.values())
        return 1 + seconds * (1 if self.narrated else 0.5)


@cache
def job_for(lecture: Lecture, scene_id: str, *, narrated: bool) -> Job:
    spec = lecture.specs[scene_id]
    if isinstance(spec, PlainSource):
        return PlainJob(spec, lecture.lang, lecture.quality, captions=None, voice=None)
    assert isinstance(spec, SceneSpec)
    return ScriptedJob(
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


def scripted_job(job: Job, need: str) -> ScriptedJob:
    """For a command that has no use for a plain scene, which lacks `need`."""
    if isinstance(job, PlainJob):
        raise job.spec.lacks(need)
    assert isinstance(job, ScriptedJob)
    return job


def spoken_lines(jobs: Iterable[Job]) -> dict[str, str]:
    """By `scene.beat.line`."""
    return {f"{job.spec.id}.{line}": text for job in jobs for line, text in job.spoken.items()}
