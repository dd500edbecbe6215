import pytest
from playwright.sync_api import expect

from tests.export.browser import picture_of, visit, write_page
from tests.export.reels import HOSTILE, square_at

SHOWN = "video:not([hidden])"


@pytest.fixture(scope="module")
def index(reel_with, store, tmp_path_factory):
    return write_page(reel_with(extra=HOSTILE), tmp_path_factory.mktemp("민준 강의") / "it's #1", store)


@pytest.fixture
def page(browser, index):
    with visit(browser, index) as page:
        yield page


def wait_for_end_of(page, step):
    page.wait_for_function(f"v => (v = document.querySelector('{SHOWN}'))?.src.includes('{step}') && v.ended")


def test_clips_play_by_themselves_and_rest_on_their_last_frame(page):
    wait_for_end_of(page, "alpha-first")
    assert square_at(picture_of(page)) == (80, 20)
    page.keyboard.press("PageDown")
    wait_for_end_of(page, "alpha-second")
    assert square_at(picture_of(page)) == (160, 20)


def test_a_step_back_shows_the_beat_at_rest_and_r_replays_it(page):
    page.keyboard.press("PageDown")
    wait_for_end_of(page, "alpha-second")
    page.keyboard.press("PageUp")
    expect(page.locator(f"{SHOWN}[src*=alpha-first]")).to_have_js_property("paused", True)
    assert square_at(picture_of(page)) == (80, 20)
    page.keyboard.press("r")
    wait_for_end_of(page, "alpha-first")


def test_keys_step_and_stop_at_both_ends(page):
    keys = ["ArrowLeft", "Space", "ArrowRight", "Enter", "PageDown", "Backspace", "Home", "End", "ArrowUp"]
    for key, number in zip(keys, [1, 2, 3, 4, 4, 3, 1, 4, 3], strict=True):
        page.keyboard.press(key)
        expect(page.locator("#counter")).to_have_text(f"{number} / 4")
    expect(page.locator(SHOWN)).to_have_count(1)
    page.reload()
    expect(page.locator("#counter")).to_have_text("3 / 4")


def test_chapters_captions_notes_and_full_screen(page):
    page.keyboard.press("m")
    page.locator("#chapters a", has_text="Scene rounds").click()
    expect(page.locator("#captions")).to_contain_text("rounds first")
    page.keyboard.press("Space")
    expect(page.locator("#captions")).to_contain_text("rounds second")
    page.keyboard.press("c")
    expect(page.locator("#captions")).to_be_hidden()
    page.keyboard.press("n")
    expect(page.locator("#notes p")).to_contain_text("rounds second")
    page.keyboard.press("f")
    page.wait_for_function("() => document.fullscreenElement !== null")
    page.keyboard.press("b")
    expect(page.locator("#stage")).to_be_hidden()


def test_the_notes_move_to_a_second_window_and_back(page):
    with page.expect_popup() as opened:
        page.keyboard.press("p")
    window = opened.value
    window.keyboard.press("ArrowRight")
    expect(window.locator("#notes p")).to_contain_text("alpha second")
    expect(window.locator("#notes img")).to_have_js_property("naturalWidth", 320)
    expect(page.locator("#counter")).to_have_text("2 / 4")
    window.evaluate("() => setTimeout(close)")
    expect(page.locator("#notes")).to_have_count(1)


def test_hostile_words_stay_text(page):
    assert page.title() == f"Lecture 강의 {HOSTILE}"
    for place in ("#captions", "#chapter", "#chapters h1", "#notes p"):
        expect(page.locator(place)).to_contain_text(HOSTILE)
    assert page.locator("b, img[onerror]").count() == 0
    assert page.evaluate("() => window.ran") is None
