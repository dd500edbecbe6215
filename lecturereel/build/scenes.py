"""The build: each scene from the cache, or drawn if something that it reads has changed."""

from collections.abc import Sequence

from lecturereel.build.cache import SceneCache
from lecturereel.build.job import job_for
from lecturereel.build.provenance import provenance_of
from lecturereel.lecture.lecture import Lecture
from lecturereel.reel import Reel


def build_reel(lecture: Lecture, scene_ids: Sequence[str], narrated: bool) -> Reel:
    """Without narration, scenes have no captions or voice and do not wait for words."""
    cache = SceneCache(lecture.cache)
    jobs = [job_for(lecture, scene_id, narrated=narrated) for scene_id in scene_ids]
    found = {job: footage for job in jobs if (footage := cache.find(job))}
    if missing := [job for job in jobs if job not in found]:
        from lecturereel.build.missing import draw_missing

        found |= draw_missing(lecture, missing, cache)
    scenes = tuple(found[job] for job in jobs)
    provenances = {scene_id: provenance_of(lecture, scene_id, narrated) for scene_id in scene_ids}
    return Reel(
        lecture.title,
        lecture.lang,
        lecture.theme,
        lecture.quality,
        scenes,
        lecture.dumped_parameters(),
        provenances,
    )
