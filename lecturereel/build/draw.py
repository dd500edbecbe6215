"""One job to one finished video: speech, then frames, then sound and subtitles."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from lecturereel.build.job import Job
from lecturereel.errors import blaming
from lecturereel.files import partial_path
from lecturereel.media.mix import mixed
from lecturereel.media.scene import finish_scene
from lecturereel.reel import Footage
from lecturereel.render.recorder import sounds_of
from lecturereel.render.video import render_video


def draw(job: Job, key: str, folder: Path, on_frames: Callable[[int], None]) -> Footage:
    """The footage has a temporary name in `folder`; the caller keeps or deletes it."""
    staging, narration = job.staging, None
    video = partial_path(folder / f"{key}.mp4")
    try:
        with blaming(job.spec.folder):
            if job.voice:
                from lecturereel.speech.narrator import narrate

                narration = narrate(job.voice, job.spec.id, staging.script.spoken)
                staging = replace(staging, deliveries=narration.deliveries)
            scene = render_video(
                lambda renderer: job.spec.scene_class()(renderer, staging), video, job.quality, on_frames
            )
            voice = narration.track(scene.timeline) if narration else None
            samples = mixed(sounds_of(scene), voice, scene.timeline.duration)
            finish_scene(video, video, scene.timeline, samples, job.lang, job.captions == "track")
    except BaseException:
        video.unlink(missing_ok=True)
        raise
    return Footage(job.spec.id, staging.script.title, video, scene.timeline, key, rebuilt=True)
