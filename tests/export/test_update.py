from collections import Counter
from dataclasses import replace
from io import BytesIO
from zipfile import ZipFile

import pytest
from PIL import Image
from pptx import Presentation
from pptx.oxml import parse_xml

from lecturereel.errors import BuildError, InputError
from lecturereel.export.clip import beat_clips
from lecturereel.export.deck import refuse_edited, write_deck
from lecturereel.export.label import read_label
from lecturereel.export.package import Package
from lecturereel.export.update import update_deck
from tests.export.programs import faults_in, libreoffice, parts_of, video_in
from tests.export.reels import decoded, square_at

CM = 360_000
BLANK = 6


class Lecture:
    """Stands in for the build, and records what it is asked for."""

    def __init__(self, reel_with, **options):
        self.reel_with, self.options, self.asked = reel_with, options, []

    def __call__(self, variant, ids):
        self.asked.append((variant.lang, variant.theme, ids))
        return self.reel_with(ids=ids, lang=variant.lang, theme=variant.theme, **self.options)


@pytest.fixture
def changed(reel_with):
    return Lecture(reel_with, value=2)


@pytest.fixture
def deck(reel_with, store, out):
    write_deck(reel_with(), out / "talk.pptx", store)
    return out / "talk.pptx"


def edit(deck):
    """As a lecturer might: alpha's slides end up third and fifth, with one of their own before them."""
    presentation = Presentation(deck)
    first, second = list(presentation.slides)[:2]
    first.shapes[1].left, first.shapes[1].width = CM, 16 * CM
    first.shapes.add_textbox(0, 0, CM, CM).text = "Mine"
    second.notes_slide.notes_text_frame.add_paragraph().text = "Remember: 1!"
    second.shapes.title.text = "My title"
    second.shapes[1].element.nvPicPr.cNvPr.set("descr", "My alt text")
    presentation.slides.add_slide(presentation.slide_layouts[BLANK]).shapes.add_picture(picture("red"), 0, 0)
    order = presentation.element.sldIdLst
    order[:] = [order[index] for index in (4, 2, 0, 3, 1)]
    presentation.save(deck)


def picture(colour):
    file = BytesIO()
    Image.new("RGB", (32, 18), colour).save(file, "PNG")
    return file


def movie_on(slide):
    (movie,) = (shape for shape in slide.shapes if shape.element.xpath(".//a:videoFile"))
    return movie


def words_on(slide):
    alt = movie_on(slide).element.nvPicPr.cNvPr.get("descr")
    return slide.shapes.title.text, alt, slide.notes_slide.notes_text_frame.text


@pytest.mark.parametrize("saved_by", ["python-pptx", "LibreOffice"])
def test_an_edited_deck_gets_new_clips_and_keeps_everything_else(deck, changed, store, tmp_path, saved_by):
    edit(deck)
    if saved_by == "LibreOffice":
        deck = libreoffice(deck, "pptx", tmp_path)
    original, before, faults = deck.read_bytes(), parts_of(deck), faults_in(deck)
    # LibreOffice makes one part of posters that look alike, as alpha's and rounds's do.
    place = movie_on(Presentation(deck).slides[2]).element.spPr.xml

    update = update_deck(deck, changed, store)

    assert update.replaced == [(3, "alpha:first"), (5, "alpha:second")]
    assert (update.own_notes, update.stranded, update.unlabelled) == ([5], [], [])
    assert update.backup.read_bytes() == original
    assert faults_in(deck) == faults
    slides = Presentation(deck).slides
    for slide, left in ((slides[2], 80), (slides[4], 160)):
        assert square_at(decoded(video_in(movie_on(slide)))[-1]) == (left, 40)
        assert square_at(Image.open(BytesIO(movie_on(slide).poster_frame.blob))) == (left, 40)
        assert slide.element.xpath(".//p:cmd//@dur") == ["1200"]
    assert movie_on(slides[2]).element.spPr.xml == place
    title, alt, notes = words_on(slides[2])
    assert (title, notes) == ("Scene alpha · First at 2", "The value in alpha first is 2.")
    assert notes in alt
    assert words_on(slides[4]) == ("My title", "My alt text", "The value in alpha second is 1.\nRemember: 1!")
    posters = [square_at(Image.open(BytesIO(movie_on(slides[n]).poster_frame.blob))) for n in (1, 3)]
    assert posters == [(80, 20), (160, 20)]
    after = parts_of(deck)
    touched = [name for name in before if after[name] != before[name] and not name.endswith(".rels")]
    folders = Counter(name.split("/")[1] for name in touched if "/" in name)
    assert (folders.pop("slides"), folders.pop("notesSlides"), list(folders)) == (2, 1, ["media"])
    assert saved_by == "LibreOffice" or (list(after), folders["media"]) == (list(before), 4)


