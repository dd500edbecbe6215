"""Draws the scenes that the cache lacks. Imported only then, so a build with nothing to do stays quick."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from lecturereel.build.cache import Drawing, SceneCache
from lecturereel.build.glyphs import require_glyphs
from lecturereel.build.job import Job, spoken_lines
from lecturereel.build.key import engine_was_saved
from lecturereel.build.progress import scene_progress
from lecturereel.errors import BuildError
from lecturereel.files import require_writable
from lecturereel.lecture.lecture import Lecture
from lecturereel.reel import Footage
from lecturereel.running.reads import Disk, described
from lecturereel.running.workers import Failure, run_tasks
from lecturereel.store import prune, size_limit


def _draw(job: Job, folder: Path, on_frames: Callable[[int], None]) -> Drawing:
    from lecturereel.build.draw import draw  # imports Manim, which the worker has loaded by now

    return draw(job, folder, on_frames)


def _saved_meanwhile(job: Job, drawing: Drawing) -> list[str]:
    """What changed while the scene was drawn, so that the video may show either version."""
    engine = ["code"] if engine_was_saved(voiced=job.voice is not None) else []
    return [*engine, *map(described, Disk().changed(drawing.reads, job.spec.folder))]


def draw_missing(lecture: Lecture, jobs: Sequence[Job], cache: SceneCache) -> dict[Job, Footage]:
    """Draw each job into the cache. Mistakes in the input are found before anything is drawn."""
    limit, folder = size_limit(), cache.store.folder
    frames = {job: round(job.estimated_seconds() * job.quality.fps) for job in jobs}
    for job in jobs:
        require_glyphs(job)
    require_writable(folder, "--cache")
    if voice := next((job.voice for job in jobs if job.voice), None):
        from lecturereel.speech.narrator import prepare

        prepare(voice, spoken_lines(jobs))

    folder.mkdir(parents=True, exist_ok=True)
    jobs = sorted(jobs, key=frames.__getitem__, reverse=True)
    tasks = [job.spec.task(partial(_draw, job, folder)) for job in jobs]
    drawn: dict[Job, Footage] = {}
    failures: list[Failure] = []
    with scene_progress([frames[job] for job in jobs]) as progress:
        for index, result in run_tasks(tasks, lecture.options.jobs, progress.advance):
            job = jobs[index]
            progress.finish(index, job.spec.id)
            if not isinstance(result, Drawing):
                failures.append(result)
            elif saved := _saved_meanwhile(job, result):
                result.video.unlink()
                failures.append(
                    BuildError(f"{job.spec.id}: {saved[0]} was saved while it was drawn. Run again.")
                )
            else:
                drawn[job] = cache.keep(job, result)
    prune(lecture.cache, limit)
    if failures:
        error = type(failures[0])("\n".join(dict.fromkeys(map(str, failures))))
        error.sources = tuple(path for failure in failures for path in failure.sources)
        raise error
    return drawn
