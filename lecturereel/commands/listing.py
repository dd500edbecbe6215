"""`lecturereel list`."""

import json
from dataclasses import replace

from lecturereel.build.job import Job, job_for
from lecturereel.lecture.lecture import load_lecture
from lecturereel.lecture.options import Options
from lecturereel.script.script import beat_ids, leaves


def list_scenes(options: Options) -> None:
    lecture = load_lecture(options)
    for scene_id in lecture.named or dict.fromkeys([*lecture.order, *lecture.specs]):
        languages = lecture.specs[scene_id].languages
        written = lecture if lecture.lang in languages else replace(lecture, lang=languages[0])
        job = job_for(written, scene_id, narrated=False)
        template = job.template()
        title = template.get("title")
        title = title if isinstance(title, str) and "{" not in title else job.staging.script.title
        print(f"{scene_id}: {title}{'' if scene_id in lecture.order else ' (not in the lecture)'}")
        print(f"  beats: {', '.join(beat_ids(template))}")
        keys = [key for key in job.spec.reads if not key.startswith("outline.")]
        print(f"  reads: {', '.join(keys) or 'nothing'}")
        if lecture.named:
            _print_wording(job)


def _print_wording(job: Job) -> None:
    """As TOML that can be pasted into the lecture file and reworded there."""
    print(f"\n[script.{job.lang}.{job.spec.id}]")
    for key, text in leaves(job.template(), ""):
        print(f"{key} = {json.dumps(text, ensure_ascii=False)}")
    values = job.staging.script.values
    print("# Placeholders: " + ", ".join(f"{{{name}}} {value}" for name, value in values.items()) + "\n")
