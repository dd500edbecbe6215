import math

import pytest
from playwright.sync_api import expect

from lecturereel.export.widget import widget_of
from lecturereel.tables import Outline
from scenes.rounds.facts import compute
from scenes.shared.tables import Drift
from tests.export.browser import visit, write_page
from tests.lecture import built_in

OWN = Drift(distance=1.7, steps=40, tau=12.0, rounds=4, samples=5000)


@pytest.fixture(scope="module")
def index(reel_with, store, tmp_path_factory):
    reel = reel_with(ids=["rounds", "alpha"])
    widget = widget_of(built_in("rounds"), {"drift": dict(OWN)}, Outline(), "en")
    return write_page(reel, tmp_path_factory.mktemp("html"), store, {"rounds": widget})


@pytest.fixture
def page(browser, index):
    with visit(browser, index, "#widget") as page:
        yield page


def expect_numbers_of(page, drift):
    """The readouts are the scene's facts, and the teeth end where the closed form says."""
    facts = compute(drift)
    expect(page.locator("#worst")).to_have_text(f"{facts.worst_fraction:.1%}")
    expect(page.locator("#offline")).to_have_text(f"{facts.offline_fraction:.1%}")
    count = round(facts.worst_fraction * drift.samples)
    expect(page.locator("#worst-samples")).to_contain_text(f"{count:,} of {drift.samples:,}")
    expect(page.locator("#rounds-value")).to_have_text(str(drift.rounds))

    grid = page.locator("#axes line")
    left, right, bottom = (float(grid.first.get_attribute(name)) for name in ("x1", "x2", "y1"))
    top = float(grid.nth(4).get_attribute("y1"))
    pixels = [
        map(float, pair.split(",")) for pair in page.locator("#sawtooth").get_attribute("points").split()
    ]
    curve = [((x - left) / (right - left), (bottom - y) / (bottom - top)) for x, y in pixels]
    means = [
        drift.distance * -math.expm1(-drift.steps * n / drift.rounds / drift.tau)
        for n in range(drift.rounds + 1)
    ]
    for n in range(1, drift.rounds + 1):
        heights = [y for x, y in curve if abs(x - n / drift.rounds) < 1e-4]
        low = math.exp(-((means[n] - means[n - 1]) ** 2))
        assert (heights[0], heights[-1]) == pytest.approx((low, 1 if n < drift.rounds else low), abs=1e-3)


def test_the_widget_opens_on_the_lectures_values_and_loads_problem_5(page):
    expect_numbers_of(page, OWN)
    page.click("#problem-values")
    expect_numbers_of(page, Drift())
    expect(page.locator("#readouts output")).to_have_text(["16.5%", "97.9%", "2.4%"])
    page.click("#current-values")
    expect_numbers_of(page, OWN)


def test_the_dial_and_the_distance_follow_pointer_and_keys(page):
    dial = page.locator("#dial-marks text").get_by_text("10", exact=True).bounding_box()
    page.mouse.click(dial["x"] + dial["width"] / 2, dial["y"] + dial["height"] / 2)
    expect_numbers_of(page, OWN.model_copy(update={"rounds": 10}))
    page.locator("#rounds").press("ArrowLeft")
    page.locator("#distance").press("ArrowRight")
    expect_numbers_of(page, OWN.model_copy(update={"rounds": 5, "distance": 2.0}))
    expect(page.locator("#counter")).to_have_text("3 / 5")


def test_a_clicker_steps_through_the_widget(page):
    page.locator("#distance").press("PageDown")
    expect(page.locator("video[src*=alpha-first]")).to_be_visible()
    expect(page.locator("#widget")).to_be_hidden()
    page.keyboard.press("PageUp")
    expect_numbers_of(page, OWN)
    expect(page.locator("video:visible")).to_have_count(0)
