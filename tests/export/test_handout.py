from dataclasses import replace

import numpy as np
import typst
from PIL import Image

from lecturereel.export.handout import write_handout
from tests.export.programs import run
from tests.export.reels import HOSTILE, square_at


def text_of(pdf):
    return "".join(run("pdftotext", "-raw", "-enc", "UTF-8", pdf, "-").split())


def test_each_beat_has_its_still_and_its_words_as_typed(reel_with, store, out):
    write_handout(reel_with(lang="ko", extra=HOSTILE + " ∝"), pdf := out / "lecture.pdf", store)
    text = text_of(pdf)
    for beat in ("alpha first", "alpha second", "rounds first", "rounds second"):
        assert f"{beat}의 값은 1입니다. {HOSTILE}".replace(" ", "") in text
    run("pdfimages", "-png", pdf, out / "still")
    stills = [np.asarray(Image.open(path)) for path in sorted(out.glob("still-*.png"))]
    assert [square_at(still) for still in stills] == [(80, 20), (160, 20)] * 2
    fonts = {line.split("+")[1].split("-")[0] for line in run("pdffonts", pdf).splitlines()[2:]}
    assert "Pretendard" in fonts <= {"Pretendard", "NewCMMath"}


def test_a_script_longer_than_a_page_is_all_there(reel_with, store, out):
    reel = reel_with(ids=["alpha"], beats=("first",))
    (scene,) = reel.scenes
    beat = replace(scene.timeline.beats[0], caption="many words " * 400 + "The end.")
    scene = replace(scene, timeline=replace(scene.timeline, beats=(beat,)))
    write_handout(replace(reel, scenes=(scene,)), pdf := out / "lecture.pdf", store)
    assert text_of(pdf).count("many") == 400
    assert "Theend." in text_of(pdf)


def test_a_second_handout_is_not_typeset_but_a_changed_one_is(reel_with, store, out, monkeypatch):
    write_handout(reel_with(), out / "one.pdf", store)
    write_handout(reel_with(value=2), out / "changed.pdf", store)
    monkeypatch.delattr(typst, "compile")
    write_handout(reel_with(), out / "two.pdf", store)
    assert (out / "two.pdf").read_bytes() == (out / "one.pdf").read_bytes()
    assert "alphafirstis2." in text_of(out / "changed.pdf")
