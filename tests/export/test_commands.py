"""`clip` and `slides` as a lecturer runs them, on real scenes."""

import json
from dataclasses import replace
from io import BytesIO

import av
import pytest
from playwright.sync_api import expect
from pptx import Presentation

from lecturereel.export.clip import beat_clips
from lecturereel.export.label import Narration, read_label
from tests.export.browser import visit
from tests.export.programs import faults_in, video_in
from tests.export.reels import HOSTILE
from tests.tool.running import run

REWORDED = ("--set", f"script.ko.part_stale.card.ask='{HOSTILE.replace('{0}', '')}'")


@pytest.fixture(scope="module")
def lecturereel(tmp_path_factory):
    """Every run shares one cache."""
    cache = tmp_path_factory.mktemp("cache")
    return lambda folder, *arguments, **options: run(folder, *arguments, "--cache", cache, **options)


def test_every_export_shares_one_build_and_the_widget_agrees_with_values(lecturereel, out, browser):
    (out / "lecture.toml").write_text('[lecture]\nquality = "draft"\n[drift]\nrounds = 4\n', encoding="utf-8")
    made = out / "out" / "en-draft"
    assert "drew 1 of 1" in lecturereel(out, "slides", "rounds").stdout
    for arguments in (
        ("slides", "rounds"),
        ("slides", "rounds", "--format", "html"),
        ("slides", "rounds", "--format", "pdf"),
        ("clip", "rounds:question", "--format", "png"),
        ("clip", "rounds"),
    ):
        assert "drew 0 of 1" in lecturereel(out, *arguments).stdout
    assert sorted(path.name for path in (made / "clips").iterdir()) == ["rounds-question.png", "rounds.mp4"]
    assert (made / "lecture.pdf").read_bytes().startswith(b"%PDF")
    assert faults_in(made / "lecture.pptx") == []
    names = [slide.shapes[1].name for slide in Presentation(made / "lecture.pptx").slides]
    assert names[names.index("rounds-question") + 1] == "rounds-reveal"

    values = json.loads(lecturereel(out, "values", "rounds").stdout)
    fractions = values["worst_fraction"], values["round_end_fractions"][-1], values["offline_fraction"]
    with visit(browser, made / "html" / "index.html") as page:
        page.wait_for_function("() => document.querySelector('video:not([hidden])')?.currentTime > 0")
        page.keyboard.press("End")
        expect(page.locator("#readouts output")).to_have_text([f"{fraction:.1%}" for fraction in fractions])


def test_update_keeps_each_clips_variant_unless_another_is_named(lecturereel, out):
    variant = ("--lang", "ko", "--theme", "light", "--quality", "draft", "--out", ".")
    lecturereel(out, "slides", "part_stale", *variant)
    lecturereel(out, "clip", "part_stale:card", "--narrated", "--captions", "track", *variant)
    presentation = Presentation(deck := out / "lecture.pptx")
    slide = presentation.slides.add_slide(presentation.slide_layouts[6])
    slide.shapes.add_movie(str(out / "clips" / "part_stale-card.mp4"), 0, 0, 9, 9, mime_type="video/mp4")
    slide.notes_slide.notes_text_frame.text = "Mine"
    presentation.save(deck)

    def videos():
        return [video_in(slide.shapes[-1]) for slide in Presentation(deck).slides]

    assert "--update" in lecturereel(out, "slides", "part_stale", *variant, status=2).stderr
    assert "up to date" in lecturereel(out, "slides", "--update", deck).stdout
    before = [read_label(video).variant for video in videos()]
    report = lecturereel(out, "slides", "--update", deck, *REWORDED).stdout
    assert "slide 1: replaced part_stale:card" in report
    assert "slide 2: check the notes" in report
    assert [read_label(video).variant for video in videos()] == before
    assert Presentation(deck).slides[0].notes_slide.notes_text_frame.text == HOSTILE.replace("{0}", "")
    with av.open(BytesIO(videos()[1])) as narrated:
        assert [stream.type for stream in narrated.streams] == ["video", "subtitle"]

    lecturereel(out, "slides", "--update", deck, "--set", "lecture.theme=dark")
    after = [read_label(video).variant for video in videos()]
    assert after == [each.model_copy(update={"theme": "dark"}) for each in before]


def test_update_does_not_change_a_voice_that_was_named(lecturereel, out, reel_with, store):
    clip = beat_clips(reel_with(ids=["drift"], voiced=True))[0]
    video = store.clip(replace(clip, narration=Narration(voice="named", captions="track")))
    presentation = Presentation()
    slide = presentation.slides.add_slide(presentation.slide_layouts[6])
    slide.shapes.add_movie(BytesIO(video), 0, 0, 9, 9, mime_type="video/mp4")
    presentation.save(deck := out / "mine.pptx")
    assert "Name it again with --voice" in lecturereel(out, "slides", "--update", deck, status=2).stderr


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("clip", "rounds:dail"), "Did you mean 'dial'?"),
        (("clip", "round:dial"), "Did you mean 'rounds'?"),
        (("clip", "rounds", "--loop", "--format", "png"), "a still cannot loop"),
        (("clip", "rounds", "--loop", "--narrated"), "Leave out --narrated"),
        (("slides", "--dry-run"), "Add --update"),
        (("slides", "--update", "missing.pptx"), "There is no file missing.pptx"),
    ],
)
def test_bad_input_is_refused_before_anything_is_drawn(out, arguments, message):
    assert message in run(out, *arguments, "--cache", "cache", status=2).stderr
    assert list(out.iterdir()) == []
