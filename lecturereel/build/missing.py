"""Draws the scenes that the cache lacks. Imported only then, so a build with nothing to do stays quick."""

from collections.abc import Callable, Mapping
from functools import partial

from lecturereel.build.cache import SceneCache, prune, size_limit
from lecturereel.build.glyphs import require_glyphs
from lecturereel.build.job import Job, spoken_lines
from lecturereel.build.key import edited_since_read
from lecturereel.build.progress import scene_progress
from lecturereel.build.workers import run_tasks
from lecturereel.errors import BuildError, InputError
from lecturereel.files import require_writable
from lecturereel.lecture.lecture import Lecture
from lecturereel.reel import Footage
from lecturereel.script.captions import reading_delivery


def _estimated_frames(job: Job) -> int:
    lines = job.staging.script.spoken.values()
    seconds = sum(reading_delivery(text, job.lang).duration + 0.5 for text in lines)
    return round((1 + seconds * (1 if job.narrated else 0.5)) * job.quality.fps)


def _draw(job: Job, key: str, cache: SceneCache, on_frames: Callable[[int], None]) -> Footage:
    from lecturereel.build.draw import draw  # imports Manim, which the worker has loaded by now

    return draw(job, key, cache.folder, on_frames)


def draw_missing(lecture: Lecture, jobs: Mapping[str, Job], cache: SceneCache) -> None:
    """Put a video for each key into the cache. Mistakes in the input are found before anything is drawn."""
    limit = size_limit()
    frames = {key: _estimated_frames(job) for key, job in jobs.items()}
    for job in jobs.values():
        require_glyphs(job)
    require_writable(cache.folder, "--cache")
    if voice := next(iter(jobs.values())).voice:
        from lecturereel.speech.narrator import prepare

        prepare(voice, spoken_lines(jobs.values()))
    cache.folder.mkdir(parents=True, exist_ok=True)
    keys = sorted(jobs, key=frames.__getitem__, reverse=True)
    tasks = [partial(_draw, jobs[key], key, cache) for key in keys]
    failures: list[BuildError | InputError] = []
    with scene_progress([frames[key] for key in keys]) as progress:
        for index, result in run_tasks(tasks, lecture.arguments.jobs, progress.advance):
            job = jobs[keys[index]]
            progress.finish(index, job.spec.id)
            if not isinstance(result, Footage):
                failures.append(result)
            elif edited_since_read(job):
                result.video.unlink()
                failures.append(
                    BuildError(f"{job.spec.id}: its code was saved while it was drawn. Run again.")
                )
            else:
                cache.keep(result)
    prune(lecture.cache, limit)
    if failures:
        raise type(failures[0])("\n".join(dict.fromkeys(map(str, failures))))
