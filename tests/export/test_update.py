from collections import Counter
from dataclasses import replace
from io import BytesIO
from zipfile import ZipFile

import pytest
from PIL import Image
from pptx import Presentation
from pptx.oxml import parse_xml

from lecturereel.errors import BuildError, InputError
from lecturereel.export.clip import beat_clips, clip_like
from lecturereel.export.deck import refuse_edited, write_deck
from lecturereel.export.label import read_label
from lecturereel.export.package import Package
from lecturereel.export.update import Plan, update_deck
from tests.export.programs import faults_in, libreoffice, parts_of, video_in
from tests.export.reels import decoded, square_at

CM = 360_000
BLANK = 6


class Lecture:
    """Stands in for the build, and records what it is asked for."""

    def __init__(self, reel_with, **options):
        self.reel_with, self.options, self.asked = reel_with, options, []

    def __call__(self, labels, places):
        plan = Plan()
        for part, label in labels.items():
            self.asked.append(label.name)
            variant = {"lang": label.variant.lang, "theme": label.variant.theme}
            plan.clips[part] = clip_like(label, self.reel_with(**variant | self.options), None)
        return plan


def replaced(update):
    return [(change.slide, change.old.name) for change in update.changes]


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

    assert replaced(update) == [(3, "alpha:first"), (5, "alpha:second")]
    assert (update.to_check, update.remarks) == ({3: ["text"], 5: ["title", "notes", "alt text"]}, [])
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
    assert (update.changes, update.backup) == ([], None)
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

    assert sorted(set(replaced(update))) == [(1, "alpha"), (1, "alpha:first"), (1, "alpha:second")]
    assert update.to_check == {1: ["notes"]}
    assert faults_in(deck) == []
    own, looped, scene, group = Presentation(deck).slides[0].shapes
    assert own.image.blob == picture("black").getvalue()
    label = read_label(video_in(looped))
    assert (label.loop, label.variant.lang, label.variant.theme) == (True, "ko", "light")
    assert len(decoded(video_in(scene))) == 36
    posters = [square_at(Image.open(BytesIO(movie.poster_frame.blob))) for movie in (looped, scene)]
    assert posters == [(0, 40), (0, 40)]  # They wait for a click.
    assert [shape.image.ext for shape in group.shapes] == ["gif", "png"]
    assert [square_at(decoded(shape.image.blob)[-1]) for shape in group.shapes] == [(160, 40)] * 2


def test_a_poster_that_nothing_else_uses_goes(reel_with, changed, store, out):
    presentation = Presentation()
    video = store.clip(beat_clips(reel_with())[0])
    for _ in range(2):
        slide = presentation.slides.add_slide(presentation.slide_layouts[BLANK])
        slide.shapes.add_movie(BytesIO(video), 0, 0, CM, CM, picture("black"), "video/mp4")
    presentation.save(deck := out / "mine.pptx")
    assert update_deck(deck, changed, store).to_check == {}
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
    lecture = Lecture(reel_with, lang="ko")
    update = update_deck(deck, lecture, store, only=["rounds"])
    assert lecture.asked == ["rounds:first", "rounds:second"]
    assert [number for number, _ in replaced(update)] == [3, 4]
    assert words_on(Presentation(deck).slides[2])[2] == "rounds first의 값은 1입니다."


def test_a_video_that_lost_its_label_is_listed(deck, reel_with, store):
    presentation = Presentation(deck)
    movie = movie_on(presentation.slides[2])
    (link,) = movie.element.xpath(".//a:videoFile/@r:link")
    movie.part.related_part(link).blob = reel_with().scenes[1].video.read_bytes()
    presentation.save(deck)
    ((slide, remark),) = update_deck(deck, Lecture(reel_with), store).remarks
    assert (slide, "another program changed the video" in remark) == (3, True)


@pytest.mark.parametrize("saved_by", ["python-pptx", "LibreOffice"])
def test_only_a_video_that_starts_by_itself_keeps_its_last_frame_as_poster(
    deck, changed, store, tmp_path, saved_by
):
    presentation = Presentation(deck)
    playing = movie_on(presentation.slides[1])
    video, poster = BytesIO(video_in(playing)), BytesIO(playing.poster_frame.blob)
    slide = presentation.slides.add_slide(presentation.slide_layouts[BLANK])
    slide.shapes.add_movie(video, 0, 0, CM, CM, poster, "video/mp4")  # the same two parts
    (effect,) = presentation.slides[0].element.xpath(".//p:cTn[@nodeType='afterEffect']")
    effect.set("nodeType", "clickEffect")
    (start,) = presentation.slides[0].element.xpath(".//p:cond[@evt='onBegin']")
    start.getparent().remove(start)
    presentation.save(deck)
    if saved_by == "LibreOffice":
        deck = libreoffice(deck, "pptx", tmp_path)
    update_deck(deck, changed, store)
    slides = Presentation(deck).slides
    posters = [square_at(Image.open(BytesIO(movie_on(slides[n]).poster_frame.blob))) for n in (0, 1, 4)]
    assert posters == [(0, 40), (160, 40), (80, 40)]


def test_what_was_fitted_to_a_replaced_clip_is_listed(deck, changed, store):
    presentation = Presentation(deck)
    for slide in list(presentation.slides)[1:3]:
        slide.shapes.add_table(1, 1, 0, 0, CM, CM).table.cell(0, 0).text = "1"
        slide.element.insert(2, parse_xml(f'<transition xmlns="{slide.element.nsmap["p"]}" advTm="1000"/>'))
        (media,) = slide.element.xpath(".//*[local-name()='media']")
        settings = '<trim st="100"/><bmkLst><bmk name="Here" time="500"/></bmkLst>'
        media.extend(parse_xml(f'<all xmlns="{media.nsmap["p14"]}">{settings}</all>'))
    presentation.save(deck)
    before = deck.read_bytes()
    dry = update_deck(deck, changed, store, dry_run=True)
    assert (deck.read_bytes(), list(deck.parent.iterdir())) == (before, [deck])
    assert dry == replace(update_deck(deck, changed, store), backup=None)
    assert dry.to_check == {
        2: ["table", "trim", "bookmarks", "timed advance (the clip lasted 1 s, now 1.2 s)"]
    }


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
    def build_while_the_lecturer_edits(labels, places):
        edit(deck)
        return changed(labels, places)

    with pytest.raises(BuildError, match="saved during the update"):
        update_deck(deck, build_while_the_lecturer_edits, store)
    assert len(Presentation(deck).slides) == 5


def test_a_link_to_a_deck_stays_a_link(deck, changed, store, tmp_path):
    (link := tmp_path / "link.pptx").symlink_to(deck)
    update_deck(link, changed, store)
    assert link.is_symlink()
    assert words_on(Presentation(deck).slides[0])[2].endswith("is 2.")
