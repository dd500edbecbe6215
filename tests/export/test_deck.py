from io import BytesIO
from zipfile import ZipFile

import numpy as np
import pytest
from PIL import Image
from pptx import Presentation

from lecturereel.errors import InputError
from lecturereel.export.deck import refuse_edited, write_deck
from tests.export.programs import faults_in, libreoffice, run, video_in
from tests.export.reels import HOSTILE, decoded, square_at


@pytest.fixture(scope="module")
def deck(reel_with, store, tmp_path_factory):
    path = tmp_path_factory.mktemp("deck") / "lecture.pptx"
    write_deck(reel_with(lang="ko", extra=HOSTILE + "\x01"), path, store)
    return path


def test_the_deck_keeps_the_rules_of_office_open_xml(deck, tmp_path):
    assert faults_in(deck) == []
    broken = Presentation(deck)
    broken.slides[0].element.xpath(".//p:cTn")[0].set("restart", "sometimes")
    broken.save(tmp_path / "broken.pptx")
    assert faults_in(tmp_path / "broken.pptx")


def test_each_beat_is_a_slide_with_its_title_notes_and_alt_text(deck):
    presentation = Presentation(deck)
    assert presentation.slide_width * 9 == presentation.slide_height * 16
    assert len(presentation.slides) == 4
    slide = presentation.slides[1]
    title, movie = slide.shapes
    script = f"alpha second의 값은 1입니다. {HOSTILE}"
    assert title == slide.shapes.title
    assert title.text == f"Scene alpha {HOSTILE} · Second at 1"
    assert slide.notes_slide.notes_text_frame.text == script
    assert script in movie.element.nvPicPr.cNvPr.get("descr")
    assert (movie.left, movie.top) == (0, 0)
    assert (movie.width, movie.height) == (presentation.slide_width, presentation.slide_height)


def test_consecutive_slides_join_and_posters_show_the_last_frame(deck):
    first, second = (slide.shapes[1] for slide in list(Presentation(deck).slides)[:2])
    assert square_at(decoded(video_in(first))[-1]) == square_at(decoded(video_in(second))[0]) == (80, 20)
    assert square_at(Image.open(BytesIO(second.poster_frame.blob))) == (160, 20)


def test_each_clip_starts_by_itself_and_rests_on_its_last_frame(deck):
    for slide in Presentation(deck).slides:
        find = slide.element.xpath
        assert len(find(".//p:timing")) == 1
        assert find(".//p:cond[@evt='onBegin']/p:tn/@val") == find(".//p:cTn[@nodeType='mainSeq']/@id") != []
        assert find(".//p:cTn[@nodeType='afterEffect']//p:cmd[@cmd='playFrom(0.0)']//@dur") == ["1000"]
        assert find(".//p:video//p:cTn/@fill") == ["hold"]
        assert set(find(".//p:spTgt/@spid")) == {str(slide.shapes[1].shape_id)}


def test_the_notes_master_is_listed_and_scenes_are_sections(deck):
    presentation = Presentation(deck)
    (link,) = presentation.element.xpath("p:notesMasterIdLst/p:notesMasterId/@r:id")
    assert presentation.part.related_part(link) is presentation.notes_master.part
    ids = [str(slide.slide_id) for slide in presentation.slides]
    sections = presentation.element.iter("{*}section")
    assert [[entry.get("id") for entry in section.iter("{*}sldId")] for section in sections] == [
        ids[:2],
        ids[2:],
    ]


def test_libreoffice_shows_the_posters(deck, tmp_path):
    run("pdftoppm", "-png", "-scale-to", 320, libreoffice(deck, "pdf", tmp_path), tmp_path / "page")
    pages = [np.asarray(Image.open(page)) for page in sorted(tmp_path.glob("page-*.png"))]
    assert [square_at(page) for page in pages] == [(80, 20), (160, 20)] * 2


@pytest.mark.parametrize("edit", ["saved", "appended", "other"])
def test_an_edited_deck_is_never_overwritten(reel_with, store, out, edit):
    deck = out / "lecture.pptx"
    write_deck(reel_with(), deck, store)
    refuse_edited(deck)
    if edit == "saved":
        Presentation(deck).save(deck)
    elif edit == "appended":
        with ZipFile(deck, "a") as archive:
            archive.writestr("mine.xml", "<mine/>")
    else:
        deck.write_bytes(b"not a deck")
    with pytest.raises(InputError, match="--update"):
        refuse_edited(deck)
