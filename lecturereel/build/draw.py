"""One job to one finished video: speech, then frames, then sound and subtitles."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from lecturereel.build.cache import Drawing
from lecturereel.build.job import Job
from lecturereel.build.read_recorder import ReadRecorder
from lecturereel.errors import blaming
from lecturereel.files import partial_path
from lecturereel.kit.carry import ends_of
from lecturereel.media.mix import mixed
from lecturereel.media.scene import finish_scene
from lecturereel.render.recorder import sounds_of
from lecturereel.render.video import render_video


def draw(job: Job, folder: Path, on_frames: Callable[[int], None]) -> Drawing:
    """The video has a temporary name in `folder`; the caller keeps or deletes it."""
    job, narration = job.afresh(), None
    spec, video = job.spec, partial_path(folder / f"{job.spec.id}.mp4")
    recorder = ReadRecorder(spec.folder, ignored=[folder])
    try:
        with blaming(spec.folder):
            with spec.running(), recorder.recording():
                staging = job.staging
            if job.voice:
                from lecturereel.speech.narrator import narrate

                narration = narrate(job.voice, spec.id, staging.script.spoken)
                staging = replace(staging, deliveries=narration.deliveries)
            with spec.running(), recorder.recording():
                scene = render_video(
                    lambda renderer: spec.scene_class()(renderer, staging), video, job.quality, on_frames
                )
                voice = narration.track(scene.timeline) if narration else None
                samples = mixed(sounds_of(scene), voice, scene.timeline.duration)
            finish_scene(video, video, scene.timeline, samples, job.lang, job.captions == "track")
            return Drawing(staging.script.title, video, scene.timeline, recorder.reads(), ends_of(scene))
    except BaseException:
        video.unlink(missing_ok=True)
        raise
