"""`lecturereel check`."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from lecturereel.build.job import Job, ScriptedJob, job_for, spoken_lines
from lecturereel.build.swap import print_moves
from lecturereel.check.languages import language_findings
from lecturereel.errors import BuildError, InputError, blaming
from lecturereel.files import require_writable
from lecturereel.lecture.lecture import load_lecture
from lecturereel.lecture.options import Options
from lecturereel.running.workers import run_tasks

if TYPE_CHECKING:
    from lecturereel.check.picture import Inspection


def _inspect(job: Job, keep_stills: bool, _: Callable[[int], None]) -> "Inspection":
    from lecturereel.check.picture import inspect_picture, inspect_plain  # the worker has Manim by now

    job = job.afresh()
    with blaming(job.spec.path), job.spec.running():
        if isinstance(job, ScriptedJob):
            return inspect_picture(job.spec, job.staging, keep_stills)
        return inspect_plain(job.spec, keep_stills)


def check(options: Options, sheet: Path | None) -> None:
    lecture = load_lecture(options)
    if sheet:
        if sheet.suffix.lower() != ".png" or sheet.is_dir():
            raise InputError(f"--sheet: name a file that ends in .png, not {sheet}.")
        require_writable(sheet.parent, "--sheet")
    jobs = [job_for(lecture, scene_id, narrated=False).for_check() for scene_id in lecture.selected]
    scripted = [job for job in jobs if isinstance(job, ScriptedJob)]
    findings = [finding for job in scripted for finding in language_findings(job.spec)]
    broken = {finding.scene for finding in findings}
    jobs = [job for job in jobs if job.spec.id not in broken]
    spoken_lines(jobs)  # so that a mistake in the input stops the run here
    tasks = [job.spec.task(partial(_inspect, job, bool(sheet))) for job in jobs]
    results = dict(run_tasks(tasks, options.jobs))
    faults, inspections = [str(finding) for finding in findings], []
    for _, result in sorted(results.items()):
        if isinstance(result, Exception):
            faults.append(str(result))
        else:
            faults += map(str, result.findings)
            inspections.append(result)
    if sheet and any(inspection.stills for inspection in inspections):
        from lecturereel.check.sheet import write_sheet

        print_moves(write_sheet(inspections, sheet))
        print(f"Wrote {sheet}.")
    if faults:
        print("\n".join(faults))
        raise BuildError(f"check found {len(faults)} fault{'s' * (len(faults) > 1)}.")
    beats = sum(inspection.beats for inspection in inspections)
    scenes = f"{len(jobs)} scene{'s' * (len(jobs) > 1)}"
    print(f"No faults in {scenes} ({beats} beat{'s' * (beats != 1)}, {lecture.lang}, {lecture.theme.name}).")
