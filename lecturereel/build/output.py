"""What a render puts into the output folder."""

import json
import shutil
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path

from lecturereel.build.folder import Changes, Product, publish
from lecturereel.build.job import job_for
from lecturereel.build.key import Inputs, changed_since, engine_digest
from lecturereel.build.manifest import manifest, scene_file
from lecturereel.build.reads import Disk
from lecturereel.digest import digest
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
    disk, footage = Disk(), {scene.id: scene for scene in reel.scenes}

    def is_current_scene(scene_id: str, inputs: Inputs) -> bool:
        if scene_id not in lecture.specs:  # a user's scene that this run does not know is left alone
            return True
        has_script = lecture.lang in lecture.specs[scene_id].languages
        return has_script and not changed_since(job_for(lecture, scene_id, narrated=True), inputs, disk)

    def joining() -> Inputs:
        return {"scene order": digest(lecture.order), "code": engine_digest(voiced=False)}

    @cache
    def lecture_inputs() -> Inputs:
        return joining() | {scene_id: json.dumps(footage[scene_id].inputs) for scene_id in lecture.order}

    def is_current(name: str, inputs: Inputs) -> bool:
        if name == _LECTURE_VIDEO or name in _LECTURE_TEXTS:
            return joining().items() <= inputs.items() and all(
                is_current_scene(scene_id, json.loads(inputs[scene_id])) for scene_id in lecture.order
            )
        return is_current_scene(Path(name).stem, inputs)

    products = {
        scene_file(scene.id): Product(scene.inputs, partial(shutil.copyfile, scene.video))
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