def test_a_deck_that_is_up_to_date_is_not_rewritten(deck, reel_with, store):
    before = deck.stat()
    update = update_deck(deck, Lecture(reel_with), store)
    assert (update.replaced, update.backup) == ([], None)
    assert (deck.stat().st_ino, deck.stat().st_mtime_ns) == (before.st_ino, before.st_mtime_ns)
    assert list(deck.parent.iterdir()) == [deck]


def test_updates_follow_each_other_and_each_keeps_its_own_backup(deck, reel_with, store):
    deck.chmod(0o600)
    original, versions, backups = parts_of(deck), [], []
    for value in (2, 3, 1):
        versions.append(deck.read_bytes())
        backups.append(update_deck(deck, Lecture(reel_with, value=value), store).backup)
    assert [backup.read_bytes() for backup in backups] == versions
    assert {path.stat().st_mode & 0o777 for path in (deck, *backups)} == {0o600}
    assert parts_of(deck) == original
    refuse_edited(deck)  # An update is not the lecturer's edit.


def test_an_update_does_not_make_an_edited_deck_ours(deck, changed, reel_with, store):
    edit(deck)
    update_deck(deck, changed, store)
    with pytest.raises(InputError):
        refuse_edited(deck)


def test_clips_inserted_by_hand_keep_their_variant_and_options(reel_with, changed, store, out):
    first, second = beat_clips(reel_with(ids=["alpha"], lang="ko", theme="light"))
    whole = replace(beat_clips(reel_with(ids=["alpha"]))[0], beat=None)
    presentation = Presentation()
    slide = presentation.slides.add_slide(presentation.slide_layouts[BLANK])
    slide.notes_slide.notes_text_frame.text = "Mine"
    # All three use one part for this picture, and one relationship.
    slide.shapes.add_picture(picture("black"), 0, 0)
    for clip in (replace(first, loop=True), whole):
        slide.shapes.add_movie(BytesIO(store.clip(clip)), 0, 0, CM, CM, picture("black"), "video/mp4")
    group = slide.shapes.add_group_shape()
    for format in ("gif", "png"):
        group.shapes.add_picture(BytesIO(store.clip(replace(second, format=format))), 0, 0)
    presentation.save(deck := out / "mine.pptx")

    update = update_deck(deck, changed, store)

    assert sorted(changed.asked) == [("en", "dark", ["alpha"]), ("ko", "light", ["alpha"])]
    assert update.replaced == [(1, "alpha:first"), (1, "alpha"), (1, "alpha:second")]
    assert update.own_notes == [1]
    assert faults_in(deck) == []
    own, looped, scene, group = Presentation(deck).slides[0].shapes
    assert own.image.blob == picture("black").getvalue()
    label = read_label(video_in(looped))
    assert (label.loop, label.variant.lang, label.variant.theme) == (True, "ko", "light")
    assert len(decoded(video_in(scene))) == 36
    posters = [square_at(Image.open(BytesIO(movie.poster_frame.blob))) for movie in (looped, scene)]
    assert posters == [(80, 40), (160, 40)]
    assert [shape.image.ext for shape in group.shapes] == ["gif", "png"]
    assert [square_at(decoded(shape.image.blob)[-1]) for shape in group.shapes] == [(160, 40)] * 2


def test_a_poster_that_nothing_else_uses_goes(reel_with, changed, store, out):
    presentation = Presentation()
    video = store.clip(beat_clips(reel_with())[0])
    for _ in range(2):
        slide = presentation.slides.add_slide(presentation.slide_layouts[BLANK])
        slide.shapes.add_movie(BytesIO(video), 0, 0, CM, CM, picture("black"), "video/mp4")
    presentation.save(deck := out / "mine.pptx")
    assert update_deck(deck, changed, store).own_notes == []
    assert picture("black").getvalue() not in parts_of(deck).values()
    assert faults_in(deck) == []


