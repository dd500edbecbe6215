"""The scenes together."""

import re
import subprocess
import sys
from itertools import pairwise

import av
import pytest

from lecturereel.assets import DEFAULT_LECTURE
from lecturereel.check.languages import language_findings
from lecturereel.kit.scene import THINKING_TIME
from lecturereel.script.script import LANGUAGES
from tests.lecture import LECTURE, built_in, stage
from tests.scenes.harness import longest_freeze, played

PROBLEMS = ["forecasters", "missing_station", "map_refresh", "rounds"]


def timeline_of(scene_id, lang):
    return played(scene_id, lang)[0]


def test_every_scene_folder_is_in_the_lecture():
    assert sorted(LECTURE) == sorted(path.parent.name for path in DEFAULT_LECTURE.glob("*/facts.py"))


@pytest.mark.parametrize("lang", LANGUAGES)
def test_it_takes_22_to_27_minutes_never_freezes_and_falls_silent_only_after_questions(lang):
    start, spans = 0, []
    for scene_id in LECTURE:
        timeline = timeline_of(scene_id, lang)
        spans += [(scene_id, start + cue.start, start + cue.end) for cue in timeline.cues]
        start += timeline.duration
    assert 22 * 60 < start < 27 * 60
    silences = [(scene, resumes - ends) for (scene, _, ends), (_, resumes, _) in pairwise(spans)]
    assert min(length for _, length in silences) > -1e-6
    pauses = [(scene, length) for scene, length in silences if length > 2]
    assert [scene for scene, _ in pauses] == PROBLEMS
    assert all(length > THINKING_TIME for _, length in pauses)
    assert {scene: freeze for scene in LECTURE if (freeze := longest_freeze(scene, lang))[0] > 5} == {}


@pytest.mark.parametrize("lang", LANGUAGES)
def test_a_scene_leads_on_from_its_neighbour_only_when_it_is_there(lang):
    teaching = [scene for scene in LECTURE if not scene.startswith(("opening", "part_", "recap_"))]
    assert len(teaching) == 14
    for scene_id in teaching:
        alone = stage(built_in(scene_id), {"outline": {"before": [], "after": []}}, lang).script.spoken
        in_place = stage(built_in(scene_id), lang=lang).script.spoken
        assert next(iter(alone.values())) != next(iter(in_place.values())), scene_id


@pytest.mark.parametrize("scene_id", LECTURE)
def test_motions_are_timed_by_cues_that_both_languages_mark(scene_id):
    spec = built_in(scene_id)
    code = "".join(path.read_text(encoding="utf-8") for path in spec.folder.glob("*.py"))
    assert not re.search(r"wait_for\(|until=[\d.]|\.cue\([\d.]", code)
    assert list(language_findings(spec)) == []


def test_a_scene_is_a_plain_manim_scene(tmp_path):
    source = DEFAULT_LECTURE / "part_stale" / "scene.py"
    manim = [sys.executable, "-m", "manim", "-ql", "--disable_caching", "--silent", source]
    subprocess.run(manim, cwd=tmp_path, check=True, capture_output=True)
    (made,) = tmp_path.glob("media/videos/*/480p15/*.mp4")
    with av.open(str(made)) as video:
        assert video.streams.video[0].frames == round(timeline_of("part_stale", "en").duration * 15)
