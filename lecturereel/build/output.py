"""What a render puts into the output folder."""

import shutil
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path

from lecturereel.build.code import reachable
from lecturereel.build.folder import Changes, Product, publish
from lecturereel.build.job import job_for
from lecturereel.build.key import TOOL, Inputs, digest, files_digest, inputs_of
from lecturereel.build.manifest import manifest, scene_file
from lecturereel.lecture.lecture import Lecture
from lecturereel.media import subtitles
from lecturereel.reel import Reel

_LECTURE_TEXTS = {
    "lecture.srt": subtitles.srt,
    "lecture.vtt": subtitles.vtt,
    "chapters.txt": subtitles.chapters,
}
_LECTURE_VIDEO = "lecture.mp4"


def _write(compose: Callable[[], str], path: Path) -> None:
    path.write_text(compose(), encoding="utf-8", newline="\n")


def _join(reel: Reel, subtitle_track: bool, path: Path) -> None:
    from lecturereel.media.join import join  # imports PyAV

    join(reel, path, subtitle_track)


def write_output(lecture: Lecture, reel: Reel) -> Changes:
    def scene_inputs(scene_id: str) -> Inputs:
        return inputs_of(job_for(lecture, scene_id, narrated=True))

    @cache
    def lecture_inputs() -> Inputs:
        keys = {scene_id: digest(scene_inputs(scene_id)) for scene_id in lecture.order}
        code = files_digest(reachable([TOOL / "media" / "join.py"]))
        return {"scene order": digest(lecture.order), **keys, "code": code}

    def is_current(name: str, inputs: Inputs) -> bool:
        if name == _LECTURE_VIDEO or name in _LECTURE_TEXTS:
            return inputs == lecture_inputs()
        scene_id = Path(name).stem  # a user's scene that this run does not know is left alone
        return scene_id not in lecture.specs or inputs == scene_inputs(scene_id)

    products = {
        scene_file(scene.id): Product(scene_inputs(scene.id), partial(shutil.copyfile, scene.video))
        for scene in reel.scenes
    }
    if not lecture.named:
        products[_LECTURE_VIDEO] = Product(
            lecture_inputs(), partial(_join, reel, lecture.captions == "track")
        )
        for name, compose in _LECTURE_TEXTS.items():
            products[name] = Product(lecture_inputs(), partial(_write, partial(compose, reel)))
    listing = manifest(reel)
    products["manifest.json"] = Product({"contents": digest(listing)}, partial(_write, lambda: listing))
    return publish(lecture.out, products, is_current)
