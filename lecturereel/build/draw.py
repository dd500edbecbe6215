"""One job to one finished video: speech, then frames, then sound and subtitles."""

from collections.abc import Callable
from dataclasses import replace
from functools import singledispatch
from pathlib import Path
from typing import NamedTuple

from lecturereel.build.cache import Drawing
from lecturereel.build.job import Job, PlainJob, ScriptedJob
from lecturereel.errors import blaming
from lecturereel.files import partial_path
from lecturereel.kit.carry import ends_of
from lecturereel.media.mix import mixed
from lecturereel.media.scene import finish_scene
from lecturereel.media.sound import Samples
from lecturereel.reel import Ends
from lecturereel.render.plain import PlainRun
from lecturereel.render.recorder import sounds_of
from lecturereel.render.video import render_video
from lecturereel.running.read_recorder import ReadRecorder
from lecturereel.script.timeline import Timeline


def draw(job: Job, folder: Path, on_frames: Callable[[int], None]) -> Drawing:
    """The video has a temporary name in `folder`; the caller keeps or deletes it."""
    job, video = job.afresh(), partial_path(folder / "scene.mp4")
    recorder = ReadRecorder(job.spec.folder, ignored=[folder], owns_folder=job.spec.path == job.spec.folder)
    try:
        with recorder.telling_failures(), blaming(job.spec.path):
            title, timeline, samples, ends = _render(job, recorder, video, on_frames)
            finish_scene(video, video, timeline, samples, job.lang, job.captions == "track")
            return Drawing(title, video, timeline, recorder.reads(), ends)
    except BaseException:
        video.unlink(missing_ok=True)
        raise


class _Rendered(NamedTuple):
    title: str
    timeline: Timeline
    samples: Samples | None
    ends: Ends[bytes]


@singledispatch
def _render(job: Job, recorder: ReadRecorder, video: Path, on_frames: Callable[[int], None]) -> _Rendered:
    raise NotImplementedError


@_render.register
def _(job: ScriptedJob, recorder: ReadRecorder, video: Path, on_frames: Callable[[int], None]) -> _Rendered:
    spec, narration = job.spec, None
    with spec.running(), recorder.recording():
        staging = job.staging
    if job.voice:
        from lecturereel.speech.narrator import narrate

        narration = narrate(job.voice, spec.id, staging.script.spoken)
        staging = replace(staging, deliveries=narration.deliveries)
    with spec.running(), recorder.recording():
        scene = render_video(
            lambda renderer: spec.scene_class(staging.script.beats)(renderer, staging),
            video,
            job.quality,
            on_frames,
        )
        voice = narration.track(scene.timeline) if narration else None
        samples = mixed(sounds_of(scene), voice, scene.timeline.duration)
    return _Rendered(staging.script.title, scene.timeline, samples, ends_of(scene))


@_render.register
def _(job: PlainJob, recorder: ReadRecorder, video: Path, on_frames: Callable[[int], None]) -> _Rendered:
    run = PlainRun(job.spec.path, job.spec.scene_class)
    with job.spec.running(), recorder.recording():
        render_video(run.make_scene, video, job.quality, on_frames)
    timeline = run.timeline()
    return _Rendered(job.spec.id, timeline, mixed(run.sounds(), None, timeline.duration), Ends())
