"""`lecturereel values`."""

import json
from argparse import Namespace

from lecturereel.build.job import job_for
from lecturereel.errors import blaming
from lecturereel.lecture.lecture import load_lecture
from lecturereel.values import plain


def values(arguments: Namespace) -> None:
    lecture = load_lecture(arguments)
    job = job_for(lecture, lecture.named[0], narrated=False)
    with blaming(job.spec.folder):
        facts = plain(job.facts())
        rows = [f"  {json.dumps(key)}: {json.dumps(value, allow_nan=False)}" for key, value in facts.items()]
    print("{\n" + ",\n".join(rows) + "\n}")