def test_what_comes_after_a_clip_waits_for_its_new_length(deck, changed, store):
    presentation = Presentation(deck)
    (step,) = presentation.slides[0].element.xpath(".//p:par[p:cTn/@id='4']")
    later = parse_xml(
        f'<par xmlns="{step.nsmap["p"]}"><cTn id="9"><stCondLst><cond delay="1000"/></stCondLst></cTn></par>'
    )
    step.addnext(later)
    presentation.save(deck)
    update_deck(deck, changed, store)
    assert Presentation(deck).slides[0].element.xpath(".//p:cTn[@id='9']//@delay") == ["1200"]


def test_a_named_language_and_named_scenes(deck, reel_with, store):
    lecture = Lecture(reel_with)
    update = update_deck(
        deck, lecture, store, lambda old: old.model_copy(update={"lang": "ko"}), only=["rounds"]
    )
    assert lecture.asked == [("ko", "dark", ["rounds"])]
    assert [number for number, _ in update.replaced] == [3, 4]
    assert words_on(Presentation(deck).slides[2])[2] == "rounds first의 값은 1입니다."


def test_clips_that_cannot_be_refreshed_are_listed(deck, reel_with, store):
    presentation = Presentation(deck)
    movie = movie_on(presentation.slides[2])
    (link,) = movie.element.xpath(".//a:videoFile/@r:link")
    movie.part.related_part(link).blob = reel_with().scenes[1].video.read_bytes()
    presentation.save(deck)
    update = update_deck(deck, Lecture(reel_with, beats=("first",)), store)
    assert (update.stranded, update.unlabelled) == ([(2, "alpha:second"), (4, "rounds:second")], [3])
    assert len(update_deck(deck, lambda variant, ids: None, store).stranded) == 3


def other_document(path):
    with ZipFile(path, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.presentation")


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda path: path.write_bytes(b""), "cannot be read as a PowerPoint deck"),
        (lambda path: path.write_bytes(path.read_bytes()[:-3000]), "cannot be read as a PowerPoint deck"),
        (lambda path: path.write_bytes(path.read_bytes().replace(b"mdat", b"tadm")), "cannot be read"),
        (other_document, "another kind of document"),
        (lambda path: Presentation().save(path), "holds no clip from lecturereel"),
    ],
)
def test_a_file_that_is_not_a_deck_of_ours_is_left_alone(deck, changed, store, spoil, message):
    spoil(deck)
    before = deck.read_bytes()
    with pytest.raises(InputError, match=message):
        update_deck(deck, changed, store)
    assert (deck.read_bytes(), list(deck.parent.iterdir()), changed.asked) == (before, [deck], [])


def test_a_missing_deck(out, changed, store):
    for path in (out / "missing.pptx", out):
        with pytest.raises(InputError, match="There is no file"):
            update_deck(path, changed, store)


def test_a_failed_write_leaves_the_deck(deck, changed, store, monkeypatch):
    def disk_full(*_):
        raise OSError("No space left on device")

    before = deck.read_bytes()
    monkeypatch.setattr(Package, "_copy", disk_full)
    with pytest.raises(OSError, match="No space"):
        update_deck(deck, changed, store)
    assert (deck.read_bytes(), list(deck.parent.iterdir())) == (before, [deck])


def test_a_deck_saved_during_the_build_is_left_alone(deck, changed, store):
    def build_while_the_lecturer_edits(variant, ids):
        edit(deck)
        return changed(variant, ids)

    with pytest.raises(BuildError, match="saved during the update"):
        update_deck(deck, build_while_the_lecturer_edits, store)
    assert len(Presentation(deck).slides) == 5


def test_a_link_to_a_deck_stays_a_link(deck, changed, store, tmp_path):
    (link := tmp_path / "link.pptx").symlink_to(deck)
    update_deck(link, changed, store)
    assert link.is_symlink()
    assert words_on(Presentation(deck).slides[0])[2].endswith("is 2.")
