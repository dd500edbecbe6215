"""`lecturereel list`."""

import json
from dataclasses import replace

from lecturereel.build.cache import SceneCache
from lecturereel.build.job import Job, ScriptedJob, job_for
from lecturereel.build.scenes import build_reel
from lecturereel.lecture.lecture import Lecture, load_lecture
from lecturereel.lecture.options import Options
from lecturereel.quality import QUALITIES
from lecturereel.script.script import beat_ids, leaves, reworded


def list_scenes(options: Options) -> None:
    lecture = load_lecture(options)
    for scene_id in lecture.named or dict.fromkeys([*lecture.order, *lecture.specs]):
        languages = lecture.specs[scene_id].languages
        written = lecture if lecture.lang in languages else replace(lecture, lang=languages[0])
        job = job_for(written, scene_id, narrated=False)
        absent = "" if scene_id in lecture.order else " (not in the lecture)"
        if isinstance(job, ScriptedJob):
            _print_scripted(job, absent)
            if lecture.named:
                _print_wording(job)
        else:
            print(f"{scene_id}: a plain Manim scene in {job.spec.path.name}{'' if lecture.named else absent}")
            print(f"  beats: {', '.join(_sections(lecture, job))}")


def _print_scripted(job: ScriptedJob, remark: str) -> None:
    template = job.template()
    title = template.get("title")
    title = title if isinstance(title, str) and "{" not in title else job.staging.script.title
    print(f"{job.spec.id}: {title}{remark}")
    print(f"  beats: {', '.join(beat_ids(template))}")
    keys = [key for key in job.spec.reads if not key.startswith("outline.")]
    print(f"  reads: {', '.join(keys) or 'nothing'}")


def _sections(lecture: Lecture, job: Job) -> list[str]:
    """Only running the scene tells. Any video of it that the cache has will do, or else a draft."""
    cache = SceneCache(lecture.cache)
    found = (cache.find(replace(job, quality=quality)) for quality in QUALITIES.values())
    if not (scene := next(filter(None, found), None)):
        (scene,) = build_reel(replace(lecture, quality=QUALITIES["draft"]), [job.spec.id], False).scenes
    return [beat.id for beat in scene.timeline.beats]


def _print_wording(job: ScriptedJob) -> None:
    """As TOML that can be pasted into the lecture file and reworded there."""
    print(f"\n[script.{job.lang}.{job.spec.id}]")
    # With the cases for every scene that may come before it: a rewording needs the whole key.
    for key, text in leaves(reworded(job.spec.template(job.lang), dict(job.rewording), job.spec.id), ""):
        print(f"{key} = {json.dumps(text, ensure_ascii=False)}")
    values = job.staging.script.values
    print("# Placeholders: " + ", ".join(f"{{{name}}} {value}" for name, value in values.items()) + "\n")
