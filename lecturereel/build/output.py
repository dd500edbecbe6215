"""What a render puts into the output folder."""

import shutil
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path

from lecturereel.build.folder import Changes, Product, product_of, publish
from lecturereel.build.job import Job, job_for
from lecturereel.build.key import Inputs, changed_since, engine_digest
from lecturereel.build.manifest import LECTURE_FILES, MANIFEST, differs_only_in_rebuilt, manifest, scene_file
from lecturereel.build.state import Origin
from lecturereel.build.swap import Owner
from lecturereel.digest import digest
from lecturereel.lecture.lecture import Lecture
from lecturereel.lecture.plain import PlainSource
from lecturereel.media import subtitles
from lecturereel.reel import Reel
from lecturereel.running.reads import Disk


def _write(compose: Callable[[Reel], str], reel: Reel, path: Path) -> None:
    path.write_text(compose(reel), encoding="utf-8", newline="\n")


def _join(lecture: Lecture, reel: Reel, path: Path) -> None:
    from lecturereel.build.bridges import bridges_of
    from lecturereel.media.join import join  # imports PyAV

    join(reel, path, lecture.captions == "track", bridges_of(lecture, reel))


def scene_inputs(reel: Reel) -> dict[str, Inputs]:
    return {scene.id: scene.inputs for scene in reel.scenes}


def _former_job(lecture: Lecture, scene_id: str, inputs: Mapping[str, str]) -> Job | None:
    """The job of a class that one of this run's plain files once had, if the `inputs` are of such a class."""
    for spec in lecture.specs.values():
        if isinstance(spec, PlainSource):
            job = replace(job_for(lecture, spec.id, narrated=True), spec=replace(spec, class_name=scene_id))
            if job.own_inputs().items() <= inputs.items():
                return job
    return None


def write_output(lecture: Lecture, reel: Reel, disk: Disk) -> Changes:
    joining = {"scene order": digest(lecture.order), "code": engine_digest(voiced=False)}
    listing = manifest(reel).encode("utf-8")

    def has_changed(scene_id: str, inputs: Mapping[str, str]) -> bool:
        if scene_id not in lecture.specs:  # any other scene that this run does not know is left alone
            former = _former_job(lecture, scene_id, inputs)
            return former is not None and bool(changed_since(former, inputs, disk))
        has_script = lecture.lang in lecture.specs[scene_id].languages
        return not has_script or bool(changed_since(job_for(lecture, scene_id, narrated=True), inputs, disk))

    def is_outdated(name: str, origin: Origin) -> bool:
        if name in LECTURE_FILES:
            return origin.inputs != joining or any(has_changed(*scene) for scene in origin.scenes.items())
        scene_id = Path(name).stem
        return name == scene_file(scene_id) and has_changed(scene_id, origin.inputs)

    def recognise(path: Path, recorded: Owner | None) -> Owner | None:
        is_listing = recorded is Owner.UNVERIFIED and path == lecture.out / MANIFEST
        return Owner.OURS if is_listing and differs_only_in_rebuilt(path.read_bytes(), listing) else recorded

    products = {
        scene_file(scene.id): Product(Origin(scene.inputs), partial(shutil.copyfile, scene.video))
        for scene in reel.scenes
    }
    if not lecture.named:
        whole = Origin(joining, scene_inputs(reel))
        video, srt, vtt, chapters = LECTURE_FILES
        products[video] = Product(whole, partial(_join, lecture, reel))
        for name, compose in {srt: subtitles.srt, vtt: subtitles.vtt, chapters: subtitles.chapters}.items():
            products[name] = Product(whole, partial(_write, compose, reel))
    products[MANIFEST] = product_of(listing)
    return publish(lecture.out, products, is_outdated=is_outdated, recognise=recognise)
