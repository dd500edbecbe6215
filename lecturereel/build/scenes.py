"""The build: each scene from the cache, or drawn if its key is new."""

from collections.abc import Sequence

from lecturereel.build.cache import SceneCache
from lecturereel.build.job import job_for
from lecturereel.build.key import digest, inputs_of
from lecturereel.errors import BuildError
from lecturereel.lecture.lecture import Lecture
from lecturereel.reel import Reel
from lecturereel.script.script import shared_words


def build_reel(lecture: Lecture, scene_ids: Sequence[str], narrated: bool) -> Reel:
    """Without narration, scenes have no captions or voice and do not wait for words."""
    cache = SceneCache(lecture.cache)
    jobs = {
        digest(inputs_of(job)): job for job in (job_for(lecture, id, narrated=narrated) for id in scene_ids)
    }
    found = {key: cache.find(key) for key in jobs}
    if missing := {key: job for key, job in jobs.items() if found[key] is None}:
        from lecturereel.build.missing import draw_missing

        draw_missing(lecture, missing, cache)
        found = {key: cache.find(key, rebuilt=key in missing) for key in jobs}
    footage = tuple(scene for scene in found.values() if scene)
    if len(footage) < len(jobs):
        raise BuildError(f"Files vanished from the cache {lecture.cache} during the build. Run again.")
    title = shared_words(lecture.lang)["title"]
    return Reel(title, lecture.lang, lecture.theme, lecture.quality, footage, lecture.dumped_parameters())
