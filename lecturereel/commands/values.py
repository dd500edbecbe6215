"""`lecturereel values`."""

import json

from lecturereel.build.job import job_for, scripted_job
from lecturereel.errors import blaming
from lecturereel.lecture.lecture import load_lecture
from lecturereel.lecture.options import Options
from lecturereel.values import plain


def values(options: Options) -> None:
    lecture = load_lecture(options)
    job = scripted_job(job_for(lecture, lecture.named[0], narrated=False), "computed values")
    with blaming(job.spec.folder), job.spec.running():
        facts = plain(job.facts())
        rows = [f"  {json.dumps(key)}: {json.dumps(value, allow_nan=False)}" for key, value in facts.items()]
    print("{\n" + ",\n".join(rows) + "\n}")
